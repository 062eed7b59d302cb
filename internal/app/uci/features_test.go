package uci_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/eval/nnue"
)

// writeFile gives the file a name whose case and spaces must be kept.
func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "My  File value.bin")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// oddBook plays 1. h4, which no search would, and knows 1. g4 as a move to avoid.
func oddBook(t *testing.T) []byte {
	t.Helper()
	var file bytes.Buffer
	pos, w := chess.StartPosition(), polyglot.NewWriter(&file)
	for _, e := range []polyglot.Entry{
		polyglot.NewEntry(&pos, chess.NewMove(chess.H2, chess.H4), 5), polyglot.NewEntry(&pos, chess.NewMove(chess.G2, chess.G4), 0),
	} {
		if err := w.Write(e); err != nil {
			t.Fatal(err)
		}
	}
	return file.Bytes()
}

func TestBook(t *testing.T) {
	file, on := set("BookFile", writeFile(t, oddBook(t))), set("OwnBook", true)
	lines := script(t, plain, on, file, start, "go wtime 9000000 btime 9000000")
	checkSearch(t, start, lines)
	wantInOrder(t, lines, "info string book move h2h4", "bestmove h2h4 ponder")

	for _, commands := range [][]string{
		{file, "go depth 2"},
		{file, on, "go depth 2 searchmoves g2g4 e2e4"},
		{file, on, "go mate 1"},
		{file, on, "go infinite"},
		{file, on, start + " moves e2e4", "go depth 2"},
		{file, on, set("BookFile", "<empty>"), "go depth 2"},
	} {
		if lines := script(t, plain, commands...); len(starting(lines, "info string book")) > 0 || len(starting(lines, "bestmove")) != 1 {
			t.Errorf("%q got %q", commands, lines)
		}
	}
	if lines := script(t, plain, on, "go depth 1", "go depth 1"); len(starting(lines, "info string OwnBook is on, but")) != 1 {
		t.Errorf("without a file: %q", lines)
	}
}

func TestBookMoveIsHeld(t *testing.T) {
	g := connect(t, plain)
	g.send(set("BookFile", writeFile(t, oddBook(t))), set("OwnBook", true), "go ponder wtime 1000")
	g.withheld(pause)
	g.send("ponderhit")
	wantInOrder(t, g.until("bestmove"), "bestmove h2h4")
}

func TestBadBookIsRefused(t *testing.T) {
	good := oddBook(t)
	for path, cause := range map[string]string{
		writeFile(t, good[:20]): "not a valid Polyglot book",
		writeFile(t, append(bytes.Clone(good), make([]byte, 16)...)): "not a valid Polyglot book",
		writeFile(t, nil):      "it is empty",
		t.TempDir():            "it is not a file",
		`C:\My Books\a  b.bin`: `C:\My Books\a  b.bin`,
	} {
		lines := script(t, plain, set("OwnBook", true), set("BookFile", writeFile(t, good)), set("BookFile", path), "go depth 2")
		wantInOrder(t, lines[:1], "info string BookFile is unchanged")
		wantInOrder(t, lines, cause, "bestmove h2h4")
	}
}

func TestEvalFile(t *testing.T) {
	// This network says that whoever is to move is far ahead, whatever the position.
	network := nnue.New(nnue.Shape{KingBuckets: 1, Hidden: nnue.HiddenStep, Layers: 1, Outputs: 1})
	network.OutputBiases[0] = 5 * nnue.HiddenOne * nnue.OutputOne
	good := network.Encode()
	damaged := bytes.Clone(good)
	damaged[100]++
	score := func(lines []string) string {
		_, rest, _ := strings.Cut(starting(lines, "info depth")[0], " score ")
		rest, _, _ = strings.Cut(rest, " nodes")
		return rest
	}
	use := set("EvalFile", writeFile(t, good))
	builtIn, loaded := score(script(t, plain, "go depth 1")), score(script(t, plain, use, "go depth 1"))
	if back := score(script(t, plain, use, "isready", set("EvalFile", "<empty>"), "go depth 1")); builtIn == loaded || back != builtIn {
		t.Errorf("built in %s, loaded %s, and built in again %s", builtIn, loaded, back)
	}
	for cause, content := range map[string][]byte{"checksum is wrong": damaged, "not a gatechess network": oddBook(t)} {
		for _, between := range []string{"", "isready"} {
			lines := script(t, plain, use, between, set("EvalFile", writeFile(t, content)), "isready", "go depth 1")
			wantInOrder(t, lines, cause, "readyok")
			if score(lines) != loaded {
				t.Errorf("the network before was not kept: %q", lines)
			}
		}
	}
}

func TestMultiPV(t *testing.T) {
	lines := script(t, plain, set("MultiPV", 3), start, "go depth 4")
	last, firstMoves := starting(lines, "info depth 4 "), map[string]bool{}
	wantInOrder(t, last, " multipv 1 ", " multipv 2 ", " multipv 3 ")
	checkSearch(t, start, []string{last[0], lines[len(lines)-1]})
	for _, line := range last {
		_, pv, _ := strings.Cut(line, " pv ")
		playAll(t, chess.NewGame(), pv)
		firstMoves[pv[:4]] = true
	}
	if len(last) != 3 || len(firstMoves) != 3 {
		t.Errorf("got %q", last)
	}

	lines = script(t, plain, set("MultiPV", 5), "position fen 7k/8/5K2/8/8/8/8/6R1 b - - 0 1", "go depth 1")
	if len(lines) != 2 || lines[1] != "bestmove h8h7" {
		t.Errorf("with one legal move: %q", lines)
	}
}

