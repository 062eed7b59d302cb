package chess

import "fmt"

// IsLegal reports whether m is one of the legal moves. Any Move value may be
// asked about, and the answer costs much less than generating them all.
func (p *Position) IsLegal(m Move) bool {
	us, from, to := p.turn, m.From(), m.To()
	if p.ByColor(us)&from.bit() == 0 {
		return false
	}
	if m.IsCastling() {
		return m == p.castlingToward(to > from)
	}
	if m.IsEnPassant() {
		return p.enPassant != A1 && to == p.enPassant && p.enPassantCapturers(to)&from.bit() != 0
	}

	t, king, occupied := p.board[from].Type(), p.King(us), p.Occupied()
	if t == Pawn && to.bit()&(Rank1|Rank8) != 0 {
		if m.Promotion() < Knight || m.Promotion() > Queen {
			return false
		}
	} else if m.kind() != kindNormal {
		return false
	}
	var reach Bitboard
	if t == Pawn {
		single := from.bit().forward(us) &^ occupied
		reach = single | (single&thirdRank(us)).forward(us)&^occupied | PawnAttacks(us, from)&occupied
	} else {
		reach = PieceAttacks(t, from, occupied)
	}
	if reach&^p.ByColor(us)&to.bit() == 0 {
		return false
	}

	if t == King {
		king = to
	} else if p.checkers == 0 && lineThrough(king, from) == 0 {
		return true
	}
	return p.attackersOf(king, us.Other(), occupied&^from.bit()|to.bit())&^to.bit() == 0
}

// FindMove returns the legal move between two squares, as a player would point
// at them, and sees for itself whether it is castling or en passant. Castling is
// the king's move onto its rook or, in standard chess, two squares along.
// The promotion is NoPieceType unless a pawn reaches the last rank.
func (p *Position) FindMove(from, to Square, promotion PieceType) (Move, error) {
	if from >= NoSquare || to >= NoSquare || promotion > King {
		return NoMove, fmt.Errorf("%w: no such square or piece", ErrIllegalMove)
	}
	asked := NewPromotion(from, to, promotion)
	m := asked
	if promotion == NoPieceType {
		switch t := p.board[from].Type(); {
		case t == Pawn && to == p.EnPassant():
			m = NewEnPassant(from, to)
		case from != p.King(p.turn):
		case (p.castling & p.ByColor(p.turn)).Has(to):
			m = p.castlingWith(to)
		case !p.chess960 && (to == from+2 || from == to+2):
			m = NewCastling(from, to)
		}
	}
	if !p.IsLegal(m) {
		return NoMove, fmt.Errorf("%w %v%s", ErrIllegalMove, asked, p.whyIllegal(asked))
	}
	return m, nil
}

// whyIllegal names the commonest causes, as the tail of an error message.
func (p *Position) whyIllegal(m Move) string {
	switch from := m.From(); {
	case !p.ByColor(p.turn).Has(from):
		return fmt.Sprintf(": %v has no piece on %v", p.turn, from)
	case p.IsLegal(NewPromotion(from, m.To(), Queen)):
		return ": the pawn must become a queen, rook, bishop or knight"
	case p.InCheck():
		return fmt.Sprintf(": %v is in check", p.turn)
	}
	return ""
}

// ParseUCI reads a legal move in UCI notation, such as "e2e4" or "e7e8q".
// The error wraps [ErrMalformedMove] or [ErrIllegalMove].
func (p *Position) ParseUCI(text string) (Move, error) {
	if len(text) == 4 || len(text) == 5 {
		from, to, promotion := squareNamed(text[:2]), squareNamed(text[2:4]), NoPieceType
		if len(text) == 5 {
			promotion = pieceOfLetter(text[4]).Type()
		}
		if from != NoSquare && to != NoSquare && (len(text) == 4 || promotion != NoPieceType) {
			return p.FindMove(from, to, promotion)
		}
	}
	return NoMove, fmt.Errorf("%w %s: UCI moves look like e2e4 or e7e8q", ErrMalformedMove, quote(text))
}
