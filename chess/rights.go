package chess

// A claim is a FEN's castling field, set against the board.
type claim struct {
	kings, rooks Bitboard // those that the letters name
	unmatched    bool     // a letter has no king or no rook on the back rank
	byFile       Bitboard // the rooks that are named by their files
}

func (s *Setup) parseCastling(field string) error {
	if field == "-" {
		return nil
	}
	var rights claim
	for _, letter := range field {
		if err := rights.add(&s.Board, letter); err != nil {
			return err
		}
	}
	s.CastlingRooks = rights.rooks
	if s.Chess960 {
		return nil
	}
	chess960, ambiguous := rights.variant(&s.Board)
	if ambiguous {
		remedy := "switch it on"
		if rights.byFile == 0 {
			remedy = "write " + fileLetters(rights.rooks)
		}
		return invalid("the castling rights %s could be of Chess960, or stale ones of standard chess: "+
			"for Chess960 %s, and otherwise remove the rights that are lost", quote(field), remedy)
	}
	s.Chess960 = chess960
	return nil
}

func (r *claim) add(board *Packed, letter rune) error {
	c, lower := Black, letter
	if letter >= 'A' && letter <= 'Z' {
		c, lower = White, letter-'A'+'a'
	}
	var king, rooks, rook Bitboard
	for square := range backRank(c).Squares() {
		switch board.At(square) {
		case NewPiece(c, King):
			king = square.bit()
		case NewPiece(c, Rook):
			rooks |= square.bit()
		}
	}
	switch {
	case lower == 'k':
		rook = (rooks &^ (king - 1)).last().Bitboard()
	case lower == 'q':
		rook = (rooks & (king - 1)).First().Bitboard()
	case lower >= 'a' && lower <= 'h':
		rook = rooks & (FileA << (lower - 'a'))
		r.byFile |= rook
	default:
		return invalid("castling letter %q is not one of KQkq or a rook's file", letter)
	}
	if king == 0 || rook == 0 {
		r.unmatched = true
		return nil
	}
	r.kings |= king
	r.rooks |= rook
	return nil
}

// variant tells Chess960 from standard chess with stale rights, which editors often leave.
// They leave KQkq, so file letters are evidence even on one side alone.
func (r *claim) variant(board *Packed) (chess960, ambiguous bool) {
	var standard Bitboard
	for king := range (r.kings & (E1.bit() | E8.bit())).Squares() {
		standard |= r.rooks & (FileA | FileH) & (Rank1 << (king &^ 7))
	}
	bothSides := r.kings.Count() == 2
	switch {
	case standard == r.rooks:
		return false, false
	case r.byFile&r.rooks&^standard != 0:
		fits := !r.unmatched && (r.byFile&^(FileA|FileH) != 0 || r.oneStart() || isUnmoved(board))
		return fits, !fits
	case r.unmatched || !bothSides:
		return false, false
	case !r.oneStart():
		return false, isUnmoved(board) // double Fischer random chess starts so
	}
	ambiguous = (standard != 0 || r.looksCastled()) && !isUnmoved(board)
	return !ambiguous, ambiguous
}

// oneStart reports whether the kings and rooks can stand as in one start position.
func (r *claim) oneStart() bool {
	king, rooks := files(r.kings), files(r.rooks)
	return king.Count() == 1 && king&(FileA|FileH) == 0 && (rooks&(king-1)).Count() <= 1 && (rooks&^(king-1)).Count() <= 1
}

// looksCastled reports whether the kings stand as after castling, with the rights of the other wing left on.
func (r *claim) looksCastled() bool {
	king, rooks := files(r.kings), files(r.rooks)
	return king == G1.bit() && rooks < king || king == C1.bit() && rooks&(king-1) == 0
}

// fileLetters returns the castling field of Shredder-FEN.
func fileLetters(rooks Bitboard) string {
	var text []byte
	for c := White; c <= Black; c++ {
		for left := rooks & backRank(c); left != 0; left ^= left.last().bit() {
			text = append(text, "Aa"[c]+byte(left.last().File()))
		}
	}
	return string(text)
}

// files folds the back ranks onto the first.
func files(b Bitboard) Bitboard { return (b | b>>56) & Rank1 }

// isUnmoved reports whether all 32 men are on the ranks that they start on.
func isUnmoved(board *Packed) bool {
	for file := range 8 {
		for _, rank := range [...]int{0, 1, 6, 7} {
			if board.At(NewSquare(file, rank)) == NoPiece {
				return false
			}
		}
	}
	return true
}
