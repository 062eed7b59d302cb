package pgn_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

// rewritten reads a text of good games, and writes them back.
func rewritten(t *testing.T, text string) string {
	t.Helper()
	var out strings.Builder
	reader, writer := pgn.NewReader(strings.NewReader(text)), pgn.NewWriter(&out)
	for range 100 {
		game, err := reader.Read()
		if errors.Is(err, io.EOF) {
			must(0, writer.WriteRemarks(reader.Remarks()))
			break
		} else if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		must(0, writer.Write(game))
	}
	return out.String()
}

func TestNoTextIsLost(t *testing.T) {
	const game = event + "\n1. e4 e5 1-0"
	for _, text := range []string{
		"{note}\n" + game, "; note\n" + game, "% note\n" + game, "# note\n" + game, "// note\n" + game, "A note\n\n" + game,
		game + " {note}", game + "\n{note}", game + " note", game + "\n\n{note}", game + "\n\n# note", game + "\n\nnote\n\n" + game,
		event + "{note}\n" + won + "1. e4 1-0", event + "% note\n" + won + "1. e4 1-0", event + "\nA note\n\n1. e4 *",
		event + "1. e4\n% note\ne5 *", "{note}\n1. e4 *", event + "1. e4 (1. d4 {note} 1-0) *",
	} {
		once := rewritten(t, text)
		if strings.Count(once, "note") != 1 || strings.Count(once, "[Event") != strings.Count(text, "1. e4") {
			t.Errorf("%q came back as\n%s", text, once)
		}
		if twice := rewritten(t, once); twice != once {
			t.Errorf("%q changed on its second trip, from\n%s\nto\n%s", text, once, twice)
		}
	}
}

func TestMovesAreNeverSkipped(t *testing.T) {
	checkOutlines(t, map[string][3]string{
		"numbers with brackets": {good + "\n1) d4 d5 2) c4 e6 0-1\n\n" + good, "1=2 0-1, 4=4 0-1, 6=2 0-1"},
		"no numbers":            {"d4 {solid} d5 c4 *", "1=3 *"},
		"numbers with colons":   {good + "\n1: d4 d5 2: c4 e6\n\n" + good, "1=2 0-1, 4!, 6=2 0-1"},
		"prose with a square":   {good + "\nA fight for the e4 square\n\n" + good, "1=2 0-1, 6=2 0-1"},
	})
}

func TestOddResults(t *testing.T) {
	for _, c := range []struct {
		tag, moves string
		plies      int
		result     chess.Result
	}{
		{"0-0", "1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6 0-0", 8, chess.NoResult},
		{"0-0", "1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6 5. 0-0 0-0 6. c4 0-0", 11, chess.NoResult},
		{"+/-", "+/-", 0, chess.WhiteWins},
		{"+/-", "1. e4 +/- e5 +/-", 2, chess.WhiteWins},
		{"-/+", "*", 0, chess.NoResult},
		{"1-0 ff", "1. e4 1-0 ff", 1, chess.WhiteWins},
		{"1-0 ff", "1. e4 1-0", 1, chess.WhiteWins},
	} {
		tag := `[Result "` + c.tag + `"]`
		written := rewritten(t, tag+"\n\n"+c.moves+"\n\n"+good)
		if g := readOne(written); !strings.Contains(written, tag) || len(g.Moves) != c.plies || g.Result != c.result || strings.Count(written, "[Event") != 2 {
			t.Errorf("%s %s came back as\n%s", tag, c.moves, written)
		}
	}
}

func TestBrokenTags(t *testing.T) {
	const odds = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1\"]\n"
	g := readOne(event + odds + "[Site \"Old Town\nLibrary\"]\n[White \"a\"]\n\n1. e4 *")
	if g.Tag("Site") != "Old Town Library" || g.Start.Occupied().Count() != 31 || len(g.Moves) != 1 {
		t.Errorf("a wrapped tag: got %+v", g)
	}
	for _, broken := range []string{"[Site \"Old", "Site \"Old\"]", "[Site Old]", "[Site \"Old\n\"Town\"]"} {
		text := event + odds + broken + "\n[White \"a\"]\n\n1. e4 *\n\n" + good
		if got, _ := outline(strings.NewReader(text)); strings.Count(got, "=") != 1 || !strings.Contains(got, "!") {
			t.Errorf("%q: got %s, want only the last game", broken, got)
		}
	}
}

func TestWildVariants(t *testing.T) {
	const shuffled = "[FEN \"bqkrnnrb/pppppppp/8/8/8/8/PPPPPPPP/BQKRNNRB w - - 0 1\"]\n1. g3 g6 *"
	checkOutlines(t, map[string][3]string{
		"shuffled":    {"[Variant \"wild/2\"]\n" + shuffled, "1=2 *"},
		"no FEN":      {"[Variant \"wild/2\"]\n1. g3 *", "1!", "needs a FEN"},
		"other rules": {"[Variant \"wild/0\"]\n[FEN \"rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]\n1. g3 *", "2!", "d-file"},
	})
	if written := rewritten(t, "[Variant \"wild/2\"]\n"+shuffled); !strings.Contains(written, "wild/2") {
		t.Errorf("the variant is lost in\n%s", written)
	}
}

func TestABadVariationLeavesTheGame(t *testing.T) {
	reader := pgn.NewReader(strings.NewReader(event + "1. e4 e5 (1... c5 2. Ke3 (2. Nf3)) (1... e6) 2. Nf3 *\n1. e4 (1. e5) Ke3 *"))
	_, err := reader.Read()
	bad, _ := errors.AsType[*pgn.LineError](err)
	if bad == nil || !errors.Is(err, chess.ErrIllegalMove) || bad.Game == nil || len(bad.Game.Moves) != 3 || len(bad.Game.Moves[1].Variations) != 1 {
		t.Fatalf("got %+v", bad)
	}
	_, err = reader.Read()
	if bad, _ = errors.AsType[*pgn.LineError](err); bad == nil || bad.Game != nil {
		t.Errorf("with a bad main line: got %+v", bad)
	}
}

func TestFromGameSaysWhyItEnded(t *testing.T) {
	game := chess.NewGame()
	if tags := pgn.FromGame(game).Tags; tags != nil {
		t.Errorf("a game that goes on has %v", tags)
	}
	must(0, game.Resign(chess.White))
	if g := pgn.FromGame(game); g.Result != chess.BlackWins || g.Tag("Termination") != "normal" || g.Tag("Reason") != "resignation" {
		t.Errorf("got %+v", g)
	}
}
