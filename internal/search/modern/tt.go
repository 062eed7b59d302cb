package modern

import (
	"math/bits"
	"unsafe"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/memory"
	"github.com/gatechess/gatechess/internal/search"
)

// An entry is what a search found out about a position, in one word so that threads
// can share it without a lock. The zero entry is a miss.
type entry uint64

const (
	scoreShift = 16
	evalShift  = 32
	depthShift = 48
	boundShift = 56
	ttPVShift  = 58
	ageShift   = 59
	ages       = 32

	// depthEvalOnly marks an entry that holds a static evaluation and no search.
	depthEvalOnly = -1
	depthOffset   = 2 // so that no entry is zero
)

func (e entry) move() chess.Move    { return chess.Move(e) }
func (e entry) eval() int           { return int(int16(e >> evalShift)) }
func (e entry) depth() int          { return int(uint8(e>>depthShift)) - depthOffset }
func (e entry) bound() search.Bound { return search.Bound(e >> boundShift & 3) }
func (e entry) ttPV() bool          { return e>>ttPVShift&1 != 0 }
func (e entry) age() int            { return int(e >> ageShift) }

// score counts a mate from the root again; the table counts it from the position.
func (e entry) score(ply int) int { return shiftMate(int(int16(e>>scoreShift)), -ply) }

// proves reports whether the entry's score is on the right side of a bound to stand for it.
func (e entry) proves(score, bound int) bool {
	if score >= bound {
		return e.bound()&search.Lower != 0
	}
	return e.bound()&search.Upper != 0
}

func shiftMate(score, plies int) int {
	if score >= slowestWin {
		return score + plies
	} else if score <= -slowestWin {
		return score - plies
	}
	return score
}

const (
	slots   = 3
	tagBits = 21
	tagMask = 1<<tagBits - 1
)

// A bucket is half a cache line. Each entry's tag is bits of the key mixed with the
// entry itself, so a pair torn by two threads reads as a miss. The threads race on
// purpose: an atomic store would stall each node for longer than its evaluation takes.
type bucket struct {
	entries [slots]entry
	tags    uint64
}

func tag(key uint64, e entry) uint64 {
	return (key ^ uint64(e)*0x9e3779b97f4a7c15>>(64-tagBits)) & tagMask
}

// A transpositionTable is the transposition table that all threads share.
type transpositionTable struct {
	buckets []bucket
	age     int
	used    bool
}

func newTranspositionTable(megabytes int) (*transpositionTable, error) {
	if err := search.CheckHash(megabytes); err != nil {
		return nil, err
	}
	t := &transpositionTable{buckets: make([]bucket, megabytes<<20/int(unsafe.Sizeof(bucket{})))}
	memory.UseHugePages(t.buckets)
	clear(t.buckets) // pages it in now, and not on a game's clock
	return t, nil
}

func (t *transpositionTable) clear() {
	if t.used {
		clear(t.buckets)
	}
	t.age, t.used = 0, false
}

func (t *transpositionTable) newSearch() { t.age, t.used = (t.age+1)%ages, true }

func (t *transpositionTable) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

//go:norace
func (t *transpositionTable) probe(key uint64) entry {
	b := t.bucket(key)
	tags := b.tags
	for i := range b.entries {
		if e := b.entries[i]; tags&tagMask == tag(key, e) {
			return e
		}
		tags >>= tagBits
	}
	return 0
}

// A ttData is an entry taken apart, to be stored.
type ttData struct {
	move               chess.Move
	score, eval, depth int
	bound              search.Bound
	ttPV               bool
}

// store takes the position's own slot, or else the one that is shallowest and oldest.
//
//go:norace
func (t *transpositionTable) store(key uint64, ply int, f ttData) {
	const depthPerAge, keepDeeperBy = 4, 4
	b := t.bucket(key)
	tags, slot, least := b.tags, 0, 1<<16
	for i := range b.entries {
		old := b.entries[i]
		if old != 0 && tags>>(i*tagBits)&tagMask == tag(key, old) {
			if f.bound != search.Exact && old.age() == t.age && f.depth+keepDeeperBy+2*count(f.ttPV) <= old.depth() {
				return
			}
			slot = i
			if f.move == chess.NoMove {
				f.move = old.move()
			}
			break
		}
		if worth := old.depth() - depthPerAge*((t.age-old.age())&(ages-1)) - count(old == 0)<<10; worth < least {
			slot, least = i, worth
		}
	}
	e := entry(f.move) | entry(uint16(shiftMate(f.score, ply)))<<scoreShift | entry(uint16(f.eval))<<evalShift |
		entry(uint8(f.depth+depthOffset))<<depthShift | entry(f.bound)<<boundShift | entry(count(f.ttPV))<<ttPVShift | entry(t.age)<<ageShift
	b.entries[slot] = e
	b.tags = tags&^(tagMask<<(slot*tagBits)) | tag(key, e)<<(slot*tagBits)
}

// full estimates how many thousandths of the table this search has written.
//
//go:norace
func (t *transpositionTable) full() int {
	const sample = 333
	written := 0
	for i := range t.buckets[:sample] {
		for j := range slots {
			e := t.buckets[i].entries[j]
			written += count(e != 0 && e.age() == t.age)
		}
	}
	return written * 1000 / (sample * slots)
}
