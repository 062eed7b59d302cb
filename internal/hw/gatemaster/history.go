package gatemaster

import "github.com/gatechess/gatechess/internal/hw/array"

const (
	historySize = 1 << 12
	noHistory   = 384 // the value of a quiet move that has none
)

// history is gatemaster_history.sv and gatemaster_correction.sv.
type history struct {
	counters    [3][historySize]uint16
	corrections [3][1 << 10]int16
}

func (h *history) clear() {
	*h = history{}
	for i := range 3 * historySize {
		h.counters[i%3][i/3] = 256
	}
}

// A historyContext is what a node adds to the indices of its quiet moves.
type historyContext struct{ black, last, earlier uint16 }

func (c *core) historyContext() historyContext {
	spread := func(m uint16) uint16 { return m<<3 ^ m>>3 ^ m<<9 }
	return historyContext{uint16(c.black) << 9, spread(c.node.lastMove), spread(c.node.earlierMove)}
}

func (h *history) countersOf(x historyContext, piece array.Kind, to array.Square, attacked uint8) (a, b, c *uint16) {
	m := x.black | uint16(piece)<<6 | uint16(to)
	return &h.counters[0][(uint16(attacked)<<10|m)%historySize], &h.counters[1][(m^x.last)%historySize], &h.counters[2][(m^x.earlier)%historySize]
}

func (h *history) valueOf(x historyContext, piece array.Kind, to array.Square, attacked uint8) uint16 {
	a, b, c := h.countersOf(x, piece, to, attacked)
	return (*a + *b + *c) >> 1
}

func (h *history) update(x historyContext, e *entry, reward bool, depth int32) {
	shift := [...]uint8{5, 5, 4, 4, 3, 3, 3, 3, 2}[min(depth, 8)]
	a, b, c := h.countersOf(x, e.piece, e.to, e.attacked)
	for _, counter := range [...]*uint16{a, b, c} {
		if reward {
			*counter += (511 - *counter) >> shift
		} else {
			*counter -= *counter >> shift
		}
	}
}

func (c *core) correctionOf(part int) *int16 {
	return &c.history.corrections[part][uint16(c.black&1)<<9|uint16(c.partKeys[part]&511)]
}

func (c *core) correction() int32 {
	return int32(*c.correctionOf(0)+*c.correctionOf(1)+*c.correctionOf(2)) >> 5
}

func (c *core) correct(gap int32) {
	bonus := int16(min(max(gap, -128), 127) * min(c.node.depth, 15) >> 1)
	for part := range c.partKeys {
		value := c.correctionOf(part)
		*value = min(max(*value+bonus-*value>>6, -2048), 2047)
	}
}
