package gatemaster

// An Event is what a core's trace port shows: a node entered, or a score returned.
type Event struct {
	Core    uint8
	Leaving bool
	Level   uint8
	// Move led to the node, or for one that is left is its best.
	Move  Move
	Depth int8
	// Value is the evaluation of a node entered, and otherwise the score.
	Value int16
	Cycle uint16 // the counter's low bits
}

func (c *core) trace(leaving bool) {
	n := c.node
	e := Event{c.index, leaving, c.level, n.move.word(), int8(n.depth), int16(n.eval), uint16(c.at)}
	if leaving {
		e.Move, e.Value = n.bestMove, int16(n.best)
	}
	c.Trace(e)
}

// A Reason says why a node has ended.
type Reason uint8

// The reasons.
const (
	Searched Reason = iota // all its moves that were not pruned
	CutOff
	StoodPat
	ReverseFutile
	TableCutOff
	NullMoveCutOff
	MultiCut
	Drawn
	MateDistance
	TooDeep
)

// A Part is something that a core spends cycles on.
type Part uint8

// The parts.
const (
	Making      Part = iota
	Evaluating       // waiting for the network, while the array tests the move and lists the captures
	Refreshing       // adding the accumulators up anew
	Probing          // waiting for the table, beyond that
	Repetitions      // and for the search for those
	Deciding
	ListingCaptures
	ListingQuiets
	Choosing
	Learning // the histories and the line
	Returning
	parts
)

// PartNames name the parts.
var PartNames = [parts]string{
	"Making", "Evaluating", "Refreshing", "Probing", "Repetitions", "Deciding", "Listing captures", "Listing quiet moves", "Choosing", "Learning", "Returning",
}

// A Tally counts what the chip has no counter for.
type Tally struct {
	Nodes  uint64
	Cycles [parts]uint64
}

// Tally returns a core's counts since the model was made.
func (m *Model) Tally(core int) Tally { return m.cores[core].tally }
