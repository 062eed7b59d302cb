package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/fpga"
)

func newFPGA(con *console.Console) *cobra.Command {
	return group("fpga", "Export a chip, measure its area, or build a bitstream", newExport(con), newSynth(con), newBuild(con))
}

type fpgaCommand struct {
	common
	chip, config string
}

func newFPGACommand(con *console.Console, cmd *cobra.Command, defaultOut string) *fpgaCommand {
	c := &fpgaCommand{common: common{cmd: cmd, con: con}}
	cmd.Args = c.atMost(0)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.chip, "chip", chips.CodeBlue.Name(), "the chip's `name`: "+strings.Join(chips.Names(), ", "))
	flags.StringVar(&c.config, "config", "", "the `name` of its build ("+configNames()+")")
	c.offer("chip", chips.Names)
	c.offer("config", configsOf(&c.chip))
	c.addOutFlag("", "the `folder` to write to (default "+defaultOut+")")
	c.addJSONFlag()
	return c
}

func (c *fpgaCommand) design(board *fpga.Board) (*fpga.Design, error) {
	if c.given("out") && c.out == "" {
		return nil, errors.New("--out needs a folder")
	}
	return fpga.NewDesign(c.chip, c.config, board)
}

func (c *fpgaCommand) job(d *fpga.Design, place string) fpga.Job {
	const routingPeriod = 20 * time.Second
	var told time.Time
	return fpga.Job{
		// Routing takes so long that a log needs its progress too.
		Routing: func(left, arcs int) {
			if time.Since(told) > routingPeriod {
				told = time.Now()
				c.con.Complain(fmt.Errorf("routing: %d of %d arcs are left", left, arcs))
			}
		},
		Dir:   cmp.Or(c.out, filepath.Join("build", d.Chip+"-"+d.Config+"-"+place)),
		Stage: func(label string) func() { return c.con.ShowProgress(label, nil) },
	}
}

func newExport(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export",
		Short:   "Write a chip's sources, bench, board tops, FuseSoC core and C files",
		Example: "  gatechess fpga export --chip codeblue --out ip/codeblue",
	}
	c := newFPGACommand(con, cmd, "gatechess-CHIP")
	force := cmd.Flags().Bool("force", false, "replace files that are there and differ")
	cmd.RunE = func(*cobra.Command, []string) error {
		d, err := c.design(nil)
		if err != nil {
			return err
		}
		return Work(func(context.Context) error {
			dir := cmp.Or(c.out, "gatechess-"+d.Chip)
			files, err := fpga.Export(d, dir, *force)
			if err != nil {
				return err
			}
			return c.printExported(d, dir, files)
		})
	}
	return cmd
}

func newSynth(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "synth",
		Short:   "Report a chip's area, with Yosys",
		Example: "  gatechess fpga synth --chip codeblue --target xc7",
	}
	c := newFPGACommand(con, cmd, "build/CHIP-CONFIG-TARGET")
	name := cmd.Flags().String("target", "ice40", "the `family` of parts: "+strings.Join(fpga.FamilyNames(), ", "))
	c.offer("target", fpga.FamilyNames)
	cmd.RunE = func(*cobra.Command, []string) error {
		d, err1 := c.design(nil)
		target, err2 := fpga.FindFamily(*name)
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		return Work(func(ctx context.Context) error {
			area, err := c.job(d, target.Name).Synthesize(ctx, d, target)
			if err != nil {
				return err
			}
			return c.printSynthesized(d, target, area)
		})
	}
	return cmd
}

func newBuild(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build a bitstream, with Yosys and nextpnr",
		Long: "Build a bitstream of a chip behind its UART. It takes from minutes to hours, and fails if timing does.\n" +
			"Without --config, it builds the strongest configuration that has room on the board.",
		Example: "  gatechess fpga build --chip gatemaster --board ulx3s",
	}
	c := newFPGACommand(con, cmd, "build/CHIP-CONFIG-BOARD")
	var options fpga.Options
	name := cmd.Flags().String("board", fpga.DefaultBoard, "the board's `name`: "+strings.Join(fpga.BoardNames(), ", "))
	c.offer("board", fpga.BoardNames)
	cmd.Flags().IntVar(&options.Seed, "seed", 1, "the placer's `seed`")
	cmd.Flags().Float64Var(&options.MHz, "mhz", 0, "the `clock`, a multiple of 1.5, or above 31.5 of 2.5 (default: the chip's usual one on that board)")
	cmd.RunE = func(*cobra.Command, []string) error {
		board, err := fpga.FindBoard(*name)
		if err != nil {
			return err
		}
		d, err := c.design(&board)
		if err == nil {
			err = cmp.Or(inRange("seed", options.Seed, 1, math.MaxInt32), board.Check(d))
		}
		if err == nil && c.given("mhz") {
			err = board.CheckClock(d, options.MHz)
		}
		if err != nil {
			return err
		}
		return Work(func(ctx context.Context) error {
			bitstream, err := c.job(d, board.Name).Build(ctx, d, board, options)
			if err != nil {
				return err
			}
			return c.printBuilt(d, board, bitstream)
		})
	}
	return cmd
}
