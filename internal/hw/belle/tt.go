package belle

import "github.com/gatechess/gatechess/internal/hw/chip"

// The bounds; an exact score is both.
const (
	lowerBound = 1
	upperBound = 2
)

// An entry is a word of belle_table.sv.
type entry struct {
	tag               uint32
	score             int16
	move              shortMove
	depth, bound, age uint8
}

// lateClock is where the fifty-move rule comes within a search's sight, so that a score
// no longer holds for the position alone.
const lateClock = 80

func (m *Model) fullKey(n *node) key { return n.key ^ n.rights.key(m.black) }

// slot returns the node's place in the table, or nil if no table is in use.
func (m *Model) slot(n *node) *entry {
	if m.table == nil || m.has(controlNoHash) {
		return nil
	}
	return &m.table[uint16(m.fullKey(n))>>(16-m.config.HashBits)]
}

// shiftMate moves the score of a mate by so many plies.
func shiftMate(score, plies int32) int32 {
	switch {
	case score >= mateZone:
		return score - plies
	case score < -mateZone:
		return score + plies
	}
	return score
}

// probe notes the table's move, and reports whether its score cuts the node off.
func (m *Model) probe(n *node) (score int32, ttCutoff bool) {
	e := m.slot(n)
	if e == nil || e.bound == 0 || e.tag != m.fullKey(n).tag() {
		return 0, false
	}
	if m.has(controlHashMove) {
		n.first = e.move
	}
	n.best = e.move
	score = shiftMate(int32(e.score), int32(m.ply))
	// An open window is searched for its line, if there are null windows for the rest.
	if e.depth < n.depth || n.clock >= lateClock || m.has(controlNullWindow) && !n.nullWindow {
		return 0, false
	}
	return score, e.bound == lowerBound|upperBound || e.bound == lowerBound && score >= n.beta || e.bound == upperBound && score <= n.alpha
}

// store keeps the node's result, unless this search has a much deeper one there.
func (m *Model) store(n *node, bound uint8) {
	e, tag := m.slot(n), m.fullKey(n).tag()
	if e == nil || e.age == m.age && e.depth > n.depth+2 && e.tag != tag {
		return
	}
	depth := n.depth * chip.Bit(n.clock < lateClock)
	*e = entry{tag, int16(shiftMate(m.score, -int32(m.ply))), n.best, depth, bound, m.age}
}
