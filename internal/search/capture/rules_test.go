package capture

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// balance is the material of the side to move, less the other's.
func balance(p *chess.Position) (sum int) {
	for s := range p.Occupied().Squares() {
		worth := [7]int{0, 100, 300, 300, 500, 900}[p.PieceAt(s).Type()]
		if p.PieceAt(s).Color() != p.Turn() {
			worth = -worth
		}
		sum += worth
	}
	return sum
}

// bestBalance is a min-max over the library's legal captures.
func bestBalance(p *chess.Position, depth int) int {
	best := balance(p)
	if depth == 0 {
		return best
	}
	for _, m := range p.LegalMoves() {
		if p.IsCapture(m) {
			next := *p
			next.PlayUnchecked(m)
			best = max(best, -bestBalance(&next, depth-1))
		}
	}
	return best
}

func TestEnPassantAndPromotion(t *testing.T) {
	for _, test := range []struct {
		fen, first string
		value      int
	}{
		{"4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100},
		{"4k3/8/8/8/3pP3/8/8/4K3 b - e3", "dxe3", 100},
		{"1n5k/P7/8/8/8/8/8/K7 w", "axb8=Q+", 1100},
		{"2n5/1P2k3/8/8/6p1/7Q/8/K5n1 w", "bxc8=N+", 500},
	} {
		p := reference.Position(test.fen)
		for _, o := range Orders() {
			r := New(o).Search(t.Context(), &p, Limits{})
			if r.Value != test.value || p.SAN(r.Line[0]) != test.first {
				t.Errorf("%s, order %s: %+v, want %d by %s", test.fen, o.Name, r, test.value, test.first)
			}
		}
	}
}

func TestTheRulesAreThoseOfChess(t *testing.T) {
	const depth = 4
	analysers := make([]*Analyser, len(orders))
	for i, o := range orders {
		analysers[i] = New(o)
	}
	seen := map[string]int{}
	for _, p := range reference.RandomPositions(3, 6000, reference.Standard) {
		pawns := p.ByType(chess.Pawn)
		if p.EnPassant() == chess.NoSquare && pawns&p.ByColor(chess.White)>>48 == 0 && pawns&p.ByColor(chess.Black)<<48 == 0 {
			continue
		}
		want := bestBalance(&p, depth) - balance(&p)
		for _, a := range analysers {
			r, end, sign := a.Search(t.Context(), &p, Limits{Depth: depth}), p, 1
			for _, m := range r.Line {
				if err := end.Play(m); err != nil {
					t.Fatalf("%v: %v: %v", p, r.Line, err)
				}
				sign = -sign
				if m.IsEnPassant() {
					seen["en passant"]++
				} else if m.Promotion() != chess.NoPieceType {
					seen[m.Promotion().String()]++
				}
			}
			if r.Value != want || sign*balance(&end)-balance(&p) != want {
				t.Fatalf("%v, order %s: %+v, want %d", p, a.order.Name, r, want)
			}
		}
	}
	if len(seen) != 3 {
		t.Errorf("the lines had only %v", seen)
	}
}
