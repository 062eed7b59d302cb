package movelist

import (
	"errors"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/generatortest"
)

func TestConformance(t *testing.T) {
	generatortest.Run(t, func() movegen.Generator { return New() }, 400)
}

func load(t *testing.T, p chess.Position) *Generator {
	t.Helper()
	g := New()
	if err := g.Load(&p); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestPerft(t *testing.T) {
	generatortest.Perft(t, New(), slices.Concat(reference.Standard, reference.Chess960), 4)
}

func TestEveryValueAsKiller(t *testing.T) {
	for _, cases := range [][]reference.Case{reference.Standard, reference.Chess960} {
		for _, c := range cases {
			p := c.Position()
			for value := range 1 << 16 {
				m := chess.Move(value)
				if got := isPseudoLegal(&p, m) && IsSafe(&p, m); got != p.IsLegal(m) {
					t.Fatalf("%s: %v (%#04x) taken for legal: %v", c.Name, m, value, got)
				}
			}
		}
	}
}

func TestMoreMovesThanAGameCanReach(t *testing.T) {
	p := reference.Position("1Q1Q1Qnk/Q5pp/4Q3/1Q5Q/3Q4/Q4Q1Q/2Q5/KQ2Q1Q1 w - - 0 1")
	if got, want := generatortest.Count(load(t, p), 1), len(p.LegalMoves()); got != uint64(want) || want <= 218 {
		t.Errorf("%d moves, want %d and over 218", got, want)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	if err := New().Load(&chess.Position{}); !errors.Is(err, chess.ErrInvalidPosition) {
		t.Errorf("an empty board gives %v", err)
	}
	g := load(t, reference.Position("k7/8/8/8/8/8/8/7K w - - 0 1"))
	for ply := 0; ply <= g.MaxPly(); ply++ {
		g.Begin(movegen.Request{})
		if tooDeep := ply == g.MaxPly(); (g.Next() == chess.NoMove) != tooDeep || (g.Err() != nil) != tooDeep {
			t.Fatalf("ply %d: error %v", ply, g.Err())
		}
	}
}

func BenchmarkPerft(b *testing.B) { generatortest.Benchmark(b, New()) }
