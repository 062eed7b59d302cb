// Package search holds what the searches share: their limits, scores, reports
// and settings, the clock, and a transposition table.
package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gatechess/gatechess/chess"
)

// A Searcher is one machine's search. Only one call may run at a time.
type Searcher interface {
	// Search returns the last Info that it gave to report, which may be nil.
	// The end of ctx is a normal stop. Beside an error comes the best result
	// from before it, if there is one.
	Search(ctx context.Context, game *chess.Game, limits Limits, report func(Info)) (Info, error)
	// Set changes a Setting, or returns an error and changes nothing.
	Set(key, value string) error
	// NewGame forgets what earlier searches have learnt.
	NewGame()
}

// Limits end a search. The engine package documents the fields.
type Limits struct {
	Depth       int
	Nodes       uint64
	Mate        int
	MoveTime    time.Duration
	Clock       *Clock
	SearchMoves []chess.Move
	PonderHit   <-chan struct{}
	Progress    func(Progress)
}

// Progress is news from within a depth. The engine package documents the fields.
type Progress struct {
	Depth      int
	Move       chess.Move
	MoveNumber int
	Bound      Bound
	Score      Score
}

// An Evaluator is a Searcher that can show its static evaluation.
type Evaluator interface {
	Evaluate(*chess.Position) Score
}

// Check says why game cannot be searched under these limits, if it cannot.
func (l *Limits) Check(game *chess.Game) error {
	if game == nil {
		return errors.New("no game to search: it is nil")
	}
	root := game.Position()
	switch {
	case root.Occupied() == 0:
		return fmt.Errorf("%w: the board is empty", chess.ErrInvalidPosition)
	case l.Depth < 0:
		return fmt.Errorf("the depth limit %d is negative", l.Depth)
	case l.Mate < 0:
		return fmt.Errorf("the mate limit %d is negative", l.Mate)
	}
	for _, m := range l.SearchMoves {
		if !root.IsLegal(m) {
			return fmt.Errorf("%w %v among the moves to search", chess.ErrIllegalMove, m)
		}
	}
	return nil
}

// Info is the state of a search. The engine package documents the fields.
type Info struct {
	Depth, SelDepth int
	Score           Score
	PV              []chess.Move
	Nodes           uint64
	QuiescenceNodes uint64 // those of Nodes that lie beyond the full-width horizon
	Time            time.Duration
	HashFull        int
	TBHits          uint64
	Cycles          uint64
	Transfers       uint64
	Chances         Chances
	Others          []Line // with multipv, the next best lines in order
}

// Clone returns a copy that shares no line with the original.
func (i Info) Clone() Info {
	i.PV, i.Others = slices.Clone(i.PV), slices.Clone(i.Others)
	for j := range i.Others {
		i.Others[j].PV = slices.Clone(i.Others[j].PV)
	}
	return i
}

// A Line is one first move's result.
type Line struct {
	Depth   int
	Score   Score
	Chances Chances
	PV      []chess.Move
}

// Chances are a score as thousandths of games won, drawn and lost by the side to move.
// They are all zero from a search that has no such model.
type Chances struct{ Win, Draw, Loss int }
