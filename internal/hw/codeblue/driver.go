package codeblue

import (
	"errors"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
)

// Driver makes a movegen.Generator of the chip on a bus. Most moves cost one
// read, which takes back the move before, finds the next, makes it and tests it.
type Driver struct {
	bus       chip.Bus
	err       error
	transfers uint64
	meter     chip.CycleWatch

	movegen.Line
	lists   []list // by ply
	chipPly int    // can be deeper than the line: an unmake waits for the next command
}

// NewDriver checks that the bus has a CodeBlue chip on it, and returns its driver.
func NewDriver(bus chip.Bus) (*Driver, error) {
	config, err := Identify(bus)
	if err != nil {
		return nil, err
	}
	if err := bus.Write(regPerft, 0); err != nil { // a host that was killed may have left it walking
		return nil, err
	}
	return &Driver{bus: bus, Line: movegen.NewLine(config.Depth), lists: make([]list, config.Depth+1)}, nil
}

// Load implements movegen.Generator.
func (d *Driver) Load(root *chess.Position) error {
	if root.IsChess960() {
		return errors.New("the codeblue chip cannot play Chess960: its array knows only standard castling")
	}
	d.Start(root)
	d.err, d.chipPly = nil, 0
	d.lists[0].used, d.lists[0].stage = false, stageDone

	state := word(stateWrite | stateResetNode | stateResetDepth)
	if root.Turn() == chess.White {
		state |= stateWhiteToMove
	}
	state |= word(chip.CastlingRights(root))
	if s := root.EnPassant(); s != chess.NoSquare {
		state |= wordEnPassant | word(s.File())<<wordPasserShift
	}
	d.write(regState, state) // first, so that the chip refuses to go on after a reset from here on
	for i, rank := range root.Packed() {
		d.write(regRanks+uint32(i), word(rank))
	}
	return d.err
}

// Err implements movegen.Generator.
func (d *Driver) Err() error { return d.err }

// Usage implements movegen.Meter.
func (d *Driver) Usage() (movegen.Usage, error) {
	cycles, err := d.meter.Read(d.bus)
	return movegen.Usage{Cycles: cycles, Transfers: d.transfers}, err
}

func (d *Driver) fail(err error) {
	if d.err == nil {
		d.err = fmt.Errorf("codeblue: %w", err)
	}
}

func (d *Driver) write(addr uint32, value word) {
	if d.err != nil {
		return
	}
	d.transfers++
	if err := d.bus.Write(addr, uint32(value)); err != nil {
		d.fail(err)
	}
}

// read gives "no moves left" once anything has failed, so that every list ends.
func (d *Driver) read(addr uint32) word {
	if d.err == nil {
		d.transfers++
		reply, err := d.bus.Read(addr)
		if err == nil {
			return word(reply)
		}
		d.fail(err)
	}
	return replyNone << wordSpecialShift
}

// catchUp returns the start of the next command at this ply, with the steps that
// the chip is owed: the unmake of the move before, and a reset if one is due.
func (d *Driver) catchUp(l *list) uint32 {
	for ; d.chipPly > d.Ply()+1; d.chipPly-- {
		d.write(command|doUnmake, 0)
	}
	cmd := command | uint32(d.chipPly-d.Ply())*doUnmake | uint32(chip.Bit(l.reset))*doReset
	d.chipPly, l.reset, l.used = d.Ply(), false, true
	return cmd
}

// give writes a move, or part of one, into the chip.
func (d *Driver) give(l *list, steps uint32, w word) {
	d.write(d.catchUp(l)|doMove|steps, w)
	if steps&doMake != 0 {
		d.chipPly++
	}
}

// maxAsks is more than any list needs, with each move coming twice.
const maxAsks = 2048

// ask has the chip generate and make the next move of one of its lists.
func (d *Driver) ask(l *list, which uint32) word {
	l.asks++
	if l.asks > maxAsks {
		d.fail(errors.New("the chip's list of moves does not end"))
	}
	w := d.read(d.catchUp(l) | doMove | doMake | l.order | which<<listShift)
	if w.isMove() || w.special() == replyCheck {
		d.chipPly++ // an illegal move is made too
	} else if w.special() == replyRefused {
		d.fail(fmt.Errorf("the chip has lost its place, as after a reset: it refused a command at ply %d, with a stack of %d", d.Ply(), d.MaxPly()))
	}
	return w
}
