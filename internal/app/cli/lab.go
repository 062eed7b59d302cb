package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/lab"
	"github.com/gatechess/gatechess/internal/job/lab/labreport"
	"github.com/gatechess/gatechess/internal/job/records"
)

type labCommand struct {
	common
	options   lab.Options
	positions string
	most      int
	csv       bool
}

func newLab(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:       "lab NAME|all|list",
		Short:     "Rerun a table of the papers, and print our figures beside theirs",
		Example:   "  gatechess lab ordering --quick\n  gatechess lab capture-order --positions tactics.epd --csv\n  gatechess lab all --out report",
		ValidArgs: []string{"all", "list"},
	}
	for _, e := range lab.Experiments() {
		cmd.ValidArgs = append(cmd.ValidArgs, e.Name)
	}
	c := &labCommand{common: common{cmd: cmd, con: con}, options: lab.Options{Progress: con.ShowCount}}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.positions, "positions", "", "an EPD or PGN `file`, in place of the built-in positions")
	flags.IntVar(&c.most, "sample", 32, "the most `positions` to take from the file; with --quick, 10 by default")
	flags.BoolVar(&c.options.Quick, "quick", false, "search far less, and end within seconds")
	flags.IntVar(&c.options.Seed, "seed", 1, "the `seed` of the games and of the sample")
	c.addOutFlag("", "also write the plots as SVG, the rows as CSV and one HTML report to this `folder`")
	flags.BoolVar(&c.csv, "csv", false, "print CSV")
	c.addJSONFlag()
	cmd.Args = c.atMost(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("lab takes one of " + strings.Join(cmd.ValidArgs, ", "))
		}
		if args[0] == "list" {
			return c.list()
		}
		experiments, err := c.check(args[0])
		if err != nil {
			return err
		}
		return Work(func(ctx context.Context) error { return c.run(ctx, experiments) })
	}
	return cmd
}

func (c *labCommand) list() (err error) {
	err = c.refuse("with lab list", "positions", "sample", "quick", "seed", "out", "csv")
	for _, e := range lab.Experiments() {
		switch {
		case err != nil:
		case c.json:
			err = text.WriteJSON(c.con, map[string]string{"experiment": e.Name, "reruns": e.Reruns, "claim": e.Claim})
		default:
			_, err = fmt.Fprintf(c.con, "%-14s %s\n%15s%s\n", e.Name, e.Reruns, "", e.Claim)
		}
	}
	return err
}

func (c *labCommand) check(name string) ([]lab.Experiment, error) {
	if c.options.Quick && !c.given("sample") {
		c.most = 10
	}
	switch err := cmp.Or(inRange("seed", c.options.Seed, 0, math.MaxInt32), inRange("sample", c.most, 1, 100_000)); {
	case err != nil:
		return nil, err
	case c.json && c.csv:
		return nil, errors.New("--json and --csv cannot both use standard output")
	case c.given("out") && (c.out == "" || c.out == "-"):
		return nil, errors.New("--out needs a folder")
	case c.given("positions") && c.positions == "":
		return nil, errors.New("--positions needs a file, or - for standard input")
	case c.given("sample") && c.positions == "":
		return nil, errors.New("--sample needs --positions")
	case name == "all":
		return lab.Experiments(), nil
	}
	e, err := lab.Find(name)
	return []lab.Experiment{e}, err
}

// run keeps the folder up to date after each experiment, so that Ctrl-C loses only the last.
func (c *labCommand) run(ctx context.Context, experiments []lab.Experiment) error {
	var skipped error // bad records cost only themselves, and the exit status
	if c.positions != "" {
		skipped = c.withRecords(ctx, c.positions, func(file records.File) (err error) {
			c.options.Set, err = lab.ReadSet(ctx, file, c.most, c.options.Seed)
			return err
		})
		if c.options.Set.Positions == nil {
			return skipped
		}
	}
	if c.out != "" {
		if err := labreport.Prepare(c.out); err != nil {
			return err
		}
	}
	var reports []*lab.Report
	for _, e := range experiments {
		r, err := e.Run(ctx, c.options)
		if err != nil {
			return err
		}
		reports = append(reports, r)
		if c.out != "" {
			err = labreport.Folder(c.out, reports)
		}
		if err = cmp.Or(c.print(r, len(reports) == 1), err); err != nil {
			return err
		}
	}
	if c.out != "" && !c.json && !c.csv {
		_, err := fmt.Fprintln(c.con, "The report is", filepath.Join(c.out, labreport.Page))
		return cmp.Or(err, skipped)
	}
	return skipped
}

func (c *labCommand) print(r *lab.Report, first bool) error {
	switch {
	case c.json:
		return labreport.JSON(c.con, r)
	case c.csv:
		return labreport.CSV(c.con, first, r)
	}
	return labreport.Text(c.con, r)
}
