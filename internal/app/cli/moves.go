package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/movegen"
)

type movesCommand struct {
	common
	order       string
	checksFirst bool
}

func newMoves(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "moves",
		Short:   "List the legal moves in the order generated",
		Example: "  gatechess moves --machine codeblue --order lva --checks-first",
	}
	c := &movesCommand{common: common{cmd: cmd, con: con}}
	c.addMachineFlags()
	c.addWaveFlag()
	c.addPositionFlags()
	cmd.Flags().StringVar(&c.order, "order", "mva", "take each victim with the most or the least valuable aggressor first: `mva|lva` (not on cpu or belle)")
	c.offer("order", fixed("mva", "lva"))
	cmd.Flags().BoolVar(&c.checksFirst, "checks-first", false, "put checks before captures (not on cpu or belle)")
	c.addJSONFlag()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := c.check(); err != nil {
			return err
		}
		return Work(c.list)
	}
	return cmd
}

func (c *movesCommand) check() error {
	switch m, err := c.checkMachine(); {
	case err != nil:
		return err
	case c.order != "mva" && c.order != "lva":
		return fmt.Errorf("--order must be mva or lva, not %s", text.Quote(c.order))
	case m.Search != engine.Classic:
		why := fmt.Sprintf("on machine %s, which has one order only: add --machine mbchess or codeblue", m.Name)
		return c.refuse(why, "order", "checks-first")
	}
	return nil
}

func (c *movesCommand) list(ctx context.Context) error {
	record, err := c.record(ctx)
	if err != nil {
		return err
	}
	return c.withMover(backend.PerftOptions{}, func(mover *backend.Mover) error {
		moves, err := mover.Moves(ctx, &record.Position, movegen.Request{LeastValuable: c.order == "lva", ChecksFirst: c.checksFirst})
		if err != nil {
			return err
		}
		return c.printMoves(&record.Position, moves)
	})
}

func (c *movesCommand) printMoves(pos *chess.Position, moves []chess.Move) error {
	lines := text.Names(moves, func(m chess.Move) string { return fmt.Sprintf("%-5v %s\n", m, pos.SAN(m)) })
	return c.print(strings.Join(lines, ""), struct {
		FEN   string   `json:"fen"`
		Moves []string `json:"moves"`
		SAN   []string `json:"san"`
	}{pos.FEN(), uciNames(moves), text.Names(moves, pos.SAN)})
}
