package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/app/cli/console"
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
			return cmp.Or(c.printCaptures(&record.Position, capture.New(order).Search(ctx, &record.Position, limits)), ctx.Err())
		})
	}
	return cmd
}

func (c *common) printCaptures(pos *chess.Position, r capture.Result) error {
	lines := fmt.Sprintf("%v wins nothing by capturing\n", pos.Turn())
	if r.Value > 0 {
		lines = fmt.Sprintf("%v wins %d centipawns: %s\n", pos.Turn(), r.Value, pos.NumberedSAN(r.Line))
	} else if r.Capped {
		lines = fmt.Sprintf("No gain for %v was found\n", pos.Turn())
	}
	lines += fmt.Sprintf("Nodes: %d\n", r.Nodes)
	if r.Capped {
		lines += "The search was capped, so more may be won. Try a higher --nodes, or a --depth.\n"
	}
	return c.print(lines, struct {
		FEN    string   `json:"fen"`
		Value  int      `json:"value"`
		Line   []string `json:"line"`
		SAN    []string `json:"san"`
		Nodes  uint64   `json:"nodes"`
		Capped bool     `json:"capped"`
	}{pos.FEN(), r.Value, uciNames(r.Line), pos.LineSAN(r.Line), r.Nodes, r.Capped})
}
