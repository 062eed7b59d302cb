package chip

import "github.com/gatechess/gatechess/chess"

// CastlingRights returns a position's rights as every chip takes them: qkQK in bits 3 to 0.
func CastlingRights(p *chess.Position) (rights uint8) {
	for i, rook := range [...]chess.Square{chess.H1, chess.A1, chess.H8, chess.A8} {
		if p.CastlingRooks().Has(rook) {
			rights |= 1 << i
		}
	}
	return rights
}

// Transpose turns a coordinate, which has its file above its rank, into a square, or the reverse.
func Transpose(coordinate uint8) uint8 { return coordinate>>3&7 | coordinate&7<<3 }

// Bit is a condition as a wire carries it: 1 or 0.
func Bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
