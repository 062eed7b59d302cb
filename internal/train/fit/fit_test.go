package fit

import (
	"errors"
	"math"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/nnue"
	"github.com/gatechess/gatechess/internal/reference"
	"github.com/gatechess/gatechess/internal/train/dataset"
)

// byMaterial labels random positions with something that a network can learn quickly.
func byMaterial(n int) (positions []chess.Position, records []dataset.Record) {
	positions = reference.RandomPositions(1, n, reference.Standard[:2])
	for _, p := range positions {
		score := 0
		for t, value := range []int{chess.Pawn: 30, 90, 90, 150, 270} {
			score += value * (p.Pieces(p.Turn(), chess.PieceType(t)).Count() - p.Pieces(p.Turn().Other(), chess.PieceType(t)).Count())
		}
		records = append(records, dataset.Record{Board: p.Packed(), Centipawns: int16(score), Turn: p.Turn()})
	}
	return positions, records
}

func newJob(t *testing.T, records []dataset.Record) Job {
	t.Helper()
	dir := t.TempDir()
	w, err := dataset.Append(filepath.Join(dir, "data"), "material")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Write(records), w.Close()); err != nil {
		t.Fatal(err)
	}
	return Job{
		Plan: Plan{Hidden: 128, Outputs: 2, Epochs: 4, Batch: 300, Rate: 0.003, Seed: 1},
		Data: []string{filepath.Join(dir, "data")}, Out: filepath.Join(dir, "net"), Threads: 2,
		Progress: func(int, int) {}, Report: func(Epoch) error { return nil },
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	_, records := byMaterial(40)
	for _, k := range kernels {
		m := newModel(shape{256, 2}, 1)
		w := newWorker(m, k)
		copy(w.records[:], records)
		w.pass(len(records), true)
		checked := 0
		for i := 0; i < m.size(); i += 97 {
			gradient := float64(w.gradients[i])
			if math.Abs(gradient) < 0.002 {
				continue
			}
			const h = 0.004
			weight := m.weights[i]
			m.weights[i] = weight + h
			up := w.pass(len(records), false)
			m.weights[i] = weight - h
			slope := (up - w.pass(len(records), false)) / (2 * h)
			if m.weights[i], checked = weight, checked+1; math.Abs(slope-gradient) > 0.03*math.Abs(gradient) {
				t.Fatalf("%s, weight %d: the gradient is %v, but the loss slopes by %v", k.name, i, gradient, slope)
			}
		}
		if checked < 20 {
			t.Errorf("%s: only %d weights have a gradient", k.name, checked)
		}
	}
}

func TestTheEngineGetsWhatWasLearnt(t *testing.T) {
	positions, records := byMaterial(30_000)
	job := newJob(t, records)
	var epochs []Epoch
	job.Report = func(e Epoch) error { epochs = append(epochs, e); return nil }
	if err := Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	n, err := nnue.Load(job.Out)
	if err != nil {
		t.Fatal(err)
	}

	last := epochs[len(epochs)-1]
	var engineLoss, blindLoss float64
	stack := nnue.NewStack(n, 0)
	for i := last.Positions; i < len(records); i++ {
		stack.Set(0, &positions[i])
		loss, _ := dataset.Loss(float64(stack.Evaluate(0))/nnue.ScorePerLogit, records[i].Centipawns)
		blind, _ := dataset.Loss(0, records[i].Centipawns)
		engineLoss, blindLoss = engineLoss+loss/float64(last.HeldOut), blindLoss+blind/float64(last.HeldOut)
	}
	if len(epochs) != job.Epochs || last.HeldOutLoss > blindLoss/4 || math.Abs(engineLoss/last.HeldOutLoss-1) > 0.15 {
		t.Errorf("held-out loss: %v in training, %v in the engine, %v for a score of 0", last.HeldOutLoss, engineLoss, blindLoss)
	}
}

func BenchmarkStep(b *testing.B) {
	_, records := byMaterial(100_000)
	t := &trainer{Job: Job{Plan: Plan{Batch: 16384}}, model: newModel(shape{512, 8}, 1), crew: newCrew(1), training: records}
	w := newWorker(t.model, kernels[0])
	t.workers, t.gradients = []*worker{w}, [][]float32{w.gradients}
	for b.Loop() {
		t.step(int(t.Step), 0, 0.001)
	}
	b.ReportMetric(float64(t.Step)*float64(t.Batch)/b.Elapsed().Seconds(), "positions/s")
}
