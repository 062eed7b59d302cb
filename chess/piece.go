package chess

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "White" or "Black".
func (c Color) String() string {
	if c == White {
		return "White"
	}
	return "Black"
}

// PieceType is a kind of piece, of either colour.
type PieceType uint8

// The kinds of piece.
const (
	NoPieceType PieceType = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

// String returns the English name in lower case.
func (t PieceType) String() string {
	return [8]string{"none", "pawn", "knight", "bishop", "rook", "queen", "king", "none"}[min(t, 7)]
}

// Value returns the usual worth in centipawns: 100, 300, 300, 500 and 900 from pawn to queen,
// and 0 for a king.
func (t PieceType) Value() int { return pieceValues[t&7] }

var pieceValues = [8]int{Pawn: 100, Knight: 300, Bishop: 300, Rook: 500, Queen: 900}

// Piece is a colour and a type in four bits: the type, plus 8 for Black.
type Piece uint8

// NoPiece is the content of an empty square.
const NoPiece Piece = 0

// pieceLetters is indexed by Piece.
const pieceLetters = ".PNBRQK??pnbrqk?"

// NewPiece returns the piece of that colour and type, which is from Pawn to King.
func NewPiece(c Color, t PieceType) Piece { return Piece(c&1)<<3 | Piece(t&7) }

// Color returns the piece's side. It means nothing for NoPiece.
func (p Piece) Color() Color { return Color(p >> 3 & 1) }

// Type returns the piece's kind.
func (p Piece) Type() PieceType { return PieceType(p & 7) }

// String returns the FEN letter, or "." for NoPiece.
func (p Piece) String() string { return string(pieceLetters[p&15]) }

// pieceOfLetter returns the piece with that FEN letter, or NoPiece.
func pieceOfLetter(letter byte) Piece { return letterPieces[letter] }

var letterPieces = func() (table [256]Piece) {
	for t := Pawn; t <= King; t++ {
		for _, piece := range []Piece{NewPiece(White, t), NewPiece(Black, t)} {
			table[pieceLetters[piece]] = piece
		}
	}
	return table
}()
