package uci_test

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/internal/app/uci"
)

var plain = uci.Config{Version: "test"}

func TestInfiniteRunsUntilStop(t *testing.T) {
	g := connect(t, plain)
	g.send(start, "go infinite")
	lines := g.withheld(pause)
	lines = append(lines, g.withheld(pause)...)
	g.send("stop", "stop", start+" moves e2e4", "go depth 3")
	checkSearch(t, start, append(lines, g.until("bestmove")...))
	lines = g.until("bestmove")
	checkSearch(t, start+" moves e2e4", lines)
	wantInOrder(t, lines, "info depth 3 ")
}

func TestStopInTheSameWrite(t *testing.T) {
	g := connect(t, plain)
	g.send(start, "go infinite", "stop", "isready")
	checkSearch(t, start, g.until("readyok"))
}

func TestFinishedSearchIsHeld(t *testing.T) {
	for goLine, release := range map[string]string{"go infinite": "stop", "go ponder depth 2": "ponderhit"} {
		g := connect(t, plain)
		g.send(mate1, goLine)
		for !strings.Contains(strings.Join(g.until("info depth"), ""), "mate 1") {
			continue
		}
		g.withheld(pause)
		g.send(release)
		wantInOrder(t, g.until("bestmove"), "bestmove a1a8\n")
	}
}

func TestPonderHit(t *testing.T) {
	const position = start + " moves e2e4 e7e5"
	g := connect(t, plain)
	g.send(position, "go ponder wtime 200 btime 200")
	lines := g.withheld(300 * time.Millisecond)
	g.send("ponderhit")
	checkSearch(t, position, append(lines, g.until("bestmove")...))
}

func TestPonderMiss(t *testing.T) {
	const expected, played = start + " moves e2e4 e7e5", start + " moves e2e4 c7c5"
	g := connect(t, plain)
	g.send(expected, "go ponder wtime 9000 btime 9000")
	lines := g.withheld(pause)
	g.send("stop", played, "go depth 3")
	checkSearch(t, expected, append(lines, g.until("bestmove")...))
	checkSearch(t, played, g.until("bestmove"))
}

func TestQuitEndsASearch(t *testing.T) {
	for _, goLine := range []string{"go infinite", "go depth 100"} {
		g := connect(t, plain)
		g.send(start, goLine)
		lines := g.withheld(pause)
		g.send("quit")
		checkSearch(t, start, append(lines, g.untilExit()...))
	}
}

func TestEndOfInputEndsOnlyAnEndlessSearch(t *testing.T) {
	for _, goLine := range []string{"go infinite", "go", "go ponder wtime 900000"} {
		checkSearch(t, start, script(t, plain, start, goLine))
	}
	wantInOrder(t, script(t, plain, start, "go depth 5"), "info depth 5 ", "bestmove")
}

func TestBatchIsObeyedInOrder(t *testing.T) {
	g := connect(t, plain)
	positions := []string{start, start + " moves e2e4", mate1, start + " moves d2d4 d7d5", start + " moves c2c4"}
	g.send(positions[0], "go depth 4", positions[1], "go infinite", "ucinewgame", positions[2], "go depth 3",
		positions[3], "go ponder depth 4", "ponderhit", positions[4], "go depth 4", "d")
	for i, position := range positions {
		lines := g.until("bestmove")
		checkSearch(t, position, lines)
		if i == 0 || i >= 3 {
			wantInOrder(t, lines, "info depth 4 ")
		}
	}
	wantInOrder(t, g.hangUp(), "Fen: rnbqkbnr/pppppppp/8/8/2P5/")
}

func TestStopAndIsReadyOvertakeTheQueue(t *testing.T) {
	g := connect(t, plain)
	g.send(start, "go infinite", "setoption name Hash value 1")
	lines := g.withheld(0)
	g.send(mate1, "go depth 100", start, "go depth 100", "stop")
	checkSearch(t, start, append(lines, g.until("bestmove")...))
	checkSearch(t, mate1, g.until("bestmove"))
	checkSearch(t, start, g.until("bestmove"))
}

func TestIsReadyNeverWaitsForASearch(t *testing.T) {
	for _, goLine := range []string{"go movetime 1000000", "go depth 100", "go wtime 100000000 btime 1", "go perft 20"} {
		for _, queued := range []string{"setoption name Hash value 1", mate1, "ucinewgame", "go depth 1", "nonsense"} {
			g := connect(t, plain)
			g.send(start, goLine, queued)
			g.withheld(0)
			g.withheld(0)
			g.send("stop")
			if extra := starting(g.hangUp(), "readyok"); len(extra) > 0 {
				t.Errorf("%s, %s: answered again", goLine, queued)
			}
		}
	}
}

