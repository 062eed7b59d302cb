package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/job/records"
)

func newMatch(con *console.Console, remote Remote) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match --engine SPEC --engine SPEC --tc 10+0.1 --games N",
		Short: "Play UCI engines against each other, and estimate the difference in Elo",
		Long: "Play the first engine against each of the others, or all against all, every opening with both colours.\n\n" +
			"A SPEC is a list of key=value with commas between:\n" +
			"  cmd=PROGRAM, or machine=NAME with device= and config=\n" +
			"  option.NAME=VALUE, name=, arg= (may be repeated), dir=\n" +
			"  tc=, movetime=, depth=, nodes=, which replace all four flags of those names",
		Example: "  gatechess match --engine cmd=stockfish,option.Hash=16 --engine machine=cpu --tc 10+0.1 --games 100 --pgn games.pgn\n" +
			"  gatechess match --engine machine=codeblue,device=rtl --engine machine=mbchess --nodes 5000 --games 20",
	}
	c := &matchCommand{common: common{cmd: cmd, con: con, remote: remote}}
	c.addFlags()
	cmd.Args = c.atMost(0)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := cmp.Or(c.checkEngines(), c.checkRules(), c.checkSchedule(), c.checkFiles()); err != nil {
			return err
		}
		return Work(c.run)
	}
	return cmd
}

func (c *matchCommand) run(ctx context.Context) error {
	var skipped error // bad openings cost only themselves, and the exit status
	if c.given("openings") {
		if skipped = c.readOpenings(ctx); !records.ReadToEnd(skipped) || c.config.Openings.List == nil {
			return skipped
		}
	}
	if c.plot != "" {
		if err := file.Check(c.plot, chart.Kind); err != nil {
			return err
		}
	}
	if err := c.noteIgnoredOptions(c.config.Engines); err != nil {
		return err
	}
	endSpinner := c.con.ShowProgress("starting the engines", nil)
	open := match.Open
	if c.remote != nil {
		open = c.remote.OpenMatch
	}
	m, err := open(ctx, c.config)
	endSpinner()
	if err != nil {
		return err
	}
	for _, note := range m.Notes() {
		c.con.Complain(errors.New("note: " + note))
	}
	return cmp.Or(c.play(m), m.Close(), skipped)
}

func (c *matchCommand) readOpenings(ctx context.Context) error {
	openings := &c.config.Openings
	err := c.withRecords(ctx, c.openings, func(file records.File) error { return openings.Read(ctx, file) })
	if c.given("seed") {
		openings.Shuffle()
	}
	if n := len(openings.List); records.ReadToEnd(err) && n > 0 && 2*n < c.config.Games {
		c.con.Complain(fmt.Errorf("note: %s has openings for %d games; more will use them again, and prove nothing where they repeat a game", inputName(c.openings), 2*n))
	}
	return err
}

// play reports the standings however the match ends.
func (c *matchCommand) play(m *match.Match) error {
	standings := m.Standings()
	out := match.Report{Out: c.con, JSON: c.json, Standings: standings, SPRT: c.config.SPRT}
	endBar := c.con.ShowProgress("match", func() int {
		if c.config.Games == mostGames {
			return 0
		}
		return c.config.Games*len(standings.Against) - standings.Games()
	})
	err := m.Run(stepping(c.con, out.Game))
	endBar()
	if err != nil && c.config.State != "" && c.remote == nil && !errors.Is(err, match.ErrOnlyRepeats) {
		defer c.con.Complain(errors.New("to go on, run the same command with --resume"))
	}
	err = cmp.Or(err, out.Summary())
	if c.plot != "" {
		err = errors.Join(err, file.Write(c.plot, chart.Kind, standings.Plot))
	}
	return err
}
