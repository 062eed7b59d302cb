package codeblue

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

func (m *Model) spendFind(stall uint) { m.cycles += uint64(1 + m.stalls>>stall&3) }

// run is codeblue_control.sv: it takes a command's steps in their fixed order, and
// counts a cycle for each state that the chip would pass through.
func (m *Model) run(cmd uint32, writing bool, data word) word {
	m.cycles++ // IDLE, taking the request
	if cmd&doUnmake != 0 && !m.unmake() {
		return m.failure(replyRefused)
	}
	n := &m.nodes[m.depth]
	if written := writing && cmd&doMove != 0; written || cmd&doReset != 0 {
		m.cycles++ // PREPARE
		if cmd&doReset != 0 {
			n.reset()
		}
		if written {
			n.writeMove(data)
		}
	}
	if cmd&doSolo != 0 {
		m.cycles++ // SOLO
		n.masks.Squares = (n.masks.Squares | m.board.Side(m.black)) &^ (1 << (n.From & 63))
		n.solo = true
	}
	if cmd&doMove != 0 && !writing {
		if reply, found := m.generate(n, cmd); !found {
			return m.failure(reply)
		}
	}

	switch {
	case cmd&doMake != 0:
		return m.make(n)
	case cmd&doCheck != 0 && m.testCheck(0):
		return m.failure(replyCheck)
	case !n.flag:
		return m.failure(replyNone)
	}
	return n.word(m.black, n.Special())
}

func (m *Model) failure(reply uint8) word {
	n := &m.nodes[m.depth]
	return failed(n.word(m.black, n.Special()), reply)
}

// generate finds the node's next move, or says why there is none.
func (m *Model) generate(n *node, cmd uint32) (reply uint8, found bool) {
	list := cmd & listMask >> listShift
	state := array.State{Black: m.black, Castling: n.castling >> (2 * m.black & 7) & 3}
	if n.enPassant && list != listChecks {
		state.EPPawn = 1 << ((32 - 8*m.black + n.enPassantFile) & 63)
	}
	for resumes := n.flag && !n.spent || list == listTarget; ; resumes = false {
		switch {
		case resumes:
		case list == listChecks:
			reply = m.findPivot(n, &state)
		default:
			reply = m.findVictim(n, &state, list == listCaptures)
		}
		if !resumes && !n.flag {
			return reply, false
		}
		m.findAggressor(n, &state, cmd)
		if n.flag || list == listTarget {
			return replyNone, n.flag
		}
		m.cycles++ // DROP_VICTIM
	}
}

// findVictim sets the node's flag, or returns the reply to give instead of a move.
func (m *Model) findVictim(n *node, state *array.State, capturesOnly bool) uint8 {
	m.spendFind(stallVictimShift)
	king := m.king(m.black)
	if n.solo && king != n.From {
		king = array.NoKing
	}
	w, check := m.arbiter.FindVictim(&m.board, state, &n.masks, king)
	n.takeVictim(w, !check && w.Priority > chip.Bit(capturesOnly)*array.VictimEmpty)
	if w.Priority == array.VictimPromotion {
		n.Piece = array.Pawn // keeps the other pieces away from the square for now
	}
	if m.Trace != nil {
		m.traceVictim(n, state, king, w)
	}
	if check {
		return replyCheck
	}
	return replyNone
}

// findPivot is findVictim for checking moves.
func (m *Model) findPivot(n *node, state *array.State) uint8 {
	for range 3 { // LOOK_FROM_KING, LOOK_FROM_QUEENS, FIND_PIVOT
		m.spendFind(stallPivotShift)
	}
	pivot, discoverer := m.arbiter.FindPivot(&m.board, state, &n.masks, m.king(m.black^1))
	n.takeVictim(pivot, pivot.Priority != array.Nothing)
	if m.Trace != nil {
		m.tracePivot(FindPivot, n, state, pivot)
	}
	if n.flag {
		return replyNone
	}
	m.spendFind(stallPivotShift) // FIND_DISCOVERER
	n.From = discoverer.Square
	if m.Trace != nil {
		m.tracePivot(FindDiscoverer, n, state, discoverer)
	}
	if discoverer.Priority == array.Nothing {
		return replyNone
	}
	n.masks.Squares |= 1 << (n.From & 63)
	return replyPivot
}

