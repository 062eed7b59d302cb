package fit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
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
		Plan: Plan{Shape: nnue.Shape{KingBuckets: 1, Hidden: 128, Layers: 1, Outputs: 2}, Epochs: 4, Batch: 300, Rate: 0.003, Seed: 1},
		Data: []string{filepath.Join(dir, "data")}, Out: filepath.Join(dir, "net"), Threads: 2,
		Progress: func(int, int) {}, Report: func(Epoch) error { return nil },
	}
}

var shapes = []nnue.Shape{{KingBuckets: 1, Hidden: 128, Layers: 1, Outputs: 2}, {KingBuckets: 4, Hidden: 256, Layers: 3, Outputs: 2}}

// The forward pass adds up rounded rows, so a row's gradient is taken over a step of the rounding.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	_, records := byMaterial(41)
	for _, plan := range []Plan{{Shape: shapes[0], Seed: 1}, {Shape: shapes[1], Seed: 1}, {Shape: GatemasterShape, Gatemaster: true, Seed: 1}} {
		for _, k := range kernels {
			m := newModel(plan, k)
			w := newWorker(m, 0)
			w.sweep(records, true)
			check := func(what string, gradients []float32, stride int, h float64, shift func(i int, by float64)) {
				var wrong, all float64
				for i := 0; i < len(gradients); i += stride {
					if gradient := float64(gradients[i]); gradient != 0 {
						shift(i, h)
						up := w.sweep(records, false)
						shift(i, -2*h)
						delta := (up - w.sweep(records, false)) / (2 * h)
						shift(i, h)
						wrong, all = wrong+math.Abs(delta-gradient), all+math.Abs(delta)
					}
				}
				if all == 0 || wrong > 0.03*all {
					t.Errorf("%s, %+v: the gradients of %s are off by %v of %v", k.name, plan, what, wrong, all)
				}
			}
			shiftHead := func(from int) func(int, float64) {
				return func(i int, by float64) { m.heads[from+i] += float32(by) }
			}
			check("the rows", w.gradients, len(w.gradients)/500|1, 1.0/nnue.HiddenOne, func(i int, by float64) { m.rows[i] += int16(math.Round(by * nnue.HiddenOne)) })
			check("the heads", w.headGradients, len(w.headGradients)/100|1, 0.002, shiftHead(0))
			if !plan.Gatemaster {
				end := m.head(2) - min(m.head(1), tailSize)
				check("the last layers", w.headGradients[end:], 7, 0.002, shiftHead(end))
			}
		}
	}
}

func TestKernelsTakeTheSameStep(t *testing.T) {
	_, records := byMaterial(100)
	var first *model
	for _, k := range kernels {
		m := newModel(Plan{Shape: shapes[1], Seed: 1}, k)
		workers := []*worker{newWorker(m, 0), newWorker(m, 0)}
		before := workers[0].sweep(records[:50], true) + workers[1].sweep(records[50:], true)
		step := newAdamStep(1, len(records), 0.002)
		m.descendFeatures(0, nnue.Features+1, workers, step)
		m.descendHeads(workers, step)
		if after := workers[0].sweep(records, false); after >= before {
			t.Errorf("%s: the loss goes from %v to %v", k.name, before, after)
		}
		first = cmp.Or(first, m)
		apart := 0
		for i, w := range m.weights {
			if math.Abs(float64(w-first.weights[i])) > 1e-4 {
				apart++
			}
		}
		if apart > len(m.weights)/1000 {
			t.Errorf("%s differs from %s in %d weights", k.name, first.kernel.name, apart)
		}
	}
}

func TestTheEngineGetsWhatWasLearnt(t *testing.T) {
	for _, shape := range shapes {
		t.Run(fmt.Sprint(shape), func(t *testing.T) { testTheEngineGetsWhatWasLearnt(t, shape) })
	}
}

func testTheEngineGetsWhatWasLearnt(t *testing.T, shape nnue.Shape) {
	positions, records := byMaterial(30_000)
	job := newJob(t, records)
	job.Shape = shape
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

func TestAFitStartsFromANetwork(t *testing.T) {
	_, records := byMaterial(3000)
	for _, shape := range shapes {
		job := newJob(t, records)
		job.Shape = shape
		var losses []float64
		job.Report = func(e Epoch) error { losses = append(losses, e.Loss); return nil }
		err := Run(t.Context(), job)
		if err == nil {
			job.From, err = nnue.Load(job.Out)
		}
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(newModel(job.Plan, kernels[0]).quantise().Encode(), job.From.Encode()) {
			t.Errorf("%v: the model does not start as the network", shape)
		}
		job.Epochs, job.Rate = 1, job.Rate/10
		if err := Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		if end := len(losses) - 1; losses[end] > losses[end-2] {
			t.Errorf("%v: the second fit has forgotten the first: losses %v", shape, losses)
		}
	}
}

func TestTheChipGetsWhatWasLearnt(t *testing.T) {
	positions, records := byMaterial(30_000)
	job := newJob(t, records)
	job.Shape, job.Gatemaster = GatemasterShape, true
	var last Epoch
	job.Report = func(e Epoch) error { last = e; return nil }
	if err := Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	n, err := network.Load(job.Out)
	if err != nil {
		t.Fatal(err)
	}
	var chipLoss, blindLoss float64
	for first := last.Positions; first < len(records); first += dataset.Neighbours {
		var logits []float64
		var labels []*dataset.Record
		for i := first; i < min(first+dataset.Neighbours, len(records)); i++ {
			logits, labels = append(logits, (float64(n.Evaluate(&positions[i]))+0.5)/nnue.CentipawnsPerLogit), append(labels, &records[i]) // the chip rounds down
		}
		weight := menWeight(uint8(positions[first].Occupied().Count())) / float64(last.HeldOut)
		chipLoss += weight * dataset.RelativeLoss(logits, labels, 0)
		blindLoss += weight * dataset.RelativeLoss(make([]float64, len(labels)), labels, 0)
	}
	if last.HeldOutLoss > blindLoss/4 || math.Abs(chipLoss/last.HeldOutLoss-1) > 0.02 {
		t.Errorf("held-out loss: %v in training, %v on the chip, %v for a score of 0", last.HeldOutLoss, chipLoss, blindLoss)
	}
}
