package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/job/train/texel"
)

func newTrainBelle(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "belle DATA... --out WEIGHTS",
		Short:   "Fit the weights of Belle's evaluation to labelled positions",
		Example: "  gatechess train belle sf.data --out my.weights\n  gatechess analyze --machine belle --set weights-file=my.weights",
	}
	c := &common{cmd: cmd, con: con}
	var job texel.Job
	cmd.Flags().SortFlags = false
	c.addOutFlag("", "write the weights to this `file`")
	cmd.Flags().IntVar(&job.Epochs, "epochs", 4, "go through the data `N` times")
	cmd.Flags().Uint64Var(&job.Seed, "seed", 1, "the `number` that the order of the data comes from")
	c.addJSONFlag()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return errors.New("give at least one file from train data")
		case con.IsInput(c.out, args...):
			return fmt.Errorf("--out %s would put the weights in the place of their data", c.out)
		}
		if err := cmp.Or(c.needOutFile("weights"), inRange("epochs", job.Epochs, 1, 1000)); err != nil {
			return err
		}
		return Work(func(ctx context.Context) error { return c.tune(ctx, job, args) })
	}
	return cmd
}

func (c *common) tune(ctx context.Context, job texel.Job, data []string) error {
	file, err := file.Create(c.out, evaluator.Kind)
	if err != nil {
		return err
	}
	defer file.Discard()
	records, err := dataset.OpenSet(data, texel.MinRecords, c.complainOfTorn)
	if err != nil {
		return err
	}
	defer records.Close() //nolint:errcheck // it was only read
	var end func()
	job.Progress, end = c.con.ShowCount("steps")
	defer end()
	job.Report = func(e texel.Epoch) error {
		return c.result(map[string]any{
			"epoch": e.Number, "held_out_loss": e.Loss, "held_out_loss_small": e.FastLoss, "positions": e.Positions, "held_out": e.HeldOut,
		}, "epoch %d of %d: held-out loss %.6f, and %.6f for the small chip", e.Number, job.Epochs, e.Loss, e.FastLoss)
	}
	set, err := job.Fit(ctx, records)
	if err != nil {
		return err
	}
	_, _ = file.Write(set.Marshal()) // Commit reports a failure
	return file.Commit()
}
