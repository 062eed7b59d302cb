package belle

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A step is a state of belle_control.sv. Each takes a cycle, unless it says otherwise.
type step uint8

const (
	idle step = iota
	testLegal
	testCheck
	decide
	try
	findChecker
	findVictim
	findPivot
	findAggressor
	findDefender
	drop
	remake
	makeMove
	conclude
	unmake
)

// An attempt is how far the search of one move has got.
type attempt uint8

const (
	firstAttempt attempt = iota
	fullDepth
	fullWindow
)

// run takes steps until the search ends or the cycle counter reaches the end.
func (m *Model) run(end uint64) {
	s := m.step
	for s != idle && m.cycles < end {
		m.cycles++
		switch n := &m.nodes[m.ply]; s {
		case testLegal:
			s = m.testLegal(n)
		case testCheck:
			s = m.testCheck(n)
		case decide:
			s = m.decide(n)
		case try:
			s = m.try(n)
		case findChecker:
			s = m.findChecker(n)
		case findVictim:
			s = m.findVictim(n)
		case findPivot:
			s = m.findPivot(n)
		case findAggressor:
			s = m.findAggressor(n)
		case findDefender:
			s = m.findDefender(n)
		case drop:
			s = m.drop(n)
		case remake:
			s = makeMove // a cycle for the victim's weight to be read
		case makeMove:
			s = m.makeMove(n)
		case conclude:
			s = m.conclude(n)
		case unmake:
			s = m.unmake(n)
		}
	}
	m.step = s
}

func (m *Model) start(depth uint8, first shortMove) {
	n := &m.nodes[m.ply]
	*n = node{rights: n.rights, clock: n.clock, sums: n.sums, key: n.key, alpha: -infinity, beta: infinity, depth: depth, first: first}
	m.step, m.phase, m.visited, m.selDepth, m.rootScore = testLegal, phaseBusy, 0, 0, 0
	m.madeAt, m.castled, m.reduction, m.attempt = m.cycles, 0, 0, firstAttempt
}

// makeMove plays the node's move, or passes, and opens the node below.
func (m *Model) makeMove(n *node) step {
	m.mask(n)
	isNullMove, special := n.stage == nullMove, uint8(array.Normal)
	if !isNullMove {
		if special = n.Special(); special != array.Promotion && m.wasTried(n) {
			return m.nextMove(n, false)
		}
	}
	below := &m.nodes[m.ply+1]
	scouts := m.has(controlNullWindow) && !n.nullWindow && n.moves > 0 && n.depth > 0 && m.attempt != fullWindow
	extendsLine := n.inCheck && !m.has(controlCount) // getting out of check costs no ply
	*below = node{
		rights: rights{castling: n.castling}, sums: n.sums, key: n.key,
		alpha: -n.beta, beta: -n.alpha, depth: n.depth - chip.Bit(n.depth > 0 && !extendsLine),
		nullWindow: n.nullWindow || scouts || isNullMove, scouted: scouts, afterNull: isNullMove,
	}
	if scouts {
		below.alpha = below.beta - 1
	}
	m.reduction, m.castled = m.reductionFor(n), 0
	if isNullMove {
		below.beta = below.alpha + 1
	} else {
		m.play(n, below, special)
	}
	m.keys[m.keyTop] = m.fullKey(n).tag()
	m.keyTop++
	m.ply++
	m.black ^= 1
	m.madeAt, m.attempt = m.cycles, firstAttempt
	return testLegal
}

func (m *Model) play(n, below *node, special uint8) {
	us, them := m.black, m.black^1
	if array.IsTwoStep(special) {
		m.cycles++ // MAKE_REST
	}
	placed, to, castled := m.board.Make(&n.Move, special, us)
	m.updateIncrementally(below, them, n.Captured, n.Victim, -1)
	m.updateIncrementally(below, us, n.Piece, n.From, -1)
	m.updateIncrementally(below, us, placed, to, 1)
	m.castled = castled
	if castled != 0 {
		home, rook := n.RookSquares()
		m.updateIncrementally(below, us, array.Rook, home, -1)
		m.updateIncrementally(below, us, array.Rook, rook, 1)
	}
	m.count(n, special, 1)
	below.castling &^= n.RightsLost()
	if n.Piece != array.Pawn && n.Captured == array.Empty {
		below.clock = n.clock + 1
	}
	beside := uint64(0x5<<(to&7)>>1&0xff) << (to & 56)
	if n.Piece == array.Pawn && n.From^to == 16 && m.board.Plane(them, array.Pawn)&beside != 0 {
		below.epFile = 8 | to&7
	}
}

// count passes the current side's move to the material counts, or with -1 takes it back.
func (m *Model) count(n *node, special uint8, sign int8) {
	if n.Captured != array.Empty {
		m.material.Add(m.black^1, n.Captured, n.Victim, -sign)
	}
	if special == array.Promotion {
		m.material.Add(m.black, array.Pawn, n.From, -sign)
		m.material.Add(m.black, array.Knight+n.Promotion, n.Victim, sign)
	}
}

