package chess

import (
	"iter"
	"math/bits"
)

// Bitboard is a set of squares: bit n stands for Square n.
type Bitboard uint64

// The files.
const (
	FileA Bitboard = 0x0101010101010101 << iota
	FileB
	FileC
	FileD
	FileE
	FileF
	FileG
	FileH
)

// The ranks.
const (
	Rank1 Bitboard = 0xff << (8 * iota)
	Rank2
	Rank3
	Rank4
	Rank5
	Rank6
	Rank7
	Rank8
)

// The squares of each colour.
const (
	DarkSquares  Bitboard = 0xaa55aa55aa55aa55
	LightSquares          = ^DarkSquares
)

// FileMask returns the squares of a file from 0 to 7, as [Square.File] counts them.
func FileMask(file int) Bitboard { return FileA << (file & 7) }

// RankMask is like [FileMask] for a rank.
func RankMask(rank int) Bitboard { return Rank1 << (8 * (rank & 7)) }

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b>>s&1 != 0 }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square in the set, or NoSquare if it is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Squares yields the squares of the set, from a1 to h8.
func (b Bitboard) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// Mirror returns the set with its ranks in reverse order.
func (b Bitboard) Mirror() Bitboard { return Bitboard(bits.ReverseBytes64(uint64(b))) }

func (b Bitboard) last() Square  { return Square(bits.Len64(uint64(b)) - 1) }
func (b Bitboard) several() bool { return b&(b-1) != 0 }

// forward moves the set one rank toward c's opponent. Squares on that last rank
// would wrap around, so the set must hold none.
func (b Bitboard) forward(c Color) Bitboard {
	return Bitboard(bits.RotateLeft64(uint64(b), pawnStep(c)))
}

// pawnStep is what a step of c's pawn adds to its square.
func pawnStep(c Color) int { return 8 - 16*int(c) }

func backRank(c Color) Bitboard { return Rank1 << (56 * (c & 1)) }
