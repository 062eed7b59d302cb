package onchip

import (
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
)

// Users keep such files, so the sample is never written again: a new format gets a new one.
func TestVersion1WeightsStillOpenAndScoreTheSame(t *testing.T) {
	s := open(t, belle.NewModel(belle.Small))
	if err := s.Set("weights-file", "testdata/version1.weights"); err != nil {
		t.Fatal(err)
	}
	for fen, want := range map[string][2]int{ // on the full chip and on the small one
		reference.Kiwipete: {33, 35},
		"2r2rk1/1p2bpp1/p2p1n1p/4p3/4P3/1NP1BP2/PP4PP/2KR3R b": {-4, 49},
		"8/5pk1/6p1/P6p/r6P/6P1/5PK1/3R4 w":                    {168, 134},
	} {
		var p evaluator.Position
		root, set := reference.Position(fen), s.options.weights
		p.Set(new(root.Packed()), root.Turn())
		if got := [2]int{int(p.Evaluate(&set.Full, true)), int(p.Evaluate(&set.FastOnly, false))}; got != want {
			t.Errorf("%s scores %d, want %d", fen, got, want)
		}
	}
}
