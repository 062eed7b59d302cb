package ordering

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
)

// Masking is how the array knows which moves a node has had.
type Masking uint8

const (
	// Stacked keeps a bit for each square and ply, as Belle and CodeBlue do.
	Stacked Masking = iota
	// Decoded keeps only the last move, and masks all that the arbiter ranks ahead of it, as
	// Deep Thought does.
	Decoded
)

// Bits is what a ply must store for it, beside its last move.
func (m Masking) Bits() int {
	if m == Stacked {
		return 64 + 8 // the squares, and the files that have had their promotion
	}
	return 0
}

// Generator returns a generator whose moves come from the model of the array, in the order
// of most valuable victim and least valuable aggressor.
func (m Masking) Generator() movegen.Generator {
	return &lists{Line: movegen.NewLine(maxPly), fill: func(p *chess.Position, r movegen.Request, offer func(chess.Move, int)) {
		n := node{masking: m, state: array.State{Black: uint8(p.Turn()), Castling: chip.CastlingRights(p) >> (2 * p.Turn()) & 3}}
		if s := p.EnPassant(); s != chess.NoSquare {
			n.state.EPPawn = 1 << (s ^ 8)
		}
		for s := range p.Occupied().Squares() {
			n.board.Write(uint8(s), uint8(p.PieceAt(s).Color()), array.KindOf(uint8(p.PieceAt(s))))
		}
		for place := 0; n.next() && (r.Scope == movegen.All || n.victim.Priority > array.VictimEmpty); place-- {
			found := array.Move{From: n.aggressor.Square, Victim: n.victim.Square, Piece: n.board.Kind(n.aggressor.Square)}
			from, to := chess.Square(found.From), chess.Square(array.Across(found.Victim, found.Special()))
			for t := chess.Queen; t == chess.Queen || t >= chess.Knight && found.Special() == array.Promotion; t-- {
				move := [...]chess.Move{chess.NewMove(from, to), chess.NewCastling(from, to), chess.NewEnPassant(from, to), chess.NewPromotion(from, to, t)}[found.Special()]
				if p.IsLegal(move) {
					offer(move, place)
				}
			}
		}
	}}
}

// A node runs find-victim and find-aggressor over one position.
type node struct {
	masking           Masking
	board             array.Board
	state             array.State
	stacked           array.Masks
	victim, aggressor array.Winner // the last ones; of no priority before the first
}

func (n *node) next() bool {
	for {
		if n.victim.Priority != array.Nothing {
			masks := n.masks(false)
			if n.aggressor, _ = array.Centre.FindAggressor(&n.board, &n.state, &masks, n.victim.Square, n.ways(), array.KingLast); n.aggressor.Priority != array.Nothing {
				n.stacked.Squares |= 1 << n.aggressor.Square
				return true
			}
			n.stacked.Squares &^= n.board.Side(n.state.Black)
			if n.victim.Priority == array.VictimPromotion {
				n.stacked.Promoted |= 1 << (n.victim.Square & 7)
			} else {
				n.stacked.Squares |= 1 << n.victim.Square
			}
		}
		masks := n.masks(true)
		if n.victim, _ = array.Centre.FindVictim(&n.board, &n.state, &masks, n.board.King(n.state.Black)); n.victim.Priority == array.Nothing {
			return false
		}
	}
}

func (n *node) ways() array.Ways {
	switch {
	case n.victim.Priority == array.VictimPromotion:
		return array.AsPush
	case n.state.EPPawn>>n.victim.Square&1 != 0:
		return array.AsPieces | array.AsCapture | array.AsEnPassant
	case n.victim.Priority >= array.Pawn:
		return array.AsPieces | array.AsCapture
	case array.IsBackRank(n.victim.Square):
		return array.AsPieces
	}
	return array.AsPieces | array.AsPush
}

// masks returns those for a find-victim, or else for a find-aggressor.
func (n *node) masks(victims bool) (m array.Masks) {
	if n.masking == Stacked {
		return n.stacked
	}
	last, squares := n.aggressor, n.board.Side(n.state.Black)
	if victims {
		last, squares = n.victim, ^squares
	}
	done := func(priority uint8, s array.Square) bool {
		return priority > last.Priority || priority == last.Priority && array.Centre.Seat(s) <= array.Centre.Seat(last.Square)
	}
	for ; squares != 0 && last.Priority != array.Nothing; squares &= squares - 1 {
		s := array.Square(bits.TrailingZeros64(squares))
		priority := max(n.board.Kind(s), array.VictimEmpty)
		if !victims && priority != array.King {
			priority = array.Queen + 2 - priority
		}
		if done(priority, s) {
			m.Squares |= 1 << s
		}
		if victims && s>>3 == 7-7*n.state.Black && done(array.VictimPromotion, s) {
			m.Promoted |= 1 << (s & 7)
		}
	}
	return m
}
