package records

import (
	"context"
	"io"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/file"
)

// The kinds of file that records are written to. A file of FENs counts as EPD, since
// nothing is lost by that, but not the other way round.
var (
	PGN  = file.Kind{Name: "a file of games", Holds: holdsGames}
	EPD  = file.Kind{Name: "a file of positions", Holds: func(r io.Reader) bool { return holdsPositions(r, true) }}
	FEN  = file.Kind{Name: "a file of bare FENs", Holds: func(r io.Reader) bool { return holdsPositions(r, false) }}
	JSON = file.Marked("a file of positions as JSON", `{"fen":"`)
)

// mostlyGood reports whether at least half of the records at the start of r are good.
func mostlyGood(r io.Reader, read func(f File, good *int) error) bool {
	good, bad := 0, 0
	f, err := File{Text: io.LimitReader(r, 1<<20), Fault: func(error) { bad++ }}.Recognize()
	if err != nil {
		return false
	}
	_ = read(f, &good) // the counts tell
	return good > 0 && good >= bad
}

func holdsGames(r io.Reader) bool {
	return mostlyGood(r, func(f File, good *int) error {
		return f.Games(context.Background(), func(*pgn.Game) error { *good++; return nil })
	})
}

func holdsPositions(r io.Reader, mayHaveOperations bool) bool {
	hasOperations := false
	return mostlyGood(r, func(f File, good *int) error {
		return f.Positions(context.Background(), func(record epd.Record) error {
			*good++
			hasOperations = hasOperations || len(record.Operations) > 0
			return nil
		})
	}) && (mayHaveOperations || !hasOperations)
}
