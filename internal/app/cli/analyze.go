package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/job/suite"
	"github.com/gatechess/gatechess/internal/search"
)

const defaultMoveTime = 2 * time.Second

type analyzeCommand struct {
	common
	limits                          engine.Limits
	threads, multiPV                int
	concurrency                     int
	moves, searchMoves, typedEngine string
	spec                            *match.Spec
	name                            string // of what searches
}

func newAnalyze(con *console.Console, remote Remote) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze [FILE]",
		Aliases: []string{"analyse"},
		Short:   "Search a position, or each position in a file of positions or games",
		Long: "Search a position, or each line of an EPD or FEN file (- is standard input), counting\n" +
			"the lines whose bm, am and dm are met, or each position of the games in a PGN file, marking\n" +
			"the mistakes and rating the players. A search ends at the first of its limits, or with none after " + defaultMoveTime.String() + ".\n" +
			"Scores are for the side to move, but in a game's listing and PGN for White.",
		Example: "  gatechess analyze --threads 2 --multipv 3\n  gatechess analyze --machine codeblue --depth 7\n" +
			"  gatechess analyze --moves \"e4 e5 Nf3\" --searchmoves \"Nc6 Nf6\" --engine stockfish\n" +
			"  gatechess analyze tactics.epd --movetime 200ms\n" +
			"  gatechess analyze games.pgn --depth 6 --out annotated.pgn",
	}
	c := &analyzeCommand{common: common{cmd: cmd, con: con, remote: remote}}
	c.addSearchFlags()
	c.addPositionFlags()
	cmd.Flags().StringVar(&c.moves, "moves", "", "first play these `moves` from the position, in SAN or UCI and in quotes")
	cmd.Flags().StringVar(&c.searchMoves, "searchmoves", "", "choose among these `moves` only")
	cmd.Flags().StringVar(&c.typedEngine, "engine", "", "search with another UCI engine, given by a `SPEC` as in match")
	cmd.Flags().IntVar(&c.limits.Mate, "mate", 0, "look for a mate in at most `N` moves")
	cmd.Flags().IntVar(&c.limits.Depth, "depth", 0, "search this many `plies` deep")
	cmd.Flags().Uint64Var(&c.limits.Nodes, "nodes", 0, "visit at most `N` positions")
	cmd.Flags().DurationVar(&c.limits.MoveTime, "movetime", 0, "search for this `time`, such as 2s or 500ms")
	cmd.Flags().IntVar(&c.threads, "threads", 1, "search with `N` threads (cpu or --engine), or cores of gatemaster")
	cmd.Flags().IntVar(&c.multiPV, "multipv", 1, "find the `N` best lines (cpu, gatemaster or --engine)")
	cmd.Flags().IntVar(&c.concurrency, "concurrency", 0, "for a file, run `N` searches at once; by default as many as fill the cores")
	c.addOutFlag("", "write the games or positions to this `file`, with the analysis; - is standard output")
	c.addJSONFlag()
	cmd.Args = c.atMost(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := cmp.Or(c.check(args), c.checkOutBesideResults()); err != nil {
			return err
		}
		if len(args) == 0 {
			return Work(c.analyzePosition)
		}
		return Work(func(ctx context.Context) error { return c.analyzeFile(ctx, args[0]) })
	}
	return cmd
}

