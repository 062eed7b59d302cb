package perft

import (
	"math/bits"
	"sync/atomic"
)

const (
	bucketBytes = 64 // a cache line
	depthBits   = 8
	depthMask   = 1<<depthBits - 1
)

// An entry is a count with its depth, and the board's key XORed with both. If
// two threads write at once and the words come from different writes, they spell
// neither key. So the table needs no lock (Hyatt and Mann's method).
type entry struct {
	data, check atomic.Uint64
}

type bucket [4]entry

// A table remembers the counts of subtrees, for any number of threads.
type table []bucket

// newTable returns nil for a size of zero.
func newTable(megabytes int) table {
	if megabytes == 0 {
		return nil
	}
	return make(table, megabytes*(1<<20/bucketBytes))
}

// bucket spreads a board's depths over the table, since an ending has many.
func (t table) bucket(key uint64, depth int) *bucket {
	const goldenRatio = 0x9e3779b97f4a7c15
	i, _ := bits.Mul64(key+uint64(depth)*goldenRatio, uint64(len(t)))
	return &t[i]
}

// get needs a depth above zero, which is that of an empty entry.
func (t table) get(key uint64, depth int) (nodes uint64, found bool) {
	b := t.bucket(key, depth)
	for i := range b {
		if data := b[i].data.Load(); data&depthMask == uint64(depth) && b[i].check.Load()^data == key {
			return data >> depthBits, true
		}
	}
	return 0, false
}

// put replaces the bucket's smallest count, the cheapest to work out again. A
// count too large for an entry is left out.
func (t table) put(key uint64, depth int, nodes uint64) {
	if nodes>>(64-depthBits) != 0 {
		return
	}
	b := t.bucket(key, depth)
	victim := &b[0]
	for i := range b {
		if b[i].data.Load() < victim.data.Load() {
			victim = &b[i]
		}
	}
	data := nodes<<depthBits | uint64(depth)
	victim.data.Store(data)
	victim.check.Store(key ^ data)
}
