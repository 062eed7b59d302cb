package vector

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// This file makes the moves that do more than carry one man to another square.
// They are few, so every kernel leaves them to plain Go.

// castling is what one side needs in order to castle on each wing; see package
// layout. It holds for a whole tree, since only unmoved men castle.
type castling [2][layout.WingWords]uint64

// set works out the castling of the side to move.
func (c *castling) set(b *Board) {
	*c = castling{}
	unmoved := b.liveRights() & layout.Rank1
	king := unmoved & b.short
	for i, rooks := 0, unmoved&^king; rooks != 0; i, rooks = i+1, rooks&(rooks-1) {
		rook := lowest(rooks)
		kingTo, rookTo := castlingTargets(king, rook)
		c[i][layout.Unmoved] = king | rook
		c[i][layout.Vacant] = (span(king, kingTo) | span(rook, rookTo)) &^ (king | rook)
		c[i][layout.Safe] = span(king, kingTo)
	}
}

func castlingTargets(king, rook uint64) (kingTo, rookTo uint64) {
	const c1, d1, f1, g1 = 1 << 2, 1 << 3, 1 << 5, 1 << 6
	if rook > king {
		return g1, f1
	}
	return c1, d1
}

// span returns two squares of a rank and all between them.
func span(a, b uint64) uint64 { return 2*max(a, b) - min(a, b) }

// addSpecial adds the boards after the moves in a [layout.Special] set.
func (out *batch) addSpecial(b *Board, set uint64) {
	for ; set != 0; set &= set - 1 {
		child, square := *b, lowest(set)
		if square&layout.Rank1 != 0 {
			child.castle(square)
		} else {
			child.move(square>>16, square)
			child.rights |= square >> 8
		}
		child.turn()
		out.add(&child)
	}
}

func (b *Board) castle(rook uint64) {
	king := b.king()
	kingTo, rookTo := castlingTargets(king, rook)
	b.straight = b.straight&^(king|rook) | kingTo | rookTo
	b.own = b.own&^(king|rook) | kingTo | rookTo
	b.short = b.short&^king | kingTo
	b.rights &= layout.Rank8
}

// addPromotions adds the boards after the moves in a [layout.Promotions] set.
func (out *batch) addPromotions(b *Board, set uint64) {
	for ; set != 0; set &= set - 1 {
		row := 7 - bits.TrailingZeros64(set)/8
		to := lowest(set) << (8 * row)
		moved := *b
		moved.move(to>>layout.Directions[layout.PawnDirections[row]].Shift, to)
		moved.short &^= to
		for _, piece := range [...]Board{
			{straight: to, diagonal: to}, {straight: to}, {diagonal: to}, {diagonal: to, short: to},
		} {
			child := moved
			child.straight |= piece.straight
			child.diagonal |= piece.diagonal
			child.short |= piece.short
			child.turn()
			out.add(&child)
		}
	}
}

// addEnPassant adds the boards after the legal en-passant captures.
func (out *batch) addEnPassant(b *Board) {
	for set := b.enPassantCapturers(); set != 0; set &= set - 1 {
		child := *b
		child.captureEnPassant(lowest(set))
		child.turn()
		out.add(&child)
	}
}

// enPassantCapturers returns the pawns that can legally capture en passant. Two
// men leave their squares, so pins do not tell; the board afterwards does.
func (b *Board) enPassantCapturers() (legal uint64) {
	victim := b.rights & layout.Rank6 >> 8
	for set := beside(victim) & b.pawns() & b.own; set != 0; set &= set - 1 {
		after := *b
		after.captureEnPassant(lowest(set))
		if !after.inCheck() {
			legal |= lowest(set)
		}
	}
	return legal
}

func (b *Board) captureEnPassant(from uint64) {
	passed := b.rights & layout.Rank6
	b.short &^= passed >> 8
	b.move(from, passed)
}

func (b *Board) inCheck() bool {
	var sliders byAxis
	var seen byRay
	enemy, king := b.enemy(), b.king()
	b.sliders(enemy, &sliders)
	seen.lookOut(king, &sliders, ^b.occupied())
	checkers := (beside(king)<<8&b.pawns() | jumps(king)&b.knights()) & enemy
	for axis := range sliders {
		checkers |= (seen[2*axis] | seen[2*axis+1]) & sliders[axis]
	}
	return checkers != 0
}
