package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/bench"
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
	return c.withEngine(func(e *backend.Engine) error {
		total, err := bench.Run(ctx, e.Engine, c.depth, stepping(c.con, c.printPosition))
		if err != nil {
			return err
		}
		return c.printTotal(total)
	})
}

func (c *benchCommand) printPosition(r bench.Result) error {
	line := fmt.Sprintf("%-18s %-7s %7s %12d\n", r.Name, r.Position.SAN(r.Info.BestMove()), scoreText(r.Info.Score), r.Info.Nodes)
	return c.print(line, fieldsOfSearch(r.Position, r.Name, r.Info))
}

// printTotal ends with the line that OpenBench reads.
func (c *benchCommand) printTotal(t bench.Total) error {
	chip, nps := usageOf(t.Cycles, t.Transfers), perSecond(t.Nodes, t.Time)
	return c.print(chip.line(t.Nodes)+fmt.Sprintf("%d nodes %d nps\n", t.Nodes, nps), struct {
		countFields
		NPS uint64 `json:"nps"`
	}{countFields{c.depth, t.Nodes, t.Time.Seconds(), chip}, nps})
}
