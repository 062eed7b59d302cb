package ordering

import (
	"slices"
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/generatortest"
)

func TestNoMoveIsLost(t *testing.T) {
	for i, g := range []movegen.Generator{Raster.Generator(), Hitech.Generator(), Stacked.Generator(), Decoded.Generator()} {
		for _, c := range reference.Standard {
			root := c.Position()
			if err := g.Load(&root); err != nil || generatortest.Count(g, 3) != c.Counts[2] {
				t.Errorf("generator %d, %s: a wrong count (%v)", i, c.Name, err)
			}
		}
	}
}

func TestBothMaskingsGiveOneOrder(t *testing.T) {
	for _, p := range reference.RandomPositions(1, 2000, reference.Standard) {
		stacked, _ := movegen.List(Stacked.Generator(), &p, movegen.Request{})
		if decoded, _ := movegen.List(Decoded.Generator(), &p, movegen.Request{}); !slices.Equal(stacked, decoded) {
			t.Fatalf("%v: %v stacked, %v decoded", p, stacked, decoded)
		}
	}
}

func TestTheFirstMoveOfEachOrdering(t *testing.T) {
	// The queen can take a guarded rook or a free knight, and can check from c3.
	const fen = "7k/7p/1p6/2r5/8/8/2Q3n1/K7 w"
	for name, c := range map[string]struct {
		ordering  Ordering
		fen, want string
	}{
		"raster": {Raster, fen, "c2h7"}, "belle": {Belle, fen, "c2c5"}, "deep blue": {DeepBlue, fen, "c2h7"},
		"checks late": {ChecksAfterCaptures, fen, "c2c5"}, "hitech": {Hitech, fen, "c2g2"},
		"berkeley": {Berkeley, "7k/8/1p6/2n5/8/8/2Q3n1/K7 w", "c2g2"},
	} {
		p := reference.Position(c.fen)
		if moves, _ := movegen.List(c.ordering.Generator(), &p, movegen.Request{}); moves[0].String() != c.want {
			t.Errorf("%s: %v, want %s first", name, moves, c.want)
		}
	}
}
