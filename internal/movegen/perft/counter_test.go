package perft

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/memory"
	"github.com/gatechess/gatechess/internal/check/reference"
)

var (
	allCases   = slices.Concat(reference.Standard, reference.Chess960)
	allOptions = []Options{{}, {Threads: 5}, {HashMB: 1}, {Threads: 5, HashMB: 1}}
)

func newCounter(t testing.TB, o Options) *Counter {
	t.Helper()
	c, err := NewCounter(o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func count(t testing.TB, c *Counter, pos chess.Position, depth int) Result {
	t.Helper()
	result, err := c.Count(t.Context(), &pos, depth)
	if err != nil {
		t.Fatalf("%v to depth %d: %v", pos, depth, err)
	}
	return result
}

// One counter serves all cases, so its table is full of other positions and depths.
func TestCountGivesKnownAnswers(t *testing.T) {
	for _, o := range allOptions {
		c := newCounter(t, o)
		for _, known := range allCases {
			for depth, want := range slices.Concat([]uint64{1}, known.Counts) {
				if want > 25_000_000 {
					break
				}
				if got := count(t, c, known.Position(), depth).Nodes; got != want {
					t.Errorf("%+v: %s to depth %d: got %d, want %d", o, known.Name, depth, got, want)
				}
			}
		}
	}
}

func TestCountBeyondOneBatchedSubtree(t *testing.T) {
	pos := reference.Position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1")
	const want = 11_030_083 // Stockfish 15.1
	for _, o := range allOptions {
		if got := count(t, newCounter(t, o), pos, 6).Nodes; got != want {
			t.Errorf("%+v: got %d, want %d", o, got, want)
		}
	}
}

func TestBranchesMatchWalk(t *testing.T) {
	pos := reference.Position("7k/1p1p4/8/K1P4r/R4p2/8/4P1P1/8 b - - 0 1")
	want, err := Walk(t.Context(), &listGenerator{}, &pos, 5)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range append(allOptions, Options{Threads: MaxThreads}) {
		if got := count(t, newCounter(t, o), pos, 5); !slices.Equal(got.Branches, want.Branches) {
			t.Errorf("%+v: got %v, want %v", o, got.Branches, want.Branches)
		}
	}
}

func TestCountWithNoMove(t *testing.T) {
	for _, pos := range []chess.Position{{}, reference.Position("R6k/6pp/8/8/8/8/8/K7 b")} {
		if got := count(t, newCounter(t, Options{Threads: 2}), pos, MaxDepth); got.Nodes != 0 || got.Branches != nil {
			t.Errorf("%v: got %+v, want nothing", pos, got)
		}
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestBadOptions(t *testing.T) {
	for o, text := range map[Options]string{
		{Threads: -1}:             "threads, not -1",
		{Threads: MaxThreads + 1}: "threads, not 257",
		{HashMB: -1}:              "MB, not -1",
		{HashMB: MaxHashMB + 1}:   "MB, not",
	} {
		_, err := NewCounter(o)
		wantError(t, err, text)
	}
	if free, known := memory.FreeMegabytes(); known && free < MaxHashMB/2 {
		_, err := NewCounter(Options{HashMB: MaxHashMB})
		wantError(t, err, "does not fit")
	}
}

func TestBadDepth(t *testing.T) {
	pos := chess.StartPosition()
	for _, depth := range []int{-1, MaxDepth + 1} {
		_, err := newCounter(t, Options{}).Count(t.Context(), &pos, depth)
		wantError(t, err, "between 0 and 64")
	}
}

func TestOverflow(t *testing.T) {
	kings := reference.Position("7k/8/8/8/8/8/8/K7 w")
	for _, threads := range []int{1, 3} {
		c := newCounter(t, Options{Threads: threads, HashMB: 8})
		var last uint64
		for depth := 1; ; depth++ {
			result, err := c.Count(t.Context(), &kings, depth)
			if errors.Is(err, errOverflow) && last > 1<<61 { // a king has at most eight moves
				break
			}
			if err != nil || result.Nodes <= last {
				t.Fatalf("depth %d: got %d and error %v after %d", depth, result.Nodes, err, last)
			}
			last = result.Nodes
		}
		_, err := c.Count(t.Context(), &kings, MaxDepth)
		wantError(t, err, "64 bits")
	}
}

func TestCancelledCountLeavesNoTrace(t *testing.T) {
	kiwipete := reference.Standard[1]
	pos := kiwipete.Position()
	for _, o := range allOptions {
		c := newCounter(t, o)
		for _, depth := range []int{MaxDepth, 9, 7} {
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
			_, err := c.Count(ctx, &pos, depth)
			cancel()
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%+v: got error %v, want the context's", o, err)
			}
		}
		if got, want := count(t, c, pos, 4).Nodes, kiwipete.Counts[3]; got != want {
			t.Errorf("%+v: got %d afterwards, want %d", o, got, want)
		}
	}
}

func TestCountAllocatesNothingPerNode(t *testing.T) {
	pos := reference.Position("7k/8/8/2PpP3/2K5/8/8/8 w - d6 0 1")
	c := newCounter(t, Options{})
	allocations := func(depth int) float64 { return testing.AllocsPerRun(3, func() { count(t, c, pos, depth) }) }
	if shallow, deep := allocations(2), allocations(7); deep > shallow {
		t.Errorf("%v allocations at depth 7, but %v at depth 2", deep, shallow)
	}
}

func BenchmarkCount(b *testing.B) {
	pos := reference.Position(reference.Kiwipete)
	for _, o := range []Options{{Threads: 1}, {Threads: 2}, {Threads: 1, HashMB: 64}} {
		b.Run(fmt.Sprintf("threads=%d,hash=%d", o.Threads, o.HashMB), func(b *testing.B) {
			var nodes uint64
			for b.Loop() {
				nodes += count(b, newCounter(b, o), pos, 6).Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
		})
	}
}
