package belle

import (
	"context"
	"errors"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A Counter is a [movegen.Counter] on the chip's search, with its cut-offs turned off.
type Counter struct {
	driver  *Driver
	rules   Rules
	weights evaluator.Set // any will do
}

// NewCounter checks that the bus has a Belle chip on it.
func NewCounter(bus chip.Bus) (*Counter, error) {
	driver, err := NewDriver(bus)
	if err != nil {
		return nil, err
	}
	return &Counter{driver: driver, rules: Rules{Extras: controlCount | Evasions, NoHash: true}}, nil
}

// MaxPly is the greatest depth that can be counted.
func (c *Counter) MaxPly() int { return min(c.driver.Depth, MaxDepth) }

// Usage implements [movegen.Meter].
func (c *Counter) Usage() (movegen.Usage, error) {
	_, transfers := c.driver.Usage()
	return movegen.Usage{Cycles: c.driver.Cycles(), Transfers: transfers}, c.driver.Err()
}

// walk ends after so many leaves, or with 0 after all.
func (c *Counter) walk(ctx context.Context, root *chess.Position, depth int, leaves uint32) (Result, error) {
	if root.IsChess960() {
		return Result{}, ErrChess960
	}
	c.driver.Prepare(&c.weights, c.rules, false)
	c.driver.Load([]*chess.Position{root})
	r := c.driver.Search(root, depth, chess.NoMove, leaves, func() bool { return ctx.Err() != nil })
	return r, errors.Join(c.driver.Err(), ctx.Err())
}

// Count has the chip walk the tree.
func (c *Counter) Count(ctx context.Context, root *chess.Position, depth int) (uint64, error) {
	r, err := c.walk(ctx, root, depth, 0)
	return r.Nodes, err
}

// Moves walks one ply again and again, each time a move further.
func (c *Counter) Moves(ctx context.Context, root *chess.Position) (moves []chess.Move, err error) {
	for {
		r, err := c.walk(ctx, root, 1, uint32(len(moves)+1))
		if err != nil {
			return nil, err
		}
		if len(r.Line) > 0 {
			moves = append(moves, r.Line[0])
		}
		if !r.Stopped {
			return moves, nil
		}
		if len(r.Line) == 0 || len(moves) > chess.MaxMoves {
			return nil, errors.New("the belle chip is faulty: its list of moves does not end")
		}
	}
}
