package ccr

import (
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/generatortest"
)

func TestConformance(t *testing.T) {
	generatortest.Run(t, func() movegen.Generator { return New() }, 200)
}

func TestPerft(t *testing.T) {
	generatortest.Perft(t, New(), slices.Concat(reference.Standard, reference.Chess960), 3)
}

func TestThePapersFigures(t *testing.T) {
	figure1 := reference.Position("4k3/8/8/8/6N1/4P3/R1B1K3/8 w")
	if got, want := Pack(&figure1).board, (Words{57344, 0, 0, 0, 32, 4096, 1076912128, 0}); got != want {
		t.Errorf("Figure 1 is %d, want %d", got, want)
	}
	figure3 := reference.Position("8/1k1r3b/4p3/2n5/8/3P4/1B2N1K1/7R w")
	board := Pack(&figure3).board
	for c, want := range [2]Words{
		{0x00000004, 0x00000042, 0x00000402, 0x00004002, 0x00848402, 0x40400153, 0x00000103, 0x62622371},
		{0x11120040, 0x16342222, 0x51124040, 0x000A0C00, 0x40024000, 0x04060000, 0, 0},
	} {
		var got Words
		board.Attacks(chess.Color(c), &got)
		if got != want {
			t.Errorf("%v's attacks are %08X, want %08X", chess.Color(c), got, want)
		}
	}
}

func TestAttackTerms(t *testing.T) {
	// The bishop has 7 squares and the king 3. The pawn and the bishop both attack d5.
	p, g := reference.Position("1k6/8/8/8/2P5/8/8/K6B w"), New()
	var s movegen.Survey
	if err := g.Load(&p); err != nil {
		t.Fatal(err)
	}
	g.Survey(&s)
	if s.Reach != [2]int{10, 5} || s.Centre != [2]int{3, 0} {
		t.Errorf("reach %v, centre %v", s.Reach, s.Centre)
	}
}

// The board answers as the library does, after moves that it has made itself.
func TestTheBoardKnowsTheRules(t *testing.T) {
	g := New()
	roots := reference.RandomPositions(5, 1500, slices.Concat(reference.Standard, reference.Chess960))
	for _, fen := range []string{"7k/8/8/3b4/8/8/1p4B1/K7 w", "7k/8/8/2b5/8/8/1p4B1/K7 w", "7k/8/8/8/8/8/1n4N1/K7 w", "7k/8/8/8/8/8/1p3NN1/K7 w", "7k/8/8/8/8/8/1p3BN1/K7 w"} {
		roots = append(roots, reference.Position(fen))
	}
	var mates, draws int
	for _, root := range roots {
		if err := g.Load(&root); err != nil {
			t.Fatal(err)
		}
		g.Begin(movegen.Request{})
		for m := g.Next(); m != chess.NoMove; m = g.Next() {
			p, b := g.Position(), g.Board()
			if got := g.frames[1].node.Position; got != Pack(p) || b.Hash() != g.Key(p) {
				t.Fatalf("%v after %v: %+v, want %+v", root, m, got, Pack(p))
			}
			if b.InCheck() != p.InCheck() || b.IsCheckmate() != p.IsCheckmate() || b.IsInsufficientMaterial() != p.IsInsufficientMaterial() {
				t.Fatalf("%v: check %t, mate %t, too few men %t", p, b.InCheck(), b.IsCheckmate(), b.IsInsufficientMaterial())
			}
			if p.IsCheckmate() {
				mates++
			} else if p.IsInsufficientMaterial() {
				draws++
			}
			var s movegen.Survey
			g.Survey(&s)
			for square := chess.A1; square <= chess.H8; square++ {
				if !s.Men[p.PieceAt(square)].Has(square) || s.Men[0] != ^p.Occupied() || s.CastlingRooks != p.CastlingRooks() {
					t.Fatalf("%v has the bitboards %x", p, s)
				}
			}
			g.Undo()
		}
	}
	if mates == 0 || draws == 0 {
		t.Errorf("only %d mates and %d draws were met", mates, draws)
	}
}

func TestEveryValueAsAMove(t *testing.T) {
	g := New()
	for _, c := range slices.Concat(reference.Standard, reference.Chess960) {
		p := c.Position()
		if err := g.Load(&p); err != nil {
			t.Fatal(err)
		}
		for value := range 1 << 16 {
			if m := chess.Move(value); g.Board().IsLegal(m) != p.IsLegal(m) {
				t.Fatalf("%s: %v (%#04x) is legal: %t", c.Name, m, value, p.IsLegal(m))
			}
		}
	}
}

func BenchmarkPerft(b *testing.B) { generatortest.Benchmark(b, New()) }
