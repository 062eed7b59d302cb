package movelist

import "github.com/gatechess/gatechess/chess"

const backRanks = chess.Rank1 | chess.Rank8

// pawnReach returns where the mover's pawn on from can go, en passant apart.
func pawnReach(p *chess.Position, from chess.Square) chess.Bitboard {
	us, empty := p.Turn(), ^p.Occupied()
	captures := chess.PawnAttacks(us, from) & p.ByColor(us.Other())
	if us == chess.White {
		step := from.Bitboard() << 8 & empty
		return captures | step | (step&chess.Rank3)<<8&empty
	}
	step := from.Bitboard() >> 8 & empty
	return captures | step | (step&chess.Rank6)>>8&empty
}

// pawnsThatReach returns the squares from which c's pawn takes one of the victims
// or steps onto one of the stops.
func pawnsThatReach(c chess.Color, victims, stops chess.Bitboard) chess.Bitboard {
	ahead := (victims&^chess.FileA)>>1 | (victims&^chess.FileH)<<1 | stops
	if c == chess.White {
		return ahead >> 8
	}
	return ahead << 8
}

// sliders returns the bishops, rooks and queens of both sides that attack s.
func sliders(p *chess.Position, s chess.Square, occupied chess.Bitboard) chess.Bitboard {
	queens := p.ByType(chess.Queen)
	return chess.BishopAttacks(s, occupied)&(p.ByType(chess.Bishop)|queens) |
		chess.RookAttacks(s, occupied)&(p.ByType(chess.Rook)|queens)
}

// enemyAttackers returns the waiting side's pieces that attack s.
func enemyAttackers(p *chess.Position, s chess.Square, occupied chess.Bitboard) chess.Bitboard {
	return p.ByColor(p.Turn().Other()) & (sliders(p, s, occupied) |
		chess.PawnAttacks(p.Turn(), s)&p.ByType(chess.Pawn) |
		chess.KnightAttacks(s)&p.ByType(chess.Knight) |
		chess.KingAttacks(s)&p.ByType(chess.King))
}

// castlingSquares returns where king and rook end up, and the squares occupied by
// all other pieces.
func castlingSquares(p *chess.Position, king, rook chess.Square) (kingTo, rookTo chess.Square, others chess.Bitboard) {
	others = p.Occupied() &^ (king.Bitboard() | rook.Bitboard())
	if rook > king {
		return king&^7 + chess.G1, king&^7 + chess.F1, others
	}
	return king&^7 + chess.C1, king&^7 + chess.D1, others
}

// castling returns the castling move with a rook that has the right, or NoMove if
// a piece is in the way.
func castling(p *chess.Position, rook chess.Square) chess.Move {
	king := p.King(p.Turn())
	kingTo, rookTo, others := castlingSquares(p, king, rook)
	switch {
	case others&(path(king, kingTo)|path(rook, rookTo)) != 0:
		return chess.NoMove
	case p.IsChess960():
		return chess.NewCastling(king, rook)
	}
	return chess.NewCastling(king, kingTo)
}

func path(from, to chess.Square) chess.Bitboard { return chess.Between(from, to) | to.Bitboard() }

// isPseudoLegal reports whether m, which may be any value, would be in the list.
func isPseudoLegal(p *chess.Position, m chess.Move) bool {
	us, from, to := p.Turn(), m.From(), m.To()
	own, t := p.ByColor(us), p.PieceAt(from).Type()
	switch {
	case !own.Has(from):
		return false
	case m.IsCastling():
		for rook := range (p.CastlingRooks() & own).Squares() {
			if m == castling(p, rook) {
				return true
			}
		}
		return false
	case t != chess.Pawn:
		return m == chess.NewMove(from, to) && (chess.PieceAttacks(t, from, p.Occupied()) &^ own).Has(to)
	case m.IsEnPassant():
		return to == p.PassedSquare() && chess.PawnAttacks(us, from).Has(to)
	case backRanks.Has(to):
		return chess.Knight <= m.Promotion() && m.Promotion() <= chess.Queen && pawnReach(p, from).Has(to)
	}
	return m == chess.NewMove(from, to) && pawnReach(p, from).Has(to)
}

// IsSafe reports whether the pseudo-legal move m leaves its king out of check.
func IsSafe(p *chess.Position, m chess.Move) bool {
	king, from, to := p.King(p.Turn()), m.From(), m.To()
	taken := to.Bitboard()
	switch {
	case m.IsCastling():
		return isSafeCastling(p, m)
	case from == king:
		king = to
	case m.IsEnPassant():
		taken = (to ^ 8).Bitboard()
	case !p.InCheck() && !(chess.BishopAttacks(king, 0) | chess.RookAttacks(king, 0)).Has(from):
		return true // it cannot be pinned
	}
	occupied := p.Occupied()&^(from.Bitboard()|taken) | to.Bitboard()
	return enemyAttackers(p, king, occupied)&^taken == 0
}

func isSafeCastling(p *chess.Position, m chess.Move) bool {
	// In standard chess m.To() is not the rook, but tells its wing, and a rook in
	// the corner hides no attack. In Chess960 one can, so it is lifted.
	kingTo, _, others := castlingSquares(p, m.From(), m.To())
	for s := range path(m.From(), kingTo).Squares() {
		if enemyAttackers(p, s, others) != 0 {
			return false
		}
	}
	return !p.InCheck()
}
