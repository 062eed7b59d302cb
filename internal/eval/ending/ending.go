// Package ending knows the endings against a bare king. It recognises the draws with pawns, and
// solves the mates by a queen, a rook or two minor pieces backward from the mate.
// It works on the set of all the bare king's squares at once,
// so an ending takes a fraction of a second, in steps of a few milliseconds.
package ending

import "github.com/gatechess/gatechess/chess"

// Men says which ending a position belongs to.
type Men struct {
	pieces [2]chess.PieceType // the second may be none
	dark   bool               // the first is a bishop on the dark squares
}

// A placing is the squares of the first piece, the second and their king, in six bits each.
type placing int

const placings = 1 << 18

func (at placing) square(man int) chess.Square { return chess.Square(at >> (12 - 6*man) & 63) }

func (at placing) moved(man int, to chess.Square) placing {
	return at ^ placing(at.square(man)^to)<<(12-6*man)
}

func isDark(s chess.Square) bool { return (s.File()+s.Rank())%2 == 0 }

// classify returns the ending in which strong has the pieces, if it is one of ours.
func classify(p *chess.Position, strong chess.Color) (men Men, at placing, ok bool) {
	bishops, knights, heavy := p.ByType(chess.Bishop), p.ByType(chess.Knight), p.ByType(chess.Rook)|p.ByType(chess.Queen)
	first, second := bishops.First(), (knights | bishops&(bishops-1)).First()
	switch count := p.Occupied().Count(); {
	case p.ByColor(strong.Other()).Count() != 1:
		return men, 0, false
	case count == 3 && heavy != 0:
		men.pieces[0], first, second = p.PieceAt(heavy.First()).Type(), heavy.First(), chess.A1
	case count != 4 || bishops == 0 || second == chess.NoSquare || knights == 0 && isDark(first) == isDark(second):
		return men, 0, false
	default:
		if knights == 0 && isDark(second) {
			first, second = second, first
		}
		men = Men{[2]chess.PieceType{chess.Bishop, p.PieceAt(second).Type()}, isDark(first)}
	}
	return men, placing(first)<<12 | placing(second)<<6 | placing(p.King(strong)), true
}

// Of returns the position's ending, if it can be solved here.
func Of(p *chess.Position) (Men, bool) {
	men, _, ok := classify(p, strongSide(p))
	return men, ok
}

// strongSide is the opponent of a bare king.
func strongSide(p *chess.Position) chess.Color {
	if p.ByColor(chess.White).Count() == 1 {
		return chess.Black
	}
	return chess.White
}

// A Table is an ending, solved or on the way. For each placing it has sets of the bare
// king's squares.
type Table struct {
	Men      Men
	lost     []chess.Bitboard // with the bare king to move, as far as is known
	next     []chess.Bitboard
	distance [][64]uint8 // the step at which a square became lost
	steps    uint8
	Solved   bool
}

// New returns a table on which no work is done yet.
func New(men Men) *Table {
	return &Table{Men: men, lost: make([]chess.Bitboard, placings), next: make([]chess.Bitboard, placings), distance: make([][64]uint8, placings)}
}

// beside returns the squares that are a king's step from any in the set.
func beside(b chess.Bitboard) chess.Bitboard {
	sides := b&^chess.FileA>>1 | b&^chess.FileH<<1
	return sides | (b|sides)<<8 | (b|sides)>>8
}

// occupied returns the men's squares, or none if the placing is not in this ending.
func (m Men) occupied(at placing) chess.Bitboard {
	first, second, men := at.square(0), at.square(1), 3
	squares := first.Bitboard() | at.square(2).Bitboard()
	if m.pieces[1] != chess.NoPieceType {
		squares |= second.Bitboard()
	} else if second == chess.A1 {
		men--
	} else {
		return 0
	}
	if squares.Count() != men || m.pieces[0] == chess.Bishop && isDark(first) != m.dark || m.pieces[1] == chess.Bishop && isDark(second) {
		return 0
	}
	return squares
}

// Step finds the mates that are a move longer than those known.
func (t *Table) Step() {
	t.steps++
	t.Solved = true
	for at := range placing(placings) {
		occupied := t.Men.occupied(at)
		if occupied == 0 {
			continue
		}
		// The squares from which the bare king is mated if the pieces are to move.
		var won, attacked chess.Bitboard
		for man, piece := range [...]chess.PieceType{t.Men.pieces[0], t.Men.pieces[1], chess.King} {
			from := at.square(man)
			reach := chess.PieceAttacks(piece, from, occupied)
			attacked |= reach
			for b := reach &^ occupied; b != 0; b &= b - 1 {
				won |= t.lost[at.moved(man, b.First())] // a king that would block the move is in check
			}
		}
		won &^= occupied
		t.next[at] = lostSquares(attacked, won) &^ (occupied | chess.KingAttacks(at.square(2)))
		for fresh := t.next[at] &^ t.lost[at]; fresh != 0; fresh &= fresh - 1 {
			t.distance[at][fresh.First()&63], t.Solved = t.steps, false
		}
	}
	t.lost, t.next = t.next, t.lost
}

// MateIn returns the moves to mate, m included, or 0 if the table knows of no mate after m.
func (t *Table) MateIn(p chess.Position, m chess.Move) int {
	p.PlayUnchecked(m)
	return t.lostIn(&p)
}

// lostIn returns the moves to mate with the bare king to move, counting a mate on the board as 1,
// or 0 if the table knows of none.
func (t *Table) lostIn(p *chess.Position) int {
	if men, at, ok := classify(p, p.Turn().Other()); ok && men == t.Men {
		return int(t.distance[at][p.King(p.Turn())&63])
	}
	return 0
}

// Line returns the best play of both sides up to mate, or nil if the table knows of none.
// If first is not NoMove, the line begins with it.
func (t *Table) Line(p chess.Position, first chess.Move) (line []chess.Move) {
	for m := first; !p.IsCheckmate(); m = chess.NoMove {
		if m == chess.NoMove {
			m = t.bestMove(p)
		}
		if m == chess.NoMove {
			return nil
		}
		p.PlayUnchecked(m)
		line = append(line, m)
	}
	return line
}

// bestMove is the quickest mate or the longest defence, or NoMove if no mate is known.
func (t *Table) bestMove(p chess.Position) (best chess.Move) {
	defends := p.ByColor(p.Turn()).Count() == 1
	if defends && t.lostIn(&p) == 0 {
		return chess.NoMove
	}
	bestMoves := 0
	for _, m := range p.LegalMoves() {
		moves := 0
		if defends {
			next := p
			next.PlayUnchecked(m)
			moves = t.MateIn(next, t.bestMove(next))
		} else {
			moves = t.MateIn(p, m)
		}
		if moves > 0 && (best == chess.NoMove || defends == (moves > bestMoves) && moves != bestMoves) {
			best, bestMoves = m, moves
		}
	}
	return best
}
