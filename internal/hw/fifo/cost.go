package fifo

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A Cost is the chip's cycles for one list, divided as in the paper's Table 4.
type Cost struct {
	Load, Generate, ReadBack uint64
	Moves                    int
	Transfers                uint64
}

// Measure has the chip on a bus list the moves of p, and reads its counter at each stage.
func Measure(bus chip.Bus, p *chess.Position) (c Cost, err error) {
	l, err := newLink(bus)
	cyclesOf := func(stage func()) uint64 {
		var before, after uint64
		if err == nil {
			before, err = chip.ReadCycles(bus)
		}
		if err == nil {
			stage()
		}
		if err == nil {
			after, err = chip.ReadCycles(bus)
		}
		return after - before
	}
	c.Load = cyclesOf(func() { err = l.load(p) })
	c.Generate = cyclesOf(func() { c.Moves, err = l.generate() })
	c.ReadBack = cyclesOf(func() { _, err = l.readBack(c.Moves) })
	c.Transfers = l.transfers
	return c, err
}
