// Package movelist is the software move generator of the machine mbchess, after
// section 2.2 of Boulé, "An FPGA Move Generator for the Game of Chess" (2002).
//
// It writes down all the pseudo-legal moves of a position at once and sorts them.
// A move is tested for legality only when its turn comes, and the hash move and
// the killer are tried before anything is generated, as either may end the node.
package movelist

import (
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

const maxPly = 128

// A stage is what a frame does when it is next asked for a move.
type stage uint8

const (
	finished stage = iota
	tryHash
	tryKiller
	generate
	takeListed
)

// A frame is one ply of the current line.
type frame struct {
	position chess.Position
	last     chess.Move // the move that led here
	request  movegen.Request
	stage    stage
	list     list
}

// A Generator is a [movegen.Generator] for chess and Chess960.
type Generator struct {
	frames [maxPly + 1]frame
	ply    int
	err    error
}

// New returns a Generator, ready for Load.
func New() *Generator { return new(Generator) }

// Load makes root the position at ply 0.
func (g *Generator) Load(root *chess.Position) error {
	if root == nil || root.Occupied() == 0 {
		return fmt.Errorf("%w: the board is empty", chess.ErrInvalidPosition)
	}
	g.ply, g.err = 0, nil
	g.frames[0].position, g.frames[0].stage = *root, finished
	return nil
}

// MaxPly is the number of moves that can be made on top of each other.
func (g *Generator) MaxPly() int { return maxPly }

// Position is the current position.
func (g *Generator) Position() *chess.Position { return &g.frames[g.ply].position }

// Begin starts the list of the current position.
func (g *Generator) Begin(r movegen.Request) {
	f := &g.frames[g.ply]
	switch {
	case g.ply == maxPly:
		g.err = movegen.ErrTooDeep
	case r.Scope == movegen.All:
		f.request, f.stage = r, tryHash
	default:
		f.request, f.stage = r, generate
		f.request.Trim()
	}
}

// Next makes the list's next legal move and returns it, or NoMove at the end.
func (g *Generator) Next() chess.Move {
	if g.err != nil {
		return chess.NoMove
	}
	f := &g.frames[g.ply]
	m := f.next()
	if m != chess.NoMove {
		g.ply++
		child := &g.frames[g.ply]
		child.position, child.last, child.stage = f.position, m, finished
		child.position.PlayUnchecked(m)
	}
	return m
}

// Undo takes back the last move made.
func (g *Generator) Undo() { g.ply = max(g.ply-1, 0) }

// Err is the first failure since Load.
func (g *Generator) Err() error { return g.err }

func (f *frame) next() chess.Move {
	p, r := &f.position, &f.request
	switch f.stage {
	case tryHash:
		f.stage = tryKiller
		if r.Hash != chess.NoMove {
			return r.Hash
		}
		fallthrough
	case tryKiller:
		f.stage = generate
		if r.Killer != chess.NoMove && r.Killer != r.Hash && isPseudoLegal(p, r.Killer) && IsSafe(p, r.Killer) {
			return r.Killer
		}
		fallthrough
	case generate:
		f.stage = takeListed
		f.list.fill(p, r, f.last)
		fallthrough
	case takeListed:
		for m := f.list.take(); m != chess.NoMove; m = f.list.take() {
			if m != r.Hash && m != r.Killer && IsSafe(p, m) {
				return m
			}
		}
	}
	return chess.NoMove
}
