package modern

import "github.com/gatechess/gatechess/chess"

// threats are the squares that the waiting side attacks.
type threats struct {
	all chess.Bitboard
	// byLesser is, for each type of piece, where one that is worth less attacks it.
	byLesser [8]chess.Bitboard
}

func (t *threats) set(p *chess.Position) {
	them, occupied := p.Turn().Other(), p.Occupied()
	pawns := p.Pieces(them, chess.Pawn)
	attacked := pawns&^chess.FileA>>1 | pawns&^chess.FileH<<1
	if them == chess.White {
		attacked <<= 8
	} else {
		attacked >>= 8
	}
	t.byLesser[chess.Knight], t.byLesser[chess.Bishop] = attacked, attacked
	for b := p.Pieces(them, chess.Knight); b != 0; b &= b - 1 {
		attacked |= chess.KnightAttacks(b.First())
	}
	for b := p.Pieces(them, chess.Bishop); b != 0; b &= b - 1 {
		attacked |= chess.BishopAttacks(b.First(), occupied)
	}
	t.byLesser[chess.Rook] = attacked
	for b := p.Pieces(them, chess.Rook); b != 0; b &= b - 1 {
		attacked |= chess.RookAttacks(b.First(), occupied)
	}
	t.byLesser[chess.Queen] = attacked
	for b := p.Pieces(them, chess.Queen); b != 0; b &= b - 1 {
		attacked |= chess.BishopAttacks(b.First(), occupied) | chess.RookAttacks(b.First(), occupied)
	}
	t.all = attacked | chess.KingAttacks(p.King(them))
}
