package engine

import (
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// Limits say when a search ends: at the first one reached. A field left zero sets
// no limit, so the zero value searches until the context ends or the machine can
// go no deeper, as soon happens after it finds a mate.
type Limits struct {
	// Depth is the last depth to search, in plies.
	Depth int
	// Nodes is the most positions to visit.
	Nodes uint64
	// Mate ends the search once a mate in at most that many moves is found, or
	// is known not to exist.
	Mate int
	// MoveTime is the time to search for. A negative one means to move at once,
	// which is how to say UCI's "movetime 0".
	MoveTime time.Duration
	// Clock lets the engine choose how much of the mover's time to spend.
	Clock *Clock

	// SearchMoves, unless empty, are the only moves to choose from. An illegal
	// one is an error.
	SearchMoves []chess.Move
	// PonderHit, unless nil, makes this a search on the opponent's time: MoveTime
	// and Clock start to count when the channel is closed. The other limits hold
	// from the start, so the search can end before then.
	PonderHit <-chan struct{}
	// Progress, unless nil, is told what a search of cpu is doing within a depth, once
	// it has lasted some seconds. It is called on the caller's goroutine.
	Progress func(Progress)
}

// Progress says that a first move is now being searched, or with a bound that it has left the
// expected range of scores.
type Progress struct {
	Depth int
	Move  chess.Move
	// MoveNumber is the move's place in the order of the search, from 1.
	MoveNumber int
	// LowerBound and UpperBound say that the true score is at least, or at most, Score.
	LowerBound, UpperBound bool
	Score                  Score
}

// Clock is the clock of the side to move.
type Clock struct {
	// Left is the time on the clock. Zero or less means to move at once.
	Left time.Duration
	// Increment is added to the clock after each move.
	Increment time.Duration
	// MovesToGo is the number of moves, this one included, until the clock is
	// refilled. Zero or less means that it never is.
	MovesToGo int
	// Overhead is the time that a move takes to reach the clock, which the
	// engine leaves unspent.
	Overhead time.Duration
}

func (l Limits) internal() search.Limits {
	var progress func(search.Progress)
	if l.Progress != nil {
		progress = func(p search.Progress) {
			l.Progress(Progress{p.Depth, p.Move, p.MoveNumber, p.Bound == search.Lower, p.Bound == search.Upper, publicScore(p.Score)})
		}
	}
	return search.Limits{
		Depth: l.Depth, Nodes: l.Nodes, Mate: l.Mate, MoveTime: l.MoveTime,
		Clock: (*search.Clock)(l.Clock), SearchMoves: l.SearchMoves, PonderHit: l.PonderHit, Progress: progress,
	}
}
