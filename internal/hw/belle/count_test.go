package belle

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
)

func TestCounter(t *testing.T) {
	t.Parallel()
	for _, bus := range []chip.Bus{NewModel(Full), rtltest.Simulate(t, traced(t, Small))} {
		c, err := NewCounter(bus)
		if err != nil {
			t.Fatal(err)
		}
		for _, evasions := range []Extra{0, Evasions} {
			c.rules.Extras = controlCount | evasions
			for _, known := range reference.Standard {
				root := known.Position()
				if got, err := c.Count(t.Context(), &root, 3); err != nil || got != known.Counts[2] {
					t.Errorf("%v: %d leaves, want %d (%v)", root, got, known.Counts[2], err)
				}
			}
			for _, past := range games(2, 100) {
				root := past[len(past)-1]
				got, err := c.Moves(t.Context(), root)
				slices.Sort(got)
				if err != nil || !slices.Equal(got, slices.Sorted(slices.Values(root.LegalMoves()))) {
					t.Errorf("%v: %v (%v)", root, got, err)
				}
			}
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		root := reference.Standard[0].Position()
		if _, err := c.Count(ended, &root, 20); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
}
