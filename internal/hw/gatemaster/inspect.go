package gatemaster

import (
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// A Child says what a node is to its parent.
type Child uint8

// The children. The last two search their parent's own position.
const (
	AfterMove Child = iota
	AfterNullMove
	Verification
	SingularSearch
)

// A Snapshot is what a core holds at an event, beyond what its trace port shows.
type Snapshot struct {
	Cycle       int64
	Child       Child
	Alpha, Beta int
	Reduced     bool
	Reason      Reason // of a node that is left
	// Accumulators are for the side to move, and then for the other.
	Accumulators [2]network.Accumulator
	// List is the node's own if it is left after its moves, and otherwise its parent's.
	List  List
	Tally Tally
}

// A List is a node's moves, in the order of their turns.
type List struct {
	Level   uint8
	Quiet   bool // it is the node's second list
	Entries []Listed
	Taken   int // from the list so far, to be searched or pruned
}

// A Listed is a move with what it is sorted by. It may be illegal.
type Listed struct {
	Move  Move
	Class string
	// History is that of a quiet move.
	History int
	IsNoisy bool
}

var classNames = [...][4]string{
	stageCaptures: {losing: "losing capture", killerMove: "killer", goodCapture: "good capture", tableMove: "table move"},
	stageQuiets:   {losing: "hangs its piece", plain: "quiet", escape: "escape", check: "check"},
}

// Inspect is for Trace to call, with the event that it is given.
func (m *Model) Inspect(e Event) Snapshot {
	c := &m.cores[e.Core]
	n, sides := c.node, &c.accumulators[c.ply%64]
	s := Snapshot{
		Cycle: c.at, Alpha: int(n.alpha), Beta: int(n.beta), Reduced: n.reduced, Reason: c.reason, Tally: c.tally,
		Accumulators: [2]network.Accumulator{sides[c.black&1], sides[c.black&1^1]},
	}
	if c.level > 0 {
		s.Child = [...]Child{stageNullMove: AfterNullMove, stageVerify: Verification, stageSingular: SingularSearch}[c.nodes[c.level-1].stage]
	}
	if e.Leaving && c.reason <= CutOff {
		s.List = c.listAtLevel(c.level)
	} else if c.level > 0 && s.Child == AfterMove {
		s.List = c.listAtLevel(c.level - 1)
	}
	return s
}

func (c *core) listAtLevel(level uint8) List {
	n := &c.nodes[level]
	l := List{Level: level, Quiet: n.stage == stageQuiets, Taken: int(n.listNext - n.listBase)}
	for _, e := range c.list[n.listBase:n.listEnd] {
		l.Entries = append(l.Entries, Listed{e.word(), classNames[n.stage][e.class()], int(e.history()), e.isNoisy()})
	}
	return l
}
