package codeblue

import (
	"context"
	"errors"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
)

// Moves implements [movegen.Counter].
func (d *Driver) Moves(_ context.Context, root *chess.Position) ([]chess.Move, error) {
	return movegen.List(d, root, movegen.Request{})
}

// Count has the chip walk the tree.
func (d *Driver) Count(ctx context.Context, root *chess.Position, depth int) (uint64, error) {
	if err := d.Load(root); err != nil {
		return 0, err
	}
	d.write(regPerft, word(depth))
	var waiter chip.Waiter
	status := d.read(regPerft)
	for ; status == perftWalking && d.err == nil; status = d.read(regPerft) {
		if ctx.Err() != nil {
			d.write(regPerft, 0)
			d.read(regPerft) // which delivers the write
			return 0, ctx.Err()
		}
		if err := waiter.Wait(d.bus, func() bool { return ctx.Err() != nil }); err != nil {
			d.fail(err)
		}
	}
	if status != perftDone {
		d.fail(errors.New("the chip broke off its walk, as after a reset"))
		return 0, d.err
	}
	d.transfers += 2
	leaves, err := chip.ReadCounter(d.bus, regNodesLow, regNodesHigh)
	if err != nil {
		d.fail(err)
	} else if d.read(regPerft) != perftDone {
		d.fail(errors.New("the chip was reset while its count was read"))
	}
	return leaves, d.err
}
