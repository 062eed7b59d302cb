package chess

import "fmt"

// Square numbers the board by ranks: a1 is 0, h1 is 7 and h8 is 63.
type Square uint8

// The squares, and NoSquare for the lack of one.
const (
	A1 Square = iota
	B1
	C1
	D1
	E1
	F1
	G1
	H1
	A2
	B2
	C2
	D2
	E2
	F2
	G2
	H2
	A3
	B3
	C3
	D3
	E3
	F3
	G3
	H3
	A4
	B4
	C4
	D4
	E4
	F4
	G4
	H4
	A5
	B5
	C5
	D5
	E5
	F5
	G5
	H5
	A6
	B6
	C6
	D6
	E6
	F6
	G6
	H6
	A7
	B7
	C7
	D7
	E7
	F7
	G7
	H7
	A8
	B8
	C8
	D8
	E8
	F8
	G8
	H8
	NoSquare
)

// NewSquare returns the square on a file and a rank, both counted from 0.
// Off the board it returns NoSquare.
func NewSquare(file, rank int) Square {
	if uint(file|rank) > 7 {
		return NoSquare
	}
	return Square(rank<<3 | file)
}

// ParseSquare reads a name such as "e4", in lower case. For any other text, "-"
// included, it returns NoSquare and an error.
func ParseSquare(name string) (Square, error) {
	if s := squareNamed(name); s != NoSquare {
		return s, nil
	}
	return NoSquare, fmt.Errorf("%s is not a square", quote(name))
}

func squareNamed(name string) Square {
	if len(name) != 2 {
		return NoSquare
	}
	return NewSquare(int(name[0])-'a', int(name[1])-'1')
}

// File returns 0 for the a-file up to 7 for the h-file. Like Rank, it means
// nothing for NoSquare.
func (s Square) File() int { return int(s & 7) }

// Rank returns 0 for the first rank up to 7 for the eighth.
func (s Square) Rank() int { return int(s >> 3) }

// Bitboard returns the set of this square alone; it is empty for NoSquare.
func (s Square) Bitboard() Bitboard { return 1 << s }

// bit is Bitboard for a square known to be on the board, and saves a compare.
func (s Square) bit() Bitboard { return 1 << (s & 63) }

// String returns the name, such as "e4", or "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string(s.appendName(nil))
}

func (s Square) appendName(dst []byte) []byte {
	return append(dst, 'a'+byte(s.File()), '1'+byte(s.Rank()))
}
