package chess

import "sort"

// SEE is static exchange evaluation. It returns what the legal move m gains, by [PieceType.Value],
// if both sides go on capturing on its square, cheapest piece first, for as long as it pays.
// It sees sliders that stand behind one another, but no pins, and no promotion after m.
func (p *Position) SEE(m Move) int {
	unit, most := Pawn.Value(), 2*Queen.Value()
	return most - unit*sort.Search(2*most/unit, func(i int) bool { return p.SEEAtLeast(m, most-unit*i) })
}

// SEEAtLeast reports whether [Position.SEE] is at least threshold, and is several times as fast.
func (p *Position) SEEAtLeast(m Move, threshold int) bool {
	if m.IsCastling() {
		return threshold <= 0
	}
	from, to := m.From(), m.To()
	standing, balance := p.board[from].Type(), p.board[to].Type().Value()-threshold
	if promotion := m.Promotion(); promotion != NoPieceType {
		standing, balance = promotion, balance+promotion.Value()-Pawn.Value()
	} else if m.IsEnPassant() {
		balance += Pawn.Value()
	}
	if balance < 0 {
		return false
	}
	balance -= standing.Value()
	if balance >= 0 {
		return true
	}

	occupied := p.Occupied() &^ (from.bit() | to.bit())
	if m.IsEnPassant() {
		occupied &^= (to ^ 8).bit()
	}
	diagonals, straights := p.ByType(Bishop)|p.ByType(Queen), p.ByType(Rook)|p.ByType(Queen)
	attackers, side := p.Attackers(to, occupied)&occupied, p.Turn().Other()
	// Each time round, side is the one that has to capture, or lose the exchange.
	for ours := attackers & p.ByColor(side); ours != 0; ours = attackers & p.ByColor(side) {
		standing = Pawn
		for ours&p.ByType(standing) == 0 {
			standing++
		}
		if standing == King && attackers&^ours != 0 {
			break
		}
		cheapest := ours & p.ByType(standing)
		occupied ^= cheapest & -cheapest
		side = side.Other()
		balance = -balance - 1 - standing.Value()
		if balance >= 0 {
			break
		}
		attackers = occupied & (attackers | BishopAttacks(to, occupied)&diagonals | RookAttacks(to, occupied)&straights)
	}
	return side != p.Turn()
}
