// Package vector finds, makes and counts legal moves for several boards at once.
//
// It is the chip's array run on a CPU. Signals spread one direction at a time,
// and in one direction only one man can reach a square. So a word per direction
// holds all of a board's moves, and a vector register holds that word for four
// or eight boards. The kernel is chosen when the program starts, and all
// kernels give the same answers. None calls package chess's move generator.
package vector

import "github.com/gatechess/gatechess/internal/movegen/vector/layout"

// MaxDepth is the greatest depth that a [Tree] counts in one call.
const MaxDepth = 4

// A Tree is the working memory of one goroutine. Its methods allocate nothing.
type Tree struct {
	batches  [MaxDepth]batch // by ply
	moves    laneMoves
	castling [2]castling // for even and for odd plies
	kernel   kernel
}

// NewTree returns a Tree on the fastest kernel that the CPU can run.
func NewTree() *Tree { return newTree(kernels[0]) }

func newTree(k kernel) *Tree {
	t := new(Tree)
	t.kernel = k
	return t
}

// Count returns the number of sequences of depth legal moves from b. The depth
// must be between 0 and [MaxDepth].
func (t *Tree) Count(b *Board, depth int) uint64 {
	if depth == 0 {
		return 1
	}
	t.plant(b)
	return t.drain(0, depth-1)
}

// AppendChildren appends the board after each legal move, in no promised order.
func (t *Tree) AppendChildren(dst []Board, b *Board) []Board {
	root, children := &t.batches[0], &t.batches[1]
	t.plant(b)
	root.pad()
	t.expand(0, 0)
	for i := range children.n {
		dst = append(dst, Board{})
		children.planes.get(i, &dst[len(dst)-1])
	}
	root.reset()
	children.reset()
	return dst
}

// plant makes b the root. Every batch is empty between calls.
func (t *Tree) plant(b *Board) {
	t.batches[0].add(b)
	t.castling[0].set(b)
	turned := *b
	turned.turn()
	t.castling[1].set(&turned)
}

// drain empties the batch of a ply and returns the number of moves that its
// descendants have at the last ply.
func (t *Tree) drain(ply, last int) (nodes uint64) {
	in := &t.batches[ply]
	if in.n == 0 {
		return 0
	}
	in.pad()
	if ply == last {
		nodes = t.kernel.count(&in.planes, in.n, &t.castling[ply&1]) + uint64(in.enPassants)
	} else {
		for first := 0; first < in.n; first += t.kernel.lanes {
			t.expand(ply, first)
			if t.batches[ply+1].n >= batchSize {
				nodes += t.drain(ply+1, last)
			}
		}
		nodes += t.drain(ply+1, last)
	}
	in.reset()
	return nodes
}

// expand adds the children of one register of boards to the next ply's batch.
func (t *Tree) expand(ply, first int) {
	in, out, m := &t.batches[ply], &t.batches[ply+1], &t.moves
	t.kernel.find(&in.planes, first, &t.castling[ply&1], m)
	out.n = t.kernel.expand(&in.planes, first, m, &out.planes, out.n)

	var b Board
	for lane := range t.kernel.lanes {
		special, promotions := m[layout.Special][lane], m[layout.Promotions][lane]
		passed := in.planes[layout.Rights][first+lane] & layout.Rank6
		if special|promotions|passed == 0 {
			continue
		}
		in.planes.get(first+lane, &b)
		out.addSpecial(&b, special)
		if promotions|passed != 0 {
			out.addPromotions(&b, promotions)
			out.addEnPassant(&b)
		}
	}
}
