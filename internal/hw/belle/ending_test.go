package belle

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

func TestTheNullMoveHidesNoMate(t *testing.T) {
	for name, test := range map[string]struct {
		fen          string
		depth, plies int
	}{
		"knight against knight":     {"1n6/3N4/8/5p2/5P2/8/5K1p/7k w - - 0 1", 12, 5},
		"zugzwang with a bishop":    {"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 7, 3},
		"zugzwang with two bishops": {"kbK4b/pp4p1/1P4P1/8/8/8/8/R7 w - - 0 1", 13, 3},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, bus chip.Bus) {
				d, root := driverOf(t, bus), reference.Position(test.fen)
				d.Prepare(builtIn(t), Rules{Extras: AllExtras, Margin: 80}, true)
				d.Load([]*chess.Position{&root})
				r := Result{Line: []chess.Move{chess.NoMove}}
				for depth := 1; depth <= test.depth && d.Err() == nil; depth++ {
					r = d.Search(&root, depth, r.Line[0], 0, never)
				}
				if r.Score != mate-test.plies {
					t.Errorf("%+v (%v), want a mate in %d plies", r, d.Err(), test.plies)
				}
			})
		})
	}
}

func TestBishopsOfOneColourAreADraw(t *testing.T) {
	onBoth(t, func(t *testing.T, bus chip.Bus) {
		d, set := driverOf(t, bus), builtIn(t)
		for fen, draws := range map[string]bool{
			"8/8/8/4k3/8/8/8/KB1B4 w - - 0 1":    true,
			"1b1b1b2/8/8/4k3/8/8/8/K7 b - - 0 1": true,
			"5b2/8/8/4k3/8/8/7K/2B1B3 w - - 0 1": true,
			"8/8/8/8/8/8/1k6/1BB2B1K b - - 0 1":  true, // he takes the dark one
			"8/8/8/4k3/8/8/8/KBB5 w - - 0 1":     false,
			"8/8/8/4k3/8/8/8/KB1B2N1 w - - 0 1":  false,
		} {
			if r := searchFresh(t, d, set, reference.Position(fen), 3); r.Score == 0 != draws {
				t.Errorf("%s: %+v", fen, r)
			}
		}
	})
}

func TestALineGoesOnIntoQuiescence(t *testing.T) {
	onBoth(t, func(t *testing.T, bus chip.Bus) {
		root := reference.Position("2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1")
		if r := searchFresh(t, driverOf(t, bus), builtIn(t), root, 1); r.Score != mate-3 || len(r.Line) != 3 {
			t.Errorf("%+v, want Re8+ Rxe8 Rxe8#", r)
		}
	})
}
