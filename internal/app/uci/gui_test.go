package uci_test

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/app/uci"
)

const (
	start = "position startpos"
	mate1 = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"

	// patience only keeps a broken engine from hanging the tests.
	patience = 60 * time.Second
	// pause gives a wrong answer the time to come.
	pause = 100 * time.Millisecond
)

// A gui is the other end of an engine's pipes.
type gui struct {
	t     *testing.T
	in    *io.PipeWriter
	lines chan string
	err   error // of Serve, once lines is closed
}

func connect(t *testing.T, config uci.Config) *gui {
	engineIn, in := io.Pipe()
	out, engineOut := io.Pipe()
	g := &gui{t: t, in: in, lines: make(chan string, 1<<14)}
	go func() {
		g.err = uci.Serve(engineIn, engineOut, config)
		engineOut.CloseWithError(nil)
		engineIn.CloseWithError(nil)
	}()
	go func() {
		defer close(g.lines)
		for scanner := bufio.NewScanner(out); scanner.Scan(); {
			g.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() {
		_, _ = io.WriteString(in, "quit\n") // fails if the engine has gone already
		if extra := starting(g.untilExit(), "bestmove"); len(extra) > 0 {
			t.Errorf("answers left over: %q", extra)
		}
	})
	return g
}

// send writes the lines in one go.
func (g *gui) send(lines ...string) {
	g.t.Helper()
	if _, err := io.WriteString(g.in, strings.Join(lines, "\n")+"\n"); err != nil {
		g.t.Fatal(err)
	}
}

func (g *gui) next() (line string, ok bool) {
	g.t.Helper()
	select {
	case line, ok = <-g.lines:
	case <-time.After(patience):
		g.t.Fatal("the engine is silent")
	}
	return line, ok
}

// until returns the lines up to and including the first with that prefix.
func (g *gui) until(prefix string) (lines []string) {
	g.t.Helper()
	for {
		line, ok := g.next()
		if !ok {
			g.t.Fatalf("the engine left before %q, having said %q", prefix, lines)
		}
		lines = append(lines, line)
		if strings.HasPrefix(line, prefix) {
			return lines
		}
	}
}

func (g *gui) untilExit() (lines []string) {
	g.t.Helper()
	for line, ok := g.next(); ok; line, ok = g.next() {
		lines = append(lines, line)
	}
	if g.err != nil {
		g.t.Error(g.err)
	}
	return lines
}

// hangUp closes the engine's input, and returns all that it still says.
func (g *gui) hangUp() []string {
	g.t.Helper()
	g.in.CloseWithError(nil)
	return g.untilExit()
}

// withheld checks that the engine is alive and gives no move for a while.
func (g *gui) withheld(wait time.Duration) []string {
	g.t.Helper()
	time.Sleep(wait)
	g.send("isready")
	lines := g.until("readyok")
	if early := starting(lines, "bestmove"); len(early) > 0 {
		g.t.Fatalf("too early: %q", early)
	}
	return lines
}

// script pipes the lines into a fresh engine and returns all that it says.
func script(t *testing.T, config uci.Config, lines ...string) []string {
	t.Helper()
	g := connect(t, config)
	g.send(lines...)
	return g.hangUp()
}

func starting(lines []string, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

// wantInOrder checks that each text is part of a line, below that of the one before.
func wantInOrder(t *testing.T, lines []string, texts ...string) {
	t.Helper()
	rest := lines
	for _, text := range texts {
		i := slices.IndexFunc(rest, func(line string) bool { return strings.Contains(line+"\n", text) })
		if i < 0 {
			t.Fatalf("%q is missing or out of order in\n%s", text, strings.Join(lines, "\n"))
		}
		rest = rest[i+1:]
	}
}

// gameOf plays out a position command that has a whole FEN or startpos.
func gameOf(t *testing.T, position string) *chess.Game {
	t.Helper()
	from, moves, _ := strings.Cut(position, " moves")
	game := chess.NewGame()
	if fen, ok := strings.CutPrefix(from, "position fen "); ok {
		pos, err := chess.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		game = chess.NewGameFrom(pos)
	}
	playAll(t, game, moves)
	return game
}

func playAll(t *testing.T, game *chess.Game, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		if err := game.PlayUCI(move); err != nil {
			t.Fatal(err)
		}
	}
}

// checkSearch checks what holds for the output of any search, and returns its move.
func checkSearch(t *testing.T, position string, lines []string) string {
	t.Helper()
	answers, infos := starting(lines, "bestmove"), starting(lines, "info depth")
	if len(answers) != 1 || len(infos) == 0 {
		t.Fatalf("want info lines and one bestmove, got %q", lines)
	}
	game, pv := gameOf(t, position), ""
	for _, info := range infos {
		_, pv, _ = strings.Cut(info, " pv ")
		playAll(t, game.Clone(), pv)
		if !strings.Contains(info, " score cp ") && !strings.Contains(info, " score mate ") || !strings.Contains(info, " nodes ") {
			t.Errorf("no score or nodes in %q", info)
		}
	}
	played := strings.Replace(strings.TrimPrefix(answers[0], "bestmove "), " ponder", "", 1)
	if !strings.HasPrefix(pv, played) {
		t.Errorf("%q does not begin the last line, %q", answers[0], pv)
	}
	return strings.Fields(played)[0]
}
