package place

// timing is static timing analysis over the arcs, with estimated wires.
type timing struct {
	arcs              []timedArc // each after all that lead to it
	arrival, required []float32  // by cell
}

type timedArc struct {
	index            int32 // in the netlist
	from, to         int32 // cells
	fromUnit, toUnit int32
	fixed, delay     float32
	starts, ends     bool // at a register
	isWire           bool
}

func (c *cell) isCombinational() bool { return c.Type == lutType || c.Type == multiplierType }

func newTiming(n *netlist) *timing {
	t := &timing{arrival: make([]float32, len(n.cells)), required: make([]float32, len(n.cells))}
	leaving, waiting := make([][]int32, len(n.cells)), make([]int, len(n.cells))
	for i, a := range n.arcs {
		leaving[a.from.index] = append(leaving[a.from.index], int32(i))
		if a.to.isCombinational() {
			waiting[a.to.index]++
		}
	}
	var ready []*cell
	for _, c := range n.cells {
		if waiting[c.index] == 0 {
			ready = append(ready, c)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		for _, i := range leaving[ready[0].index] {
			a := &n.arcs[i]
			t.arcs = append(t.arcs, timedArc{
				index: i, from: int32(a.from.index), to: int32(a.to.index), fromUnit: a.from.unit, toUnit: a.to.unit, fixed: a.cellDelay(),
				starts: !a.from.isCombinational(), ends: !a.to.isCombinational(), isWire: a.isWire(),
			})
			waiting[a.to.index]--
			if waiting[a.to.index] == 0 {
				ready = append(ready, a.to)
			}
		}
	}
	return t
}

func (a *arc) isWire() bool {
	return !a.isCarry && (a.from.unit != a.to.unit || a.from.Type != lutType)
}

// cellDelay is what the two cells add to the arc's wire.
func (a *arc) cellDelay() (delay float32) {
	switch {
	case a.isCarry:
		return carryDelay
	case a.from.isCarry():
		delay = outOfCarryDelay
	case a.from.Type == flipFlopType:
		delay = flipFlopDelay
	case a.from.Type == ramType:
		delay = ramDelay
	}
	switch {
	case a.to.isCarry():
		delay += intoCarryDelay
	case a.to.Type == multiplierType:
		delay += multiplierDelay
	case a.to.Type == lutType:
		delay += lutDelay
	}
	return delay
}

// analyse returns the longest path. It tells visit, for each arc, the longest path through it as a part of that.
func (t *timing) analyse(at []point, visit func(arc int32, criticality float32)) (period float32) {
	clear(t.arrival)
	clear(t.required)
	for i := range t.arcs {
		a := &t.arcs[i]
		a.delay = a.fixed
		if a.isWire {
			a.delay += wireDelay(at[a.fromUnit], at[a.toUnit])
		}
		if end := t.arrival[a.from] + a.delay; a.ends {
			period = max(period, end)
		} else {
			t.arrival[a.to] = max(t.arrival[a.to], end)
		}
	}
	// Going back, required is the time that is still needed after a cell.
	for i := len(t.arcs) - 1; i >= 0; i-- {
		a := &t.arcs[i]
		rest := a.delay + t.required[a.to]
		if !a.starts {
			t.required[a.from] = max(t.required[a.from], rest)
		}
		visit(a.index, (t.arrival[a.from]+rest)/period)
	}
	return period
}
