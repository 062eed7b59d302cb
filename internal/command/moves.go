package command

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/console"
	"github.com/gatechess/gatechess/internal/generator"
	"github.com/gatechess/gatechess/internal/machine"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/textfile"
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
		return fmt.Errorf("--order must be mva or lva, not %s", textfile.Quote(c.order))
	case !m.HasGenerator():
		why := fmt.Sprintf("on machine %s, which has one order only: add --machine %s or %s", m.Name, machine.MBChess, machine.CodeBlue)
		return c.refuse(why, "order", "checks-first")
	}
	return nil
}

func (c *movesCommand) list(ctx context.Context) error {
	record, err := c.record(ctx)
	if err != nil {
		return err
	}
	return c.withMover(rig.PerftOptions{}, func(mover *rig.Mover) error {
		moves, err := mover.Moves(ctx, &record.Position, generator.Request{LeastValuable: c.order == "lva", ChecksFirst: c.checksFirst})
		if err != nil {
			return err
		}
		return c.printer().Moves(&record.Position, moves)
	})
}
