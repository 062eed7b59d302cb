package codeblue

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// withDrivers runs the test with a driver on the model, and with one on the RTL.
func withDrivers(t *testing.T, test func(*testing.T, *Driver)) {
	t.Helper()
	onBoth(t, func(t *testing.T, open func() chip.Bus, _ int) { test(t, drive(t, open())) })
}

func TestCountOnChip(t *testing.T) {
	withDrivers(t, func(t *testing.T, d *Driver) {
		for _, c := range reference.Standard {
			root := c.Position()
			for i, want := range c.Counts {
				if want > 100_000 {
					break
				}
				divide := i == 1
				got, err := perft.OnChip(t.Context(), d, &root, i+1, divide)
				if got.Nodes != want || err != nil || divide && uint64(len(got.Branches)) != c.Counts[0] {
					t.Errorf("%s, depth %d: %d nodes in %d branches (%v), want %d", c.Name, i+1, got.Nodes, len(got.Branches), err, want)
				}
			}
		}
	})
}

func TestAWalkCanBeLeftAtAnyCycle(t *testing.T) {
	withDrivers(t, func(t *testing.T, d *Driver) {
		busy, next := reference.Standard[3].Position(), reference.Standard[1]
		for cycles := range 300 {
			root := next.Position()
			err := errors.Join(d.Load(&busy), d.bus.Write(regPerft, 9), d.bus.(chip.Idler).Idle(cycles))
			got, err2 := perft.OnChip(t.Context(), d, &root, 1, cycles%2 == 0)
			if got.Nodes != next.Counts[0] || err != nil || err2 != nil {
				t.Fatalf("after %d cycles: %d nodes (%v, %v)", cycles, got.Nodes, err, err2)
			}
		}
	})
}

func TestACancelledCountStopsTheChip(t *testing.T) {
	withDrivers(t, func(t *testing.T, d *Driver) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		root := chess.StartPosition()
		if _, err := d.Count(ctx, &root, 30); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		if status, err := d.bus.Read(regPerft); status != 0 || err != nil {
			t.Errorf("the status is %#x (%v)", status, err)
		}
	})
}

func TestAWalkDeeperThanTheStackIsNoCount(t *testing.T) {
	withDrivers(t, func(t *testing.T, d *Driver) {
		root := chess.StartPosition()
		if n, err := d.Count(t.Context(), &root, d.MaxPly()+1); err == nil || !strings.Contains(err.Error(), "broke off") {
			t.Errorf("got %d, %v", n, err)
		}
	})
}

// resetting is a bus to a model that is reset, with its board kept, before one transfer.
type resetting struct {
	*Model
	before int
}

func (r *resetting) step() {
	r.before--
	if r.before == 0 {
		fresh := NewModel(Config{})
		fresh.board, fresh.kings = r.board, r.kings
		r.Model = fresh
	}
}

func (r *resetting) Read(addr uint32) (uint32, error) { r.step(); return r.Model.Read(addr) }
func (r *resetting) Write(addr, value uint32) error   { r.step(); return r.Model.Write(addr, value) }

func TestAResetNeverGivesAWrongCount(t *testing.T) {
	c, failures := reference.Standard[1], 0
	for before := range 2 * 80 {
		d := drive(t, &resetting{NewModel(Config{}), before / 2})
		root := c.Position()
		if got, err := perft.OnChip(t.Context(), d, &root, 1, before%2 == 0); err != nil {
			failures++
		} else if got.Nodes != c.Counts[0] {
			t.Errorf("a reset before transfer %d gave %d nodes", before/2, got.Nodes)
		}
	}
	if failures < 50 {
		t.Errorf("only %d resets were noticed", failures)
	}
}
