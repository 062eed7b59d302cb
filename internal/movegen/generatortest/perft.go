package generatortest

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
)

// Perft checks g's counts of the cases at a depth, and that counting allocates nothing.
func Perft(t *testing.T, g movegen.Generator, cases []reference.Case, depth int) {
	t.Helper()
	for _, c := range cases {
		root := c.Position()
		if err := g.Load(&root); err != nil {
			t.Fatal(err)
		}
		if got, want := Count(g, depth), c.Counts[depth-1]; got != want || g.Err() != nil {
			t.Errorf("%s: %d nodes, want %d (%v)", c.Name, got, want, g.Err())
		}
		if n := testing.AllocsPerRun(3, func() { Count(g, 2) }); n != 0 {
			t.Errorf("%s: %v allocations", c.Name, n)
		}
	}
}

// Benchmark measures g's perft of Kiwipete.
func Benchmark(b *testing.B, g movegen.Generator) {
	root, nodes := reference.Position(reference.Kiwipete), uint64(0)
	if err := g.Load(&root); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		nodes += Count(g, 3)
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}

// Count returns the number of sequences of depth moves from g's position.
func Count(g movegen.Generator, depth int) (nodes uint64) {
	if depth == 0 {
		return 1
	}
	g.Begin(movegen.Request{ChecksFirst: true})
	for g.Next() != chess.NoMove {
		nodes += Count(g, depth-1)
		g.Undo()
	}
	return nodes
}
