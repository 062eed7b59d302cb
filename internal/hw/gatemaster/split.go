package gatemaster

// The cores split a node's moves as in Weill's ABDADA. Once the first move has been searched, a core defers
// each move that another is searching, and comes back to those when it has no others.

// The entries of a list that can be deferred, and the least depth for it.
const splitMoves, splitDepth = 16, 3

// marks is gatemaster_marks.sv.
type marks [64][MaxCores]uint16

// mark notes the new node as this core's, and reports whether it is another's too.
func (c *core) mark() (isBusy bool) {
	const valid = 1 << 8
	own := valid | c.key().Tag()%valid
	for i, other := range c.marks[c.ply%64] {
		isBusy = isBusy || other == own && i != int(c.index)
	}
	c.marks[c.ply%64][c.index] = own
	return isBusy
}

// deferred is a frame of gatemaster_deferred.sv.
type deferred struct {
	moves    uint16 // by the low bits of their places in the list
	revisits bool
}

// splits reports whether the move that the node is making may be deferred.
func (c *core) splits() bool {
	n := c.node
	return c.config.Cores > 1 && n.depth >= splitDepth && c.has(controlSplitting) && c.retry == noRetry && !n.deferred.revisits &&
		n.stage < stageNullMove && n.best != -Infinite && n.listNext-n.listBase <= splitMoves
}

// entryBit stands for the entry that was taken last from the list.
func (n *node) entryBit() uint16 { return 1 << ((n.listNext - 1) % splitMoves) }

// rewind is the state RETRY, when it goes back to the start of the list.
func (c *core) rewind() {
	n := c.node
	n.listNext, n.deferred.revisits, c.state = n.listBase, true, fetching
	c.spend(1, Choosing)
}

// revisit searches the entry if it was deferred. It is pruned no more than the first time.
func (c *core) revisit() {
	if n := c.node; n.deferred.moves&n.entryBit() != 0 {
		n.deferred.moves &^= n.entryBit()
		c.state, c.baseReduction = changing, n.baseReduction()
	}
}
