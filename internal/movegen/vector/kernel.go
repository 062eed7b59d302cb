package vector

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// laneMoves are the [moves] of a register of boards, a column for each.
type laneMoves [layout.Sets][layout.MaxLanes]uint64

// A kernel is the inner loops for one instruction set. They work on whole
// registers, so the boards must be padded.
type kernel struct {
	name  string
	lanes int // boards per register

	// count returns the number of moves on the first n boards, n > 0.
	count func(boards *planes, n int, c *castling) uint64
	// find works out the moves of the register of boards that starts at first.
	find func(boards *planes, first int, c *castling, m *laneMoves)
	// expand makes the moves in m's sets up to KingSteps, which it may wipe. It
	// stores the new boards from out's index n on and returns the next free index.
	expand func(boards *planes, first int, m *laneMoves, out *planes, n int) int
}

// kernels are those that this CPU can run, the fastest first.
var kernels = append(vectorKernels(), kernel{"portable", 1, countPortable, findPortable, expandPortable})

// Kernel names the kernel in use: "avx512", "avx512bw" (AVX-512 on a CPU with no
// vector population count), "avx2" or "portable".
func Kernel() string { return kernels[0].name }

func countPortable(boards *planes, n int, c *castling) (total uint64) {
	var b Board
	var m moves
	for i := range n {
		boards.get(i, &b)
		m.find(&b, c)
		total += uint64(m.count())
	}
	return total
}

func findPortable(boards *planes, first int, c *castling, out *laneMoves) {
	var b Board
	var m moves
	boards.get(first, &b)
	m.find(&b, c)
	for i, set := range m {
		out[i][0] = set
	}
}

func expandPortable(boards *planes, first int, m *laneMoves, out *planes, n int) int {
	var b Board
	boards.get(first, &b)
	for d := range layout.KingSteps + 1 {
		for set := m[d][0]; set != 0; set &= set - 1 {
			child, to := b, lowest(set)
			child.move(b.mover(d, to), to)
			child.turn()
			out.put(n, &child)
			n++
		}
	}
	return n
}

// mover returns the man that reaches a square of set d: the first one behind it.
func (b *Board) mover(d int, to uint64) uint64 {
	if d == layout.KingSteps {
		return b.king()
	}
	for to&b.own == 0 {
		to = bits.RotateLeft64(to, -layout.Directions[d].Shift)
	}
	return to
}
