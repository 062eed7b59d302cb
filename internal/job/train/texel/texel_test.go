package texel

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// The labels count material, with values that are not those that the fit starts from.
func labelled() (records []dataset.Record) {
	values := map[chess.PieceType]int{chess.Pawn: 70, chess.Knight: 250, chess.Bishop: 350, chess.Rook: 450, chess.Queen: 850}
	for _, p := range reference.RandomPositions(1, 20_000, reference.Standard[:6]) {
		score := 0
		for piece, value := range values {
			score += value * (p.Pieces(p.Turn(), piece).Count() - p.Pieces(p.Turn()^1, piece).Count())
		}
		records = append(records, dataset.Record{Board: p.Packed(), Centipawns: int16(score), Turn: p.Turn()})
	}
	return records
}

func TestAFitLearnsAndRepeats(t *testing.T) {
	records := labelled()
	path := filepath.Join(t.TempDir(), "data")
	w, err := dataset.Append(path, "material")
	if err != nil || w.Write(records) != nil || w.Close() != nil {
		t.Fatal("cannot write the data:", err)
	}
	data, err := dataset.OpenSet([]string{path}, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close() //nolint:errcheck // it was only read
	var epochs []Epoch
	job := Job{Epochs: 8, Seed: 1, Report: func(e Epoch) error { epochs = append(epochs, e); return nil }}
	set, err := job.Fit(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	start := newModel(newFactors()).rounded()
	for slow, weights := range map[bool]*evaluator.Weights{true: &set.Full, false: &set.FastOnly} {
		if before, after := meanLoss(&start, slow, records), meanLoss(weights, slow, records); after > before/4 {
			t.Errorf("with slow %t, the loss went from %f to %f", slow, before, after)
		}
	}
	if again, err := job.Fit(t.Context(), data); err != nil || *again != *set || len(epochs) != 16 || epochs[7].HeldOut != 400 {
		t.Errorf("the second fit differs (%v), or the epochs are %+v", err, epochs)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := job.Fit(stopped, data); !errors.Is(err, context.Canceled) {
		t.Errorf("stopped: %v", err)
	}
}