// findAggressor completes the node's move or clears its flag, and masks what is used up.
func (m *Model) findAggressor(n *node, state *array.State, cmd uint32) {
	m.spendFind(stallAggressorShift)
	// An empty square on the last rank comes twice: for the pawn, then for the others.
	lastRank := n.Captured == array.Empty && array.IsBackRank(n.Victim)
	promoting := lastRank && n.Piece == array.Pawn
	pawn := array.AsPush << chip.Bit(n.Captured != array.Empty)
	ways := array.AsPieces | pawn
	switch {
	case cmd&listMask == listChecks<<listShift:
		ways = array.CheckingWays(n.Victim, m.kings[m.black&1^1]&63, m.black, pawn)
	case promoting:
		ways = pawn
	case lastRank:
		ways = array.AsPieces
	}
	if state.EPPawn>>(n.Victim&63)&1 != 0 {
		ways |= array.AsEnPassant
	}

	order := array.Order(cmd & leastValuable / leastValuable)
	w, several := m.arbiter.FindAggressor(&m.board, state, &n.masks, n.Victim, ways, order)
	n.From, n.Piece, n.Promotion = w.Square, w.Priority, 3
	if cmd&leastValuable != 0 {
		n.Piece = -w.Priority & 7
	}
	n.flag = w.Priority != array.Nothing && !n.spent
	n.spent = !n.flag || !several
	before := n.masks
	m.maskUsedUp(n, promoting)
	if m.Trace != nil {
		m.traceAggressor(n, before, state, ways, order, w)
	}
}

func (m *Model) maskUsedUp(n *node, promoting bool) {
	if !n.spent {
		n.masks.Squares |= 1 << (n.From & 63)
		return
	}
	if !n.solo {
		n.masks.Squares &^= m.board.Side(m.black)
	}
	if promoting {
		n.masks.Promoted |= 1 << (n.Victim & 7)
	} else {
		n.masks.Squares |= 1 << (n.Victim & 63)
	}
}

func (m *Model) testCheck(castled uint8) bool {
	m.spendFind(stallVictimShift)
	return array.FindCheck(&m.board, m.black, m.king(m.black), castled)
}

// make plays the node's move, opens the node below, and tests for check.
func (m *Model) make(n *node) word {
	m.cycles++ // MAKE
	if !n.flag || n.Piece == array.Empty || !m.loaded || m.depth == m.identity.Depth {
		return m.failure(replyRefused)
	}
	special := n.Special()
	m.spendExtra(special) // MAKE_REST
	placed, to, castled := m.board.Make(&n.Move, special, m.black)
	m.follow(to, m.black, placed)
	reply := n.word(m.black, special)

	m.depth++
	m.black ^= 1
	below := &m.nodes[m.depth]
	below.reset()
	below.From, below.Piece, below.Promotion = n.From, n.Piece, n.Promotion
	below.Victim, below.Captured = to, placed // its target is the piece that has just moved
	below.enPassant, below.enPassantFile = n.Piece == array.Pawn && n.From^n.Victim == 16, n.From&7
	below.castling = n.castling &^ n.RightsLost()
	move := reply
	if m.testCheck(castled) {
		reply = failed(reply, replyCheck)
	}
	if m.Trace != nil {
		m.Trace(Event{Operation: Make, Cycles: m.cycles, Word: uint32(reply), Move: move.move(), Legal: reply.isMove()})
	}
	return reply
}

// unmake returns to the node above, if there is one.
func (m *Model) unmake() bool {
	m.cycles++ // UNMAKE
	if m.depth == 0 {
		return false
	}
	m.depth--
	m.black ^= 1
	n := &m.nodes[m.depth]
	special := n.Special()
	m.spendExtra(special) // UNMAKE_EXTRA
	m.board.Unmake(&n.Move, special, m.black)
	if n.Captured == array.King && m.kings[m.black&1^1] == n.Victim {
		m.kings[m.black&1^1] += array.NoKing // put back through the port that is not watched
	}
	m.follow(n.From, m.black, n.Piece)
	return true
}

// spendExtra counts the cycle that a move of more than two squares takes.
func (m *Model) spendExtra(special uint8) {
	m.cycles += uint64(chip.Bit(array.IsTwoStep(special)))
}
