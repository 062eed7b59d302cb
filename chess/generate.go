package chess

// LegalMoves returns the legal moves in a new slice.
func (p *Position) LegalMoves() []Move {
	var room [MaxMoves]Move
	return append([]Move(nil), p.AppendLegalMoves(room[:0])...)
}

// AppendLegalMoves appends the legal moves to dst, in no promised order. It
// allocates only if dst runs out of room; see [MaxMoves].
func (p *Position) AppendLegalMoves(dst []Move) []Move { return p.generate(dst, true, true) }

// AppendLegalCaptures is like [Position.AppendLegalMoves] for only the moves that
// change the material: captures and promotions.
func (p *Position) AppendLegalCaptures(dst []Move) []Move { return p.generate(dst, true, false) }

// AppendLegalQuiets appends the legal moves that [Position.AppendLegalCaptures] leaves out.
func (p *Position) AppendLegalQuiets(dst []Move) []Move { return p.generate(dst, false, true) }

func (p *Position) generate(dst []Move, captures, quiets bool) []Move {
	us, king := p.turn, p.King(p.turn)
	if king == NoSquare {
		return dst
	}
	own, occupied := p.ByColor(us), p.Occupied()
	var wanted, wantedByPawns Bitboard
	if captures {
		wanted = occupied &^ own
		wantedByPawns = wanted | Rank1 | Rank8
	}
	if quiets {
		wanted |= ^occupied
		wantedByPawns |= ^occupied &^ (Rank1 | Rank8)
	}

	if !p.checkers.several() {
		targets, pinned := p.evasionSquares(king), p.pinned(us, king)
		dst = p.appendPawnMoves(dst, king, pinned, targets&wantedByPawns)
		if captures && p.enPassant != A1 {
			for b := p.enPassantCapturers(p.enPassant); b != 0; b &= b - 1 {
				dst = append(dst, NewEnPassant(b.First(), p.enPassant))
			}
		}
		targets &= wanted
		for b := p.Pieces(us, Knight) &^ pinned; b != 0; b &= b - 1 {
			dst = appendMoves(dst, b.First(), KnightAttacks(b.First())&targets)
		}
		for b := own & (p.byType[Bishop] | p.byType[Queen]); b != 0; b &= b - 1 {
			from := b.First()
			dst = appendMoves(dst, from, BishopAttacks(from, occupied)&targets&pinLine(king, from, pinned))
		}
		for b := own & (p.byType[Rook] | p.byType[Queen]); b != 0; b &= b - 1 {
			from := b.First()
			dst = appendMoves(dst, from, RookAttacks(from, occupied)&targets&pinLine(king, from, pinned))
		}
		for b := p.castling & own; b != 0 && quiets; b &= b - 1 {
			if m := p.castlingWith(b.First()); m != NoMove {
				dst = append(dst, m)
			}
		}
	}
	for b := KingAttacks(king) & wanted; b != 0; b &= b - 1 {
		if p.attackersOf(b.First(), us.Other(), occupied^king.bit()) == 0 {
			dst = append(dst, NewMove(king, b.First()))
		}
	}
	return dst
}

// evasionSquares is where a piece other than the king may land, with at most one checker.
func (p *Position) evasionSquares(king Square) Bitboard {
	if p.checkers == 0 {
		return ^Bitboard(0)
	}
	return p.checkers | Between(king, p.checkers.First())
}

// Pinned returns c's pieces that alone shield its king from a bishop, a rook or a queen.
func (p *Position) Pinned(c Color) Bitboard { return p.pinned(c, p.King(c)) }

func (p *Position) pinned(c Color, king Square) (pinned Bitboard) {
	t, occupied := &p.byType, p.Occupied()
	sliders := rookLines[king&63]&(t[Rook]|t[Queen]) | bishopLines[king&63]&(t[Bishop]|t[Queen])
	for b := sliders & p.ByColor(c.Other()); b != 0; b &= b - 1 {
		if shield := Between(king, b.First()) & occupied; !shield.several() {
			pinned |= shield
		}
	}
	return pinned & p.ByColor(c)
}

// pinLine is where a pin lets the piece on from go: anywhere, if there is none.
func pinLine(king, from Square, pinned Bitboard) Bitboard {
	if pinned&from.bit() != 0 {
		return lineThrough(king, from)
	}
	return ^Bitboard(0)
}

func appendMoves(dst []Move, from Square, targets Bitboard) []Move {
	for ; targets != 0; targets &= targets - 1 {
		dst = append(dst, NewMove(from, targets.First()))
	}
	return dst
}

func (p *Position) appendPawnMoves(dst []Move, king Square, pinned, targets Bitboard) []Move {
	us, pawns := p.turn, p.Pieces(p.turn, Pawn)
	step, empty := pawnStep(us), ^p.Occupied()
	victims := p.ByColor(us.Other()) & targets

	single := (pawns &^ (pinned &^ (FileA << king.File()))).forward(us) & empty
	double := (single & thirdRank(us)).forward(us) & empty
	ahead := (pawns &^ pinned).forward(us)
	dst = appendPawnSteps(dst, (ahead&^FileA)>>1&victims, step-1)
	dst = appendPawnSteps(dst, (ahead&^FileH)<<1&victims, step+1)
	for b := pawns & pinned; b != 0; b &= b - 1 {
		from := b.First()
		to := PawnAttacks(us, from) & victims & lineThrough(king, from)
		dst = appendPawnSteps(dst, to, int(to.First())-int(from))
	}
	dst = appendPawnSteps(dst, single&targets, step)
	return appendPawnSteps(dst, double&targets, 2*step)
}

func thirdRank(c Color) Bitboard { return Rank1 << ((16 + 24*c) & 63) }

// appendPawnSteps appends the pawn moves that reach targets by the same step.
func appendPawnSteps(dst []Move, targets Bitboard, step int) []Move {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		m := NewMove(to-Square(step), to)
		if to.bit()&(Rank1|Rank8) == 0 {
			dst = append(dst, m)
		} else {
			dst = append(dst, m|Move(Queen)<<kindShift, m|Move(Rook)<<kindShift, m|Move(Bishop)<<kindShift, m|Move(Knight)<<kindShift)
		}
	}
	return dst
}

// enPassantCapturers returns the pawns that can legally capture on the passed
// square. Two men leave their squares, so pins do not tell; the board after does.
func (p *Position) enPassantCapturers(passed Square) (capturers Bitboard) {
	us, victim := p.turn, (passed ^ 8).bit()
	for b := PawnAttacks(us.Other(), passed) & p.Pieces(us, Pawn); b != 0; b &= b - 1 {
		after := p.Occupied() ^ b.First().bit() ^ victim ^ passed.bit()
		if p.attackersOf(p.King(us), us.Other(), after)&^victim == 0 {
			capturers |= b.First().bit()
		}
	}
	return capturers
}
