package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/job/suite"
	"github.com/gatechess/gatechess/internal/movegen/perft"
	"github.com/gatechess/gatechess/internal/search"
)

const mostPerftThreads = 1024

type perftCommand struct {
	common
	depth   int
	suite   string
	options backend.PerftOptions
}

func newPerft(con *console.Console, remote Remote) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "perft (--depth N | --suite FILE)",
		Short:   "Count the move sequences of a given length, or check a file of counts",
		Example: "  gatechess perft --depth 6\n  gatechess perft --suite perft.epd --depth 3 --machine codeblue --device rtl",
	}
	c := &perftCommand{common: common{cmd: cmd, con: con, remote: remote}}
	c.addMachineFlags()
	c.addWaveFlag()
	c.addPositionFlags()
	cmd.Flags().IntVar(&c.depth, "depth", 0, "the length in `plies`; with --suite, the greatest to check")
	cmd.Flags().BoolVar(&c.options.Divide, "divide", false, "also print the count after each first move")
	cmd.Flags().StringVar(&c.suite, "suite", "", "check each \"D<n> <count>\" in this `file`; - is standard input")
	cmd.Flags().IntVar(&c.options.Threads, "threads", 1, "count with `N` threads (cpu only)")
	cmd.Flags().IntVar(&c.options.HashMB, "hash", 0, "use a hash table of this many `MB` (cpu only)")
	cmd.Flags().BoolVar(&c.options.OnHost, "on-host", false, "walk the tree on the host, with a bus read for each move, not on the chip")
	c.addJSONFlag()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := c.check(); err != nil {
			return err
		}
		if c.given("suite") {
			return Work(c.checkSuite)
		}
		return Work(c.count)
	}
	return cmd
}

func (c *perftCommand) check() error {
	m, err := c.checkMachine()
	err = cmp.Or(err,
		inRange("depth", c.depth, 0, perft.MaxDepth),
		inRange("threads", c.options.Threads, 1, mostPerftThreads),
		inRange("hash", c.options.HashMB, 0, search.MaxHash))
	switch {
	case err != nil:
		return err
	case m.Search != engine.Modern && (c.options.Threads > 1 || c.options.HashMB > 0):
		return fmt.Errorf("--threads and --hash are for machine %s: %s makes every move, one at a time", engine.DefaultMachine, m.Name)
	case !m.IsChip && c.options.OnHost:
		return fmt.Errorf("--on-host is for a chip, and %s is none", m.Name)
	case m.Search != engine.Classic && c.options.OnHost:
		return fmt.Errorf("--on-host cannot be used on %s, which keeps its moves to itself", m.Name)
	case c.given("suite"):
		return c.refuse("with --suite", "fen", "divide")
	case !c.given("depth"):
		return errors.New("give --depth or --suite")
	}
	return nil
}

func (c *perftCommand) count(ctx context.Context) error {
	record, err := c.record(ctx)
	if err != nil {
		return err
	}
	defer c.con.ShowProgress("perft", nil)()
	plan := func(want func(*chess.Position, int)) error {
		want(&record.Position, c.depth)
		return nil
	}
	return c.withCounter(ctx, plan, func(mover suite.Counter) error {
		count, err := mover.Perft(ctx, &record.Position, c.depth)
		if err != nil {
			return err
		}
		return c.printCount(&record.Position, count)
	})
}

func (c *perftCommand) checkSuite(ctx context.Context) error {
	maxDepth := math.MaxInt
	if c.given("depth") {
		maxDepth = c.depth
	}
	plan := func(want func(*chess.Position, int)) error {
		return c.dryRun(ctx, c.suite, func(file records.File) error {
			return file.Positions(ctx, func(r epd.Record) error {
				counts, _ := r.PerftCounts()
				for _, count := range counts {
					if count.Depth <= maxDepth {
						want(&r.Position, count.Depth)
					}
				}
				return nil
			})
		})
	}
	return c.withFile(ctx, c.suite, func(file records.File) error {
		return c.withCounter(ctx, plan, func(mover suite.Counter) error {
			tally, err := suite.CheckCounts(ctx, file, mover, maxDepth, stepping(c.con, c.printCheck))
			return cmp.Or(c.printTally(tally), err)
		})
	})
}

// withCounter gives job the machine's own counter, or a remote one for the counts that plan wants.
func (c *perftCommand) withCounter(ctx context.Context, plan func(want func(*chess.Position, int)) error, job func(suite.Counter) error) error {
	if c.remote != nil {
		return c.remote.Perft(ctx, c.choice, c.options, plan, job)
	}
	return c.withMover(c.options, func(mover *backend.Mover) error { return job(mover) })
}

func fieldsOfCount(count backend.Count) *countFields {
	return &countFields{count.Depth, count.Nodes, count.Time.Seconds(), (*usage)(count.Usage)}
}

func (c *perftCommand) printCount(pos *chess.Position, count backend.Count) error {
	var parts map[string]uint64
	lines, fields := "", fieldsOfCount(count)
	if c.options.Divide {
		parts = map[string]uint64{}
		for _, b := range count.Branches {
			parts[b.Move.String()] = b.Nodes
			lines += fmt.Sprintf("%v: %d\n", b.Move, b.Nodes)
		}
		lines += "\n"
	}
	lines += fmt.Sprintf("%d nodes at depth %d in %.3f s (%d nodes/s)\n", count.Nodes, count.Depth, count.Time.Seconds(), perSecond(count.Nodes, count.Time))
	return c.print(lines+fields.line(count.Nodes), struct {
		FEN string `json:"fen"`
		*countFields
		Divide map[string]uint64 `json:"divide,omitzero"`
	}{pos.FEN(), fields, parts})
}

// printCheck prints a line of a suite.
func (c *perftCommand) printCheck(check suite.Check) error {
	object := struct {
		FEN     string `json:"fen"`
		Line    int    `json:"line"`
		OK      bool   `json:"ok"`
		Skipped bool   `json:"skipped,omitzero"`
		*countFields
		Expected *uint64 `json:"expected,omitzero"`
	}{FEN: check.Record.Position.FEN(), Line: check.Record.Line, OK: check.Verdict == suite.Passed, Skipped: check.Verdict == suite.Unchecked}
	if !object.Skipped {
		object.countFields, object.Expected = fieldsOfCount(check.Count), &check.Expected
	}
	verdict, detail := "skipped", "no count to check"
	switch check.Verdict {
	case suite.Passed:
		verdict, detail = "ok", fmt.Sprintf("D%d %d", check.Count.Depth, check.Count.Nodes)
	case suite.Failed:
		verdict, detail = "FAILED", fmt.Sprintf("D%d is %d, not %d", check.Count.Depth, check.Count.Nodes, check.Expected)
	}
	return c.print(fmt.Sprintf("%-7s line %d: %v; %s\n", verdict, check.Record.Line, check.Record.Position, detail), object)
}

func (c *perftCommand) printTally(t suite.Tally) error {
	if t == (suite.Tally{}) {
		return nil
	}
	return c.print(fmt.Sprintf("%d passed, %d failed, %d skipped%s\n", t.Passed, t.Failed, t.Unchecked, badLines(t)), nil)
}
