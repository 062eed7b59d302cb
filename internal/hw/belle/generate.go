package belle

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A stage is a part of a node's list of moves, in the order of this list.
type stage uint8

const (
	nullMove stage = iota
	firstMove
	promotions
	captures
	killer1
	killer2
	quiets
	// In check, with evasions, these two take the place of all after firstMove.
	blocks // from the checker's own square toward the king
	kingMoves
	// Where futility skips the rest, these are still tried.
	checks
	// The node has ended with a cut-off.
	cutOff
	cutOffQuietly
)

func (s stage) isTrial() bool { return s == firstMove || s == killer1 || s == killer2 }

func (m *Model) canPromote() bool {
	return m.board.Plane(m.black, array.Pawn)&(0xff<<48>>(40*m.black&63)) != 0
}

// afterNullMove opens the next stage. If fresh, the node still has testLegal's victim.
func (m *Model) afterNullMove(n *node, fresh bool) step {
	if n.first != 0 {
		n.stage = firstMove
		return try
	}
	return m.afterFirst(n, fresh)
}

func (m *Model) afterFirst(n *node, fresh bool) step {
	n.stage = captures
	switch {
	case n.inCheck && m.has(controlEvasions) && n.epFile == 0:
		n.stage = blocks
		return findChecker
	case m.canPromote():
		n.stage = promotions
	case fresh && n.Captured >= n.least:
		return findAggressor
	}
	return findVictim
}

// nextMove goes on with the list. A legal promotion is first made again, to a lesser piece.
func (m *Model) nextMove(n *node, promoted bool) step {
	switch {
	case n.stage == nullMove:
		return m.afterNullMove(n, false)
	case n.stage == firstMove:
		return m.afterFirst(n, false)
	case n.stage == killer1:
		n.stage = killer2
		return try
	case n.stage == killer2:
		n.stage = quiets
		return findVictim
	case promoted && n.Promotion != 0 && (n.depth > 0 || n.inCheck):
		n.Promotion--
		return remake
	case !n.spent:
		return findAggressor
	case n.stage == blocks:
		return drop
	case n.stage == checks:
		return findPivot
	}
	return findVictim
}

// state returns what the array is told beside the pieces.
func (m *Model) state(n *node) (s array.State) {
	s = array.State{Black: m.black, Castling: n.castling >> (2 * m.black & 7) & 3 * chip.Bit(!n.inCheck)}
	if n.epFile != 0 {
		s.EPPawn = 1 << ((32 - 8*m.black + n.epFile&7) & 63)
	}
	return s
}

// lookForVictim stores the array's best victim, and returns its priority.
func (m *Model) lookForVictim(n *node) (priority uint8, check bool) {
	state := m.state(n)
	n.masks.Promoted = 0xff * chip.Bit(n.stage != promotions)
	w, check := array.Centre.FindVictim(&m.board, &state, &n.masks, m.board.King(m.black))
	n.Victim, n.Captured = w.Square, w.Priority*chip.Bit(w.Priority >= array.Pawn)
	return w.Priority, check
}

func (m *Model) findVictim(n *node) step {
	priority, _ := m.lookForVictim(n)
	least := n.least
	if n.depth > 0 && n.moves == 0 {
		least = array.VictimEmpty // or a stalemate could not be told
	}
	switch {
	case n.stage == promotions && priority <= array.VictimEmpty:
		n.stage = captures
		n.masks.Squares = 0
		m.cycles++ // RESTART
		return findVictim
	case n.stage == promotions:
	case priority < least && priority != array.Nothing && n.depth > 0 && m.has(controlChecks):
		n.stage = checks
		return findPivot
	case priority < least:
		return m.exhausted(n)
	case n.stage == captures && priority == array.VictimEmpty && m.has(controlKillers) && n.depth > 0:
		n.stage = killer1
		return try
	case n.stage == captures && priority == array.VictimEmpty:
		n.stage = quiets
	}
	return findAggressor
}

// findPivot is findVictim for the squares from which a piece could give check.
func (m *Model) findPivot(n *node) step {
	m.cycles += 2 // LOOK_FROM_KING, LOOK_FROM_QUEENS
	w, _ := array.Centre.FindPivot(&m.board, &array.State{Black: m.black}, &n.masks, m.board.King(m.black^1))
	n.Victim, n.Captured = w.Square, w.Priority*chip.Bit(w.Priority >= array.Pawn)
	if w.Priority == array.Nothing {
		return m.exhausted(n)
	}
	return findAggressor
}

