package vector

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

const (
	// maxMoves bounds the moves of any board: fifteen queens, a king, two castlings.
	maxMoves = 15*27 + 8 + 2
	// batchSize is the number of boards at which a batch is worked off. It
	// keeps the batch of the last ply in the first-level cache.
	batchSize = 256

	// This does not compile unless a batch has room for the children of one more
	// register of boards, and for the whole register that a kernel writes.
	_ uint = layout.Stride - (batchSize + layout.MaxLanes*maxMoves + layout.MaxLanes)
)

// planes holds boards word by word, so that one load fetches the same word of several.
type planes [layout.Planes][layout.Stride]uint64

func (p *planes) get(i int, b *Board) {
	b.straight = p[layout.Straight][i]
	b.diagonal = p[layout.Diagonal][i]
	b.short = p[layout.Short][i]
	b.own = p[layout.Own][i]
	b.rights = p[layout.Rights][i]
}

func (p *planes) put(i int, b *Board) {
	p[layout.Straight][i] = b.straight
	p[layout.Diagonal][i] = b.diagonal
	p[layout.Short][i] = b.short
	p[layout.Own][i] = b.own
	p[layout.Rights][i] = b.rights
}

// A batch is boards of one ply that wait to be worked off together.
type batch struct {
	planes planes
	n      int
	// enPassants is the number of legal en-passant captures on the boards. The
	// kernels neither count these moves nor make a board that has one.
	enPassants int
	_          [48]byte // keeps the next batch's planes on a cache line
}

func (out *batch) add(b *Board) {
	out.planes.put(out.n, b)
	out.n++
	if b.rights&layout.Rank6 != 0 {
		out.enPassants += bits.OnesCount64(b.enPassantCapturers())
	}
}

// pad fills the last register with boards that have no move.
func (out *batch) pad() {
	*(*[layout.MaxLanes]uint64)(out.planes[layout.Own][out.n:]) = [layout.MaxLanes]uint64{}
	*(*[layout.MaxLanes]uint64)(out.planes[layout.Rights][out.n:]) = [layout.MaxLanes]uint64{}
}

func (out *batch) reset() { out.n, out.enPassants = 0, 0 }
