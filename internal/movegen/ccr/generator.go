package ccr

import (
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

const maxPly = 128

// A frame is one ply of the current line.
type frame struct {
	node  node
	list  list
	stage movegen.Stage
}

// A Generator is a [movegen.Generator] and a [movegen.Keeper], for chess and Chess960.
// It makes a move by copying the board, and takes it back by dropping the copy.
type Generator struct {
	movegen.Line
	frames  [maxPly + 1]frame
	scratch frame
	err     error
}

// New returns a Generator, ready for Load.
func New() *Generator {
	g := &Generator{Line: movegen.NewLine(maxPly)}
	for i := range g.frames {
		g.frames[i].node.scratch = &g.scratch
	}
	return g
}

// Load implements movegen.Generator.
func (g *Generator) Load(root *chess.Position) error {
	if root == nil || root.Occupied() == 0 {
		return fmt.Errorf("%w: the board is empty", chess.ErrInvalidPosition)
	}
	g.Start(root)
	f := &g.frames[0]
	f.node.Position, f.node.known, f.stage, g.err = Pack(root), [2]bool{}, movegen.Finished, nil
	return nil
}

// Begin implements movegen.Generator.
func (g *Generator) Begin(r movegen.Request) {
	if g.Ply() == maxPly {
		g.err = movegen.ErrTooDeep
		return
	}
	f := &g.frames[g.Ply()]
	f.list.begin(&f.node, r, g.Last())
	f.stage = f.list.FirstStage()
}

// Next implements movegen.Generator.
func (g *Generator) Next() chess.Move {
	f := &g.frames[g.Ply()]
	for f.stage != movegen.Finished && g.err == nil {
		var m chess.Move
		switch f.stage {
		case movegen.TryHash:
			m, f.stage = f.list.Request().Hash, movegen.Generate
		case movegen.Generate:
			f.list.fill()
			f.stage = movegen.TakeListed
			fallthrough
		default:
			if m = f.list.Take(); m == chess.NoMove {
				f.stage = movegen.Finished
				return m
			}
		}
		if child := &g.frames[g.Ply()+1]; child.node.follow(&f.node.Position, m) {
			child.stage = movegen.Finished
			g.Push(m)
			return m
		}
	}
	return chess.NoMove
}

// Err implements movegen.Generator.
func (g *Generator) Err() error { return g.err }

// Board implements movegen.Keeper.
func (g *Generator) Board() movegen.Board { return &g.frames[g.Ply()].node }

// Key implements movegen.Keeper.
func (g *Generator) Key(p *chess.Position) uint64 {
	packed := Pack(p)
	return packed.Hash()
}

// Survey implements movegen.Keeper.
func (g *Generator) Survey(s *movegen.Survey) {
	n := &g.frames[g.Ply()].node
	n.board.Bitboards(&s.Men)
	s.Turn, s.CastlingRooks = n.turn, chess.Bitboard(n.rooks[chess.White])|chess.Bitboard(n.rooks[chess.Black])<<56
	for c := chess.White; c <= chess.Black; c++ {
		s.Reach[c], s.Centre[c] = activity(&n.board, n.attacksOf(c), c)
	}
}
