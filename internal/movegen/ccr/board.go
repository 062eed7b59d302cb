// Package ccr is the generator of the machine ccr, after Vučković, "An Alternative
// Efficient Chessboard Representation Based on 4-bit Piece Coding" (2012).
//
// A board is eight 32-bit words. A square is a displacement, which picks the word, and a
// mask of one nibble, which a shift moves along the rank and off its ends.
package ccr

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// Words is a nibble for each square: rank 8 first, and the a-file at the top of a word.
// The board holds pieces in them, and the other tables sets of bits.
type Words [8]uint32

// ones has the lowest bit of each nibble.
const ones uint32 = 0x11111111

// A place is a square. It is off the board if either part is out of its range.
type place struct {
	displacement uint32
	mask         uint32
}

func placeOf(s chess.Square) place { return place{uint32(7 - s>>3&7), 0xf0000000 >> (s & 7 * 4)} }

func (p place) square() chess.Square {
	return chess.Square((7-p.displacement)<<3 | uint32(bits.LeadingZeros32(p.mask))>>2)
}

func (p place) onBoard() bool { return p.mask != 0 && p.displacement < 8 }

// A step is the paper's Table 3: a change of displacement, and a shift of the mask.
type step struct {
	down        int8
	left, right uint8
}

func (p place) after(s step) place {
	return place{p.displacement + uint32(s.down), p.mask << (s.left & 31) >> (s.right & 31)}
}

var (
	everyWay  = [8]step{{-1, 0, 0}, {1, 0, 0}, {0, 4, 0}, {0, 0, 4}, {-1, 4, 0}, {-1, 0, 4}, {1, 4, 0}, {1, 0, 4}}
	straights = everyWay[:4]
	diagonals = everyWay[4:]
	jumps     = [8]step{{-2, 4, 0}, {-2, 0, 4}, {-1, 8, 0}, {-1, 0, 8}, {1, 8, 0}, {1, 0, 8}, {2, 4, 0}, {2, 0, 4}}

	// By colour.
	pawnSteps    = [2]step{{-1, 0, 0}, {1, 0, 0}}
	pawnCaptures = [2][]step{everyWay[4:6], everyWay[6:]}
)

// has reports whether the place's nibble has any of the bits, which are given for all nibbles.
func (w *Words) has(p place, set uint32) bool { return w[p.displacement&7]&p.mask&set != 0 }

func (w *Words) occupied(p place) bool { return w[p.displacement&7]&p.mask != 0 }

func (w *Words) at(p place) chess.Piece {
	return chess.Piece(w[p.displacement&7] >> (bits.TrailingZeros32(p.mask) & 31) & 15)
}

func (w *Words) put(p place, piece chess.Piece) {
	rank := &w[p.displacement&7]
	*rank = *rank&^p.mask | uint32(piece)*ones&p.mask
}

// filled returns the lowest bit of each nibble that is not zero.
func filled(rank uint32) uint32 {
	rank |= rank >> 2
	return (rank | rank>>1) & ones
}

// men returns the lowest bit of each nibble that holds a man of that colour.
func men(rank uint32, c chess.Color) uint32 {
	return filled(rank) & (rank>>3 ^ (uint32(c) - 1))
}

// Bitboards converts a board as in the paper's section 5.5: the nibble indexes the
// bitboard, so nothing branches on it. Entry 0 gets the empty squares.
func (w *Words) Bitboards(into *[16]chess.Bitboard) {
	*into = [16]chess.Bitboard{}
	bit := chess.Bitboard(1) << 56
	for _, rank := range w {
		into[rank>>28] |= bit
		into[rank>>24&15] |= bit << 1
		into[rank>>20&15] |= bit << 2
		into[rank>>16&15] |= bit << 3
		into[rank>>12&15] |= bit << 4
		into[rank>>8&15] |= bit << 5
		into[rank>>4&15] |= bit << 6
		into[rank&15] |= bit << 7
		bit >>= 8
	}
}

// primes are the rotations of the hash, one for each rank.
var primes = [8]int{23, 29, 31, 37, 41, 43, 19, 47}

// hash needs no table. A product carries each rank's bits upward, and a rotation brings
// them down again. With rotations alone, the changes of two moves could cancel.
func (w *Words) hash(rest uint32) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	h := (uint64(rest) + 1) * odd
	for i, rank := range w {
		h = bits.RotateLeft64((h^uint64(rank))*odd, primes[i])
	}
	h = (h ^ h>>32) * odd
	return h ^ h>>32
}
