package bench_test

import (
	"context"
	"errors"
	"testing"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/bench"
)

func TestCountIsRepeatable(t *testing.T) {
	e, err := engine.Open("")
	if err != nil {
		t.Fatal(err)
	}
	var sum uint64
	add := func(r bench.Result) error {
		sum += r.Info.Nodes
		if r.Info.Depth != 3 {
			t.Errorf("%s was searched to depth %d", r.Name, r.Info.Depth)
		}
		return nil
	}
	first, err1 := bench.Run(t.Context(), e, 3, add)
	second, err2 := bench.Run(t.Context(), e, 3, add)
	if err1 != nil || err2 != nil || first.Nodes != second.Nodes || sum != 2*first.Nodes || sum == 0 {
		t.Errorf("got %d (%v) and %d (%v) nodes, reported as %d in all", first.Nodes, err1, second.Nodes, err2, sum)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := bench.Run(ctx, e, 3, add); !errors.Is(err, context.Canceled) {
		t.Errorf("a run that was cut short gave %v", err)
	}
}

// These two are what `make pgo` profiles.
func BenchmarkCPU(b *testing.B)        { benchmark(b, "cpu") }
func BenchmarkGatemaster(b *testing.B) { benchmark(b, "gatemaster") }

func benchmark(b *testing.B, machine string) {
	b.Helper()
	m, err := engine.LookupMachine(machine)
	if err != nil {
		b.Fatal(err)
	}
	e, err := engine.Open(m.Name)
	if err != nil {
		b.Fatal(err)
	}
	var nodes uint64
	for b.Loop() {
		total, err := bench.Run(b.Context(), e, m.BenchDepth, func(bench.Result) error { return nil })
		if err != nil {
			b.Fatal(err)
		}
		nodes += total.Nodes
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
