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
	"github.com/gatechess/gatechess/internal/testtool"
	"github.com/gatechess/gatechess/internal/train/dataset"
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
func version1() *trainer {
	t := &trainer{Job: Job{Plan: Plan{Hidden: 256, Outputs: 2, Epochs: 3, Batch: 50, Rate: 0.002, Seed: 7}}}
	t.model = newModel(shape{t.Hidden, t.Outputs}, t.Seed)
	start := chess.StartPosition()
	for i := range 2500 { // more than the fingerprint samples
		t.training = append(t.training, dataset.Record{Board: start.Packed(), Centipawns: int16(i - 99), Turn: chess.Color(i % 2)})
	}
	return t
}

// A fit may outlast a release, so the sample is never written again: a new format gets a new one.
// Its numbers are nearly all zero, so that it packs well.
func TestVersion1StillResumes(t *testing.T) {
	file := testtool.Gunzip(t, "testdata/version1.checkpoint.gz")
	run := version1()
	if err := run.restore(file); err != nil || run.progress != (progress{61, 1.25}) {
		t.Fatalf("%+v, error %v", run.progress, err)
	}

	// One weight of each kind, found by its place in the network and not in the file.
	n := run.quantise()
	got := []int{int(n.Rows[5*256+130]), int(n.Rows[768*256+3]), int(n.OutputWeights[512+256+9]), int(n.OutputBiases[1])}
	if want := []int{255, -51, 32, 4080}; !slices.Equal(got, want) {
		t.Errorf("the weights are %v, want %v", got, want)
	}
	if i := slices.Index(run.weights, 1); i < 0 || run.momentum[i] != -0.125 || run.variance[i] != 0.0625 {
		t.Error("the averages are not with their weight")
	}
}