func TestAnEarlyReadyokStillOpensTheMachineInTurn(t *testing.T) {
	g := connect(t, plain)
	g.send("go depth 100", set("Machine", "belle"), set("Hash", 2))
	g.withheld(0)
	g.send("stop")
	wantInOrder(t, g.hangUp(), "bestmove", "Hash has no effect")
}

func TestEveryLimitGivesAMove(t *testing.T) {
	for _, limits := range []string{
		"wtime -20 btime 1000", "wtime 0 btime 0", "wtime 0 btime 0 winc 100 binc 100",
		"wtime 1 btime 60000 winc 2000 binc 2000", "wtime 200 btime 200 winc 5000 binc 5000",
		"wtime 300 btime 300 movestogo 1", "wtime 1000 btime 1000 movestogo 0",
		"movetime 0", "nodes 1", "nodes 0", "depth 0", "mate 1", "depth 3 movetime 10000000",
		"depth 99999999999999999999 wtime 99999999999999999999 nodes 100",
	} {
		t.Run(limits, func(t *testing.T) {
			g := connect(t, plain)
			g.send(start, "go "+limits)
			lines := g.until("bestmove")
			checkSearch(t, start, lines)
			if len(starting(lines, "info string")) > 0 {
				t.Errorf("complaints: %q", lines)
			}
		})
	}
	checkSearch(t, start+" moves e2e4", script(t, plain, start+" moves e2e4", "go btime 100"))
}

func TestSearchMoves(t *testing.T) {
	for _, goLine := range []string{"go depth 3 searchmoves a2a3 h2h3", "go searchmoves a2a3 e2e5 h2h3 depth 3"} {
		lines := script(t, plain, start, goLine)
		if move := checkSearch(t, start, lines); move != "a2a3" && move != "h2h3" {
			t.Errorf("%s: got %s", goLine, move)
		}
		wantInOrder(t, lines, "info depth 3 ")
	}
}

func TestBadGoIsNamedAndAnswered(t *testing.T) {
	for limits, cause := range map[string]string{
		"depth x":                  `depth needs a whole number, not "x"`,
		"depth":                    "depth needs a number",
		"nodes movetime 1":         "nodes needs a number",
		"depth -3":                 `depth cannot be negative, as "-3" is`,
		"wtime 1.5 btime 100":      `wtime needs a whole number, not "1.5"`,
		"btime 100":                "wtime is missing",
		"dpeth 3":                  `unknown words "dpeth 3"`,
		"depth 2 searchmoves e2e5": "illegal move e2e5",
	} {
		g := connect(t, plain)
		g.send(start, "go "+limits)
		lines := g.until("bestmove")
		checkSearch(t, start, lines)
		wantInOrder(t, lines, cause)
	}
}

