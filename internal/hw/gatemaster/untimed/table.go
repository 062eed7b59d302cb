package untimed

import "github.com/gatechess/gatechess/internal/hw/gatemaster"

// The bounds.
const (
	lower = 1 + iota
	upper
	exact
)

// An entry is a slot of the transposition table. An empty one has no bound.
type entry struct {
	tag          uint16
	move         gatemaster.Move
	score, depth int
	bound        uint8
	age          uint8
}

// proves reports whether the entry's score is on the same side of the bar as the true one.
func (e *entry) proves(bar int) bool {
	if e.score >= bar {
		return e.bound&lower != 0
	}
	return e.bound&upper != 0
}

type table struct {
	buckets [][2]entry
	age     uint8
}

func newTable(hashBits int) table { return table{buckets: make([][2]entry, 1<<hashBits/2)} }

func (t *table) find(key gatemaster.Key) (bucket *[2]entry, found *entry) {
	bucket = &t.buckets[int(key)&(len(t.buckets)-1)]
	for i := range bucket {
		if e := &bucket[i]; e.bound != 0 && e.tag == key.Tag() {
			return bucket, e
		}
	}
	return bucket, nil
}

// nearer moves a mate by so many plies. The table counts from the position, and not from the root.
func nearer(score, plies int) int {
	switch {
	case isLoss(score):
		return score - plies
	case isDecisive(score):
		return score + plies
	}
	return score
}

func (t *table) probe(key gatemaster.Key, ply int) (e entry) {
	if _, found := t.find(key); found != nil {
		e = *found
		e.score = nearer(e.score, -ply)
	}
	return e
}

func (t *table) store(key gatemaster.Key, ply int, e entry) {
	const depthSlack, pliesPerAge = 3, 4
	e.tag, e.score, e.age = key.Tag(), nearer(e.score, ply), t.age&3
	bucket, old := t.find(key)
	if old == nil {
		worth := func(e *entry) int { return e.depth - pliesPerAge*int((t.age-e.age)&3) }
		old = &bucket[count(bucket[0].bound != 0 && (bucket[1].bound == 0 || worth(&bucket[1]) <= worth(&bucket[0])))]
	} else if e.bound != exact && e.depth+depthSlack < old.depth && old.age == e.age {
		return
	} else if e.move == 0 {
		e.move = old.move
	}
	*old = e
}
