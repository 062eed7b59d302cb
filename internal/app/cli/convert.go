package cli

import (
	"context"
	"errors"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gatechess/gatechess/internal/app/cli/console"
	"github.com/gatechess/gatechess/internal/job/convert"
	"github.com/gatechess/gatechess/internal/job/records"
)

type convertCommand struct {
	common
	to string
}

func newConvert(con *console.Console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE --to fen|epd|pgn|svg",
		Short: "Check a file of positions or games, and write it in another format",
		Long: "Read FEN, EPD or PGN, recognised from the content (- is standard input), and write each\n" +
			"record as FEN, EPD, PGN or a diagram in SVG. Except in PGN, a game becomes its final position.",
		Example: "  gatechess convert games.pgn.zst --to fen\n  gatechess convert tactics.epd --to pgn --out tactics.pgn",
	}
	c := &convertCommand{common: common{cmd: cmd, con: con}}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&c.to, "to", "", "the format to write: `fen|epd|pgn|svg`")
	c.offer("to", fixed("fen", "epd", "pgn", "svg"))
	c.addOutFlag("-", "write to this `file`; - is standard output")
	c.addChess960Flag()
	cmd.Flags().BoolVar(&c.json, "json", false, "with --to fen, write each position as a JSON object, with its line in the file")
	cmd.Args = c.atMost(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		format, err := c.check(args)
		if err != nil {
			return err
		}
		return Work(func(ctx context.Context) error { return c.convert(ctx, args[0], format) })
	}
	return cmd
}

func (c *convertCommand) check(args []string) (convert.Format, error) {
	switch format, err := convert.ParseFormat(c.to); {
	case len(args) == 0:
		return format, errors.New("give a file to convert, or - for standard input")
	case !c.given("to"):
		return format, errors.New("give --to fen, epd, pgn or svg")
	case err != nil:
		return format, err
	case format == convert.SVG && c.con.IsInput(c.out, args...):
		return format, errors.New("a picture cannot replace its input: write to another file")
	case c.json && format != convert.FEN:
		return format, errors.New("--json goes with --to fen only")
	case c.json:
		return convert.JSON, c.checkOut()
	default:
		return format, c.checkOut()
	}
}

func (c *convertCommand) convert(ctx context.Context, name string, format convert.Format) error {
	// One game is held at a time, so the heap is tiny and would be collected all the time.
	defer debug.SetGCPercent(debug.SetGCPercent(250))
	defer c.con.ShowReading("convert", name)()
	return c.withCountedFile(ctx, name, func(file records.File) error {
		out := c.output(format.Kind(), name)
		return out.Write(ctx, func(w io.Writer) error { return convert.File(ctx, file, format, w, out.IsInput) })
	})
}
