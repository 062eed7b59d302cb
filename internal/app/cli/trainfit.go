package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/job/train/fit"
)

func newTrainFit(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit DATA... --out NETWORK",
		Short: "Train a network on labelled positions",
		Long: "Train a network on files from train data, and report the loss on positions that are held out.\n" +
			"After an interruption, the same command goes on from NETWORK.checkpoint.",
		Example: "  gatechess train fit sf.data --out my.nnue --epochs 20",
	}
	return withFit(cmd, con, fit.Job{})
}

func newTrainGatemaster(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gatemaster DATA... --out NETWORK",
		Short: "Train a network for the Gatemaster chip",
		Long: "Train a network with the chip's own shape and widths on files from train data.\n" +
			"After an interruption, the same command goes on from NETWORK.checkpoint.",
		Example: "  gatechess train gatemaster sf.data --out my.network\n  gatechess analyze --machine gatemaster --set weights-file=my.network",
	}
	return withFit(cmd, con, fit.Job{Plan: fit.Plan{Shape: fit.GatemasterShape, Gatemaster: true}})
}

// withFit makes a command run the job, and gives it the flags that change that.
func withFit(cmd *cobra.Command, con *console.Console, job fit.Job) *cobra.Command {
	c := &common{cmd: cmd, con: con}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.addOutFlag("", "write the network to this `file`")
	var from string
	if !job.Gatemaster {
		flags.IntVar(&job.Hidden, "hidden", 512, "the `size` of each side's accumulator")
		flags.IntVar(&job.KingBuckets, "king-buckets", 1, "keep `N` sets of weights, chosen by the king's square: 1, 4, 8 or 16")
		flags.IntVar(&job.Layers, "layers", 1, "put `N` layers after the accumulators: 1 or 3")
		flags.IntVar(&job.Outputs, "outputs", 8, "keep `N` output buckets, chosen by the number of men")
		flags.StringVar(&from, "from", "", "start with the shape and the weights of this `network`")
		for _, size := range []string{"hidden", "king-buckets", "layers", "outputs"} {
			cmd.MarkFlagsMutuallyExclusive("from", size)
		}
	}
	flags.IntVar(&job.Epochs, "epochs", 10, "go through the data `N` times")
	flags.IntVar(&job.Batch, "batch", 16384, "take a step after `N` positions")
	flags.Float64Var(&job.Rate, "rate", 0.002, "the learning `rate` at its height")
	flags.Float64Var(&job.ResultWeight, "result-weight", 0, "the `part`, from 0 to 1, that the game's result has in a label")
	flags.IntVar(&job.Threads, "threads", min(runtime.NumCPU(), mostThreads), "train on `N` threads")
	flags.Uint64Var(&job.Seed, "seed", 1, "the `number` that the first weights and the order of the data come from")
	c.addJSONFlag()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		job.Data, job.Out = args, c.out
		switch {
		case len(args) == 0:
			return errors.New("give at least one file from train data")
		case con.IsInput(c.out, args...):
			return fmt.Errorf("--out %s would put the network in the place of its data", c.out)
		case !(job.Rate > 0 && job.Rate <= 1):
			return fmt.Errorf("--rate must be above 0 and at most 1, not %v", job.Rate)
		case !(job.ResultWeight >= 0 && job.ResultWeight <= 1):
			return fmt.Errorf("--result-weight must be from 0 to 1, not %v", job.ResultWeight)
		}
		if flags.Changed("from") {
			network, err := nnue.Load(from)
			if err != nil {
				return failure{err}
			}
			job.From, job.Shape = network, network.Shape
		}
		if err := cmp.Or(c.needOutFile("network"), job.Check(), inRange("epochs", job.Epochs, 1, 100_000),
			inRange("batch", job.Batch, 1, 1<<20), inRange("threads", job.Threads, 1, mostThreads)); err != nil {
			return err
		}
		return Work(func(ctx context.Context) error { return c.fit(ctx, job) })
	}
	return cmd
}

func (c *common) complainOfTorn(path string) {
	c.con.Complain(fmt.Errorf("%s is cut short: its last block is left out", path))
}

func (c *common) fit(ctx context.Context, job fit.Job) error {
	var end func()
	job.Progress, end = c.con.ShowCount("steps")
	defer end()
	job.Torn = c.complainOfTorn
	job.Report = func(e fit.Epoch) error {
		return c.result(map[string]any{
			"epoch": e.Number, "loss": e.Loss, "held_out_loss": e.HeldOutLoss, "positions": e.Positions, "held_out": e.HeldOut,
			"positions_per_second": math.Round(e.PerSecond), "kernel": e.Kernel,
		}, "epoch %d of %d: loss %.6f, held-out loss %.6f, %.0f positions/s (%s)", e.Number, job.Epochs, e.Loss, e.HeldOutLoss, e.PerSecond, e.Kernel)
	}
	return fit.Run(ctx, job)
}
