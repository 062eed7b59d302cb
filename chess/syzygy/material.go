package syzygy

import (
	"strings"

	"github.com/gatechess/gatechess/chess"
)

const mostPieces = 7

// A material counts each side's pieces in nibbles: White's from the pawns up, then Black's.
type material uint64

const sideBits = 32

func shiftOf(c chess.Color, t chess.PieceType) int { return sideBits*int(c) + 4*int(t-chess.Pawn) }

func materialOf(p *chess.Position) (m material) {
	for s := range p.Occupied().Squares() {
		m += 1 << shiftOf(p.PieceAt(s).Color(), p.PieceAt(s).Type())
	}
	return m
}

func (m material) of(c chess.Color, t chess.PieceType) int { return int(m >> shiftOf(c, t) & 15) }

func (m material) swapped() material { return m<<sideBits | m>>sideBits }

func (m material) count() (n int) {
	for ; m != 0; m >>= 4 {
		n += int(m & 15)
	}
	return n
}

func (m material) hasPawns() bool {
	return m.of(chess.White, chess.Pawn)+m.of(chess.Black, chess.Pawn) > 0
}

// hasLonePiece reports whether a side has just one of some type, beside the king.
func (m material) hasLonePiece() bool {
	for t := chess.Pawn; t < chess.King; t++ {
		if m.of(chess.White, t) == 1 || m.of(chess.Black, t) == 1 {
			return true
		}
	}
	return false
}

// strongerFirst puts the sides as a file's name has them: by their number, then by their best pieces.
func (m material) strongerFirst() material {
	white, black := m&(1<<sideBits-1), m>>sideBits
	if white.count() < black.count() || white.count() == black.count() && white < black {
		return m.swapped()
	}
	return m
}

const letters = " PNBRQK" // by chess.PieceType

func (m material) String() string {
	var sides [2]string
	for c := chess.White; c <= chess.Black; c++ {
		for t := chess.King; t >= chess.Pawn; t-- {
			sides[c] += strings.Repeat(letters[t:t+1], m.of(c, t))
		}
	}
	return sides[chess.White] + "v" + sides[chess.Black]
}

// parseMaterial reads a name such as KRPvKR.
func parseMaterial(name string) (m material, ok bool) {
	if len(name) < len("KPvK") || len(name) > mostPieces+1 {
		return 0, false
	}
	side := chess.White
	for _, letter := range name {
		if t := strings.IndexRune(letters, letter); t > 0 {
			m += 1 << shiftOf(side, chess.PieceType(t))
		} else {
			side = chess.Black
		}
	}
	return m, m.String() == name && m.of(chess.White, chess.King) == 1 && m.of(chess.Black, chess.King) == 1
}
