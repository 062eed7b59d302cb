package gatemaster

import (
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// A port serves requests in the order in which they come.
type port struct{ freeAt cycle }

// take returns the cycle in which a request is taken that then keeps the port for so many.
func (p *port) take(at, cycles cycle) cycle {
	at = max(at, p.freeAt)
	p.freeAt = at + cycles
	return at
}

// evaluator is what the cores share of gatemaster_evaluator.sv. Each keeps its own accumulators.
type evaluator struct {
	port
	network  *network.Network
	borrowed bool // it is the built-in one, which must not change
}

// scoreLatency is from the evaluator's last cycle on a change to its score.
const scoreLatency = 6

func (e *evaluator) write(index, word uint32) {
	if e.borrowed {
		own := *e.network
		e.network, e.borrowed = &own, false
	}
	slice, row := int(index&indexSliceMask>>indexSliceShift), int(index&indexRowMask)
	if index&indexOutput == 0 {
		e.network.SetRowWord(slice, row, word)
	} else if slice < network.OutputSlices {
		e.network.SetOutputWord(slice, row%network.OutputRows, word)
	}
}

// The bounds of a slot. An empty one has neither.
const (
	lower = 1
	upper = 2
)

// A slot is what the table knows of a position.
type slot struct {
	move         Move
	score        int16
	depth, bound uint8
}

type way struct {
	slot
	tag uint16
	age uint8
}

// table is gatemaster_table.sv.
type table struct {
	port
	buckets [][2]way
	age     uint8
}

// The cycles from a probe to its answer, and those for which a store keeps the table.
const probeLatency, storeCycles = 4, 4

func (t *table) look(key Key) (bucket *[2]way, found *way) {
	bucket = &t.buckets[int(key)&(len(t.buckets)-1)]
	if w := &bucket[0]; w.tag == key.Tag() && w.bound != 0 {
		return bucket, w
	}
	if w := &bucket[1]; w.tag == key.Tag() && w.bound != 0 {
		return bucket, w
	}
	return bucket, nil
}

func (t *table) years(w *way) uint8 { return (t.age - w.age) & 3 }
func (t *table) worth(w *way) uint8 { return w.depth + (3-t.years(w))<<2 }

func (t *table) store(key Key, s slot) {
	const depthSlack = 3
	bucket, w := t.look(key)
	switch {
	case w == nil:
		w = &bucket[chip.Bit(bucket[0].bound != 0 && (bucket[1].bound == 0 || t.worth(&bucket[1]) <= t.worth(&bucket[0])))]
	case s.bound != lower|upper && s.depth+depthSlack < w.depth && t.years(w) == 0:
		return
	case s.move == 0:
		s.move = w.move
	}
	*w = way{s, key.Tag(), t.age}
}

// shiftMate moves a mate nearer by so many plies.
func shiftMate(score, plies int32) int32 {
	switch {
	case score >= Decisive:
		return score + plies
	case isLoss(score):
		return score - plies
	}
	return score
}

func isLoss(score int32) bool     { return score < -Decisive }
func isDecisive(score int32) bool { return score >= Decisive || score < -Decisive }
