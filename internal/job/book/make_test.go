package book

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/job/records"
)

// special are lines that end in each kind of move that the format treats apart.
var special = []string{
	"e4 e5 Nf3 Nf6 Bc4 Bc5 O-O",
	"e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O",
	"d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O",
	"d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O O-O-O",
	"e4 a6 e5 d5 exd6",
	"e4 c6 e5 Qb6 Nf3 c5 Ng1 Qe6 a3 d5 d4", // the capturer is pinned
	"a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6 bxa8=N",
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// games returns the special lines, drawn, and random games with every result.
func games(t *testing.T) []byte {
	var text bytes.Buffer
	write := func(game *chess.Game, result chess.Result) {
		g := pgn.FromGame(game)
		g.Result = result
		must(t, pgn.NewWriter(&text).Write(g))
	}
	for _, line := range special {
		game := chess.NewGame()
		for _, move := range strings.Fields(line) {
			must(t, game.PlaySAN(move))
		}
		write(game, chess.Draw)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		game := chess.NewGame()
		for game.Len() < 120 && !game.Outcome().Over() {
			moves := game.Position().LegalMoves()
			must(t, game.Play(moves[random.IntN(len(moves))]))
		}
		write(game, chess.Result(random.IntN(4)))
	}
	return text.Bytes()
}

func entries(t *testing.T, file []byte) map[polyglot.Entry]bool {
	all := map[polyglot.Entry]bool{}
	for r := polyglot.NewReader(bytes.NewReader(file)); ; {
		e, err := r.Read()
		if errors.Is(err, io.EOF) {
			return all
		}
		must(t, err)
		if e.Key != 0 { // a header
			all[e] = true
		}
	}
}

func TestAgreesWithPolyglot(t *testing.T) {
	program, folder, text := testtool.Path(t, "polyglot"), t.TempDir(), games(t)
	run := func(product string, args ...string) []byte {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir = folder
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("polyglot %v: %v\n%s", args, err, out)
		}
		file, err := os.ReadFile(filepath.Join(folder, product))
		must(t, err)
		return file
	}
	file, err := records.File{Text: bytes.NewReader(text), Fault: func(err error) { t.Error(err) }}.Recognize()
	must(t, err)
	var ours bytes.Buffer
	maker := NewMaker(Options{Plies: 100, MinGames: 1})
	must(t, maker.AddFile(t.Context(), file))
	_, err = maker.Write(t.Context(), &ours)
	must(t, cmp.Or(err, os.WriteFile(filepath.Join(folder, "games.pgn"), text, 0o600), os.WriteFile(filepath.Join(folder, "ours.bin"), ours.Bytes(), 0o600)))

	theirs := run("theirs.bin", "make-book", "-pgn", "games.pgn", "-bin", "theirs.bin", "-min-game", "1", "-max-ply", "100")
	if a, b := entries(t, ours.Bytes()), entries(t, theirs); !maps.Equal(a, b) {
		t.Errorf("our %d entries are not their %d", len(a), len(b))
	}
	var dump []byte
	for _, color := range []string{"white", "black"} {
		dump = append(dump, run("dump.txt", "dump-book", "-bin", "ours.bin", "-color", color, "-out", "dump.txt")...)
	}
	for _, line := range special {
		cut := strings.LastIndex(line, " ")
		pos, err := After(chess.StartPosition(), line[:cut])
		must(t, err)
		choices, err := Probe(bytes.NewReader(theirs), &pos)
		must(t, err)
		last := line[cut+1:]
		if !slices.ContainsFunc(choices, func(c polyglot.Choice) bool { return pos.SAN(c.Move) == last }) {
			t.Errorf("%s: in their book we find %v", line, choices)
		}
		if !bytes.Contains(dump, []byte(" "+last+"{")) {
			t.Errorf("%s: they do not find the last move in our book", line)
		}
	}
}

