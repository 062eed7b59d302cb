package chess

// GivesCheck reports whether the legal move m puts the other side in check.
func (p *Position) GivesCheck(m Move) bool {
	if m.kind() != kindNormal {
		next := *p
		next.PlayUnchecked(m)
		return next.InCheck()
	}
	us, from, to := p.turn, m.From(), m.To()
	king, occupied := p.King(us.Other()), p.Occupied()&^from.bit()|to.bit()
	if t := p.board[from].Type(); t == Pawn && PawnAttacks(us, to).Has(king) || PieceAttacks(t, to, occupied).Has(king) {
		return true
	}
	return lineThrough(king, from) != 0 && p.attackersOf(king, us, occupied)&^from.bit() != 0
}
