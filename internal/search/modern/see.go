package modern

import "github.com/gatechess/gatechess/chess"

// seeValues are by chess.PieceType.
var seeValues = [8]int{chess.Pawn: 100, chess.Knight: 330, chess.Bishop: 340, chess.Rook: 520, chess.Queen: 1000}

// victim returns what a move takes, if anything.
func victim(p *chess.Position, m chess.Move) chess.PieceType {
	switch {
	case m.IsEnPassant():
		return chess.Pawn
	case m.IsCastling():
		return chess.NoPieceType
	}
	return p.PieceAt(m.To()).Type()
}

// isNoisy reports whether a move changes the material.
func isNoisy(p *chess.Position, m chess.Move) bool {
	return p.IsCapture(m) || m.Promotion() != chess.NoPieceType
}

// seeGE is static exchange evaluation (SEE). It reports whether m gains at least threshold when both sides go on
// capturing on its square, cheapest piece first, for as long as it pays.
func seeGE(p *chess.Position, m chess.Move, threshold int) bool {
	if m.IsCastling() {
		return threshold <= 0
	}
	from, to := m.From(), m.To()
	standing, balance := p.PieceAt(from).Type(), seeValues[victim(p, m)&7]-threshold
	if promotion := m.Promotion(); promotion != chess.NoPieceType {
		standing, balance = promotion, balance+seeValues[promotion&7]-seeValues[chess.Pawn]
	}
	if balance < 0 {
		return false
	}
	balance -= seeValues[standing&7]
	if balance >= 0 {
		return true
	}

	occupied := p.Occupied() &^ (from.Bitboard() | to.Bitboard())
	if m.IsEnPassant() {
		occupied &^= (to ^ 8).Bitboard()
	}
	diagonals, straights := p.ByType(chess.Bishop)|p.ByType(chess.Queen), p.ByType(chess.Rook)|p.ByType(chess.Queen)
	attackers, side := p.Attackers(to, occupied)&occupied, p.Turn().Other()
	// Each time round, side is the one that has to capture, or lose the exchange.
	for ours := attackers & p.ByColor(side); ours != 0; ours = attackers & p.ByColor(side) {
		standing = chess.Pawn
		for ours&p.ByType(standing) == 0 {
			standing++
		}
		if standing == chess.King && attackers&^ours != 0 {
			break
		}
		cheapest := ours & p.ByType(standing)
		occupied ^= cheapest & -cheapest
		side = side.Other()
		balance = -balance - 1 - seeValues[standing&7]
		if balance >= 0 {
			break
		}
		attackers = occupied & (attackers | chess.BishopAttacks(to, occupied)&diagonals | chess.RookAttacks(to, occupied)&straights)
	}
	return side != p.Turn()
}

// threats returns the squares that the waiting side attacks.
func threats(p *chess.Position) chess.Bitboard {
	const fileA, fileH = 0x0101010101010101, 0x8080808080808080
	them, occupied := p.Turn().Other(), p.Occupied()
	pawns := p.Pieces(them, chess.Pawn)
	attacked := pawns&^fileA>>1 | pawns&^fileH<<1
	if them == chess.White {
		attacked <<= 8
	} else {
		attacked >>= 8
	}
	for b := p.Pieces(them, chess.Knight); b != 0; b &= b - 1 {
		attacked |= chess.KnightAttacks(b.First())
	}
	for b := p.Pieces(them, chess.Bishop) | p.Pieces(them, chess.Queen); b != 0; b &= b - 1 {
		attacked |= chess.BishopAttacks(b.First(), occupied)
	}
	for b := p.Pieces(them, chess.Rook) | p.Pieces(them, chess.Queen); b != 0; b &= b - 1 {
		attacked |= chess.RookAttacks(b.First(), occupied)
	}
	return attacked | chess.KingAttacks(p.King(them))
}