// testLegal is the node's first find-victim, which also shows if the king can be taken.
func (m *Model) testLegal(n *node) step {
	if m.ply < pvPlies {
		m.pv[m.ply][m.ply] = 0
	}
	n.stage = captures
	_, check := m.lookForVictim(n)
	m.illegal = check || m.castled != 0 && array.FindCheck(&m.board, m.black, m.board.King(m.black), m.castled)
	if m.illegal {
		return unmake
	}
	return testCheck
}

// testCheck counts the node. It is the only step at which a search stops.
func (m *Model) testCheck(n *node) step {
	if m.stopping || m.nodeLimit != 0 && uint32(m.visited) == m.nodeLimit {
		m.phase = phaseStopped
		return idle
	}
	if n.depth == 0 || !m.has(controlCount) {
		m.visited++
		m.selDepth = max(m.selDepth, m.ply)
	}
	n.inCheck = array.FindCheck(&m.board, m.black^1, array.NoKing, 0)
	n.reduced = m.reduction != 0
	if n.reduced && n.inCheck {
		n.depth-- // a late check only loses its free ply
	} else {
		n.depth -= min(m.reduction, n.depth)
	}
	return decide
}

// leave ends a node whose moves have been searched.
func (m *Model) leave(n *node, score int32) step {
	m.score = score
	if n.depth > 0 {
		return conclude
	}
	return unmake
}

// exhausted ends a node that has no more moves.
func (m *Model) exhausted(n *node) step {
	switch {
	case n.moves == 0 && n.inCheck:
		return m.leave(n, int32(m.ply)-mate)
	case n.moves == 0 && n.depth > 0:
		return m.leave(n, 0)
	}
	return m.leave(n, n.alpha)
}

// conclude keeps what a full-width node has found.
func (m *Model) conclude(n *node) step {
	bound := uint8(upperBound)
	switch {
	case n.stage == cutOff || n.stage == cutOffQuietly:
		bound = lowerBound
	case n.raised || n.moves == 0:
		bound = lowerBound | upperBound
	}
	m.store(n, bound)
	if k, move := &m.killers[m.ply], shorten(&n.Move); n.stage == cutOffQuietly && k[0] != move {
		k[0], k[1] = move, k[0]
	}
	return unmake
}

// unmake goes back to the node above, which takes the score.
func (m *Model) unmake(below *node) step {
	if m.Trace != nil && !m.illegal {
		m.trace(true, m.score)
	}
	if m.ply == 0 {
		m.phase, m.rootScore = phaseDone, m.score
		return idle
	}
	m.ply--
	m.keyTop--
	m.black ^= 1
	n, special := &m.nodes[m.ply], uint8(array.Normal)
	if !below.afterNull {
		if special = n.Special(); array.IsTwoStep(special) {
			m.cycles++ // UNMAKE_EXTRA
		}
		m.board.Unmake(&n.Move, special, m.black)
		m.count(n, special, -1)
	}
	score, illegal := -m.score, m.illegal
	m.illegal = false
	improves, cuts := score > n.alpha, score >= n.beta
	if m.has(controlCount) {
		improves, cuts = m.ply == 0, false
	}

	switch {
	case illegal:
		return m.nextMove(n, false)
	case below.afterNull && cuts && below.depth > 0:
		// Verification: a side in zugzwang has no move as good as passing, so the node
		// goes on at the null move's depth, and only a real move cuts off.
		n.depth = below.depth
		return m.nextMove(n, false)
	case below.afterNull && cuts:
		n.stage = cutOff
		return m.leave(n, n.beta)
	case below.afterNull:
		return m.nextMove(n, false)
	case improves && below.reduced:
		m.attempt = fullDepth
		return remake
	case improves && below.scouted && score < n.beta:
		m.attempt = fullWindow
		return remake
	}
	n.moves = min(n.moves+1, 15)
	m.updateHistory(n, improves)
	if cuts {
		n.best, n.stage = shorten(&n.Move), cutOff+stage(chip.Bit(n.Captured == array.Empty && special != array.Promotion))
		return m.leave(n, n.beta)
	}
	if improves {
		n.best, n.alpha, n.raised = shorten(&n.Move), score, true
		if m.ply < pvPlies {
			m.updatePV(n)
		}
	}
	return m.nextMove(n, special == array.Promotion)
}

// updatePV puts the node's move before the line of the node below, a move a cycle.
func (m *Model) updatePV(n *node) {
	if m.ply == 0 {
		m.rootScore = n.alpha
	}
	move := uint16(n.Promotion)<<movePromotionShift | uint16(shorten(&n.Move))
	for i := m.ply; ; move = m.pv[m.ply+1][i] {
		m.cycles++ // COPY_LINE
		m.pv[m.ply][i] = move
		i++
		if move == 0 || i == pvPlies {
			return
		}
	}
}