func (c *analyzeCommand) check(args []string) error {
	switch {
	case len(args) > 0 && c.given("fen"):
		return errors.New("give either --fen, with the whole FEN in quotes, or a file")
	case len(args) > 0 && (c.given("moves") || c.given("searchmoves")):
		return c.refuse("with a file, where each position has other moves", "moves", "searchmoves")
	case len(args) == 0 && c.given("out"):
		return errors.New("--out needs a FILE to analyse")
	case len(args) == 0 && c.given("concurrency"):
		return errors.New("--concurrency needs a FILE to analyse: for one position, use --threads")
	case c.given("nodes") && c.limits.Nodes == 0:
		return errors.New("--nodes must be at least 1")
	case c.given("movetime") && c.limits.MoveTime <= 0:
		return errors.New("--movetime must be more than 0")
	}
	ifGiven := func(name string, value, most int) error {
		if !c.given(name) {
			return nil
		}
		return inRange(name, value, 1, most)
	}
	err := cmp.Or(ifGiven("depth", c.limits.Depth, search.MaxPly), ifGiven("mate", c.limits.Mate, search.MaxPly/2), ifGiven("concurrency", c.concurrency, 1024))
	if err != nil {
		return err
	}
	if !c.given("depth") && !c.given("nodes") && !c.given("movetime") && !c.given("mate") {
		c.limits.MoveTime = defaultMoveTime
	}
	if c.given("engine") {
		err = c.checkEngine()
	} else {
		err = c.checkOwnMachine()
	}
	if err == nil && c.concurrency > 1 && c.engine().IsSingle() {
		err = errors.New("--concurrency must be 1 with a board or with --vcd")
	}
	return err
}

func (c *analyzeCommand) checkOwnMachine() error {
	m, err := c.checkMachine()
	if err != nil {
		return err
	}
	return cmp.Or(c.setFromFlag(m, "threads", c.threads, "searches on one thread"), c.setFromFlag(m, "multipv", c.multiPV, "finds one line"))
}

// checkEngine lets the SPEC's limits replace the flags', as in a match.
func (c *analyzeCommand) checkEngine() error {
	if err := c.refuse("with --engine, whose SPEC says that", "machine", "device", "config", "set", "vcd"); err != nil {
		return err
	}
	none := match.Limits{Depth: -1}
	spec, err := match.ParseSpec(c.typedEngine, none, c.choice.Chess960)
	switch own := spec.Limits; {
	case err != nil:
		return fmt.Errorf("--engine: %w", err)
	case own.Clock != match.TimeControl{}:
		return errors.New("--engine: an analysis has no clock: use movetime=, depth= or nodes=")
	case own != none:
		c.limits.Depth, c.limits.Nodes, c.limits.MoveTime = own.Depth, uint64(own.Nodes), own.MoveTime
	}
	for _, o := range []uci.Option{{Name: "Threads", Value: strconv.Itoa(c.threads)}, {Name: "MultiPV", Value: strconv.Itoa(c.multiPV)}} {
		if o.Value != "1" {
			spec.Options = append(spec.Options, o)
		}
	}
	spec.Limits, c.spec = match.Limits{Depth: c.limits.Depth}, &spec
	return nil
}

func (c *analyzeCommand) engine() annotate.Engine {
	return annotate.Engine{Choice: c.choice, Spec: c.spec}
}

// setFromFlag passes a flag on as the setting of the same name. A machine without that
// setting takes only 1, for the reason given.
func (c *analyzeCommand) setFromFlag(m engine.Machine, name string, value int, reason string) error {
	setting, err := m.Setting(name)
	switch {
	case err != nil && value != 1:
		return fmt.Errorf("--%s must be 1: machine %s %s", name, m.Name, reason)
	case err == nil && c.given(name):
		c.choice.Settings = append(c.choice.Settings, backend.Setting{Key: name, Value: strconv.Itoa(value)})
		return inRange(name, value, setting.Min, setting.Max)
	}
	return nil
}

// withSearchers gives job so many searches, or a remote one for the searches that plan makes.
func (c *analyzeCommand) withSearchers(ctx context.Context, n int, plan, job func(...backend.Searcher) error) (err error) {
	c.name = c.choice.String()
	if c.spec != nil {
		c.name, err = cmp.Or(c.spec.Name, c.spec.Command, c.spec.Machine), c.noteIgnoredOptions([]match.Spec{*c.spec})
	}
	if err = cmp.Or(err, c.noteIgnored(c.limits)); err != nil {
		return err
	}
	if c.remote != nil {
		return c.remote.Analyze(ctx, c.engine(), c.limits, plan, job)
	}
	searchers := make([]backend.Searcher, n)
	for i := range searchers {
		var opened annotate.Opened
		if opened, c.name, err = c.engine().Open(ctx); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, opened.Close()) }()
		searchers[i] = opened
	}
	return job(searchers...)
}