// try takes a move from elsewhere, and lets only its piece be found as the aggressor.
func (m *Model) try(n *node) step {
	own, move := m.board.Side(m.black), n.first
	switch n.stage {
	case kingMoves:
		n.masks.Squares |= own
		n.masks.Squares &^= m.board.Plane(m.black, array.King)
		return findVictim
	case killer1, killer2:
		move = m.killers[m.ply][n.stage-killer1]
	}
	from, victim := uint8(move>>moveFromShift), uint8(move&moveVictimMask)
	n.Victim, n.Captured = victim, m.board.Kind(victim)
	if own>>victim&1 != 0 || n.stage != firstMove && (n.Captured != array.Empty || move == n.first) {
		return m.nextMove(n, false)
	}
	n.masks.Squares |= own &^ (1 << (from & 63))
	return findAggressor
}

// wasTried reports whether the list has come to a move that a trial has had.
func (m *Model) wasTried(n *node) bool {
	move, k := shorten(&n.Move), &m.killers[m.ply]
	return !n.stage.isTrial() && move == n.first ||
		n.stage == quiets && m.has(controlKillers) && n.depth > 0 && (move == k[0] || move == k[1])
}

// attacker lets the enemy's least valuable piece that bears on a square be found.
func (m *Model) attacker(n *node, s array.Square) (kind array.Kind, from array.Square, several bool) {
	w, several := array.Centre.FindAggressor(&m.board, &array.State{Black: m.black ^ 1}, &n.masks, s, array.AsPieces|array.AsCapture, array.KingLast)
	return kindAt(w.Priority), w.Square, several
}

// kindAt returns the aggressor that has this priority.
func kindAt(priority uint8) array.Kind {
	return [8]array.Kind{1: array.King, array.Queen, array.Rook, array.Bishop, array.Knight, array.Pawn}[priority&7]
}

func (m *Model) findChecker(n *node) step {
	var several bool
	if n.Captured, n.Victim, several = m.attacker(n, m.board.King(m.black)); several {
		n.stage = kingMoves
		return try
	}
	return findAggressor
}

func (m *Model) findAggressor(n *node) step {
	pawn := array.AsPush << chip.Bit(n.Captured != array.Empty)
	state, promotes := m.state(n), array.IsBackRank(n.Victim)
	ways := array.AsPieces | pawn*array.Ways(chip.Bit(!promotes))
	switch n.stage {
	case promotions:
		ways = pawn * array.Ways(chip.Bit(promotes))
	case checks:
		ways = array.CheckingWays(n.Victim, m.board.King(m.black^1), m.black, ways&^array.AsPieces)
	case blocks:
		ways = array.AsPieces&^array.AsKing | pawn
	}
	if n.stage != promotions && state.EPPawn>>(n.Victim&63)&1 != 0 {
		ways |= array.AsEnPassant
	}
	w, several := array.Centre.FindAggressor(&m.board, &state, &n.masks, n.Victim, ways, array.KingLast)
	n.From, n.Piece, n.Promotion, n.spent = w.Square, kindAt(w.Priority), 3, !several
	switch {
	case n.Piece == array.Empty:
		return drop
	case n.stage == captures && !n.inCheck && n.depth == 0 && m.has(controlSkipCaptures) && n.losesMore(array.Empty):
		return findDefender
	}
	return makeMove
}

// losesMore reports whether the node's piece is worth more than its victim and another man.
// A king captures only where it is safe, so it risks nothing.
func (n *node) losesMore(other array.Kind) bool {
	return evaluator.Pawns[n.Piece] > evaluator.Pawns[n.Captured]+evaluator.Pawns[other]
}

// findDefender gives up a victim that would cost more than it and its defender bring.
func (m *Model) findDefender(n *node) step {
	defender, _, _ := m.attacker(n, n.Victim)
	if defender != array.Empty && (n.spent || defender != array.King && n.losesMore(defender)) {
		n.spent = true
		return drop
	}
	return makeMove
}

// mask disables what the node's move has used up.
func (m *Model) mask(n *node) {
	switch own := m.board.Side(m.black); {
	case n.stage == nullMove:
	case !n.spent:
		n.masks.Squares |= 1 << (n.From & 63)
	case n.stage == kingMoves:
		n.masks.Squares |= 1 << (n.Victim & 63)
	case n.stage == blocks || n.stage.isTrial():
		n.masks.Squares &^= own
	default:
		n.masks.Squares = n.masks.Squares&^own | 1<<(n.Victim&63)
	}
}

// drop goes on from a victim that has no more aggressors.
func (m *Model) drop(n *node) step {
	m.mask(n)
	if n.stage != blocks {
		return m.nextMove(n, false)
	}
	toward := func(from, to uint8) uint8 { return from + chip.Bit(to > from) - chip.Bit(to < from) }
	king := m.board.King(m.black)
	next := toward(n.Victim>>3, king>>3)<<3 | toward(n.Victim&7, king&7)
	if next == king || n.Captured == array.Knight {
		n.stage = kingMoves
		return try
	}
	n.Victim, n.Captured = next, array.Empty
	return findAggressor
}
