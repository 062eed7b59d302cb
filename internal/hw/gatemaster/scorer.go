package gatemaster

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// The classes of a move, as in gatemaster_pkg.sv: of the first list, and of the second.
const (
	losing = 0

	killerMove  = 1
	goodCapture = 2
	tableMove   = 3

	plain  = 1
	escape = 2
	check  = 3
)

// An entry is a move in a list.
type entry struct {
	move
	attacked uint8  // its source above its destination
	key      uint16 // its class above its value
}

const (
	valueBits = 10
	winsBit   = 5 // of a capture's value
)

func (e *entry) class() uint16  { return e.key >> valueBits }
func (e *entry) history() int32 { return int32(e.key&(1<<valueBits-1)) - noHistory }

// queue is gatemaster_list.sv. The first few of the list are in order, and the others as they have dropped out.
type queue struct {
	list  []entry
	count int
}

// place makes room for an entry with that key.
func (q *queue) place(key uint16) *entry {
	at, list := min(q.count, QueueSize), q.list
	q.count++
	if at == QueueSize {
		at--
		if key <= list[at].key {
			return &list[q.count-1]
		}
		list[q.count-1] = list[at]
	}
	for ; at > 0 && key > list[at-1].key; at-- {
		list[at] = list[at-1]
	}
	return &list[at]
}

var pawnsOf = [8]int32{array.King: 15, array.Pawn: 1, 3, 3, 5, 9}

// describe tells the kind of a move from its squares.
func (g *generator) describe(from, to array.Square, promotion array.Kind) move {
	m := move{from: from, to: to, piece: g.board.Kind(from), captured: g.board.Kind(to)}
	switch {
	case g.own>>to&1 != 0:
		m.special, m.captured = castling, array.Empty
	case m.piece != array.Pawn:
	case array.IsBackRank(to):
		m.special = promotion
	case m.captured == array.Empty && (from^to)&1 != 0:
		m.special, m.captured = enPassant, array.Pawn
	}
	return m
}

// isPossible drops what is plainly illegal.
func (g *generator) isPossible(m *move, attacked bool) bool {
	if m.piece == array.King {
		return m.special == castling || !attacked
	}
	return g.evasions>>m.to&1 != 0 || m.special == enPassant
}

func (g *generator) scoreCapture(m move, aggressors, defenders uint64) {
	if !g.isPossible(&m, defenders != 0) {
		return
	}
	gain := pawnsOf[m.captured&7]
	if defenders != 0 {
		gain -= pawnsOf[m.piece&7]
		if defenders&(defenders-1) == 0 && aggressors&(aggressors-1) != 0 {
			gain += pawnsOf[g.board.Kind(lowest(defenders))]
		}
	}
	queens := m.special == array.Queen
	key := uint16(chip.Bit(queens))<<9 | uint16(m.captured)<<6 | uint16(chip.Bit(gain > 0))<<winsBit | uint16(7-m.piece)<<2
	if queens || gain >= 0 && !m.promotes() {
		key |= goodCapture << valueBits
	}
	*g.queue.place(key) = entry{move: m, key: key}
}

func (g *generator) scoreByHistory(m move, class uint16) {
	e := entry{move: m, attacked: uint8(g.attacked>>m.from&1<<1 | g.attacked>>m.to&1)}
	if g.isPossible(&m, e.attacked&1 != 0) {
		e.key = class<<valueBits | g.history.valueOf(g.context, m.piece, m.to, e.attacked)
		*g.queue.place(e.key) = e
	}
}

// threats are the planes that the list of quiet moves begins with.
type threats struct {
	byPawn, byMinor      uint64 // of the enemy
	once, twice, onFiles uint64 // by own men
}

func (g *generator) scoreQuiets(from array.Square, reach uint64, t *threats) {
	var lesser, hangs, checks uint64
	kind := g.board.Kind(from)
	possible := g.evasions
	switch king := g.king(g.black ^ 1); kind {
	case array.King:
		possible = ^g.attacked | g.own
	case array.Pawn:
		checks = array.PawnAttacks(1<<king, g.black^1)
		if t.onFiles>>from&1 == 0 {
			hangs = g.attacked &^ t.once
		}
	default:
		lesser = t.byPawn
		if kind >= array.Rook {
			lesser = t.byMinor
		}
		hangs, checks = lesser|g.attacked&^t.twice, array.Reach(kind, king, ^g.empty)
	}
	usual := plain + uint16(lesser>>from&1)
	for reach &= possible; reach != 0; reach &= reach - 1 {
		to, class := lowest(reach), usual
		if hangs>>to&1 != 0 {
			class = losing
		} else if checks>>to&1 != 0 {
			class = check
		}
		attacked := uint8(g.attacked>>from&1<<1 | g.attacked>>to&1)
		key := class<<valueBits | g.history.valueOf(g.context, kind, to, attacked)
		e := g.queue.place(key)
		e.from, e.to, e.special, e.piece, e.captured, e.attacked, e.key = from, to, castling*uint8(g.own>>to&1), kind, array.Empty, attacked, key
	}
}
