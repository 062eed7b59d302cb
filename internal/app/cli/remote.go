package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/job/suite"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/job/train/label"
	"github.com/gatechess/gatechess/internal/job/tune"
)

// A Remote has a command's work done on other computers. The command reads its flags and
// files and prints its results as ever. A plan says beforehand what the job will ask for.
type Remote interface {
	// Input returns the command's one input, which it keeps so that it can be read again.
	Input(open func() (io.ReadCloser, error)) (io.ReadCloser, error)

	Perft(ctx context.Context, choice backend.Choice, options backend.PerftOptions, plan func(want func(*chess.Position, int)) error, job func(suite.Counter) error) error
	Analyze(ctx context.Context, e annotate.Engine, limits engine.Limits, plan, job func(...backend.Searcher) error) error
	OpenMatch(ctx context.Context, config match.Config) (*match.Match, error)
	Tune(ctx context.Context, games tune.Games, next func() (tune.Trial, bool), done func(tune.Outcome) error) error
	Label(ctx context.Context, job label.Job, teacher label.TeacherConfig) (dataset.Info, error)
}

// OnRemote returns the commands match, tune, data, perft and analyze, and the hidden uci by which
// a worker's matches run its own machines.
func OnRemote(con *console.Console, remote Remote) []*cobra.Command {
	play, spsa, data, analyze, uci := newMatch(con, remote), newTune(con, remote), newTrainData(con, remote), newAnalyze(con, remote), newUCI(con)
	for cmd, name := range map[*cobra.Command]string{play: "concurrency", spsa: "concurrency", analyze: "concurrency", data: "threads"} {
		cmd.Flag(name).Hidden = true
		cmd.PreRun = func(*cobra.Command, []string) {
			if cmd.Flag(name).Changed {
				con.Complain(fmt.Errorf("note: --%s has no effect on the cluster, where each worker's --slots decides", name))
			}
		}
	}
	uci.Hidden, data.SuggestFor = true, []string{"train"}
	commands := []*cobra.Command{play, spsa, data, newPerft(con, remote), analyze, uci}
	for _, c := range commands {
		c.Example = strings.NewReplacer("gatechess train ", "gatechess-cluster ", "gatechess ", "gatechess-cluster ").Replace(c.Example)
	}
	return commands
}

// open opens a file, or for "-" standard input.
func (c *common) open(ctx context.Context, name string) (io.ReadCloser, error) {
	if c.remote == nil {
		return c.con.Open(name)
	}
	return c.remote.Input(func() (io.ReadCloser, error) {
		in, err := c.con.Open(name)
		return struct {
			io.Reader
			io.Closer
		}{console.Interruptible(ctx, in), in}, err
	})
}

// dryRun goes through a file in silence. Its faults are for the real run to report.
func (c *common) dryRun(ctx context.Context, name string, job func(records.File) error) error {
	return c.withRecords(ctx, name, func(file records.File) error {
		file.Fault = func(error) {}
		_ = job(file)
		return ctx.Err()
	})
}
