package chess

// Move is a move in 16 bits. Two Moves are the same move if they are equal. What
// the bits mean may change in a later release, so store a move by its String.
type Move uint16

// NoMove is the lack of a move.
const NoMove Move = 0

// MaxMoves is enough room for the legal moves of any position that a game can
// reach (the record is 218).
const MaxMoves = 256

// Bits 0 to 5 are the source, bits 6 to 11 the destination, and the rest is the
// kind: one of these, or the PieceType that a pawn becomes.
const (
	kindShift          = 12
	kindNormal    Move = 0
	kindCastling  Move = 8
	kindEnPassant Move = 9
)

// NewMove returns an ordinary move or capture. Like the other constructors it
// knows no position, so [Position.Play] decides whether the move is legal.
// To turn a player's two squares into a move, use [Position.FindMove].
func NewMove(from, to Square) Move { return Move(from&63) | Move(to&63)<<6 }

// NewPromotion returns a pawn's move to the last rank, where it becomes t.
func NewPromotion(from, to Square, t PieceType) Move { return NewMove(from, to) | Move(t&7)<<kindShift }

// NewEnPassant returns an en-passant capture; to is where the capturer lands.
func NewEnPassant(from, to Square) Move { return NewMove(from, to) | kindEnPassant<<kindShift }

// NewCastling returns castling by the king on from. As in UCI, to is the king's
// destination in standard chess, and the rook's square in Chess960.
func NewCastling(from, to Square) Move { return NewMove(from, to) | kindCastling<<kindShift }

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m & 63) }

// To returns the square that the piece goes to; for castling see [NewCastling].
func (m Move) To() Square { return Square(m >> 6 & 63) }

func (m Move) kind() Move { return m >> kindShift }

// Promotion returns what the pawn becomes, or NoPieceType.
func (m Move) Promotion() PieceType {
	if m.kind() >= kindCastling {
		return NoPieceType
	}
	return PieceType(m.kind())
}

// IsCastling reports whether m is castling.
func (m Move) IsCastling() bool { return m.kind() == kindCastling }

// IsEnPassant reports whether m is an en-passant capture.
func (m Move) IsEnPassant() bool { return m.kind() == kindEnPassant }

// String returns the move in UCI notation: "e2e4", "e7e8q", or "0000" for NoMove.
func (m Move) String() string {
	if m == NoMove {
		return "0000"
	}
	text := m.To().appendName(m.From().appendName(make([]byte, 0, 5)))
	if t := m.Promotion(); t != NoPieceType {
		text = append(text, pieceLetters[NewPiece(Black, t)])
	}
	return string(text)
}
