package belle

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A move's history is the share of its recent searches that raised alpha, out of 1,023.
const (
	goodHistory = 288
	badHistory  = 32
)

// reductionFor is belle_reduction.sv: the late-move reduction (LMR) of the node's move, or the null move's.
func (m *Model) reductionFor(n *node) uint8 {
	switch {
	case n.stage == nullMove:
		return 3 + n.depth>>2 + chip.Bit(m.farAhead)
	case !m.has(controlReductions) || n.stage != quiets || n.inCheck || m.attempt != firstAttempt || n.depth < 3 || n.moves < 2:
		return 0
	}
	late := chip.Bit(n.moves >= 7 || n.depth >= 7) + chip.Bit(n.depth >= 6 && n.moves == 15 || n.depth >= 11 && n.moves >= 7)
	plies := max(late+chip.Bit(n.nullWindow), 1)
	if h := m.history[m.black&1][n.Piece&7][n.Victim&63]; m.has(controlHistory) {
		plies += chip.Bit(h < badHistory) - chip.Bit(h >= goodHistory)
	}
	return min(plies, n.depth-2)
}

// updateHistory adds the result of a quiet move to its history.
func (m *Model) updateHistory(n *node, improved bool) {
	if n.Captured != array.Empty || n.depth == 0 || !m.has(controlHistory) {
		return
	}
	if h := &m.history[m.black&1][n.Piece&7][n.Victim&63]; improved {
		*h += (1023 - *h) >> 2
	} else {
		*h -= *h >> 5
	}
}
