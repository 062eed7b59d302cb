package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/job/train/label"
	"github.com/gatechess/gatechess/internal/search"
)

const mostThreads = 256

func newTrain(con *console.Console) *cobra.Command {
	return group("train", "Make training data, or fit an evaluation to it",
		newTrainData(con, nil), newTrainFit(con), newTrainGatemaster(con), newTrainBelle(con))
}

// result prints an object with --json, and otherwise a line for people.
func (c *common) result(object map[string]any, format string, args ...any) error {
	if c.json {
		return text.WriteJSON(c.con, object)
	}
	_, err := fmt.Fprintln(c.con, text.Printable(fmt.Sprintf(format, args...)))
	return err
}

func (c *common) needOutFile(what string) error {
	if c.out == "" || c.out == "-" {
		return errors.New("give --out, the file for the " + what)
	}
	return nil
}

func newTrainData(con *console.Console, remote Remote) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "data --out FILE",
		Short: "Play fast games and label quiet positions",
		Long: "Play fast games, and label a quiet position with each line that a teacher reports in them.\n" +
			"If the file exists, the same command goes on with it.",
		Example: "  gatechess train data --out sf.data --positions 1000000 --teacher stockfish --depth 1",
	}
	c := &common{cmd: cmd, con: con, remote: remote}
	var job label.Job
	var teacher label.TeacherConfig
	var options []string
	flags := cmd.Flags()
	flags.SortFlags = false
	c.addOutFlag("", "add the positions to this `file`")
	flags.IntVar(&job.Positions, "positions", 1_000_000, "stop when the file has `N` positions")
	flags.StringVar(&teacher.Program, "teacher", "", "the UCI `program` that labels (default: this program's own search)")
	flags.StringArrayVar(&options, "option", nil, "a `name=value` option of the teacher, or setting of the own search; may be repeated")
	flags.IntVar(&teacher.Depth, "depth", 4, "search each position this many `plies` deep; 0 takes the static evaluation")
	flags.IntVar(&teacher.Nodes, "nodes", 0, "search each position for at most `N` nodes, and then by default to any depth")
	flags.IntVar(&teacher.Lines, "lines", 4, "label the `N` best moves; more than 1 needs the option MultiPV")
	flags.IntVar(&teacher.Contempt, "contempt", 0, "the `centipawns` by which the teacher overrates its own side, to take off its scores")
	flags.IntVar(&job.Skip, "skip", 6, "let a one-ply search play about `N` plies between two that the teacher sees")
	flags.BoolVar(&job.Odds, "odds", false, "also label each such position with a man or two taken off, as train belle needs")
	flags.IntVar(&job.Threads, "threads", min(runtime.NumCPU(), mostThreads), "play `N` games at once")
	flags.Uint64Var(&job.Seed, "seed", 0, "the `number` that the games' random moves come from (default: a new one for each run)")
	c.addJSONFlag()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		err := cmp.Or(c.needOutFile("positions"), inRange("positions", job.Positions, 1, math.MaxInt32), inRange("depth", teacher.Depth, 0, search.MaxPly),
			inRange("skip", job.Skip, 0, 40), inRange("lines", teacher.Lines, 1, chess.MaxMoves), inRange("threads", job.Threads, 1, mostThreads))
		err = cmp.Or(err, inRange("contempt", teacher.Contempt, -100, 100))
		if teacher.Program == "" {
			err = cmp.Or(err, c.refuse("without --teacher", "contempt"))
		}
		if !c.given("seed") {
			job.Seed = rand.Uint64()
		}
		if c.given("nodes") {
			err = cmp.Or(err, inRange("nodes", teacher.Nodes, 1, math.MaxInt32))
			if !c.given("depth") {
				teacher.Depth = 0
			}
		}
		if c.given("depth") && teacher.Depth == 0 {
			err, teacher.Lines = cmp.Or(err, c.refuse("with --depth 0", "nodes", "lines", "contempt", "skip", "odds")), 1
		}
		for _, option := range options {
			name, value, ok := strings.Cut(option, "=")
			if !ok {
				return fmt.Errorf("--option needs name=value, not %s", text.Quote(option))
			}
			teacher.Options = append(teacher.Options, uci.Option{Name: name, Value: value})
		}
		job.Path, job.Open = c.out, teacher.Open
		if err != nil {
			return err
		}
		return Work(func(ctx context.Context) error { return c.makeData(ctx, job, teacher) })
	}
	return cmd
}

func (c *common) makeData(ctx context.Context, job label.Job, teacher label.TeacherConfig) (err error) {
	began := time.Now()
	reach, end := c.con.ShowCount("positions")
	job.Progress = func(records int) { reach(records, job.Positions) }
	var info dataset.Info
	if c.remote != nil {
		info, err = c.remote.Label(ctx, job, teacher)
	} else {
		info, err = label.Run(ctx, job)
	}
	end()
	if err != nil {
		if ctx.Err() != nil && c.remote == nil {
			c.con.Complain(errors.New("to go on, run the same command again"))
		}
		return err
	}
	seconds := time.Since(began).Seconds()
	return c.result(map[string]any{"positions": info.Records, "teacher": info.Teacher, "seconds": seconds},
		"%s has %d positions, labelled by %s (%.0f s)", job.Path, info.Records, info.Teacher, seconds)
}
