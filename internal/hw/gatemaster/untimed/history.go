package untimed

import "github.com/gatechess/gatechess/chess"

// history is what the search has learnt of the quiet moves and of its evaluation.
type history struct {
	// moves are the butterfly history and two continuation histories, from -256 to 255.
	moves [3][1 << 12]int16
	// corrections are by the keys of a place's parts, in 32nds of a centipawn.
	corrections [3][1 << 10]int16
}

// counters returns a quiet move's three entries.
func (h *history) counters(n *node, m *move) [3]*int16 {
	pieceTo := int(n.position.Turn())<<9 | int(kindOf(m.piece))<<6 | int(m.word&63)
	after := func(before uint16) int { return (pieceTo ^ int(before<<3^before>>3^before<<9)) & (1<<12 - 1) }
	return [3]*int16{
		&h.moves[0][count(m.fromAttacked)<<11|count(m.toAttacked)<<10|pieceTo],
		&h.moves[1][after(n.before[0])], &h.moves[2][after(n.before[1])],
	}
}

// of is a quiet move's history, from -384 to 382.
func (h *history) of(n *node, m *move) int {
	c := h.counters(n, m)
	return int(*c[0]+*c[1]+*c[2]) >> 1
}

// update moves a quiet move's entries toward their top or their bottom, the further the deeper the node.
func (h *history) update(n *node, m *move, good bool) {
	shift := 5 - count(n.depth >= 2) - count(n.depth >= 4) - count(n.depth >= 8)
	for _, c := range h.counters(n, m) {
		if good {
			*c += (255 - *c) >> shift
		} else {
			*c -= (256 + *c) >> shift
		}
	}
}

func (h *history) correctionOf(n *node, part int) *int16 {
	return &h.corrections[part][count(n.position.Turn() == chess.Black)<<9|int(n.partKeys[part]&511)]
}

func (h *history) correction(n *node) (sum int) {
	for part := range h.corrections {
		sum += int(*h.correctionOf(n, part))
	}
	return sum >> 5
}

// correct learns from the gap between a search and the evaluation.
func (h *history) correct(n *node, gap int) {
	bonus := min(max(gap, -128), 127) * min(n.depth, 15) >> 1
	for part := range h.corrections {
		c := h.correctionOf(n, part)
		*c = int16(min(max(int(*c)+bonus-int(*c)>>6, -2048), 2047))
	}
}
