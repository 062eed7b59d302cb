package ending

import (
	"sync"

	"github.com/gatechess/gatechess/chess"
)

// IsDrawn reports whether a bare king is known to hold against pawns: a single one, or any
// on a rook's file whose queening corner it has reached, and which no bishop can cover.
func IsDrawn(p *chess.Position) bool {
	strong, pawns, bishops := strongSide(p), p.ByType(chess.Pawn), p.ByType(chess.Bishop)
	if pawns == 0 || p.Occupied() != pawns|bishops|p.ByType(chess.King) || p.ByColor(strong.Other()).Count() != 1 {
		return false
	}
	flip := chess.Square(56 * strong)
	king, bare := p.King(strong)^flip, p.King(strong.Other())^flip
	if p.Occupied().Count() == 3 {
		won := kpk()[pawns.First()^flip][king]
		return !won[p.Turn()^strong].Has(bare)
	}
	corner := chess.A8
	if pawns&^chess.FileA != 0 {
		corner = chess.H8
	}
	for bishop := range bishops.Squares() {
		if isDark(bishop^flip) == isDark(corner) {
			return false
		}
	}
	return (pawns&^chess.FileA == 0 || pawns&^chess.FileH == 0) && (chess.KingAttacks(corner) | corner.Bitboard()).Has(bare)
}

// kpkTable is by White's pawn and king. It has the squares of the bare king with which White
// wins: with White to move, and with Black.
type kpkTable [64][64][2]chess.Bitboard

// kpk solves king and pawn against king, from the seventh rank down.
var kpk = sync.OnceValue(func() *kpkTable {
	t := new(kpkTable)
	for pawn := chess.H7; pawn >= chess.A2; pawn-- {
		for grew := true; grew; {
			grew = false
			for king := range chess.Square(64) {
				if king != pawn {
					old := t[pawn][king]
					t[pawn][king] = t.wins(pawn, king)
					grew = grew || t[pawn][king] != old
				}
			}
		}
	}
	return t
})

// lostSquares returns where a bare king to move is mated, or has only moves to squares that lose.
func lostSquares(attacked, won chess.Bitboard) chess.Bitboard {
	cannotEscape, notStalemate := ^beside(^(attacked | won)), beside(^attacked)|attacked
	return cannotEscape & notStalemate
}

func (t *kpkTable) wins(pawn, king chess.Square) [2]chess.Bitboard {
	guarded := chess.KingAttacks(king)
	var won chess.Bitboard
	for to := range (guarded &^ pawn.Bitboard()).Squares() {
		won |= t[pawn][to][1]
	}
	switch ahead := pawn + 8; {
	case ahead == king:
	case ahead >= chess.A8:
		// A queen or a rook wins unless it is taken at once, or stalemates.
		for _, piece := range []chess.PieceType{chess.Queen, chess.Rook} {
			won |= lostSquares(guarded|chess.PieceAttacks(piece, ahead, king.Bitboard()), ^ahead.Bitboard()) &^ ahead.Bitboard()
		}
	default:
		won |= t[ahead][king][1]
		if pawn.Rank() == 1 && ahead+8 != king {
			won |= t[ahead+8][king][1] &^ ahead.Bitboard()
		}
	}
	possible, checks := ^(guarded | king.Bitboard() | pawn.Bitboard()), chess.PawnAttacks(chess.White, pawn)
	won &= possible &^ checks
	return [2]chess.Bitboard{won, lostSquares(guarded|checks, won) & possible}
}