func TestFinishedAndDrawnPositions(t *testing.T) {
	for _, c := range [][]string{
		{start + " moves f2f3 e7e5 g2g4 d8h4", "go depth 3", "info depth 0 score mate 0\n", "bestmove (none)"},
		{"position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "go depth 3", "info depth 0 score cp 0\n", "bestmove (none)"},
		{"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "go depth 5", "score mate 1 ", "bestmove a1a8\n"},
		{"position fen 7k/5K2/8/8/8/8/8/6R1 b - - 0 1", "go depth 5", "score mate -1 ", "bestmove h8h7"},
		{"position fen k3r3/3p4/8/4P3/8/8/8/1N2K3 b - - 0 1 moves d7d5 b1c3 a8b8 c3b1 b8a8 b1c3 a8b8 c3b1",
			"go depth 6 searchmoves b8a8", "score cp 0 ", "bestmove b8a8"},
	} {
		lines := script(t, plain, start, "go depth 1", c[0], c[1])
		wantInOrder(t, lines[len(lines)-2:], c[2:]...)
	}
	const unclaimed = "position fen 4k3/8/8/8/8/8/8/R3K3 w - - 100 90"
	checkSearch(t, unclaimed, script(t, plain, unclaimed, "go depth 3"))
}

func TestPositions(t *testing.T) {
	for position, fen := range map[string]string{
		start + " moves": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
		"position fen 4k3/8/8/8/8/8/4P3/4K3 w - - moves e2e4":                     "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1",
		"position fen 8/P6k/8/8/8/8/1p5K/8 w - - 0 1 moves a7a8r b2b1n":           "R7/7k/8/8/8/8/7K/1n6 w - - 0 2",
		"\ufeff\r\n\n \tposition\t startpos   moves \t e2e4  e7e5 \r\n\r":         "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
		start + " moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", 3500) + " e2e4": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 7001",
	} {
		lines := script(t, plain, position, "d", "go depth 3")
		wantInOrder(t, lines, "Fen: "+fen)
		checkSearch(t, "position fen "+fen, lines)
	}
	checkSearch(t, start, script(t, plain, "go depth 2"))
}

func TestPositionThatExtendsTheLast(t *testing.T) {
	const promotion = "position fen 8/P6k/8/8/8/8/7K/8 w - - 0 1"
	commands := []string{
		start, start + " moves e2e4", start + " moves e2e4 e7e5 g1f3", start + " moves e2e4 e7e5 g1f3", start + " moves e2e4",
		start + " moves e2e4e7e5", start + " moves e2e4", start + " moves e2e4 e7e5 e4e5", start + " moves e2e4 e7e5 e4e5 a2a3",
		promotion, promotion + "0", promotion + "0 a7a8q", promotion + " moves a7a8q", promotion + " moves a7a8q moves",
	}
	g := connect(t, plain)
	for _, command := range commands {
		g.send(command, "d", "isready")
		if got, want := g.until("readyok"), script(t, plain, command, "d", "isready"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, but a fresh engine %q", command, got, want)
		}
	}
}

func TestBadPositionGetsNoMove(t *testing.T) {
	causes := map[string]string{
		start + " moves e2e4 e2e4 e7e5": "ply 2: illegal move e2e4",
		start + " e2e4":                 "expected moves after startpos",
		mate1 + " move a1a2":            `unexpected "move" after the position`,
		"position":                      "expected startpos or fen",
		"position fen":                  "the FEN is empty",
		start + " moves" + strings.Repeat(" g1f3", 1<<18): "bytes was dropped",
	}
	table, err := os.ReadFile("../../../chess/epd/testdata/positions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if row := strings.Split(line, "\t"); row[2] == "error" {
			causes["position fen "+row[1]] = "invalid position: "
		}
	}
	g := connect(t, plain)
	for position, cause := range causes {
		g.send(position, "ucinewgame", "go depth 1", "isready")
		wantInOrder(t, g.until("readyok"), cause, "bestmove (none)", "readyok")
		g.send(mate1, "go depth 1")
		checkSearch(t, mate1, g.until("bestmove"))
	}
}

func TestUnknownWordsAreSkipped(t *testing.T) {
	got := script(t, plain, "hello \x1b[2J", "hello isready", "debug on", "stop", "ponderhit")
	if want := []string{`info string unknown command "hello \x1b[2J"`, "readyok"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPerft(t *testing.T) {
	wantInOrder(t, script(t, plain, start, "go perft 3", "go perft 999"), "e2e4: 600\n", "Nodes searched: 8902\n", "depth 999")
	wantInOrder(t, script(t, plain, start, "go perft 20", "stop"), "perft did not finish")
}

func TestBrokenOutputEndsTheEngine(t *testing.T) {
	in, feed := io.Pipe()
	listener, out := io.Pipe()
	gone := errors.New("gone")
	listener.CloseWithError(gone)
	go func() { _, _ = io.WriteString(feed, "go infinite\n") }()
	defer feed.CloseWithError(nil)
	if err := uci.Serve(in, out, plain); !errors.Is(err, gone) {
		t.Errorf("got %v", err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add("uci\nsetoption name UCI_Chess960 value true\nposition startpos moves e2e4\ngo wtime 5 searchmoves e7e5\nd")
	f.Add("go ponder depth x\nponderhit\nposition fen 8/8 w\ngo\nsetoption name Device value \x1b")
	f.Fuzz(func(t *testing.T, input string) {
		var out strings.Builder
		if uci.Serve(strings.NewReader(input+"\nquit\n"), &out, new(fakeRig).config()) != nil {
			return
		}
		if i := strings.IndexFunc(out.String(), func(r rune) bool { return r < ' ' && r != '\n' }); i >= 0 {
			t.Errorf("a control character in %q", out.String())
		}
	})
}
