package array

// KindOf returns the kind of a bus's piece, which is 1 to 6, pawn to king, under a colour bit.
func KindOf(piece uint8) Kind { return [8]Kind{1: Pawn, Knight, Bishop, Rook, Queen, King}[piece&7] }

// The kinds of move, as in move_pkg.sv.
const (
	Normal = iota
	Castling
	EnPassant
	Promotion
)

// A Move is what the array finds.
type Move struct {
	From, Victim    Square // for en passant the victim is not on the destination
	Piece, Captured Kind
	Promotion       uint8 // 0 to 3, knight to queen
}

// IsBackRank reports whether a square is on the first or the last rank.
func IsBackRank(s Square) bool { return s-8 >= 48 }

// Special tells the kind of move; to the array, en passant is a capture along the rank.
func (m *Move) Special() uint8 {
	switch {
	case m.Piece == Pawn && m.From^m.Victim < 8:
		return EnPassant
	case m.Piece == Pawn && IsBackRank(m.Victim):
		return Promotion
	case m.Piece == King && m.From&7 == 4 && m.Victim&3 == 2:
		return Castling
	}
	return Normal
}

// IsTwoStep reports whether a kind of move touches more than two squares, and so takes a cycle more.
func IsTwoStep(special uint8) bool { return special == Castling || special == EnPassant }

// Across returns the destination from the victim's square, or the reverse.
func Across(s Square, special uint8) Square {
	if special == EnPassant {
		return s ^ 8
	}
	return s
}

// RookSquares returns where the rook of a castling move starts and ends.
func (m *Move) RookSquares() (home, castled Square) {
	if m.Victim&4 != 0 {
		return m.Victim | 7, m.Victim - 1
	}
	return m.Victim &^ 7, m.Victim + 1
}

// rightsOn is the castling rights that end when a piece leaves a square or lands on it.
var rightsOn = [64]uint8{0o00: 0b0010, 0o04: 0b0011, 0o07: 0b0001, 0o70: 0b1000, 0o74: 0b1100, 0o77: 0b0100}

// RightsLost returns the castling rights, Black's above White's, that end with the move.
func (m *Move) RightsLost() uint8 { return rightsOn[m.From&63] | rightsOn[m.Victim&63] }

// Make is board_mover.sv: it plays a side's move. It returns the piece placed and its
// square, and the wing if the move is castling.
func (b *Board) Make(m *Move, special, black uint8) (placed Kind, to Square, castled uint8) {
	placed, to = m.Piece, Across(m.Victim, special)
	switch special {
	case Castling:
		home, rook := m.RookSquares()
		b.Write(home, 0, Empty)
		b.Write(rook, black, Rook)
		castled = queenside - m.Victim>>2&1
	case EnPassant:
		b.Write(m.Victim, 0, Empty)
	case Promotion:
		placed = Knight + m.Promotion
	}
	b.Write(m.From, 0, Empty)
	b.Write(to, black, placed)
	return placed, to, castled
}

// Unmake takes a side's move back.
func (b *Board) Unmake(m *Move, special, black uint8) {
	b.Write(m.Victim, black^1, m.Captured)
	b.Write(m.From, black, m.Piece)
	switch special {
	case Castling:
		home, rook := m.RookSquares()
		b.Write(rook, 0, Empty)
		b.Write(home, black, Rook)
	case EnPassant:
		b.Write(Across(m.Victim, special), 0, Empty)
	}
}
