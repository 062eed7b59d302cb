package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/internal/console"
	"github.com/gatechess/gatechess/internal/machine"
	"github.com/gatechess/gatechess/internal/perft"
	"github.com/gatechess/gatechess/internal/records"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/suite"
)

const mostPerftThreads = 1024

type perftCommand struct {
	common
	depth   int
	suite   string
	options rig.PerftOptions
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
	case m.Name != machine.CPU && (c.options.Threads > 1 || c.options.HashMB > 0):
		return fmt.Errorf("--threads and --hash are for machine %s: %s makes every move, one at a time", machine.CPU, m.Name)
	case !m.Chip && c.options.OnHost:
		return fmt.Errorf("--on-host is for a chip, and %s is none", m.Name)
	case !m.HasGenerator() && c.options.OnHost:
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
		return c.printer().Perft(&record.Position, count, c.options.Divide)
	})
}

func (c *perftCommand) checkSuite(ctx context.Context) error {
	maxDepth := math.MaxInt
	if c.given("depth") {
		maxDepth = c.depth
	}
	plan := func(want func(*chess.Position, int)) error {
		return c.rehearse(ctx, c.suite, func(file records.File) error {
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
			out := c.printer()
			tally, err := suite.CheckCounts(ctx, file, mover, maxDepth, stepping(c.con, out.Check))
			return cmp.Or(out.Checked(tally), err)
		})
	})
}

// withCounter gives job the machine's own counter, or a remote one for the counts that plan wants.
func (c *perftCommand) withCounter(ctx context.Context, plan func(want func(*chess.Position, int)) error, job func(suite.Counter) error) error {
	if c.remote != nil {
		return c.remote.Perft(ctx, c.choice, c.options, plan, job)
	}
	return c.withMover(c.options, func(mover *rig.Mover) error { return job(mover) })
}
