package vector

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// This file spreads signals across one board, in plain Go.

const (
	notFileA  = ^layout.FileA
	notFileH  = ^(layout.FileA << 7)
	notFileAB = notFileA &^ (layout.FileA << 1)
	notFileGH = notFileH &^ (layout.FileA << 6)
)

// byAxis is a set for the files, the ranks, the rising and the falling diagonals.
type byAxis [layout.Rays / 2]uint64

// byRay is a set for each ray, in the order of [layout.Directions].
type byRay [layout.Rays]uint64

// spread sends signals both ways along each axis. They reach every square up to
// and including the first that is not empty. The shifts are written out because
// constant ones are much faster.
func (r *byRay) spread(from *byAxis, empty uint64) {
	*r = byRay{}
	if f := from[0]; f != 0 {
		r[layout.North], r[layout.South] = slideUp(f, empty, 8, ^uint64(0)), slideDown(f, empty, 8, ^uint64(0))
	}
	if f := from[1]; f != 0 {
		r[layout.East], r[layout.West] = slideUp(f, empty, 1, notFileA), slideDown(f, empty, 1, notFileH)
	}
	if f := from[2]; f != 0 {
		r[layout.NorthEast], r[layout.SouthWest] = slideUp(f, empty, 9, notFileA), slideDown(f, empty, 9, notFileH)
	}
	if f := from[3]; f != 0 {
		r[layout.NorthWest], r[layout.SouthEast] = slideUp(f, empty, 7, notFileH), slideDown(f, empty, 7, notFileA)
	}
}

// slideUp is a Kogge-Stone fill in steps of n bits: one step, then two, then four.
func slideUp(from, open uint64, n uint, files uint64) uint64 {
	open &= files
	from |= open & (from << n)
	open &= open << n
	from |= open & (from << (2 * n))
	open &= open << (2 * n)
	from |= open & (from << (4 * n))
	return from << n & files
}

func slideDown(from, open uint64, n uint, files uint64) uint64 {
	open &= files
	from |= open & (from >> n)
	open &= open >> n
	from |= open & (from >> (2 * n))
	open &= open >> (2 * n)
	from |= open & (from >> (4 * n))
	return from >> n & files
}

// linesThrough holds the four lines through each square.
var linesThrough = func() (lines [64]byAxis) {
	for square := range lines {
		var r byRay
		s := uint64(1) << square
		r.spread(&byAxis{s, s, s, s}, ^s)
		for ray, reached := range r {
			lines[square][ray/2] |= reached
		}
	}
	return lines
}()

// lookOut spreads signals from a king, on those axes where a slider could meet one.
func (r *byRay) lookOut(king uint64, sliders *byAxis, empty uint64) {
	var from byAxis
	for axis, line := range &linesThrough[bits.TrailingZeros64(king)&63] {
		if line&sliders[axis] != 0 {
			from[axis] = king
		}
	}
	r.spread(&from, empty)
}

// beside returns the squares to the left and right of a set.
func beside(set uint64) uint64 { return set<<1&notFileA | set>>1&notFileH }

// around returns a set and the squares that touch it.
func around(set uint64) uint64 {
	row := set | beside(set)
	return row | row<<8 | row>>8
}

// jumps returns the squares a knight's move from a set.
func jumps(set uint64) uint64 {
	one, two := beside(set), set<<2&notFileAB|set>>2&notFileGH
	return one<<16 | one>>16 | two<<8 | two>>8
}