func TestShowWDL(t *testing.T) {
	wantInOrder(t, script(t, plain, set("UCI_ShowWDL", true), mate1, "go depth 2"), "score mate 1 wdl 1000 0 0 nodes")
	for _, line := range starting(script(t, plain, set("UCI_ShowWDL", true), set("MultiPV", 2), "go depth 3"), "info") {
		var win, draw, loss int
		_, rest, _ := strings.Cut(line, " wdl ")
		if _, err := fmt.Sscan(rest, &win, &draw, &loss); err != nil || win+draw+loss != 1000 {
			t.Errorf("%q: %v", line, err)
		}
	}
	for _, option := range []string{set("UCI_ShowWDL", false), set("Machine", "mbchess")} {
		if lines := script(t, plain, set("UCI_ShowWDL", true), option, "go depth 2"); strings.Contains(strings.Join(lines, ""), "wdl") {
			t.Errorf("after %s: %q", option, lines)
		}
	}
}

func TestGoMate(t *testing.T) {
	wantInOrder(t, script(t, plain, "position fen r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1", "go mate 3"), "score mate 3 ", "bestmove f6a6")
}

func TestStrengthOptionsReachTheEngine(t *testing.T) {
	var f fakeRig
	script(t, f.config(), "isready", set("UCI_LimitStrength", true), set("uci_elo", 1800))
	f.wantCalls(t, "open cpu", "limit-strength=true", "elo=1800", "close")
}

func TestDefaultsOfLichessBot(t *testing.T) {
	const position = start + " moves e2e4"
	g := connect(t, plain)
	g.send(set("Move Overhead", 100), set("Threads", 4), set("Hash", 512), set("UCI_ShowWDL", true), set("Ponder", true),
		"ucinewgame", "isready", position, "go ponder wtime 1000 btime 1 winc 2000 binc 2000")
	lines := append(g.until("readyok"), g.withheld(pause)...)
	g.send("ponderhit")
	lines = append(lines, g.until("bestmove")...)
	checkSearch(t, position, lines)
	if len(starting(lines, "info string")) > 0 {
		t.Errorf("complaints: %q", lines)
	}
}

func TestTimeCountsFromTheGoLine(t *testing.T) {
	spent := func(before string) time.Duration {
		f := fakeRig{opening: 3 * pause}
		script(t, f.config(), before, "go movetime 100000")
		return 100*time.Second - f.limits.MoveTime
	}
	if got := spent(start); got < 3*pause {
		t.Errorf("opening the machine took %v, but only %v was counted", 3*pause, got)
	}
	// A script sends go without waiting for readyok.
	if got := spent("isready"); got >= 3*pause {
		t.Errorf("the wait for readyok was counted: %v", got)
	}
}

func TestEvalIsForWhite(t *testing.T) {
	lines := script(t, plain, "position fen 4k3/pp6/8/8/8/8/PP6/Q3K3 b - - 0 1", "eval", "position fen q3k3/pp6/8/8/8/8/PP6/4K3 b - - 0 1", "eval",
		"position startpos moves e2e4 f7f6 d1h5", "eval", "position fen nonsense", "eval")
	wantInOrder(t, lines, "Final evaluation +", "Final evaluation -", "in check")
	if got := starting(lines, "Final"); len(got) != 3 {
		t.Errorf("a position that was refused has an evaluation: %q", got)
	}
}

func TestGenfens(t *testing.T) {
	const prefix = "info string genfens "
	openings := func(arguments string) []string { return starting(script(t, plain, "genfens "+arguments), prefix) }
	first := openings("3 seed 1 book None")
	if len(first) != 3 || !slices.Equal(first, openings("3 seed 1 book None")) || slices.Equal(first, openings("3 seed 2 book None")) {
		t.Fatalf("the seed does not decide: %q", first)
	}
	fromBook := openings("2 seed 1 book " + writeFile(t, []byte("4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n")))
	for _, line := range fromBook {
		if p, err := chess.ParseFEN(strings.TrimPrefix(line, prefix)); err != nil || p.ByType(chess.Rook) != 0 {
			t.Errorf("%s: %v", line, err)
		}
	}
	if len(fromBook) != 2 {
		t.Errorf("from a book: %q", fromBook)
	}
	wantInOrder(t, script(t, plain, "genfens many", "genfens 1 seed 1 book missing.epd"), "expected genfens N", "missing.epd")
}

func TestNewsFromWithinADepth(t *testing.T) {
	m := chess.NewMove(chess.E2, chess.E4)
	f := fakeRig{progress: []engine.Progress{
		{Depth: 20, Move: m, MoveNumber: 3}, {Depth: 20, Move: m, LowerBound: true}, {Depth: 21, Move: m, UpperBound: true},
	}}
	wantInOrder(t, script(t, f.config(), "go depth 21"), "info depth 20 currmove e2e4 currmovenumber 3",
		"info depth 20 score cp 0 lowerbound pv e2e4", "info depth 21 score cp 0 upperbound pv e2e4")
}
