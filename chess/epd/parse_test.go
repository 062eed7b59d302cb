package epd_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
)

const (
	start  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
	ending = "4k3/8/8/8/8/8/4P3/4K3 w - -"
)

// positionRows returns the name, input and expected FEN (or "error") of each row.
func positionRows(t testing.TB) (rows [][]string) {
	text, err := os.ReadFile("testdata/positions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows[1:]
}

func mustParse(t *testing.T, line string) epd.Record {
	t.Helper()
	record, err := epd.Parse(line)
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return record
}

func TestPositions(t *testing.T) {
	for _, row := range positionRows(t) {
		record, err := epd.Parse(row[1])
		if row[2] == "error" {
			if !errors.Is(err, chess.ErrInvalidPosition) {
				t.Errorf("%s: got error %v, want an invalid position", row[0], err)
			}
		} else if err != nil || record.Position.FEN() != row[2] {
			t.Errorf("%s: got %v, %v; want %s", row[0], record.Position, err, row[2])
		}
	}
}

func TestOperations(t *testing.T) {
	for _, c := range []struct{ line, counters, operations string }{
		{ending + " ; bm Kd1 + ; id BK.01\x00", "0 1", `[{"bm" ["Kd1" "+"]} {"id" ["BK.01"]}]`},
		{ending + "1 12 ; bm e4", "1 12", `[{"bm" ["e4"]}]`},
		{ending + ";noop;;", "0 1", `[{"noop" []}]`},
		{ending + ` c0 "a; \"b\" \\ C:\d" "";`, "0 1", `[{"c0" ["a; \"b\" \\ C:\\d" ""]}]`},
		{ending + ` c0 "“1–0”";`, "0 1", `[{"c0" ["“1–0”"]}]`},
		{ending + " 3 4 # a remark", "3 4", `[]`},
		{ending + " ce −12; // a remark", "0 1", `[{"ce" ["-12"]}]`},
		{"4k3/8/8/8/8/8/4P3/4K3\u00a0w\t– —\u200b id “two words”", "0 1", `[{"id" ["two words"]}]`},
	} {
		record := mustParse(t, c.line)
		if got := fmt.Sprintf("%q", record.Operations); got != c.operations || record.Position.FEN() != ending+" "+c.counters {
			t.Errorf("%q: got %v with %s", c.line, record.Position, got)
		}
	}
}

func TestBadLinesNameTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"":                     "empty",
		`"` + ending + `"`:     "not a piece letter",
		ending + ` id "open`:   "closing quote",
		ending + " 0 1 2":      `not "2"`,
		ending + " 0 1x":       `move number "1x"`,
		ending + " hmvc many;": "hmvc needs a number",
		ending + " hmvc -1;":   "halfmove clock -1",
		ending + " \x1b[2J":    `\x1b[2J`,
		ending + " " + start:   "expected an operation",
	} {
		if _, err := epd.Parse(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want an error with %q", line, err, cause)
		}
	}
}

func TestMoves(t *testing.T) {
	const position = "4k3/8/8/3pP3/1b6/2N5/8/4K2R "
	for line, want := range map[string]string{
		"w K d6":                       "[] <nil>",
		"w K d6 bm O-O, Rh8 +; bm e6;": "[e1g1 h1h8 e5e6] <nil>",
		"w K d6 bm exd6 e.p. h1h2;":    "[e5d6 h1h2] <nil>",
		"b K - BM Bcx3 +":              "[b4c3] <nil>",
		"b K - bm;":                    "[] bm names no move",
	} {
		if got := fmt.Sprint(mustParse(t, position+line).BestMoves()); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
	if _, err := mustParse(t, start+" bm e4; am e5;").AvoidMoves(); !errors.Is(err, chess.ErrIllegalMove) {
		t.Errorf("got %v, want an illegal move", err)
	}
}

func TestAmbiguousMoves(t *testing.T) {
	record := mustParse(t, "4k3/8/8/8/8/8/4K3/R6R w - - bm Rd1; am Rd1;")
	if _, err := record.BestMoves(); !errors.Is(err, chess.ErrAmbiguousMove) {
		t.Errorf("bm: got %v, want an ambiguous move", err)
	}
	if got := fmt.Sprint(record.AvoidMoves()); got != "[a1d1 h1d1] <nil>" {
		t.Errorf("am: got %s, want both rooks' moves", got)
	}
}

func TestPerftCounts(t *testing.T) {
	for operations, want := range map[string]string{
		"; D4 197,281; d1 20; dm 3; D6 8031647685": "[{1 20} {4 197281} {6 8031647685}] <nil>",
		"; id x":                     "[] <nil>",
		"; D1 20 D2 400":             `[] D1 needs a number of nodes, not "20 D2 400"`,
		"; D1 -20":                   `[] D1 needs a number of nodes, not "-20"`,
		"; D1":                       `[] D1 needs a number of nodes, not ""`,
		"; D99999999999999999999 20": `[] the depth in "D99999999999999999999" is too large`,
	} {
		if got := fmt.Sprint(mustParse(t, start+operations).PerftCounts()); got != want {
			t.Errorf("%s: got %s, want %s", operations, got, want)
		}
	}
}

func TestFreeText(t *testing.T) {
	for fields, want := range map[string]string{
		` bm #2; Duals(2); 00:03;`:                     `[{"bm" ["#2"]} {"" ["Duals(2)"]} {"" ["00:03"]}]`,
		`; --:-- @ C0/R0/K1/P6/X21; 00'24" (Gustav); `: `[{"" ["--:-- @ C0/R0/K1/P6/X21"]} {"" ["00'24\" (Gustav)"]}]`,
		` id a; solved in 24"; ce 3`:                   `[{"id" ["a"]} {"" ["solved in 24\""]} {"ce" ["3"]}]`,
		` 0 1 [0.5]`:                                   `[{"" ["[0.5]"]}]`,
	} {
		record := mustParse(t, ending+fields)
		back, err := roundTrip(record)
		if got, again := fmt.Sprintf("%q", record.Operations), fmt.Sprintf("%q", back.Operations); got != want || again != want {
			t.Errorf("%s: got %s, and written back %s (%v)", fields, got, again, err)
		}
	}
	for _, fields := range []string{" bm: e4;", " id a; D1=20", " id a; " + ending} {
		if _, err := epd.Parse(ending + fields); err == nil {
			t.Errorf("%s passed for text", fields)
		}
	}
}

func TestMate(t *testing.T) {
	for operations, want := range map[string]string{
		" bm e4;":         "0 false <nil>; [e2e4] <nil>",
		" bm #3;":         "3 true <nil>; [] <nil>",
		" bm #-67;":       "-67 true <nil>; [] <nil>",
		" bm e4 #2; dm 2": "2 true <nil>; [e2e4] <nil>",
		" dm 4;":          "4 true <nil>; [] <nil>",
		" bm #3; dm 4;":   "0 false the mate is given as 3 moves and as 4; [] <nil>",
		" dm;":            `0 false a mate needs a number of moves, not ""; [] <nil>`,
	} {
		record := mustParse(t, start+operations)
		if got := fmt.Sprint(record.Mate()) + "; " + fmt.Sprint(record.BestMoves()); got != want {
			t.Errorf("%s: got %s, want %s", operations, got, want)
		}
	}
}
