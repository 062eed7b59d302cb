// Package texel fits Belle's weights to labelled positions. The evaluation is linear in
// them, so a fit takes a minute or two.
package texel

import (
	"cmp"
	"context"

	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// A Job is one fit.
type Job struct {
	Epochs int
	Seed   uint64
	// Progress and Report may be nil.
	Progress func(steps, total int)
	Report   func(Epoch) error
}

// An Epoch is the state of a fit after a pass through the data. The losses are those of
// the held-out positions.
type Epoch struct {
	Number, Positions, HeldOut int
	Loss, FastLoss             float64
}

// MinRecords is the least data that leaves some to hold out.
const MinRecords = 50

const (
	batch = 2048
	rate  = 1.5 // centipawns, at the start
	// fastShare is the part that the full chip's fast score has in the loss. The lazy
	// cut-off needs it to be near the truth by itself.
	fastShare = 0.1
)

// Fit returns the weights for both kinds of chip.
func (j Job) Fit(ctx context.Context, data *dataset.Set) (*evaluator.Set, error) {
	f, stream := newFactors(), data.Stream(j.Seed, batch, 1, 0, 1)
	full, fastOnly := newModel(f), newModel(f)
	set := new(evaluator.Set)
	var s sample
	steps, total := 0, j.Epochs*data.StepsPerEpoch(batch)
	for epoch := range j.Epochs {
		for range data.StepsPerEpoch(batch) {
			records, err := stream.Batch(steps)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			for i := range records {
				s.set(&records[i])
				full.learn(&s, s.terms, 1)
				full.learn(&s, s.terms[:s.fast], fastShare)
				fastOnly.learn(&s, s.terms[:s.fast], 1)
			}
			steps++
			for _, m := range []*model{full, fastOnly} {
				m.step(rate*(1-float32(steps-1)/float32(total)), steps)
			}
			if j.Progress != nil {
				j.Progress(steps, total)
			}
		}
		set.Full, set.FastOnly = full.rounded(), fastOnly.rounded()
		if j.Report != nil {
			e := Epoch{epoch + 1, data.Training, len(data.HeldOut), meanLoss(&set.Full, true, data.HeldOut), meanLoss(&set.FastOnly, false, data.HeldOut)}
			if err := j.Report(e); err != nil {
				return nil, err
			}
		}
	}
	return set, nil
}

// meanLoss is that of the chip's own evaluation, measured as a network's is.
func meanLoss(w *evaluator.Weights, slow bool, records []dataset.Record) (total float64) {
	var p evaluator.Position
	for i := range records {
		p.Set(&records[i].Board, records[i].Turn)
		loss, _ := dataset.Loss(float64(p.Evaluate(w, slow))/nnue.CentipawnsPerLogit, records[i].Centipawns)
		total += loss
	}
	return total / float64(len(records))
}
