// Package movegen is the contract between the classic search and whatever
// supplies its moves: a move list in software, or a chip behind a bus.
package movegen

import (
	"context"
	"errors"

	"github.com/gatechess/gatechess/chess"
)

// A Generator walks a game tree depth first, one legal move at a time.
//
//	g.Begin(request)
//	for m := g.Next(); m != chess.NoMove; m = g.Next() {
//		// m is made: look at g.Position(), or Begin a list one ply down.
//		g.Undo()
//	}
//
// A list may be abandoned after any Undo. No call allocates, except Load.
type Generator interface {
	// Load makes root the position at ply 0, whatever came before. It fails if
	// the generator cannot play from root.
	Load(root *chess.Position) error

	// MaxPly is the number of moves that can be made on top of each other.
	// Begin must not be called at that ply.
	MaxPly() int

	// Position is the current position. The caller must not change it. It stays
	// valid until the move that led to it is undone.
	Position() *chess.Position

	// Begin starts the list of the current position, from its first move.
	Begin(r Request)

	// Next makes the list's next legal move and returns it. Each comes once.
	// At the end of the list, or after an error, it returns chess.NoMove.
	Next() chess.Move

	// Undo takes back the last move made.
	Undo()

	// Err is the first failure since Load. Once it is set, lists end early, so
	// whatever was worked out from them must be thrown away.
	Err() error
}

// ErrTooDeep is the Err of a Begin at MaxPly.
var ErrTooDeep = errors.New("a move list was begun beyond the last ply")

// Scope says which moves a list holds.
type Scope uint8

const (
	// All is every legal move.
	All Scope = iota
	// Captures is the captures and the promotions, the latter to a queen only.
	Captures
	// Recaptures is those Captures that land where the last move did. It needs
	// a last move, so it cannot be asked for at ply 0.
	Recaptures
)

// A Request chooses the moves of a list and their order: Hash, Killer, checks,
// captures of the most valuable victim first, promotions, then the rest.
type Request struct {
	Scope Scope
	// LeastValuable tries the aggressors of a victim in the order king, pawn,
	// knight, bishop, rook, queen. Otherwise the order is the reverse.
	LeastValuable bool

	// The other fields count only in scope All.

	// ChecksFirst puts checking moves ahead of captures.
	ChecksFirst bool
	// Hash is NoMove or a move that the caller knows to be legal.
	Hash chess.Move
	// Killer is NoMove or a move from another position, tried if legal here.
	Killer chess.Move
}

// Trim clears the fields that the scope ignores.
func (r *Request) Trim() {
	if r.Scope != All {
		r.ChecksFirst, r.Hash, r.Killer = false, chess.NoMove, chess.NoMove
	}
}

// List returns the moves of a position in g's order.
func List(g Generator, root *chess.Position, r Request) (moves []chess.Move, err error) {
	if err := g.Load(root); err != nil {
		return nil, err
	}
	g.Begin(r)
	for m := g.Next(); m != chess.NoMove; m = g.Next() {
		moves = append(moves, m)
		g.Undo()
	}
	return moves, g.Err()
}

// A Counter is a chip that can walk a whole tree by itself. Its calls end with ctx.
type Counter interface {
	MaxPly() int
	// Moves returns the legal moves in the order in which Count walks them.
	Moves(ctx context.Context, root *chess.Position) ([]chess.Move, error)
	// Count returns the number of sequences of depth legal moves from root, for a
	// depth from 1 to MaxPly. If the chip is a Generator too, Load must follow.
	Count(ctx context.Context, root *chess.Position, depth int) (uint64, error)
}

// Usage is what the driver of a chip has spent since it was opened.
type Usage struct {
	Cycles    uint64 // from the chip's own counter
	Transfers uint64 // bus reads and writes; a Generator leaves out those that fetch Cycles
}

// A Meter is a Generator or a Counter that counts its Usage exactly.
type Meter interface {
	Usage() (Usage, error)
}
