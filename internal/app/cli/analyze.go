package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/job/suite"
	"github.com/gatechess/gatechess/internal/search"
)

const defaultMoveTime = 2 * time.Second

type analyzeCommand struct {
	common
	limits  engine.Limits
	threads int
	multiPV int
}

func newAnalyze(con *console.Console, remote Remote) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze [FILE]",
		Aliases: []string{"analyse"},
		Short:   "Search a position, or each position in a file of positions or games",
		Long: "Search a position, or each line of an EPD or FEN file (- is standard input), counting\n" +
			"the lines whose bm, am and dm are met, or each position of the games in a PGN file, marking\n" +
			"the mistakes. A search ends at the first of its limits, or with none after " + defaultMoveTime.String() + ".\n" +
			"Scores are for the side to move, but in a game's listing and PGN for White.",
		Example: "  gatechess analyze --threads 2 --multipv 3\n  gatechess analyze --machine codeblue --depth 7\n" +
			"  gatechess analyze tactics.epd --movetime 200ms\n" +
			"  gatechess analyze games.pgn --depth 6 --out annotated.pgn",
	}
	c := &analyzeCommand{common: common{cmd: cmd, con: con, remote: remote}}
	c.addSearchFlags()
	c.addPositionFlags()
	cmd.Flags().IntVar(&c.limits.Depth, "depth", 0, "search this many `plies` deep")
	cmd.Flags().Uint64Var(&c.limits.Nodes, "nodes", 0, "visit at most `N` positions")
	cmd.Flags().DurationVar(&c.limits.MoveTime, "movetime", 0, "search for this `time`, such as 2s or 500ms")
	cmd.Flags().IntVar(&c.threads, "threads", 1, "search with `N` threads (cpu only)")
	cmd.Flags().IntVar(&c.multiPV, "multipv", 1, "find the `N` best lines (cpu only)")
	c.addOutFlag("", "write the games or positions to this `file`, with the analysis; - is standard output")
	c.addJSONFlag()
	cmd.Args = c.atMost(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := cmp.Or(c.check(args), c.checkOutBesideResults()); err != nil {
			return err
		}
		if len(args) == 0 {
			return Work(c.analyzePosition)
		}
		return Work(func(ctx context.Context) error { return c.analyzeFile(ctx, args[0]) })
	}
	return cmd
}

func (c *analyzeCommand) check(args []string) error {
	m, err := c.checkMachine()
	if err != nil {
		return err
	}
	if err := cmp.Or(c.setFromFlag(m, "threads", c.threads, "searches on one thread"),
		c.setFromFlag(m, "multipv", c.multiPV, "finds one line")); err != nil {
		return err
	}
	switch {
	case len(args) > 0 && c.given("fen"):
		return errors.New("give either --fen, with the whole FEN in quotes, or a file")
	case len(args) == 0 && c.given("out"):
		return errors.New("--out needs a FILE to analyse")
	case c.given("nodes") && c.limits.Nodes == 0:
		return errors.New("--nodes must be at least 1")
	case c.given("movetime") && c.limits.MoveTime <= 0:
		return errors.New("--movetime must be more than 0")
	case c.given("depth"):
		return inRange("depth", c.limits.Depth, 1, search.MaxPly)
	case !c.given("nodes") && !c.given("movetime"):
		c.limits.MoveTime = defaultMoveTime
	}
	return nil
}

// setFromFlag passes a flag on as the setting of the same name. A machine without that
// setting takes only 1, for the reason given.
func (c *analyzeCommand) setFromFlag(m engine.Machine, name string, value int, reason string) error {
	setting, err := m.Setting(name)
	switch {
	case err != nil && value != 1:
		return fmt.Errorf("--%s must be 1: machine %s %s", name, m.Name, reason)
	case err == nil && c.given(name):
		c.choice.Settings = append(c.choice.Settings, backend.Setting{Key: name, Value: strconv.Itoa(value)})
		return inRange(name, value, setting.Min, setting.Max)
	}
	return nil
}

// withSearcher gives job the machine's own search, or a remote one for the searches that plan makes.
func (c *analyzeCommand) withSearcher(ctx context.Context, plan, job func(backend.Searcher) error) error {
	if err := c.noteIgnored(c.limits); err != nil {
		return err
	}
	if c.remote != nil {
		return c.remote.Analyze(ctx, c.choice, c.limits, plan, job)
	}
	return c.withEngine(func(e *backend.Engine) error { return job(e) })
}

// analyzePosition takes Ctrl-C as the request for the best move so far.
func (c *analyzeCommand) analyzePosition(ctx context.Context) error {
	record, err := c.record(ctx)
	if err != nil {
		return err
	}
	plan := func(e backend.Searcher) error {
		_, err := suite.Analyze(ctx, e, record, c.limits, func(engine.Info) {})
		return err
	}
	return c.withSearcher(ctx, plan, func(e backend.Searcher) error {
		if err := c.printBoard(&record.Position); err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		analysis, err := suite.Analyze(ctx, e, record, c.limits, func(info engine.Info) {
			if c.printDepth(&record.Position, info) != nil {
				cancel() // the console keeps the error
			}
		})
		if err != nil {
			return err
		}
		return c.printConclusion(analysis)
	})
}

func (c *analyzeCommand) analyzeFile(ctx context.Context, name string) error {
	plan := func(e backend.Searcher) error {
		return c.dryRun(ctx, name, func(file records.File) (err error) {
			if file.HoldsGames() {
				_, err = annotate.Analyst{Engine: e}.Games(ctx, file, nil, func(annotate.Step) error { return nil })
			} else {
				_, err = suite.AnalyzeAll(ctx, file, e, c.limits, nil, func(suite.Analysis) error { return nil })
			}
			return err
		})
	}
	return c.withFile(ctx, name, func(file records.File) error {
		c.noteUnseenLines(file)
		return c.withSearcher(ctx, plan, func(e backend.Searcher) error {
			job, kind := c.analyzePositions, records.EPD
			if file.HoldsGames() {
				job, kind = c.analyzeGames, records.PGN
			}
			if c.out == "" {
				return job(ctx, file, e, nil)
			}
			return c.output(kind, name).Write(ctx, func(w io.Writer) error { return job(ctx, file, e, w) })
		})
	})
}

func (c *analyzeCommand) analyzePositions(ctx context.Context, file records.File, e backend.Searcher, w io.Writer) error {
	tally, err := suite.AnalyzeAll(ctx, file, e, c.limits, w, stepping(c.con, c.printAnalysis))
	return cmp.Or(c.printPositionsTally(tally), err)
}

func (c *analyzeCommand) analyzeGames(ctx context.Context, file records.File, e backend.Searcher, w io.Writer) error {
	tally, err := annotate.Analyst{Engine: e, Limits: c.limits}.Games(ctx, file, w, stepping(c.con, c.printStep))
	return cmp.Or(c.printGamesTally(tally), err)
}
