package codeblue

import (
	"math/bits"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A stage is a row of the thesis' Table 4.9. The chip runs through captures,
// promotions and quiet moves by itself, so those three are one.
type stage uint8

const (
	stageHash stage = iota
	stageKiller
	stageDirectChecks
	stageNextDiscoverer
	stageDiscoveredChecks
	stageRest
	stageDone
)

// A list is the driver's half of a node.
type list struct {
	request movegen.Request
	stage   stage
	order   uint32 // the command bit for the aggressors' order
	rest    uint32 // the chip's list for stageRest
	asks    int
	used    bool // the chip's node is no longer as the make left it
	reset   bool // the next command must reset it

	promotion       word  // the chip's promotion to a queen,
	underpromotions uint8 // and how many lesser ones are still to be made from it
	discoverers     uint64

	// The moves returned ahead of stageRest, which the chip will find again.
	earlyTargets uint64
	early        []chess.Move
	room         [chess.MaxMoves]chess.Move
}

// Begin implements movegen.Generator.
func (d *Driver) Begin(r movegen.Request) {
	l := &d.lists[d.Ply()]
	l.request, l.order = r, uint32(chip.Bit(r.LeastValuable))*leastValuable
	l.asks, l.underpromotions, l.discoverers, l.earlyTargets = 0, 0, 0, 0
	l.reset = l.used
	switch r.Scope {
	case movegen.All:
		l.stage, l.rest, l.early = stageHash, listAll, l.room[:0]
	case movegen.Captures:
		l.stage, l.rest = stageRest, listCaptures
	case movegen.Recaptures:
		l.stage, l.rest = stageRest, listTarget
		if l.used { // an earlier list has overwritten the target that the make left
			to := d.Last().To()
			d.give(l, 0, squareField(uint8(to), wordToShift)|word(d.Position().PieceAt(to).Type())<<wordCapturedShift)
		}
	}
}

// Next implements movegen.Generator.
func (d *Driver) Next() chess.Move {
	l := &d.lists[d.Ply()]
	for l.stage != stageDone && d.err == nil {
		w := d.step(l)
		if !w.isMove() || d.err != nil {
			continue
		}
		m := w.move()
		// To the chip, en passant lands on the pawn that has just moved.
		if l.isEarly(m) || l.rest == listTarget && m.IsEnPassant() {
			continue
		}
		if l.stage < stageRest {
			l.early, l.earlyTargets = append(l.early, m), l.earlyTargets|1<<(m.To()&63)
		}
		d.Push(m)
		below := &d.lists[d.Ply()]
		below.used, below.stage = false, stageDone
		return m
	}
	return chess.NoMove
}

func (l *list) isEarly(m chess.Move) bool {
	return l.earlyTargets>>(m.To()&63)&1 != 0 && slices.Contains(l.early, m)
}

// step takes the list one command further. If that makes a legal move it returns
// the move's word, and otherwise a word without the flag.
func (d *Driver) step(l *list) word {
	if l.underpromotions > 0 {
		// The piece chosen has no bearing on whether the move is legal.
		l.underpromotions--
		w := l.promotion&^(3<<wordPromotionShift) | word(l.underpromotions)<<wordPromotionShift
		d.give(l, doMake, w)
		return w
	}

	switch l.stage {
	case stageHash:
		l.stage = stageKiller
		if m := l.request.Hash; m != chess.NoMove {
			w := wordOf(d.Position(), m)
			d.give(l, doMake, w)
			l.reset = true
			return w
		}
	case stageKiller:
		if m := l.request.Killer; m != chess.NoMove && m != l.request.Hash {
			l.request.Killer = chess.NoMove
			return d.tryKiller(l, m)
		}
		l.stage = stageRest
		if l.request.ChecksFirst {
			l.stage = stageDirectChecks
		}
	case stageDirectChecks:
		w := d.ask(l, listChecks)
		if !w.isMove() && w.special() == replyPivot {
			l.discoverers |= 1 << w.from()
		}
		return l.take(w, stageNextDiscoverer)
	case stageNextDiscoverer:
		l.stage, l.reset = stageRest, true
		if l.discoverers != 0 {
			d.give(l, doSolo, squareField(uint8(bits.TrailingZeros64(l.discoverers)), wordFromShift))
			l.stage, l.discoverers = stageDiscoveredChecks, l.discoverers&(l.discoverers-1)
		}
	case stageDiscoveredChecks:
		return l.take(d.ask(l, listAll), stageNextDiscoverer)
	case stageRest:
		return l.take(d.ask(l, l.rest), stageDone)
	}
	return 0
}

// take notes what a reply means for the list: its end, or lesser promotions to come.
func (l *list) take(w word, after stage) word {
	if !w.isMove() && w.special() == replyNone {
		l.stage = after
	} else if w.isMove() && w.special() == movePromotion && l.request.Scope == movegen.All {
		l.promotion, l.underpromotions = w, 3
	}
	return w
}

// tryKiller names the killer's victim, disables every aggressor but its piece, and
// lets the chip see whether the one can reach the other.
func (d *Driver) tryKiller(l *list, killer chess.Move) word {
	p := d.Position()
	if p.ByColor(p.Turn()).Has(killer.To()) || killer.IsEnPassant() && killer.To() != p.EnPassant() {
		return 0 // find-aggressor takes the victim on trust
	}
	wanted := wordOf(p, killer)
	d.give(l, doSolo, wanted)
	w := d.ask(l, listTarget)
	if w.isMove() && w.special() == movePromotion && wanted.special() == movePromotion && w.promotion() != wanted.promotion() {
		w = wanted
		d.give(l, doMake, w)
	}
	l.reset = true
	if !w.isMove() || w.move() != killer {
		return 0
	}
	return w
}
