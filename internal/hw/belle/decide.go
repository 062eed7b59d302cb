package belle

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// The cycles from a make to the first in which each result can be used.
const (
	fastLatency     = 3
	castlingLatency = 5 // the rook's two squares come after the king's
	slowLatency     = 10
)

const fiftyMoves = 100

// The margins of belle_judge.sv, in centipawns, and the depths up to which they apply.
const (
	deltaMargin           = 128 // what a capture may gain beyond its victim
	reverseFutilityDepth  = 7
	reverseFutilityPerPly = 64
	futilityDepth         = 3
	futilityBase          = 64
	futilityPerPly        = 96
	farAhead              = 128
)

func (m *Model) waitUntil(latency uint64) { m.cycles = max(m.cycles, m.madeAt+latency) }

// decide is belle_judge.sv: it ends the node without a move if it can, and otherwise
// chooses what to try first. It lasts until the results that it needs have come.
func (m *Model) decide(n *node) step {
	if m.Trace != nil {
		m.trace(false, n.alpha)
	}
	m.waitUntil(fastLatency + (castlingLatency-fastLatency)*uint64(chip.Bit(m.castled != 0)))
	repeats := m.repeats(n)
	root, full := m.ply == 0, int(m.ply) == m.config.Depth

	// 1. Draws. Mate outranks the fifty-move rule, so in check it takes a legal move.
	// A count knows no draws, but ends its leaves as such.
	draws := !root && (repeats || m.material.IsInsufficient() || n.clock >= fiftyMoves && !n.inCheck ||
		m.ply > 1 && m.nodes[m.ply-1].clock >= fiftyMoves)
	if m.has(controlCount) {
		draws = n.depth == 0
	}
	if draws {
		m.score = 0
		return unmake
	}

	// 2. The transposition table.
	if n.depth > 0 && !root {
		if score, ttCutoff := m.probe(n); ttCutoff {
			m.score = score
			return unmake
		}
	}

	// 3. Standing pat, also where there is no room for a move.
	if n.depth == 0 && !n.inCheck || full {
		return m.standPat(n, full)
	}

	// 4. Reverse futility, futility and null move, none of them in a PV node.
	n.least = array.VictimEmpty
	if root || n.inCheck || !m.has(controlFutility|controlNullMove) || m.has(controlNullWindow) && !n.nullWindow || n.beta >= mateZone || n.beta < -mateZone {
		return m.afterNullMove(n, true)
	}
	value, depth := m.evaluate(n, false), int32(n.depth)
	if m.has(controlFutility) && depth <= reverseFutilityDepth && value-reverseFutilityPerPly*depth >= n.beta {
		m.score = n.beta
		return unmake
	}
	if m.has(controlFutility) && depth <= futilityDepth {
		n.least = leastVictim(n.alpha-value-futilityBase-futilityPerPly*depth, array.VictimEmpty)
	}
	if m.has(controlNullMove) && n.depth >= 2 && value >= n.beta && !n.afterNull && m.material.HasPieces(m.black) {
		n.stage, m.farAhead = nullMove, value-n.beta >= farAhead
		return makeMove
	}
	return m.afterNullMove(n, true)
}

// standPat decides a node of the quiescence search, or one with no room for a move.
func (m *Model) standPat(n *node, full bool) step {
	value, margin := m.evaluate(n, false), int32(m.control&controlMarginMask>>controlMarginShift)
	skips := m.has(controlSkipCaptures)
	m.Tally.Horizon++
	m.Tally.FastCutOffs += uint64(chip.Bit(value-margin >= n.beta))
	if m.config.Slow && value-margin < n.beta && (!skips || value+margin > n.alpha) {
		value = m.evaluate(n, true)
	}
	if value >= n.beta {
		m.score = n.beta
		return unmake
	}
	n.least = array.Pawn
	if skips {
		n.least = leastVictim(n.alpha-value-deltaMargin, array.Pawn)
	}
	n.alpha = max(n.alpha, value)
	m.score = n.alpha
	if full || n.Captured < n.least && !m.canPromote() {
		return unmake
	}
	return m.afterFirst(n, true)
}

// leastVictim returns the lowest priority of a victim that can make up a deficit.
func leastVictim(deficit int32, otherwise uint8) uint8 {
	switch {
	case deficit < 0:
		return otherwise
	case deficit < 128:
		return array.Pawn
	case deficit < 384:
		return array.Knight
	case deficit < 640:
		return array.Rook
	}
	return array.Queen
}

func (m *Model) evaluate(n *node, slow bool) int32 {
	sums := n.sums
	sums.AddFast(&m.weights, &m.board, &m.material, m.black)
	if slow {
		m.cycles++
		m.waitUntil(slowLatency)
		sums.AddSlow(&m.slow, &m.board, m.black)
	}
	return sums.Score(&m.material, m.black)
}

// repeats compares the node's key with every second one before it, one a cycle.
func (m *Model) repeats(n *node) bool {
	tag := m.fullKey(n).tag()
	for back := uint8(4); back <= n.clock; back += 2 {
		if back > 4 {
			m.cycles++
		}
		if m.keys[m.keyTop-back] == tag {
			return true
		}
	}
	return false
}
