package evaluator

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A Position is a board set up for evaluation from nothing, as the trainer needs it.
type Position struct {
	Material
	board array.Board
	mover uint8
	men   []Term
	terms []Term // room for Evaluate
}

// Set sets the position up.
func (p *Position) Set(board *chess.Packed, turn chess.Color) {
	*p = Position{mover: chip.Bit(turn == chess.Black), men: p.men[:0], terms: p.terms}
	for s := range array.Square(64) {
		piece := uint8(board.At(chess.Square(s)))
		if black, kind := piece>>3, array.KindOf(piece); kind != array.Empty {
			p.board.Write(s, black, kind)
			p.Add(black, kind, s, 1)
			p.men = append(p.men, Term{uint16(SquareIndex(black, kind, s)), black})
		}
	}
}

// AppendTerms appends every term of the fast evaluation, and if asked of the slow one.
func (p *Position) AppendTerms(terms []Term, slow bool) []Term {
	terms = appendFastTerms(append(terms, p.men...), &p.board, &p.Material, p.mover)
	for black := uint8(0); slow && black < 2; black++ {
		var e entries
		e.look(&p.board, black, p.mover)
		for cycle, row := range &e {
			for term, entry := range row[:Attack+chip.Bit(cycle == 7)] {
				terms = append(terms, Term{uint16(Slow + 64*term + int(entry)), black})
			}
		}
	}
	return terms
}

// Evaluate returns the score for the side to move.
func (p *Position) Evaluate(w *Weights, slow bool) int32 {
	var sums Sums
	p.terms = p.AppendTerms(p.terms[:0], slow)
	for _, t := range p.terms {
		sums.Add(w[t.Index], t.Black, 1)
	}
	return sums.Score(&p.Material, p.mover)
}
