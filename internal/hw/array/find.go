package array

import "math/bits"

// castlingSquares returns the squares, c and g, to which the d and f squares would
// relay the king's signal.
func castlingSquares(s *State, empty uint64) (squares uint64) {
	shift := 56 * s.Black & 63
	if home := ^empty >> shift; s.Castling != 0 {
		if s.Castling&kingside != 0 && home&0b0110_0000 == 0 {
			squares |= 1 << 6
		}
		if s.Castling&queenside != 0 && home&0b0000_1110 == 0 {
			squares |= 1 << 2
		}
	}
	return squares << shift
}

func kingsHome(black uint8) Square { return 4 + 56*black }

// pawnReach returns where the pawns can move to, and what they attack.
func pawnReach(s *State, m *Masks, pawns, enemy, empty uint64) (reach, attacks uint64) {
	attacks = sideways(advance(pawns, s.Black))
	done := uint64(m.Promoted) | uint64(m.Promoted)<<56
	return pushes(pawns, empty, s.Black, s.Black)&empty&^done | (attacks|sideways(pawns)&s.EPPawn)&enemy, attacks
}

// FindVictim lets the king, and the other own pieces that are not masked, transmit.
// It returns the most valuable square hit, and whether the enemy king is.
func (a *Arbiter) FindVictim(b *Board, s *State, m *Masks, king Square) (w Winner, check bool) {
	own, enemy := b.Side(s.Black), b.Side(s.Black^1)
	empty, senders := ^(own | enemy), own&^m.Squares

	file, rank := straightRays(senders&(b.kind[Rook]|b.kind[Queen]), empty)
	rising, falling := diagonalRays(senders&(b.kind[Bishop]|b.kind[Queen]), empty)
	hit := file | rank | rising | falling | knightJumps(senders&b.kind[Knight]) | kingSignal(king)
	byPawn, pawnAttacks := pawnReach(s, m, senders&b.kind[Pawn], enemy, empty)
	check = (hit|pawnAttacks)&enemy&b.kind[King] != 0
	if king == kingsHome(s.Black) {
		hit |= castlingSquares(s, empty)
	}

	applying := (hit | byPawn) &^ (own | m.Squares)
	if captures := applying & enemy &^ b.kind[King]; captures != 0 {
		return a.mostValuable(b, captures), check
	}
	return a.first(applying&empty&byPawn&backRanks, VictimPromotion, applying, VictimEmpty), check
}

// FindAggressor lets the target transmit in the given ways. It returns the first own
// piece that is hit the way it moves, and whether there is another.
func (a *Arbiter) FindAggressor(b *Board, s *State, m *Masks, target Square, ways Ways, order Order) (w Winner, several bool) {
	own, wires := b.Side(s.Black), &wirings[target&63]
	empty, victim := ^(own | b.Side(s.Black^1)), uint64(1)<<(target&63)
	listening := own &^ m.Squares
	if ways&AsPieces != AsPieces {
		listening &= b.kind[Pawn] | b.kind[Knight]&ways.all(AsKnight) | b.kind[King]&ways.all(AsKing) |
			(b.kind[Bishop]|b.kind[Queen])&ways.all(AsDiagonal) | (b.kind[Rook]|b.kind[Queen])&ways.all(AsStraight)
	}

	back, toKing := s.Black^1, wires.king
	toPawn := pushes(victim&ways.all(AsPush), empty, s.Black, back) |
		sideways(advance(victim&ways.all(AsCapture), back)|victim&ways.all(AsEnPassant))
	if victim&backRanks != 0 && victim&castlingSquares(s, empty) != 0 {
		toKing |= 1 << (kingsHome(s.Black) & 63)
	}
	applying := wires.sliders(b, listening, ^empty) | listening&(wires.knight&b.kind[Knight]|toKing&b.kind[King]|toPawn&b.kind[Pawn])

	switch {
	case applying == 0:
		return Winner{Nothing, a.tie(0)}, false
	case order == KingLast:
		return a.kingLast(b, applying), applying&(applying-1) != 0
	case order == LeastValuable:
		return a.leastValuable(b, applying), applying&(applying-1) != 0
	}
	return a.mostValuable(b, applying), applying&(applying-1) != 0
}

