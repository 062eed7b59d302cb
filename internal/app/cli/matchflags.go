package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/job/rating"
)

const (
	mostGames          = 100_000_000
	randomOpeningPlies = 8
	mostRandomPlies    = 40
)

type matchCommand struct {
	common
	config         match.Config
	engines        []string
	openings, plot string
	draw, resign   []int
	bounds         []float64
	sprt           rating.SPRT
}

// addGameFlags adds those that say how each game is played.
func (c *matchCommand) addGameFlags() {
	flags, rules := c.cmd.Flags(), &c.config.Rules
	flags.String("tc", "", "the clock, as `[moves/]seconds[+increment]`")
	flags.String("movetime", "", "the `time` for each move, such as 100ms")
	flags.String("depth", "", "search this many `plies` deep")
	flags.String("nodes", "", "search `N` positions for each move")
	flags.IntVar(&c.config.Concurrency, "concurrency", 1, "play `N` games at once")
	flags.StringVar(&c.openings, "openings", "", "take the openings from this EPD or PGN `file`; - is standard input")
	flags.Uint64Var(&c.config.Openings.Seed, "seed", 1, "make random openings from this `number`; if given with --openings, shuffle them")
	flags.IntVar(&c.config.Openings.Plies, "opening-plies", 0, fmt.Sprint("the `length` of an opening; by default the whole of a game, or ", randomOpeningPlies, " random plies"))
	flags.BoolVar(&c.choice.Chess960, "chess960", false, "play Chess960")
	flags.IntSliceVar(&c.draw, "draw", nil, "`AFTER,MOVES,CP`: from move AFTER, draw when both scores stay within CP of 0 for MOVES moves")
	flags.IntSliceVar(&c.resign, "resign", nil, "`MOVES,CP`: end a game when both engines agree on a lead of CP for MOVES moves")
	flags.StringVar(&rules.SyzygyPath, "syzygy-path", "", "end a game as soon as the tablebases in these `folders` cover it")
	flags.DurationVar(&rules.Margin, "time-margin", 50*time.Millisecond, "the `time` by which a move may be late")
	flags.DurationVar(&rules.Timeout, "timeout", time.Minute, "the `time` after which an engine has hung, when it starts or has no clock")
}

func (c *matchCommand) addFlags() {
	flags := c.cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.engines, "engine", nil, "an engine's `SPEC`; give two, or more for a gauntlet")
	flags.BoolVar(&c.config.RoundRobin, "round-robin", false, "play every engine against every other, and rate them all")
	flags.IntVar(&c.config.Games, "games", 100, "play `N` games in each pairing; with --sprt, by default as many as it takes")
	c.addGameFlags()
	flags.Float64SliceVar(&c.bounds, "sprt", nil, "`ELO0,ELO1`: stop when a sequential test has chosen between these normalised Elo differences")
	flags.Lookup("sprt").DefValue = "" // or the help would show []
	flags.Float64Var(&c.sprt.Alpha, "alpha", 0.05, "the test's `chance` of accepting ELO1 wrongly")
	flags.Float64Var(&c.sprt.Beta, "beta", 0.05, "the test's `chance` of accepting ELO0 wrongly")
	flags.StringVar(&c.config.PGN, "pgn", "", "write the games to this `file`")
	flags.StringVar(&c.config.State, "state", "", "keep what --resume needs in this `file`; by default the PGN file's name with .state added")
	flags.BoolVar(&c.config.Resume, "resume", false, "go on with a match that was stopped, or make one longer")
	flags.BoolVar(&c.config.AllowRebuilt, "allow-rebuilt", false, "count games together although an engine's program, or a file that its options name, has changed")
	flags.StringVar(&c.plot, "plot", "", "draw the rating difference against the games played in this SVG `file`")
	c.addJSONFlag()
}

func (c *matchCommand) checkEngines() error {
	if len(c.engines) < 2 {
		return errors.New("give --engine at least twice")
	}
	return c.parseEngines()
}

