package codeblue

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
)

// An Operation is a use of the array.
type Operation string

// The operations.
const (
	FindPivot      Operation = "find-pivot"
	FindDiscoverer Operation = "find-discoverer"
	FindVictim     Operation = "find-victim"
	FindAggressor  Operation = "find-aggressor"
	Make           Operation = "make"
)

// An Event is an operation that the model has just done.
type Event struct {
	Operation Operation
	Cycles    uint64 // since the reset
	Word      uint32 // the node's move word

	// Of a find
	Masked     uint64 // as it began
	Signals    []array.Signal
	Answers    []array.Signal // from the enemy king, in the search for checks
	Priorities [64]uint8
	Tree       [7][]array.Winner
	Winner     array.Winner

	// Of a find-aggressor
	Target      array.Square
	MaskedAfter uint64

	// Of a make
	Move  chess.Move
	Legal bool
}

// traceFind reports a find. A receiver's priority is what the same find gives when every
// other receiver is masked, so the trace shows the model's own logic.
func (m *Model) traceFind(e Event, n *node, before array.Masks, receivers uint64, find func(*array.Masks) array.Winner) {
	e.Cycles, e.Word, e.Masked = m.cycles, uint32(n.word(m.black, n.Special())), before.Squares
	for s := range array.Square(64) {
		alone := array.Masks{Squares: before.Squares | receivers&^(1<<s), Promoted: before.Promoted}
		if w := find(&alone); receivers>>s&1 != 0 && w.Square == s {
			e.Priorities[s] = w.Priority
		}
	}
	e.Tree = m.arbiter.Climb(&e.Priorities)
	m.Trace(e)
}

// signalsOf returns what those of the mover's pieces transmit.
func (m *Model) signalsOf(senders uint64, state *array.State) (signals []array.Signal) {
	for s := range array.Square(64) {
		if (senders&m.board.Side(m.black))>>s&1 != 0 {
			signals = append(signals, array.Signals(&m.board, state, s, array.WaysOf(m.board.Kind(s)), m.black)...)
		}
	}
	return signals
}

func (m *Model) traceVictim(n *node, state *array.State, king array.Square, w array.Winner) {
	e := Event{Operation: FindVictim, Winner: w, Signals: m.signalsOf(^n.masks.Squares|1<<king, state)}
	m.traceFind(e, n, n.masks, ^m.board.Side(m.black), func(masks *array.Masks) array.Winner {
		w, _ := m.arbiter.FindVictim(&m.board, state, masks, king)
		return w
	})
}

func (m *Model) tracePivot(op Operation, n *node, state *array.State, w array.Winner) {
	king, receivers := m.king(m.black^1), ^m.board.Side(m.black)
	if op == FindDiscoverer {
		receivers = ^receivers
	}
	e := Event{
		Operation: op, Winner: w, Signals: m.signalsOf(^m.board.Plane(m.black, array.King), state),
		Answers: array.Signals(&m.board, state, king&63, array.AsPieces&^array.AsKing|array.AsCapture, m.black^1),
	}
	m.traceFind(e, n, n.masks, receivers, func(masks *array.Masks) array.Winner {
		pivot, discoverer := m.arbiter.FindPivot(&m.board, state, masks, king)
		if op == FindDiscoverer {
			return discoverer
		}
		return pivot
	})
}

func (m *Model) traceAggressor(n *node, before array.Masks, state *array.State, ways array.Ways, order array.Order, w array.Winner) {
	sent := ways
	if rays := array.AsStraight | array.AsDiagonal; ways&rays != 0 {
		sent |= rays // a queen may come by one kind of ray to give check by the other
	}
	e := Event{Operation: FindAggressor, Winner: w, Target: n.Victim, MaskedAfter: n.masks.Squares, Signals: array.Signals(&m.board, state, n.Victim, sent, m.black^1)}
	m.traceFind(e, n, before, m.board.Side(m.black), func(masks *array.Masks) array.Winner {
		w, _ := m.arbiter.FindAggressor(&m.board, state, masks, n.Victim, ways, order)
		return w
	})
}
