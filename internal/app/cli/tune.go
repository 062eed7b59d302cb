package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/tune"
)

type tuneCommand struct {
	matchCommand
	parameters string
	list       bool
}

func newTune(con *console.Console, remote Remote) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune --engine SPEC --parameters FILE --tc 2+0.02 --games N --out FILE",
		Short: "Find better values for an engine's options, by games against itself (SPSA)",
		Long: "Tune the options of any UCI engine by SPSA. The SPEC is as for match, and each line of the\n" +
			"parameters is as for OpenBench: name, int or float, start, min, max, step, rate.\n" +
			"After Ctrl-C or a crash, the same command goes on where it stopped.",
		Example: "  gatechess tune --engine cmd=./my-engine --parameters margins.txt --tc 2+0.02 --games 20000 --out tuned.txt --plot tuned.svg",
	}
	c := &tuneCommand{matchCommand: matchCommand{common: common{cmd: cmd, con: con, remote: remote}}}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.engines, "engine", nil, "the engine's `SPEC`")
	flags.StringVar(&c.parameters, "parameters", "", "the `file` of the options to tune; by default a machine's own margins")
	flags.BoolVar(&c.list, "list", false, "print the parameters, and play nothing")
	flags.IntVar(&c.config.Games, "games", 10_000, "play `N` games in all")
	c.addGameFlags()
	c.addOutFlag("", "write the values to this `file`, and the state of the run beside it")
	flags.StringVar(&c.plot, "plot", "", "draw the values against the games played in this SVG `file`")
	c.addJSONFlag()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := c.check(); err != nil {
			return err
		}
		return Work(c.run)
	}
	return cmd
}

func (c *tuneCommand) check() error {
	switch {
	case len(c.engines) != 1:
		return errors.New("give --engine once")
	case c.list:
		_ = c.cmd.Flags().Set("depth", "1") // a SPEC needs a limit
	case !c.given("out"):
		return errors.New("give --out, the file for the values")
	}
	return cmp.Or(c.parseEngines(), c.checkRules(), c.checkDistinct("openings", "parameters", "out", "plot"),
		inRange("games", c.config.Games, 2, mostGames), inRange("concurrency", c.config.Concurrency, 1, 1024))
}

func (c *tuneCommand) readParameters(ctx context.Context) (parameters []tune.Parameter, err error) {
	if c.given("parameters") {
		in, err := c.con.Open(c.parameters)
		if err != nil {
			return nil, err
		}
		parameters, err = tune.ReadParameters(c.parameters, console.Interruptible(ctx, in))
		return parameters, cmp.Or(err, in.Close())
	}
	if m, err := engine.LookupMachine(c.config.Engines[0].Machine); err == nil && c.config.Engines[0].Command == "" {
		parameters = tune.Margins(m)
	}
	if parameters == nil {
		err = errors.New("give --parameters: the engine has no margins of its own. Those of cpu are in the build of `make tuning`")
	}
	return parameters, err
}

func (c *tuneCommand) run(ctx context.Context) error {
	parameters, err := c.readParameters(ctx)
	if c.list {
		for _, p := range parameters {
			err = cmp.Or(err, c.print(p.String()+"\n", nil))
		}
		return err
	}
	if err == nil && c.given("openings") {
		err = c.readOpenings(ctx)
	}
	if err == nil && c.plot != "" {
		err = file.Check(c.plot, chart.Kind)
	}
	if err != nil {
		return err
	}
	// Holding the output from the start keeps a second run off the state.
	return file.Write(c.out, tune.Kind, func(w io.Writer) error {
		games := tune.Games{Engine: c.config.Engines[0], Rules: c.config.Rules, Openings: c.config.Openings}
		run, err := tune.Open(tune.Config{Games: games, Parameters: parameters, Trials: c.config.Games / 2, State: c.out + ".state"})
		if err == nil {
			err = c.play(ctx, run)
		}
		if err != nil {
			return err
		}
		return cmp.Or(run.WriteValues(w), c.printValues(run))
	})
}

func (c *tuneCommand) play(ctx context.Context, run *tune.Run) error {
	arena := tune.Here(c.config.Concurrency)
	if c.remote != nil {
		arena = c.remote.Tune
	}
	played, _ := run.Progress()
	endBar := c.con.ShowProgress("tune", func() int { return (c.config.Games - played) / 2 })
	err := run.Play(ctx, arena, func(o tune.Outcome) {
		for _, fault := range o.Faults {
			c.con.Complain(fmt.Errorf("note: in trial %d, %s", o.Number+1, fault))
		}
		c.con.Step()
	})
	endBar()
	if played, _ = run.Progress(); c.plot != "" && played > 0 {
		err = errors.Join(err, file.Write(c.plot, chart.Kind, run.Plot))
	}
	return err
}

func (c *tuneCommand) printValues(run *tune.Run) (err error) {
	for i, p := range run.Parameters {
		err = cmp.Or(err, c.print(fmt.Sprintf("%-28s %8g to %g\n", text.Printable(p.Name), p.Start, run.Value(i)), struct {
			Name  string  `json:"name"`
			Start float64 `json:"start"`
			Value float64 `json:"value"`
		}{p.Name, p.Start, run.Value(i)}))
	}
	games, faults := run.Progress()
	return cmp.Or(err, c.print(fmt.Sprintf("%d games, of which %d ended by a crash, a hang, a loss on time or an illegal move\n", games, faults), nil))
}
