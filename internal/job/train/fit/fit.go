// Package fit trains a network on labelled positions, on the CPU.
package fit

import (
	"cmp"
	"context"
	"crypto/sha256"
	"math"
	"time"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// A Plan is all that decides what a run makes, beside its data.
type Plan struct {
	nnue.Shape
	Gatemaster   bool          // the network is for the chip, and has GatemasterShape
	From         *nnue.Network // if not nil, the first weights; Shape is its shape
	Epochs       int
	Batch        int
	Rate         float64 // of learning, at its height
	ResultWeight float64 // the part that the game's result has in a label
	Seed         uint64
}

// A Job is a run of the trainer.
type Job struct {
	Plan
	Data    []string
	Out     string // the network; the checkpoint lies beside it
	Threads int
	// Progress is told the steps taken, at the start and after each one.
	Progress func(step, steps int)
	// Torn is told of a file that ends in part of a block.
	Torn func(path string)
	// Report is told of each epoch. An error from it ends the run.
	Report func(Epoch) error
}

// An Epoch is one pass over the training positions.
type Epoch struct {
	Number             int
	Loss, HeldOutLoss  float64
	Positions, HeldOut int
	PerSecond          float64
	Kernel             string
}

const (
	fewestRecords = 100
	savePeriod    = 30 * time.Second
)

// A trainer is a job under way.
type trainer struct {
	Job
	*workerPool
	progress
	model       *model
	data        *dataset.Set
	fingerprint [sha256.Size]byte
	workers     []*worker
	streams     []*dataset.Stream
}

func newTrainer(job Job, data *dataset.Set) (t *trainer, err error) {
	job.Batch = min(job.Batch, data.Training)
	t = &trainer{Job: job, model: newModel(job.Plan, kernels[0]), data: data}
	together := 1
	if job.Gatemaster {
		together = dataset.Neighbours
	}
	for i := range job.Threads {
		t.workers = append(t.workers, newWorker(t.model, job.ResultWeight))
		t.streams = append(t.streams, data.Stream(job.Seed, job.Batch, together, i, job.Threads))
	}
	t.fingerprint, err = fingerprint(job.Plan, data)
	return t, err
}

// Run trains until the plan is done and writes the network. If it finds the checkpoint
// of the same plan and data, it goes on from there, to the same result. When ctx ends it
// saves a checkpoint and returns ctx's error.
func Run(ctx context.Context, job Job) error {
	if err := job.Check(); err != nil {
		return err
	}
	kind, encode := nnue.Kind, func(m *model) []byte { return m.quantise().Encode() }
	if job.Gatemaster {
		kind, encode = network.Kind, func(m *model) []byte { return m.forChip().Encode() }
	}
	// Held from the start, the file keeps a second run away from it and from the checkpoint.
	out, err := file.Create(job.Out, kind)
	if err != nil {
		return err
	}
	defer out.Discard()
	data, err := dataset.OpenSet(job.Data, fewestRecords, job.Torn)
	if err != nil {
		return err
	}
	defer data.Close() //nolint:errcheck // it was only read
	t, err := newTrainer(job, data)
	if err != nil {
		return err
	}
	if err := t.resume(); err != nil {
		return err
	}
	t.workerPool = newWorkerPool(job.Threads)
	defer t.stop()
	if err := t.train(ctx); err != nil {
		return err
	}
	_, _ = out.Write(encode(t.model)) // Commit reports a failure
	if err := out.Commit(); err != nil {
		return err
	}
	return t.removeCheckpoint()
}

func (t *trainer) train(ctx context.Context) error {
	perEpoch := t.data.StepsPerEpoch(t.Batch)
	steps := t.Epochs * perEpoch
	var saved time.Time // so the first save comes at once, and a bad path shows early
	began, beganAt := time.Now(), t.Step
	for t.Progress(int(t.Step), steps); int(t.Step) < steps; t.Progress(int(t.Step), steps) {
		if ctx.Err() != nil || time.Since(saved) > savePeriod {
			if err := t.save(); err != nil {
				return err
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			saved = time.Now()
		}
		t.model.done = float64(t.Step+1) / float64(steps)
		if err := t.step(rateAt(t.Rate, t.model.done)); err != nil {
			return err
		}
		if int(t.Step)%perEpoch != 0 {
			continue
		}
		epoch := Epoch{
			Number: int(t.Step) / perEpoch, Positions: t.data.Training, HeldOut: len(t.data.HeldOut), Kernel: kernels[0].name,
			PerSecond:   float64(t.Step-beganAt) * float64(t.Batch) / max(time.Since(began).Seconds(), 1e-6),
			Loss:        t.EpochLoss / float64(perEpoch) / float64(t.Batch),
			HeldOutLoss: t.heldOutLoss(),
		}
		t.EpochLoss, began, beganAt = 0, time.Now(), t.Step
		if err := t.Report(epoch); err != nil {
			return err
		}
	}
	return nil
}

// rateAt rises over the first steps, and then falls in a straight line to nearly nothing.
func rateAt(height, done float64) float64 {
	const warmUp, last = 0.01, 0.005
	return height * math.Min(done/warmUp, last+(1-last)*(1-done))
}

// step learns from the next batch.
func (t *trainer) step(rate float64) error {
	losses, sizes, errs := make([]float64, t.Threads), make([]int, t.Threads), make([]error, t.Threads)
	t.share(t.Threads, func(thread, _, _ int) {
		records, err := t.streams[thread].Batch(int(t.Step))
		losses[thread], sizes[thread], errs[thread] = t.workers[thread].sweep(records, true), len(records), err
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	t.Step++
	size := sum(sizes)
	if size == 0 { // all of it is held out
		return nil
	}
	t.EpochLoss += sum(losses) * float64(t.Batch) / float64(size)
	step := newAdamStep(int(t.Step), size, rate)
	t.share(nnue.Features+1, func(_, first, end int) { t.model.descendFeatures(first, end, t.workers, step) })
	t.model.descendHeads(t.workers, step)
	return nil
}

func (t *trainer) heldOutLoss() float64 {
	losses := make([]float64, t.Threads)
	t.share(len(t.data.HeldOut), func(thread, first, end int) {
		losses[thread] = t.workers[thread].sweep(t.data.HeldOut[first:end], false)
	})
	return sum(losses) / float64(len(t.data.HeldOut))
}

func sum[T int | float64](parts []T) (total T) {
	for _, part := range parts {
		total += part
	}
	return total
}
