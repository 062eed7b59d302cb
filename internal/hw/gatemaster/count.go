package gatemaster

import (
	"context"
	"errors"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A Counter is a [movegen.Counter] on the chip's first core, with its cut-offs turned off.
type Counter struct{ driver *Driver }

// NewCounter checks that the bus has a Gatemaster chip on it.
func NewCounter(bus chip.Bus) (*Counter, error) {
	driver, err := NewDriver(bus)
	if err != nil {
		return nil, err
	}
	return &Counter{driver}, nil
}

// MaxPly is the greatest depth that can be counted.
func (c *Counter) MaxPly() int { return min(c.driver.Depth-2, MaxDepth) }

// Usage implements [movegen.Meter].
func (c *Counter) Usage() (movegen.Usage, error) {
	_, transfers := c.driver.Usage()
	return movegen.Usage{Cycles: c.driver.Cycles(), Transfers: transfers}, c.driver.Err()
}

func (c *Counter) load(root *chess.Position, heuristics Heuristic) {
	rules := DefaultRules()
	rules.Heuristics, rules.Helpers = heuristics, 0
	c.driver.Prepare(network.BuiltIn(), rules, false)
	c.driver.Load([]*chess.Position{root})
}

func (c *Counter) search(ctx context.Context, root *chess.Position, request Request) (Result, error) {
	r := c.driver.Search(root, request, func() bool { return ctx.Err() != nil })
	return r, errors.Join(c.driver.Err(), ctx.Err())
}

// Count has the chip walk the tree.
func (c *Counter) Count(ctx context.Context, root *chess.Position, depth int) (uint64, error) {
	c.load(root, controlCount)
	r, err := c.search(ctx, root, Request{Depth: depth})
	if err == nil && r.Overrun {
		err = errors.New("the gatemaster chip has no room for the moves of so long a line in this position: count less deeply")
	}
	return r.Nodes, err
}

// Moves searches one ply again and again, each time without the best move so far.
func (c *Counter) Moves(ctx context.Context, root *chess.Position) (moves []chess.Move, err error) {
	for c.load(root, Futility); ; {
		r, err := c.search(ctx, root, Request{Depth: 1, Excluded: moves})
		switch {
		case err != nil:
			return nil, err
		case len(r.Line) == 0:
			return moves, nil
		case slices.Contains(moves, r.Line[0]):
			return nil, errors.New("the gatemaster chip is faulty: its list of moves does not end")
		}
		moves = append(moves, r.Line[0])
	}
}
