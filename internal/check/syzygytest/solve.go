// Package syzygytest solves the endings of three pieces and writes them as Syzygy files, so
// that the tests need none from elsewhere. It shares no code with the reader.
package syzygytest

import (
	"sync"

	"github.com/gatechess/gatechess/chess"
)

// A placing is the squares of White's piece, White's king and Black's king.
type placing [3]chess.Square

// An Ending is White's king and one piece against Black's king.
type Ending struct {
	Piece chess.PieceType
	// placings are in the order of a file's indices, one part after another.
	placings []placing
	number   [64][64][64]int32 // of each placing and its mirror images
	// By the side to move and the number: the result from -1 to 1, and the plies to a zeroing move or mate.
	results, plies [2][]int
}

// Endings returns those of the queen, the rook and the pawn.
var Endings = sync.OnceValue(func() map[chess.PieceType]*Ending {
	all := map[chess.PieceType]*Ending{}
	for _, t := range []chess.PieceType{chess.Queen, chess.Rook, chess.Pawn} {
		e := &Ending{Piece: t}
		e.list()
		all[t] = e
		e.solve(all)
	}
	return all
})

func (e *Ending) list() {
	add := func(fits func(placing) bool, firsts ...chess.Square) {
		for _, a := range firsts {
			for bc := range 64 * 64 {
				p := placing{a, chess.Square(bc / 64), chess.Square(bc % 64)}
				if p[0] != p[1] && p[0] != p[2] && p[1] != p[2] && fits(p) {
					e.placings = append(e.placings, p)
				}
			}
		}
	}
	anywhere, images := func(placing) bool { return true }, 8
	on, below := func(s chess.Square) bool { return s.Rank() == s.File() }, func(s chess.Square) bool { return s.Rank() < s.File() }
	if e.Piece == chess.Pawn {
		images = 2
		for i := range 4 * 6 {
			add(anywhere, chess.NewSquare(i/6, 1+i%6))
		}
	} else {
		diagonal := []chess.Square{chess.A1, chess.B2, chess.C3, chess.D4}
		add(anywhere, chess.B1, chess.C1, chess.D1, chess.C2, chess.D2, chess.D3)
		add(func(p placing) bool { return below(p[1]) }, diagonal...)
		add(func(p placing) bool { return on(p[1]) && below(p[2]) }, diagonal...)
		add(func(p placing) bool { return on(p[1]) && on(p[2]) }, diagonal...)
	}
	for i, p := range e.placings {
		for image := range images {
			q := p
			for j, s := range q {
				s ^= chess.Square(image&1*7 | image>>1&1*56)
				if image&4 != 0 {
					s = chess.NewSquare(s.Rank(), s.File())
				}
				q[j] = s
			}
			e.number[q[0]][q[1]][q[2]] = int32(i)
		}
	}
}

// Size is the number of placings, legal or not.
func (e *Ending) Size() int { return len(e.placings) }

// Position returns the placing of that number, if it is legal.
func (e *Ending) Position(i int, turn chess.Color) (chess.Position, bool) {
	s, p := chess.Setup{Turn: turn}, e.placings[i]
	s.Board.Set(p[0], chess.NewPiece(chess.White, e.Piece))
	s.Board.Set(p[1], chess.NewPiece(chess.White, chess.King))
	s.Board.Set(p[2], chess.NewPiece(chess.Black, chess.King))
	position, err := s.Position()
	return position, err == nil
}

// Value returns the result, from -1 to 1, and the plies to a zeroing move or mate.
func (e *Ending) Value(i int, turn chess.Color) (result, plies int) {
	return e.results[turn][i], e.plies[turn][i]
}

// A step is a move, by the result that it leads to.
type step struct {
	result, plies *int // the second is nil after a zeroing move
}

func (e *Ending) solve(all map[chess.PieceType]*Ending) {
	var steps [2][][]step
	for turn := range 2 {
		e.results[turn], e.plies[turn], steps[turn] = make([]int, e.Size()), make([]int, e.Size()), make([][]step, e.Size())
	}
	for i := range 2 * e.Size() {
		turn := chess.Color(i % 2)
		p, legal := e.Position(i/2, turn)
		if !legal {
			continue
		}
		if p.IsCheckmate() {
			e.results[turn][i/2] = -1
		}
		for _, m := range p.LegalMoves() {
			steps[turn][i/2] = append(steps[turn][i/2], stepOf(p, m, all))
		}
	}
	// The results spread back from the mates, and the distances fall until they settle.
	for changed := true; changed; {
		changed = false
		for i := range 2 * e.Size() {
			turn, i := i%2, i/2
			if len(steps[turn][i]) == 0 {
				continue
			}
			result, plies := best(steps[turn][i])
			changed = changed || result != e.results[turn][i] || plies != e.plies[turn][i]
			e.results[turn][i], e.plies[turn][i] = result, plies
		}
	}
}

func stepOf(p chess.Position, m chess.Move, all map[chess.PieceType]*Ending) step {
	p.PlayUnchecked(m)
	piece := (p.Occupied() &^ p.ByType(chess.King)).First()
	if p.Occupied().Count() == 2 || all[p.PieceAt(piece).Type()] == nil {
		return step{result: new(int)}
	}
	e := all[p.PieceAt(piece).Type()]
	i := e.number[piece][p.King(chess.White)][p.King(chess.Black)]
	if p.HalfmoveClock() == 0 {
		return step{result: &e.results[p.Turn()][i]}
	}
	return step{&e.results[p.Turn()][i], &e.plies[p.Turn()][i]}
}

func best(steps []step) (result, plies int) {
	result = -2
	for _, s := range steps {
		own, distance := -*s.result, 1
		if s.plies != nil {
			distance += *s.plies
		}
		if own > result || own == result && own*distance < own*plies {
			result, plies = own, distance
		}
	}
	return result, plies * result * result
}
