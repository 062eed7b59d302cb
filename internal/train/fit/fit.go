// Package fit trains a network on labelled positions, on the CPU.
package fit

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"time"

	"github.com/gatechess/gatechess/internal/atomicfile"
	"github.com/gatechess/gatechess/internal/nnue"
	"github.com/gatechess/gatechess/internal/train/dataset"
)

// A Plan is all that decides what a run makes, beside its data.
type Plan struct {
	Hidden, Outputs int
	Epochs          int
	Batch           int
	Rate            float64 // of learning, at its height
	Seed            uint64
}

// A Job is a run of the trainer.
type Job struct {
	Plan
	Data    []string
	Out     string // the network; the checkpoint lies beside it
	Threads int
	// Progress is told the steps taken, at the start and after each one.
	Progress func(step, steps int)
	// Torn is told of a file that ends in part of a record.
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
	heldOutShare  = 50 // one record in so many, from the end, where it shares no game with the rest
	mostHeldOut   = 500_000
	savePeriod    = 30 * time.Second
)

// A trainer is a job under way.
type trainer struct {
	Job
	*model
	*crew
	progress
	training, heldOut []dataset.Record
	workers           []*worker
	gradients         [][]float32
}

// Run trains until the plan is done and writes the network. If it finds the checkpoint
// of the same plan and data, it goes on from there, to the same result. When ctx ends it
// saves a checkpoint and returns ctx's error.
func Run(ctx context.Context, job Job) error {
	if err := nnue.CheckShape(job.Hidden, job.Outputs); err != nil {
		return err
	}
	// Held from the start, the file keeps a second run away from it and from the checkpoint.
	out, err := atomicfile.Create(job.Out, nnue.Kind)
	if err != nil {
		return err
	}
	defer out.Discard()
	records, err := dataset.Load(job.Data, fewestRecords, job.Torn)
	if err != nil {
		return err
	}
	split := len(records) - min(len(records)/heldOutShare, mostHeldOut)
	t := &trainer{Job: job, model: newModel(shape{job.Hidden, job.Outputs}, job.Seed), training: records[:split], heldOut: records[split:]}
	t.Batch = min(t.Batch, split)
	for range job.Threads {
		w := newWorker(t.model, kernels[0])
		t.workers, t.gradients = append(t.workers, w), append(t.gradients, w.gradients)
	}
	if err := t.resume(); err != nil {
		return err
	}
	t.crew = newCrew(job.Threads)
	defer t.dismiss()
	if err := t.train(ctx); err != nil {
		return err
	}
	_, _ = out.Write(t.quantise().Encode()) // Commit reports a failure
	if err := out.Commit(); err != nil {
		return err
	}
	return t.removeCheckpoint()
}

func (t *trainer) train(ctx context.Context) error {
	perEpoch := len(t.training) / t.Batch
	steps := t.Epochs * perEpoch
	var saved time.Time // so the first save comes at once, and a bad path shows early
	began, beganAt := time.Now(), t.Step
	for t.Progress(int(t.Step), steps); int(t.Step) < steps; t.Progress(int(t.Step), steps) {
		if ctx.Err() != nil || time.Since(saved) > savePeriod {
			if err := t.save(); err != nil {
				return err
			}
			if saved = time.Now(); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		t.step(int(t.Step)/perEpoch, int(t.Step)%perEpoch, rateAt(t.Rate, int(t.Step), steps))
		if int(t.Step)%perEpoch != 0 {
			continue
		}
		epoch := Epoch{
			Number: int(t.Step) / perEpoch, Positions: len(t.training), HeldOut: len(t.heldOut), Kernel: kernels[0].name,
			PerSecond:   float64(t.Step-beganAt) * float64(t.Batch) / max(time.Since(began).Seconds(), 1e-6),
			Loss:        t.EpochLoss / float64(perEpoch*t.Batch),
			HeldOutLoss: t.sweep(len(t.heldOut), false, func(i int) *dataset.Record { return &t.heldOut[i] }) / float64(len(t.heldOut)),
		}
		t.EpochLoss, began, beganAt = 0, time.Now(), t.Step
		if err := t.Report(epoch); err != nil {
			return err
		}
	}
	return nil
}

// rateAt rises over the first steps, and then falls in a straight line to nearly nothing.
func rateAt(height float64, step, steps int) float64 {
	const warmUp, last = 0.01, 0.005
	done := float64(step+1) / float64(steps)
	return height * math.Min(done/warmUp, last+(1-last)*(1-done))
}

// step learns from one batch of an epoch.
func (t *trainer) step(epoch, batch int, rate float64) {
	// Striding through the records by a number prime to their count visits each once, and
	// needs no state to resume from.
	n := uint64(len(t.training))
	rng := rand.New(rand.NewPCG(t.Seed, uint64(epoch)+1))
	start, stride := rng.Uint64N(n), n/4+rng.Uint64N(n/2)
	for gcd(stride, n) != 1 {
		stride++
	}
	t.EpochLoss += t.sweep(t.Batch, true, func(i int) *dataset.Record {
		high, low := bits.Mul64(uint64(batch*t.Batch+i), stride)
		return &t.training[(bits.Rem64(high, low, n)+start)%n]
	})
	t.Step++
	t.share(t.shape.size(), func(_, first, end int) { t.descend(first, end, t.gradients, int(t.Step), t.Batch, rate) })
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// sweep puts n records through the workers, and returns their summed loss.
func (t *trainer) sweep(n int, learn bool, record func(int) *dataset.Record) (total float64) {
	losses := make([]float64, len(t.workers))
	t.share(n, func(thread, first, end int) {
		for w := t.workers[thread]; first < end; first += chunk {
			count := min(chunk, end-first)
			for i := range count {
				w.records[i] = *record(first + i)
			}
			losses[thread] += w.pass(count, learn)
		}
	})
	for _, loss := range losses {
		total += loss
	}
	return total
}
