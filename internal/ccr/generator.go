package ccr

import (
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/generator"
)

const maxPly = 128

// A frame is one ply of the current line.
type frame struct {
	node  node
	list  list
	stage generator.Stage
}

// A Generator is a [generator.Generator] and a [generator.Keeper], for chess and Chess960.
// It makes a move by copying the board, and takes it back by dropping the copy.
type Generator struct {
	generator.Line
	frames  [maxPly + 1]frame
	scratch frame
	err     error
}

// New returns a Generator, ready for Load.
func New() *Generator {
	g := &Generator{Line: generator.NewLine(maxPly)}
	for i := range g.frames {
		g.frames[i].node.scratch = &g.scratch
	}
	return g
}

// Load implements generator.Generator.
func (g *Generator) Load(root *chess.Position) error {
	if root == nil || root.Occupied() == 0 {
		return fmt.Errorf("%w: the board is empty", chess.ErrInvalidPosition)
	}
	g.Start(root)
	f := &g.frames[0]
	f.node.Position, f.node.known, f.stage, g.err = Pack(root), [2]bool{}, generator.Finished, nil
	return nil
}

// Begin implements generator.Generator.
func (g *Generator) Begin(r generator.Request) {
	if g.Ply() == maxPly {
		g.err = generator.ErrTooDeep
		return
	}
	f := &g.frames[g.Ply()]
	f.list.begin(&f.node, r, g.Last())
	f.stage = f.list.FirstStage()
}

// Next implements generator.Generator.
func (g *Generator) Next() chess.Move {
	f := &g.frames[g.Ply()]
	for f.stage != generator.Finished && g.err == nil {
		var m chess.Move
		switch f.stage {
		case generator.TryHash:
			m, f.stage = f.list.Request().Hash, generator.Generate
		case generator.Generate:
			f.list.fill()
			f.stage = generator.TakeListed
			fallthrough
		default:
			if m = f.list.Take(); m == chess.NoMove {
				f.stage = generator.Finished
				return m
			}
		}
		if child := &g.frames[g.Ply()+1]; child.node.follow(&f.node.Position, m) {
			child.stage = generator.Finished
			g.Push(m)
			return m
		}
	}
	return chess.NoMove
}

// Err implements generator.Generator.
func (g *Generator) Err() error { return g.err }

// Board implements generator.Keeper.
func (g *Generator) Board() generator.Board { return &g.frames[g.Ply()].node }

// Key implements generator.Keeper.
func (g *Generator) Key(p *chess.Position) uint64 {
	packed := Pack(p)
	return packed.Hash()
}

// Survey implements generator.Keeper.
func (g *Generator) Survey(s *generator.Survey) {
	n := &g.frames[g.Ply()].node
	n.board.Bitboards(&s.Men)
	s.Turn, s.CastlingRooks = n.turn, chess.Bitboard(n.rooks[chess.White])|chess.Bitboard(n.rooks[chess.Black])<<56
	for c := chess.White; c <= chess.Black; c++ {
		s.Reach[c], s.Centre[c] = activity(&n.board, n.attacksOf(c), c)
	}
}