func (c *matchCommand) parseEngines() error {
	var limits match.Limits
	for _, flag := range []string{"tc", "movetime", "depth", "nodes"} {
		if !c.given(flag) {
			continue
		}
		if err := limits.Set(flag, c.cmd.Flag(flag).Value.String()); err != nil {
			return fmt.Errorf("--%w", err)
		}
	}
	for i, text := range c.engines {
		spec, err := match.ParseSpec(text, limits, c.choice.Chess960)
		if err != nil {
			return fmt.Errorf("engine %d: %w", i+1, err)
		}
		if spec.Board() != "" && c.config.Concurrency > 1 && c.remote == nil {
			return fmt.Errorf("engine %d: a board plays one game at a time, so it needs --concurrency 1", i+1)
		}
		c.config.Engines = append(c.config.Engines, spec)
	}
	return nil
}

func (c *matchCommand) checkRules() error {
	rules := &c.config.Rules
	rules.Chess960 = c.choice.Chess960
	switch {
	case rules.Margin < 0 || rules.Margin > time.Hour:
		return errors.New("--time-margin must be from 0 to 1h")
	case rules.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	case c.given("draw") && (len(c.draw) != 3 || slices.Min(c.draw) < 0 || c.draw[1] == 0):
		return errors.New("--draw must be AFTER,MOVES,CP, such as 40,8,10")
	case c.given("resign") && (len(c.resign) != 2 || slices.Min(c.resign) < 1):
		return errors.New("--resign must be MOVES,CP, such as 3,600")
	}
	if c.given("draw") {
		rules.Draw = match.DrawRule{After: c.draw[0], Moves: c.draw[1], Score: c.draw[2]}
	}
	if c.given("resign") {
		rules.Resign = match.ResignRule{Moves: c.resign[0], Score: c.resign[1]}
	}
	switch plies := &c.config.Openings.Plies; {
	case c.given("opening-plies") && c.given("openings"):
		return inRange("opening-plies", *plies, 1, 1000)
	case c.given("opening-plies"):
		return inRange("opening-plies", *plies, 0, mostRandomPlies)
	case !c.given("openings"):
		*plies = randomOpeningPlies
	}
	return nil
}

func (c *matchCommand) checkSchedule() error {
	switch err := cmp.Or(inRange("games", c.config.Games, 1, mostGames), inRange("concurrency", c.config.Concurrency, 1, 1024)); {
	case err != nil:
		return err
	case !c.given("sprt"):
		return c.refuse("without --sprt", "alpha", "beta")
	case len(c.bounds) != 2:
		return errors.New("--sprt must be ELO0,ELO1, such as 0,10")
	case len(c.engines) > 2:
		return errors.New("--sprt compares two engines, so it cannot be used in a gauntlet or a round robin")
	case !c.given("games"):
		c.config.Games = mostGames
	}
	c.sprt.Elo0, c.sprt.Elo1, c.config.SPRT = c.bounds[0], c.bounds[1], &c.sprt
	if err := c.sprt.Check(); err != nil {
		return fmt.Errorf("--sprt: %w", err)
	}
	return nil
}

func (c *matchCommand) checkFiles() error {
	if c.config.State == "" && c.config.PGN != "" {
		c.config.State = c.config.PGN + ".state"
	}
	if c.config.Resume && c.config.State == "" {
		return errors.New("--resume needs the --pgn or the --state of the match")
	}
	return c.checkDistinct("openings", "pgn", "state", "plot")
}

// checkDistinct takes flags that name files, of which the last is the plot.
func (c *matchCommand) checkDistinct(flags ...string) error {
	for i, flag := range flags {
		name := c.cmd.Flag(flag).Value.String()
		if name == "" && c.given(flag) || name == "-" && flag != "openings" {
			return fmt.Errorf("--%s needs the name of a file", flag)
		}
		for _, other := range flags[:i] {
			if c.isSameFile(name, c.cmd.Flag(other).Value.String()) {
				return fmt.Errorf("--%s and --%s are the same file", other, flag)
			}
		}
	}
	if ending := strings.ToLower(filepath.Ext(c.plot)); ending != "" && ending != ".svg" {
		return fmt.Errorf("--plot writes SVG, not %s", ending)
	}
	return nil
}

// isSameFile also holds for two names of a file that is not there yet.
func (c *matchCommand) isSameFile(output, other string) bool {
	resolve := func(name string) string {
		path, _ := filepath.Abs(name)
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			return filepath.Join(dir, filepath.Base(path))
		}
		return path
	}
	return output != "" && other != "" && (resolve(output) == resolve(other) || c.con.IsInput(output, other))
}