// typedGame returns the record and the game that --fen and --moves give, and sets the moves to search.
func (c *analyzeCommand) typedGame(ctx context.Context) (epd.Record, *chess.Game, error) {
	record, err := c.record(ctx)
	if err != nil {
		return record, nil, err
	}
	game := chess.NewGameFrom(record.Position)
	for _, word := range records.MoveWords(c.moves) {
		if err := game.PlaySAN(word); err != nil {
			return record, nil, fmt.Errorf("--moves: %w", err)
		}
		record = epd.Record{Position: *game.Position()} // the operations were about the first position
	}
	for _, word := range records.MoveWords(c.searchMoves) {
		m, err := record.Position.ParseSAN(word)
		if err != nil {
			return record, nil, fmt.Errorf("--searchmoves: %w", err)
		}
		c.limits.SearchMoves = append(c.limits.SearchMoves, m)
	}
	if c.given("searchmoves") && c.limits.SearchMoves == nil {
		err = errors.New("--searchmoves needs at least one move")
	}
	return record, game, err
}

// analyzePosition takes Ctrl-C as the request for the best move so far.
func (c *analyzeCommand) analyzePosition(ctx context.Context) error {
	record, game, err := c.typedGame(ctx)
	if err != nil {
		return err
	}
	plan := func(e ...backend.Searcher) error {
		_, err := suite.Analyze(ctx, e[0], record, game, c.limits, func(engine.Info) {})
		return err
	}
	return c.withSearchers(ctx, 1, plan, func(e ...backend.Searcher) error {
		if err := c.printBoard(&record.Position); err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		analysis, err := suite.Analyze(ctx, e[0], record, game, c.limits, func(info engine.Info) {
			if c.printDepth(&record.Position, info) != nil {
				cancel() // the console keeps the error
			}
		})
		if err != nil {
			return err
		}
		return c.printConclusion(analysis)
	})
}

func (c *analyzeCommand) analyzeFile(ctx context.Context, name string) error {
	plan := func(searchers ...backend.Searcher) error {
		pool := backend.NewPool(ctx, searchers...)
		defer pool.Close()
		return c.dryRun(ctx, name, func(file records.File) (err error) {
			if file.HoldsGames() {
				_, err = annotate.Analyst{Pool: pool}.Games(ctx, file, nil, func(annotate.Step) error { return nil })
			} else {
				_, err = suite.AnalyzeAll(ctx, file, pool, c.limits, nil, func(suite.Analysis) error { return nil })
			}
			return err
		})
	}
	return c.withFile(ctx, name, func(file records.File) error {
		c.noteUnseenLines(file)
		return c.withSearchers(ctx, cmp.Or(c.concurrency, c.engine().Concurrency()), plan, func(searchers ...backend.Searcher) error {
			pool := backend.NewPool(ctx, searchers...)
			defer pool.Close()
			job, kind := c.analyzePositions, records.EPD
			if file.HoldsGames() {
				job, kind = c.analyzeGames, records.PGN
			}
			if c.out == "" {
				return job(ctx, file, pool, nil)
			}
			return c.output(kind, name).Write(ctx, func(w io.Writer) error { return job(ctx, file, pool, w) })
		})
	})
}

func (c *analyzeCommand) analyzePositions(ctx context.Context, file records.File, pool *backend.Pool, w io.Writer) error {
	tally, err := suite.AnalyzeAll(ctx, file, pool, c.limits, w, stepping(c.con, c.printAnalysis))
	return cmp.Or(c.printPositionsTally(tally), err)
}

func (c *analyzeCommand) analyzeGames(ctx context.Context, file records.File, pool *backend.Pool, w io.Writer) error {
	tally, err := annotate.Analyst{Pool: pool, Limits: c.limits}.Games(ctx, file, w, stepping(c.con, c.printStep))
	return cmp.Or(c.printGamesTally(tally), err)
}
