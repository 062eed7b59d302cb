package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/console"
	"github.com/gatechess/gatechess/internal/search/capture"
)

func newCaptures(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "captures",
		Short:   "Tell what the exchanges of a position win",
		Example: `  gatechess captures --fen "1k1r4/1pp4p/p7/4p3/8/P5P1/1PP4P/2K1R3 w"`,
	}
	cmd.Long = cmd.Short + ".\nBoth sides may only capture, or stop. The orders say which captures are tried first:\n"
	var orders []string
	for _, o := range capture.Orders() {
		orders = append(orders, o.Name)
		cmd.Long += fmt.Sprintf("\n  %-3s %s", o.Name, o.Summary)
	}
	c := &common{cmd: cmd, con: con}
	var limits capture.Limits
	flags := cmd.Flags()
	flags.SortFlags = false
	c.addPositionFlags()
	name := flags.String("order", capture.DefaultOrder, "the `name` of the order")
	c.offer("order", fixed(orders...))
	flags.IntVar(&limits.Depth, "depth", capture.MaxDepth, "the most `captures` in a line")
	flags.Uint64Var(&limits.Nodes, "nodes", 10_000_000, "the `count` at which the search is capped")
	c.addJSONFlag()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		order, err := capture.FindOrder(*name)
		if limits.Nodes == 0 {
			err = errors.New("--nodes must be at least 1")
		}
		if err = cmp.Or(err, inRange("depth", limits.Depth, 1, math.MaxInt32)); err != nil {
			return err
		}
		return Work(func(ctx context.Context) error {
			record, err := c.record(ctx)
			if err != nil {
				return err
			}
			return cmp.Or(c.printer().Captures(&record.Position, capture.New(order).Search(ctx, &record.Position, limits)), ctx.Err())
		})
	}
	return cmd
}
