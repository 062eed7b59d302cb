package fit

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

func TestResumingGivesTheSameNetwork(t *testing.T) {
	_, records := byMaterial(3000)
	whole, broken := newJob(t, records), newJob(t, records)
	ctx, interrupt := context.WithCancel(t.Context())
	broken.Progress = func(step, _ int) {
		if step == 13 {
			interrupt()
		}
	}
	if err := Run(ctx, broken); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run ends with %v", err)
	}

	other := broken
	other.Rate *= 2
	if err := Run(t.Context(), other); err == nil || !strings.Contains(err.Error(), "other flags") {
		t.Errorf("another plan gives %v", err)
	}
	checkpoint, _ := os.ReadFile(broken.Out + ".checkpoint")
	other = newJob(t, records)
	if err := os.WriteFile(other.Out+".checkpoint", checkpoint[:len(checkpoint)/2], 0o644); err != nil {
		t.Fatal(err)
	}
	if err := Run(t.Context(), other); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("half a checkpoint gives %v", err)
	}

	first := -1
	broken.Progress = func(step, _ int) {
		if first < 0 {
			first = step
		}
	}
	if err := errors.Join(Run(t.Context(), broken), Run(t.Context(), whole)); err != nil {
		t.Fatal(err)
	}
	a, _ := os.ReadFile(whole.Out)
	b, _ := os.ReadFile(broken.Out)
	if _, err := os.Stat(broken.Out + ".checkpoint"); first != 13 || !bytes.Equal(a, b) || err == nil {
		t.Errorf("resumed at step %d; the same network: %t; the checkpoint is gone: %t", first, bytes.Equal(a, b), err != nil)
	}
}

// version1 is the run whose checkpoint is testdata/version1.checkpoint.gz, before any step.
func version1(t *testing.T) *trainer {
	var records []dataset.Record
	start := chess.StartPosition()
	for i := range 2551 { // more than the fingerprint samples, and 51 to hold out
		records = append(records, dataset.Record{Board: start.Packed(), Centipawns: int16(i - 99), Turn: chess.Color(i % 2)})
	}
	job := newJob(t, records)
	job.Plan = Plan{Shape: nnue.Shape{KingBuckets: 1, Hidden: 256, Layers: 1, Outputs: 2}, Epochs: 3, Batch: 50, Rate: 0.002, Seed: 7}
	data, err := dataset.OpenSet(job.Data, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = data.Close() })
	run, err := newTrainer(job, data)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// A fit may outlast a release, so the sample is never written again: a new format gets a new one.
// Its numbers are nearly all zero, so that it packs well.
func TestVersion1StillResumes(t *testing.T) {
	file := testtool.Gunzip(t, "testdata/version1.checkpoint.gz")
	run := version1(t)
	if err := run.restore(file); err != nil || run.progress != (progress{61, 1.25}) {
		t.Fatalf("%+v, error %v", run.progress, err)
	}

	// One weight of each kind, found by its place in the network and not in the file.
	n := run.model.quantise()
	got := []int{int(n.Rows[5*256+130]), int(n.Rows[768*256+3]), int(n.OutputWeights[512+256+9]), int(n.OutputBiases[1])}
	if want := []int{255, -51, 32, 4080}; !slices.Equal(got, want) {
		t.Errorf("the weights are %v, want %v", got, want)
	}
	if i := slices.Index(run.model.weights, 1); i < 0 || run.model.momentum[i] != -0.125 || run.model.variance[i] != 0.0625 {
		t.Error("the averages are not with their weight")
	}
}

func TestOneRunToANetwork(t *testing.T) {
	_, records := byMaterial(300)
	first := newJob(t, records)
	second, refusal := first, errors.New("it has not been tried")
	first.Report = func(Epoch) error { refusal = Run(t.Context(), second); return nil }
	if err := Run(t.Context(), first); err != nil || refusal == nil || !strings.Contains(refusal.Error(), "another run") {
		t.Errorf("the first run ends with %v, and the second with %v", err, refusal)
	}
}