func TestWeightsAreScaled(t *testing.T) {
	pos, maker := chess.StartPosition(), NewMaker(Options{Plies: 1, MinGames: 1})
	for to, wins := range map[chess.Square]int{chess.E4: 100_000, chess.E3: 20_000} {
		for range wins {
			must(t, maker.add(pos, []chess.Move{chess.NewMove(chess.E2, to)}, chess.WhiteWins))
		}
	}
	must(t, maker.add(pos, []chess.Move{chess.NewMove(chess.A2, chess.A3)}, chess.Draw))
	var file bytes.Buffer
	_, err := maker.Write(t.Context(), &file)
	must(t, err)
	got, err := Probe(&file, &pos)
	if err != nil || len(got) != 3 || got[0].Weight != 65535 || got[1].Weight != 13107 || got[2].Weight != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

// makeBook gives the text to a maker that sorts so many plays at a time.
func makeBook(t *testing.T, maker *Maker, text []byte, plays int) ([]byte, error) {
	defer maker.Close()
	maker.tally.pending = make([]play, 0, plays)
	file, err := records.File{Text: bytes.NewReader(text), Fault: func(err error) { t.Error(err) }}.Recognize()
	must(t, err)
	if err := maker.AddFile(t.Context(), file); err != nil {
		return nil, err
	}
	if cap(maker.tally.pending) != plays {
		t.Errorf("the memory has grown from %d plays to %d", plays, cap(maker.tally.pending))
	}
	var book bytes.Buffer
	_, err = maker.Write(t.Context(), &book)
	return book.Bytes(), err
}

func useTemporaryFolder(t *testing.T, folder string) {
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
}

func TestTheBookDoesNotDependOnTheRuns(t *testing.T) {
	text, folder := bytes.Repeat(games(t), 2), t.TempDir()
	useTemporaryFolder(t, folder)
	for _, options := range []Options{{Plies: 40, MinGames: 1}, {Plies: 6, MinGames: 3}, {Plies: 6, MinGames: 4, Uniform: true}} {
		want, err := makeBook(t, NewMaker(options), text, runLength)
		must(t, err)
		for _, plays := range []int{7, 1000} {
			if got, err := makeBook(t, NewMaker(options), text, plays); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%+v in runs of %d: %d bytes, want %d (%v)", options, plays, len(got), len(want), err)
			}
		}
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestLimitsAreNamed(t *testing.T) {
	text, options := []byte("1. e4 e5 *\n\n1. d4 d5 *\n"), Options{Plies: 40, MinGames: 1}
	for room, refused := range map[int64]bool{3: true, 4: false} {
		maker := NewMaker(options)
		maker.room = room
		if _, err := makeBook(t, maker, text, 10); (err != nil) != refused || refused && !strings.Contains(err.Error(), "game 2 passes the limit of 4000000000 moves") {
			t.Errorf("with room for %d moves: %v", room, err)
		}
	}
	useTemporaryFolder(t, filepath.Join(t.TempDir(), "missing"))
	if _, err := makeBook(t, NewMaker(options), text, 3); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("without a temporary folder: %v", err)
	}
}

func TestAPositionIsFoundByItsPrintedFEN(t *testing.T) {
	const pinned = "1. e4 c6 2. e5 Qb6 3. Nf3 c5 4. Ng1 Qe6 5. a3 d5"
	book, err := makeBook(t, NewMaker(Options{Plies: 40, MinGames: 1}), []byte(pinned+" 6. d4 *"), 100)
	must(t, err)
	played, err := After(chess.StartPosition(), pinned)
	must(t, err)
	printed, err := chess.ParseFEN(played.FEN())
	must(t, err)
	choices, err := Probe(bytes.NewReader(book), &printed)
	if polyglot.Key(&printed) == polyglot.Key(&played) || err != nil || len(choices) != 1 || printed.SAN(choices[0].Move) != "d4" {
		t.Errorf("%v: got %v, %v", printed, choices, err)
	}
}
