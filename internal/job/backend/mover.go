package backend

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// A Mover lists and counts moves on any machine, and owns its device.
type Mover struct {
	connection
	// The first is set, or else one or both of the others.
	counter   *perft.Counter
	generator movegen.Generator
	chip      movegen.Counter
	options   PerftOptions
}

// PerftOptions say how a Mover counts.
type PerftOptions struct {
	perft.Options // for the machine cpu
	// Divide asks for the Branches even where they cost more.
	Divide bool
	// OnHost fetches each move from a chip that could walk the tree by itself.
	OnHost bool
}

// OpenMover opens the machine's move generator, as slowly as OpenEngine.
func (c Choice) OpenMover(options PerftOptions) (*Mover, error) {
	m, bus, conn, err := c.openParts()
	if err != nil {
		return nil, err
	}
	mover := &Mover{connection: conn, options: options}
	switch {
	case m.NewGenerator != nil:
		mover.generator, err = m.NewGenerator(bus)
		if !options.OnHost {
			mover.chip, _ = mover.generator.(movegen.Counter)
		}
	case m.Chip != nil:
		mover.chip, err = m.Chip.NewCounter(bus)
	default:
		mover.counter, err = perft.NewCounter(options.Options)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return mover, nil
}

// Moves returns the legal moves in the order generated. A machine with no generator has
// one order only, and pays no heed to the request.
func (m *Mover) Moves(ctx context.Context, pos *chess.Position, request movegen.Request) (moves []chess.Move, err error) {
	switch {
	case m.counter != nil:
		return pos.LegalMoves(), nil
	case m.generator != nil:
		moves, err = movegen.List(m.generator, pos, request)
	default:
		moves, err = m.chip.Moves(ctx, pos)
	}
	if err != nil {
		return nil, err
	}
	// The order is the generator's alone, but a faulty device must not pass for a sound one.
	if got, want := slices.Sorted(slices.Values(moves)), slices.Sorted(slices.Values(pos.LegalMoves())); !slices.Equal(got, want) {
		return nil, errors.New("the move generator is faulty: its list is not that of the legal moves")
	}
	return moves, nil
}

// A Count is the result of a perft and what it cost.
type Count struct {
	perft.Result
	Depth int
	Time  time.Duration
	Usage *movegen.Usage // nil unless it is counted exactly
}

// Perft counts the sequences of depth legal moves from pos.
func (m *Mover) Perft(ctx context.Context, pos *chess.Position, depth int) (Count, error) {
	before, err := m.usage()
	if err != nil {
		return Count{}, err
	}
	count, start := Count{Depth: depth}, time.Now()
	switch {
	case m.counter != nil:
		count.Result, err = m.counter.Count(ctx, pos, depth)
	case m.chip != nil:
		count.Result, err = perft.OnChip(ctx, m.chip, pos, depth, m.options.Divide)
	default:
		count.Result, err = perft.Walk(ctx, m.generator, pos, depth)
	}
	if err != nil {
		return Count{}, err
	}
	count.Time = time.Since(start)
	if count.Usage, err = m.usage(); count.Usage != nil {
		count.Usage.Cycles -= before.Cycles
		count.Usage.Transfers -= before.Transfers
	}
	return count, err
}

func (m *Mover) usage() (*movegen.Usage, error) {
	meter, ok := m.generator.(movegen.Meter)
	if !ok {
		meter, ok = m.chip.(movegen.Meter)
	}
	if !ok {
		return nil, nil
	}
	usage, err := meter.Usage()
	return &usage, err
}
