package search

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/memory"
)

// The sizes of a Table in megabytes. The largest is 1 GB where an int has 32 bits.
const (
	DefaultHash = 16
	MaxHash     = 1024 << (bits.UintSize / 64 * 6)
)

// Bound says how a stored score relates to the true one.
type Bound uint8

// The bounds. An empty slot has none.
const (
	Lower Bound = 1 << iota
	Upper
	Exact = Lower | Upper
)

// An Entry is what a search found out about a position.
type Entry struct {
	Move  chess.Move
	Score Score
	Depth int
	Bound Bound
}

// CutsOff reports whether the entry makes a search to depth in the window needless.
func (e Entry) CutsOff(depth int, alpha, beta Score) bool {
	return e.Depth >= depth &&
		(e.Bound == Exact || e.Bound == Lower && e.Score >= beta || e.Bound == Upper && e.Score <= alpha)
}

type slot struct {
	key   uint64
	move  chess.Move
	score int16
	depth uint8
	bound Bound
	age   uint16
}

// A bucket keeps the deepest entry of this search, which saves the most work,
// and the latest, which is the likeliest to be asked for.
type bucket struct{ deepest, latest slot }

// A Table is a transposition table of positions for one thread.
type Table struct {
	buckets []bucket
	age     uint16
	used    bool
}

// CheckHash returns an error if a table's size is out of range, or more than the
// computer has free.
func CheckHash(megabytes int) error {
	if megabytes < 1 || megabytes > MaxHash {
		return fmt.Errorf("a hash table has from 1 to %d MB, not %d", MaxHash, megabytes)
	}
	return memory.Check(megabytes)
}

// NewTable returns an empty table, or the error of CheckHash.
func NewTable(megabytes int) (*Table, error) {
	if err := CheckHash(megabytes); err != nil {
		return nil, err
	}
	return &Table{buckets: make([]bucket, megabytes<<20/int(unsafe.Sizeof(bucket{})))}, nil
}

// Clear empties the table.
func (t *Table) Clear() {
	if t.used { // or else a new table would be paged in for nothing
		clear(t.buckets)
	}
	t.age, t.used = 0, false
}

// NewSearch lets the entries stored so far give way to new ones.
func (t *Table) NewSearch() { t.age++ }

func (t *Table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

// Probe returns the entry of a position met at that ply, or the zero Entry.
func (t *Table) Probe(key uint64, ply int) Entry {
	b := t.bucket(key)
	s := &b.deepest
	if s.key != key {
		if s = &b.latest; s.key != key {
			return Entry{}
		}
	}
	return Entry{Move: s.move, Score: shiftMate(Score(s.score), -ply), Depth: int(s.depth), Bound: s.bound}
}

// Store records the entry of a position met at that ply. An entry without a
// move keeps the one that the position had.
func (t *Table) Store(key uint64, ply int, e Entry) {
	b := t.bucket(key)
	if e.Move == chess.NoMove {
		e.Move = t.Probe(key, ply).Move
	}
	s := &b.latest
	if b.deepest.age != t.age || e.Depth >= int(b.deepest.depth) {
		if s = &b.deepest; s.key != key {
			b.latest = *s
		}
	}
	*s = slot{key, e.Move, int16(shiftMate(e.Score, ply)), uint8(e.Depth), e.Bound, t.age}
	t.used = true
}

// shiftMate moves a mate that many plies nearer. The table counts from the
// position and not from the root, since it may be met again at another ply.
func shiftMate(s Score, plies int) Score {
	switch {
	case !s.IsMate():
		return s
	case s > 0:
		return s + Score(plies)
	}
	return s - Score(plies)
}

// Full estimates how many thousandths of the table this search has written.
func (t *Table) Full() (permille int) {
	for _, b := range t.buckets[:500] {
		for _, s := range [...]slot{b.deepest, b.latest} {
			if s.bound != 0 && s.age == t.age {
				permille++
			}
		}
	}
	return permille
}
