package lab

import (
	"context"
	"errors"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A tape is a bus that records a model's replies or, with no model, plays them back.
type tape struct {
	model      chip.Bus
	replies    []uint32
	roundTrips int
}

func (t *tape) Read(addr uint32) (value uint32, err error) {
	t.roundTrips++
	if t.model != nil {
		value, err = t.model.Read(addr)
		t.replies = append(t.replies, value)
		return value, err
	}
	if len(t.replies) == 0 {
		return 0, errors.New("the search did not go the same way twice")
	}
	value, t.replies = t.replies[0], t.replies[1:]
	return value, nil
}

func (t *tape) ReadBatch(addrs, values []uint32) (err error) {
	before := t.roundTrips
	for i := 0; i < len(addrs) && err == nil; i++ {
		values[i], err = t.Read(addrs[i])
	}
	t.roundTrips = min(t.roundTrips, before+1)
	return err
}

func (t *tape) Write(addr, value uint32) error {
	if t.model == nil {
		return nil
	}
	return t.model.Write(addr, value)
}

func (t *tape) Idle(cycles int) error {
	if idler, ok := t.model.(chip.Idler); ok {
		return idler.Idle(cycles)
	}
	return nil
}

// searchOnChip searches on a model, which counts the cycles, and again on a recording of its
// replies, which times the host alone. The model's own speed counts for nothing.
func (c contender) searchOnChip(ctx context.Context, model chip.Bus, p *Position, depth int) (trial, error) {
	recording := &tape{model: model}
	t, err := c.search(ctx, recording, p, depth, func() { recording.roundTrips = 0 })
	if err != nil {
		return t, err
	}
	again, err := c.search(ctx, &tape{replies: recording.replies}, p, depth, nil)
	t.Time, t.roundTrips, t.hostSeconds = 0, recording.roundTrips, again.Time.Seconds()
	return t, err
}
