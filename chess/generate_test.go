package chess_test

import (
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

var allCases = slices.Concat(reference.Standard, reference.Chess960)

func perft(p *chess.Position, depth int) (nodes uint64) {
	var room [chess.MaxMoves]chess.Move
	moves := p.AppendLegalMoves(room[:0])
	if depth == 1 {
		return uint64(len(moves))
	}
	var next chess.Position // declared in the loop, it would escape to the heap
	for _, m := range moves {
		next = *p
		next.PlayUnchecked(m)
		nodes += perft(&next, depth-1)
	}
	return nodes
}

func TestPerft(t *testing.T) {
	for _, c := range allCases {
		p := c.Position()
		for i, want := range c.Counts {
			if want > 20_000_000 {
				break
			}
			if got := perft(&p, i+1); got != want {
				t.Errorf("%s at depth %d: %d nodes, want %d", c.Name, i+1, got, want)
			}
		}
	}
}

func TestIsLegalAgreesWithTheGeneratorOnEveryMoveValue(t *testing.T) {
	positions := reference.RandomPositions(1, 400, allCases)
	for _, c := range allCases {
		positions = append(positions, c.Position())
	}
	for _, p := range append(positions, chess.Position{}) {
		var accepted []chess.Move
		for value := range 1 << 16 {
			if p.IsLegal(chess.Move(value)) {
				accepted = append(accepted, chess.Move(value))
			}
		}
		if want := slices.Sorted(slices.Values(p.LegalMoves())); !slices.Equal(accepted, want) {
			t.Fatalf("%v: IsLegal accepts %v, the generator gives %v", p, accepted, want)
		}
	}
}

func TestPlayedPositionEqualsOneBuiltAfresh(t *testing.T) {
	for _, p := range reference.RandomPositions(2, 20_000, allCases) {
		if fresh, err := p.Setup().Position(); err != nil || fresh != p {
			t.Fatalf("%v (hash %x) is rebuilt as %v (hash %x), error %v", p, p.Hash(), fresh, fresh.Hash(), err)
		}
	}
}

func TestHashTellsPositionsApart(t *testing.T) {
	seen := map[uint64]chess.Setup{}
	for _, p := range reference.RandomPositions(3, 50_000, reference.Standard) {
		s := p.Setup()
		s.HalfmoveClock, s.FullmoveNumber, s.PassedSquare = 0, 0, p.EnPassant()
		if other, ok := seen[p.Hash()]; ok && other != s {
			t.Fatalf("%v shares its hash with %+v", p, other)
		}
		seen[p.Hash()] = s
	}
}

func TestGenerationDoesNotAllocate(t *testing.T) {
	p := reference.Position(reference.Kiwipete)
	if n := testing.AllocsPerRun(3, func() { perft(&p, 3) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkPerft(b *testing.B) {
	p := reference.Position(reference.Kiwipete)
	var nodes uint64
	for b.Loop() {
		nodes += perft(&p, 4)
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}

func TestCapturesAndQuietsSplitTheMoves(t *testing.T) {
	for _, p := range reference.RandomPositions(6, 20_000, allCases) {
		captures := p.AppendLegalCaptures(nil)
		both := p.AppendLegalQuiets(slices.Clone(captures))
		for i, m := range both {
			if (p.IsCapture(m) || m.Promotion() != chess.NoPieceType) != (i < len(captures)) {
				t.Fatalf("%v: %v is in the wrong list", p, m)
			}
		}
		slices.Sort(both)
		if !slices.Equal(both, slices.Sorted(slices.Values(p.LegalMoves()))) {
			t.Fatalf("%v: the two lists have %v", p, both)
		}
	}
}
