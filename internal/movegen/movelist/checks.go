package movelist

import "github.com/gatechess/gatechess/chess"

// Checks is where the side to move gives check by an ordinary move. The zero
// value knows of none.
type Checks struct {
	direct      [8]chess.Bitboard // by PieceType
	discoverers chess.Bitboard    // pieces that alone hide the king from a slider
	king        chess.Square      // the one to be checked
}

// Find works them out for p, starting from the zero value.
func (c *Checks) Find(p *chess.Position) {
	us, occupied := p.Turn(), p.Occupied()
	king := p.King(us.Other())
	c.king = king
	c.direct[chess.Pawn] = chess.PawnAttacks(us.Other(), king)
	c.direct[chess.Knight] = chess.KnightAttacks(king)
	c.direct[chess.Bishop] = chess.BishopAttacks(king, occupied)
	c.direct[chess.Rook] = chess.RookAttacks(king, occupied)
	c.direct[chess.Queen] = c.direct[chess.Bishop] | c.direct[chess.Rook]
	for sliders := sliders(p, king, 0) & p.ByColor(us); sliders != 0; sliders &= sliders - 1 {
		if screen := chess.Between(king, sliders.First()) & occupied; screen.Count() == 1 {
			c.discoverers |= screen
		}
	}
}

// offTheLine returns the part of a discoverer's reach that uncovers the king.
func (c *Checks) offTheLine(from chess.Square, reach chess.Bitboard) chess.Bitboard {
	for to := range reach.Squares() {
		if chess.Between(c.king, from).Has(to) || chess.Between(c.king, to).Has(from) {
			reach &^= to.Bitboard()
		}
	}
	return reach
}

// Gives reports whether the ordinary move m, by a man of type t, gives check.
func (c *Checks) Gives(m chess.Move, t chess.PieceType) bool {
	return c.direct[t&7].Has(m.To()) || c.discoverers.Has(m.From()) && c.offTheLine(m.From(), m.To().Bitboard()) != 0
}
