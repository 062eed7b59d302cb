package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/book"
	"github.com/gatechess/gatechess/internal/job/records"
)

const defaultBookPlies = 40

func newBook(con *console.Console) *cobra.Command {
	return group("book", "Make or probe an opening book in the Polyglot format", newBookMake(con), newBookProbe(con))
}

type bookMakeCommand struct {
	common
	options book.Options
}

func newBookMake(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "make PGN... --out BOOK",
		Short: "Make a book from games",
		Long: "Make a book from the main lines of games (- is standard input). A move weighs 2 for each\n" +
			"win and 1 for each draw or unfinished game, so one that only lost is left out.",
		Example: "  gatechess book make games.pgn --out book.bin --plies 20 --min-games 3",
	}
	c := &bookMakeCommand{common: common{cmd: cmd, con: con}}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.addOutFlag("", "write the book to this `file`")
	flags.IntVar(&c.options.Plies, "plies", defaultBookPlies, "take the first `N` plies of each game")
	flags.IntVar(&c.options.MinGames, "min-games", 1, "keep a move only if it was played `N` times")
	flags.BoolVar(&c.options.Uniform, "uniform", false, "give every move the same weight, whatever the results")
	for alias, name := range map[string]string{"max-ply": "plies", "min-game": "min-games"} { // as in polyglot make-book
		flags.VarPF(flags.Lookup(name).Value, alias, "", "").Hidden = true
	}
	c.addChess960Flag()
	c.addJSONFlag()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := c.check(args); err != nil {
			return err
		}
		return Work(func(ctx context.Context) error { return c.makeBook(ctx, args) })
	}
	return cmd
}

func (c *bookMakeCommand) check(args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("give a PGN file, or - for standard input")
	case !c.given("out"):
		return errors.New("give --out, the book to write")
	case c.out == "-" && c.con.OutputIsTerminal():
		return errors.New("a book is not text, and cannot go to the terminal: give --out a file")
	case c.con.IsInput(c.out, args...):
		return fmt.Errorf("--out %s would put the book in the place of its games", c.out)
	}
	return cmp.Or(c.checkOutBesideResults(),
		inRange("plies", c.options.Plies, 1, math.MaxInt32), inRange("min-games", c.options.MinGames, 1, math.MaxInt32))
}

func (c *bookMakeCommand) makeBook(ctx context.Context, names []string) error {
	defer c.con.ShowReading("book", names...)()
	maker := book.NewMaker(c.options)
	defer maker.Close()
	var summary book.Summary
	var skipped []error // they fail the command, but not the book
	err := c.output(book.Kind).Write(ctx, func(w io.Writer) (err error) {
		for _, name := range names {
			err := c.withCountedFile(ctx, name, func(file records.File) error { return maker.AddFile(ctx, file) })
			if !records.ReadToEnd(err) {
				return err
			}
			skipped = append(skipped, err)
		}
		summary, err = maker.Write(ctx, w)
		return err
	})
	if err == nil {
		err = c.printSummary(summary)
	}
	return errors.Join(append(skipped, err)...)
}

func (c *bookMakeCommand) printSummary(s book.Summary) error {
	line := fmt.Sprintf("%s: %s in %s, from %s\n", text.Printable(c.out),
		counted(s.Entries, "move", "moves"), counted(s.Positions, "position", "positions"), counted(s.Games, "game", "games"))
	return c.print(line, struct {
		Games     int `json:"games"`
		Positions int `json:"positions"`
		Entries   int `json:"entries"`
	}(s))
}

type bookProbeCommand struct {
	common
	moves string
}

func newBookProbe(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "probe BOOK",
		Short:   "List a book's moves for a position, with their weights",
		Example: "  gatechess book probe book.bin --moves \"1. e4 c5\"",
	}
	c := &bookProbeCommand{common: common{cmd: cmd, con: con}}
	cmd.Flags().SortFlags = false
	c.addPositionFlags()
	cmd.Flags().StringVar(&c.moves, "moves", "", "first play this `line` from the position, in quotes, in algebraic or UCI notation")
	c.addJSONFlag()
	cmd.Args = c.atMost(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return errors.New("give the book to probe")
		case args[0] == "-" && c.fen == "-":
			return errors.New("the book and --fen cannot both come from standard input")
		}
		return Work(func(ctx context.Context) error { return c.probe(ctx, args[0]) })
	}
	return cmd
}

func (c *bookProbeCommand) probe(ctx context.Context, name string) error {
	record, err := c.record(ctx)
	if err != nil {
		return err
	}
	pos, err := book.After(record.Position, c.moves)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	return c.withInput(ctx, name, func(in io.Reader) error {
		choices, err := book.Probe(in, &pos)
		if err != nil {
			return fmt.Errorf("%s: %w", inputName(name), err)
		}
		return c.printChoices(&pos, choices)
	})
}

func (c *bookProbeCommand) printChoices(pos *chess.Position, choices []polyglot.Choice) error {
	moves, weights, total := make([]chess.Move, len(choices)), make([]uint16, len(choices)), 0
	for i, choice := range choices {
		moves[i], weights[i], total = choice.Move, choice.Weight, total+int(choice.Weight)
	}
	lines := ""
	for i, m := range moves {
		lines += fmt.Sprintf("%-5v %-7s %5d %5.1f%%\n", m, pos.SAN(m), weights[i], 100*float64(weights[i])/float64(max(total, 1)))
	}
	return c.print(cmp.Or(lines, fmt.Sprintf("The book has no move for %v\n", pos)), struct {
		FEN     string   `json:"fen"`
		Key     string   `json:"key"`
		Moves   []string `json:"moves"`
		SAN     []string `json:"san"`
		Weights []uint16 `json:"weights"`
	}{pos.FEN(), fmt.Sprintf("%016x", polyglot.Key(pos)), uciNames(moves), text.Names(moves, pos.SAN), weights})
}
