package command

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/bench"
	"github.com/gatechess/gatechess/internal/console"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/search"
)

type benchCommand struct {
	common
	depth int
}

func newBench(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Search a fixed set of positions, and print the nodes and the speed",
		Long:  "Search a fixed set of positions to a fixed depth. On one thread, the node count is the\nsame on every computer.",
	}
	c := &benchCommand{common: common{cmd: cmd, con: con}}
	c.addSearchFlags()
	cmd.Flags().IntVar(&c.depth, "depth", 0, "search this many `plies` deep; each machine has its own default")
	c.addJSONFlag()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		m, err := c.checkMachine()
		if !c.given("depth") {
			c.depth = m.BenchDepth
		}
		if err = cmp.Or(err, inRange("depth", c.depth, 1, search.MaxPly)); err != nil {
			return err
		}
		return Work(c.measure)
	}
	return cmd
}

func (c *benchCommand) measure(ctx context.Context) error {
	if err := c.noteIgnored(engine.Limits{Depth: c.depth}); err != nil {
		return err
	}
	defer c.con.ShowProgress("bench", func() int { return len(bench.Cases()) })()
	return c.withEngine(func(e *rig.Engine) error {
		out := c.printer()
		total, err := bench.Run(ctx, e.Engine, c.depth, stepping(c.con, out.Bench))
		if err != nil {
			return err
		}
		return out.Benched(total, c.depth)
	})
}
