package engine

import (
	"strconv"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// Info is what a search has found and spent so far.
type Info struct {
	// Depth is the depth in plies that Score and PV come from. In a search that
	// was cut short, some other moves may not have been searched as deep.
	Depth int
	// SelDepth is the length of the longest line looked at.
	SelDepth int
	// Score is the value of the position for the side to move.
	Score Score
	// PV is the line of best play. It is legal, and the caller may keep it.
	PV []chess.Move
	// Chances are what Score means for the result of the game.
	Chances Chances
	// Others are the next best lines, in order, each with a first move of its own.
	// With PV they are as many as the setting "multipv", or as there are moves.
	Others []Line

	// Nodes is the number of positions visited.
	Nodes uint64
	// Time is the time since Search was called.
	Time time.Duration
	// HashFull is how many thousandths of the transposition table this search has filled.
	HashFull int
	// TBHits is the number of positions found in the tablebases.
	TBHits uint64
	// Cycles is the clock cycles that a chip has spent on this search, by its
	// own counter. It is 0 for a machine that is no chip.
	Cycles uint64
	// Transfers is the bus reads and writes of this search, likewise.
	Transfers uint64
}

// A Line is the result for a move other than the best. Its fields are as in [Info].
type Line struct {
	Depth   int
	Score   Score
	PV      []chess.Move
	Chances Chances
}

// Chances are how many of 1000 games the side to move is expected to win, draw and
// lose. Only the machine cpu estimates them; from the others all three are 0.
type Chances struct{ Win, Draw, Loss int }

// BestMove returns the move to play, or [chess.NoMove] if there is none.
func (i Info) BestMove() chess.Move { return i.move(0) }

// PonderMove returns the expected reply, or [chess.NoMove] if none is known.
func (i Info) PonderMove() chess.Move { return i.move(1) }

func (i Info) move(ply int) chess.Move {
	if ply >= len(i.PV) {
		return chess.NoMove
	}
	return i.PV[ply]
}

// Score is the value of a position for the side to move.
type Score struct {
	// Centipawns is the advantage in hundredths of a pawn, or 0 if IsMate. A win by the
	// tablebases is 20,000 less the plies to the position that they cover.
	Centipawns int
	// IsMate says that one side can force mate.
	IsMate bool
	// Mate is the number of moves, not plies, to that mate: positive if the side
	// to move gives it, negative if it suffers it, and 0 if it is mated already.
	Mate int
}

// String returns the score as UCI writes it, such as "cp 35" or "mate -2".
func (s Score) String() string {
	if s.IsMate {
		return "mate " + strconv.Itoa(s.Mate)
	}
	return "cp " + strconv.Itoa(s.Centipawns)
}

func publicScore(s search.Score) Score {
	if s.IsMate() {
		return Score{IsMate: true, Mate: s.MateMoves()}
	}
	return Score{Centipawns: int(s)}
}

func publicInfo(i search.Info) Info {
	info := Info{
		Depth: i.Depth, SelDepth: i.SelDepth, Score: publicScore(i.Score), PV: i.PV, Chances: Chances(i.Chances),
		Nodes: i.Nodes, Time: i.Time, HashFull: i.HashFull, TBHits: i.TBHits, Cycles: i.Cycles, Transfers: i.Transfers,
	}
	for _, l := range i.Others {
		info.Others = append(info.Others, Line{l.Depth, publicScore(l.Score), l.PV, Chances(l.Chances)})
	}
	return info
}