// all returns a full plane if the way is in the set, and otherwise an empty one.
func (ways Ways) all(way Ways) uint64 { return -uint64(ways & way / way) }

// FindPivot lets the own pieces and the enemy king transmit at once. It returns the
// most valuable square from which a piece could give check and, only if there is
// none, the most valuable own piece that stands between a slider and the king.
func (a *Arbiter) FindPivot(b *Board, s *State, m *Masks, king Square) (pivot, discoverer Winner) {
	none := Winner{Nothing, a.tie(0)}
	if king >= NoKing {
		return none, none
	}
	own, enemy, wires := b.Side(s.Black), b.Side(s.Black^1), &wirings[king]
	empty := ^(own | enemy)

	kingFile, kingRank := wires.file.hits(^empty), wires.rank.hits(^empty)
	kingRising, kingFalling := wires.rising.hits(^empty), wires.falling.hits(^empty)
	var byQueen uint64
	for rest := own & b.kind[Queen]; rest != 0; rest &= rest - 1 {
		w := &wirings[bits.TrailingZeros64(rest)&63]
		byQueen |= w.file.hits(^empty) | w.rank.hits(^empty) | w.rising.hits(^empty) | w.falling.hits(^empty)
	}
	file, rank := straightRays(own&(b.kind[Rook]|b.kind[Queen]), empty)
	rising, falling := diagonalRays(own&(b.kind[Bishop]|b.kind[Queen]), empty)
	byPawn, _ := pawnReach(s, m, own&b.kind[Pawn], enemy, empty)

	direct := (kingFile|kingRank)&(file|rank|byQueen) | (kingRising|kingFalling)&(rising|falling|byQueen) |
		wires.knight&knightJumps(own&b.kind[Knight]) | sideways(advance(1<<king, s.Black^1))&byPawn
	direct &^= own | m.Squares
	discovered := (kingFile&file | kingRank&rank | kingRising&rising | kingFalling&falling) & own &^ m.Squares
	switch captures := direct & enemy &^ b.kind[King]; {
	case captures != 0:
		return a.mostValuable(b, captures), none
	case direct != 0:
		return Winner{VictimEmpty, a.tie(direct)}, none
	case discovered != 0:
		return none, a.mostValuable(b, discovered)
	}
	return none, none
}

// FindCheck reports whether the side to move hits the enemy king or, if the enemy
// has just castled on a wing, a square that the king left or crossed. Only those
// receivers matter, so the model follows the wires back from them.
func FindCheck(b *Board, black uint8, king Square, castled uint8) bool {
	own, enemy := b.Side(black), b.Side(black^1)
	guarded := enemy & b.kind[King]
	if castled != 0 {
		crossed := uint64(castled&kingside)<<5 | uint64(castled&queenside)<<2
		guarded |= (1<<4 | crossed) << (56 * (black ^ 1) & 63)
	}
	hit := guarded & (sideways(advance(own&b.kind[Pawn], black)) | kingSignal(king))
	for ; guarded != 0; guarded &= guarded - 1 {
		wires := &wirings[bits.TrailingZeros64(guarded)&63]
		hit |= wires.knight&own&b.kind[Knight] | wires.sliders(b, own, own|enemy)
	}
	return hit != 0
}

// CheckingWays returns the ways in which the pivot bears on the king.
func CheckingWays(pivot, king Square, black uint8, pawn Ways) (ways Ways) {
	up, right := int(king>>3)-int(pivot>>3), int(king&7)-int(pivot&7)
	if up == 0 || right == 0 {
		ways |= AsStraight
	}
	if up == right || up == -right {
		ways |= AsDiagonal
		if up == 1-2*int(black) {
			ways |= pawn
		}
	}
	if ways == 0 {
		return AsKnight
	}
	return ways
}
