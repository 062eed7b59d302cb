package pgn_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

func write(t testing.TB, g *pgn.Game) string {
	t.Helper()
	var text strings.Builder
	if err := pgn.NewWriter(&text).Write(g); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// A maker draws games that are as a Reader would return them.
type maker struct {
	*rapid.T
	nullMoves bool
}

var (
	anyValue   = rapid.StringMatching(`([\\"“”\[\]{}%; aé]|\[A |\pL){0,12}`)
	anyWord    = rapid.StringMatching(`[\\"\[\]%;()*$aé]{1,9}|\[%clk|\[A|1-0|1\.|e4`)
	anyComment = rapid.Map(rapid.SliceOfN(anyWord, 0, 25), func(words []string) string { return strings.Join(words, " ") })
)

func (m maker) upTo(n int) int { return rapid.IntRange(0, n).Draw(m.T, "n") }

func (m maker) comments() (comments []string) {
	for range m.upTo(6) - 4 {
		comments = append(comments, anyComment.Draw(m.T, "comment"))
	}
	return comments
}

func (m maker) line(p chess.Position, length, depth int) (line []pgn.Move) {
	for i := range length {
		legal := p.LegalMoves()
		if len(legal) == 0 {
			break
		}
		move := pgn.Move{Move: legal[m.upTo(len(legal)-1)], Comments: m.comments()}
		if i == 0 && depth > 0 || i > 0 && line[i-1].Variations != nil {
			move.Before = m.comments()
		}
		for range m.upTo(6) - 4 {
			move.NAGs = append(move.NAGs, pgn.NAG(m.upTo(255)))
		}
		for range m.upTo(6) - 4 - depth/2 {
			move.Variations = append(move.Variations, m.line(p, 1+m.upTo(3), depth+1))
		}
		if m.nullMoves && m.upTo(9) == 5 && p.Pass() == nil {
			move.Move = chess.NoMove
		} else {
			p.PlayUnchecked(move.Move)
		}
		line = append(line, move)
	}
	return line
}

func anyGame(seed int, nullMoves bool) *pgn.Game {
	return rapid.Custom(func(t *rapid.T) *pgn.Game {
		m := maker{t, nullMoves}
		g := &pgn.Game{Start: chess.StartPosition(), Result: chess.Result(m.upTo(3)), Comments: m.comments(), Line: 1}
		for _, name := range []string{"Event", "Site", "Date", "Round", "White", "Black", "Result", "Zone", "Annotator"} {
			g.SetTag(name, anyValue.Draw(t, name))
		}
		g.SetTag("Result", g.Result.String())
		switch seed % 3 {
		case 1:
			g.Start = must(chess.ParseFEN("r3k2r/1P4P1/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3 0 41"))
		case 2:
			g.Start = must(chess.StartPosition960(m.upTo(959)))
			g.SetTag("Variant", "Chess960")
		}
		if seed%3 > 0 {
			g.SetTag("SetUp", "1")
			g.SetTag("FEN", g.Start.FEN())
		}
		g.Moves = m.line(g.Start, m.upTo(40), 0)
		return g
	}).Example(seed)
}

func TestRoundTrip(t *testing.T) {
	for seed := range 300 {
		g := anyGame(seed, true)
		text := write(t, g)
		got, err := pgn.NewReader(strings.NewReader(text)).Read()
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		if !reflect.DeepEqual(got, g) {
			t.Fatalf("%s came back as\n%s", text, write(t, got))
		}
	}
}

func hostileGame() *pgn.Game {
	const text = "a\"] \\ } { \x1b[2J\u009b\u202e\xff\r\n% b\n[Event \"c\"]\n\n1. d4 *\\"
	g := readOne("1. e4 e5 *")
	g.SetTag("White", text)
	g.Moves[0].Comments = []string{strings.Repeat(text, 9)}
	return g
}

func TestTextStaysText(t *testing.T) {
	text := write(t, hostileGame())
	if got, causes := outline(strings.NewReader(text)); got != "1=2 *" {
		t.Errorf("got %s %s from\n%s", got, causes, text)
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) ||
		strings.Contains(text, "\n%") || strings.Count(text, "\n[") != 6 {
		t.Errorf("got %q", text)
	}
}

func TestPGNExtractAgrees(t *testing.T) {
	program := testtool.Path(t, "pgn-extract")
	games := []*pgn.Game{hostileGame(), readOne(testdata("null-move-variation.pgn"))}
	for seed := range 60 {
		// It questions a result that the board contradicts.
		if g := anyGame(seed, false); !must(g.ToGame()).Outcome().Over() {
			games = append(games, g)
		}
	}
	var text, complaints strings.Builder
	for _, g := range games {
		text.WriteString(write(t, g))
	}
	cmd := exec.Command(program, "-s", "--quiet", "-C")
	cmd.Stdin, cmd.Stderr = strings.NewReader(text.String()), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%v: %.2000s", err, complaints.String())
	}
	want, _ := finals(strings.NewReader(text.String()))
	if got, _ := finals(strings.NewReader(string(out))); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWriterRefuses(t *testing.T) {
	e4, e5 := chess.NewMove(chess.E2, chess.E4), chess.NewMove(chess.E7, chess.E5)
	cycle := pgn.NewLine(e4)
	cycle[0].Variations = [][]pgn.Move{cycle}
	for cause, g := range map[string]*pgn.Game{
		"White's move 2": {Moves: pgn.NewLine(e4, e5, e4)},
		"illegal":        {Moves: []pgn.Move{{Move: e4, Variations: [][]pgn.Move{pgn.NewLine(e5)}}}},
		"tag name":       {Tags: []pgn.Tag{{Name: "A b"}}},
		"variant":        {Tags: []pgn.Tag{{Name: "Variant", Value: "Atomic"}}},
		"result":         {Result: 9},
		"too deeply":     {Moves: cycle},
		"bytes":          {Comments: []string{strings.Repeat("x", maxGameSize)}},
		"moves":          {Moves: make([]pgn.Move, maxElements+1)},
		"many tags":      {Tags: slices.Repeat([]pgn.Tag{{Name: "A"}}, maxTags)},
	} {
		var text strings.Builder
		if err := pgn.NewWriter(&text).Write(g); err == nil || !strings.Contains(err.Error(), cause) || text.Len() > 0 {
			t.Errorf("%s: got %.80q, %v", cause, text.String(), err)
		}
	}
}

func TestZeroGame(t *testing.T) {
	var g pgn.Game
	start := chess.StartPosition()
	if must(g.Final()) != start || *must(g.ToGame()).Position() != start || g.Tag("Event") != "" {
		t.Errorf("it ends in %v", must(g.Final()))
	}
	if got := readOne(write(t, &g)); got.Start != start || len(got.Moves) != 0 || len(got.Tags) != 7 {
		t.Errorf("it comes back as %+v", got)
	}
}

func TestFieldsOverruleTags(t *testing.T) {
	g := &pgn.Game{Result: chess.Draw, Tags: []pgn.Tag{
		{Name: "result", Value: "1-0"}, {Name: "Variant", Value: "Chess960"}, {Name: "FEN", Value: "4k3/8/8/8/8/8/8/4K3 w"},
		{Name: "Time-Left", Value: "3"},
	}}
	if got := readOne(write(t, g)); got.Start != chess.StartPosition() || got.Tag("Result") != "1/2-1/2" || got.Tag("Time_Left") != "3" {
		t.Errorf("it comes back as %+v", got)
	}
}

func TestBadMainLines(t *testing.T) {
	_, illegal := (&pgn.Game{Moves: pgn.NewLine(chess.NewMove(chess.E2, chess.E5))}).Final()
	_, null := readOne("1. e4 -- *").ToGame()
	if !errors.Is(illegal, chess.ErrIllegalMove) || !errors.Is(null, chess.ErrIllegalMove) {
		t.Errorf("got %v and %v", illegal, null)
	}
}

func TestAnnotationsAreKept(t *testing.T) {
	for file, want := range map[string]string{
		"comment-placement.pgn": "{before} 1. e4 {one} {two} 1... e5 ({first in a variation} 1... c5) 2. Nf3 {}\n2... Nc6 {last} *",
		"glyphs.pgn":            "1. e4 $1 $1 e5 $6 $10 2. Nf3 $3 $16 Nc6 $4 $18 $18 *",
		"latin1.pgn":            "1. e4 {très bien} 1... e5 2. Nf3 Nc6 *",
		"nested-variations.pgn": "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5 (2... Nf6)) 2... d6) (1... e6) 2. Nf3 Nc6 *",
	} {
		if _, got, _ := strings.Cut(write(t, readOne(testdata(file))), "\n\n"); got != want+"\n\n" {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestClock(t *testing.T) {
	g := readOne(testdata("clock-annotations.pgn"))
	for i, want := range []time.Duration{179900 * time.Millisecond, 178 * time.Second, 0} {
		if got, ok := g.Moves[i].Clock(); got != want || ok != (want > 0) {
			t.Errorf("move %d: got %v, %v", i, got, ok)
		}
	}
	g.Moves[0].SetClock(26*time.Hour + 10*time.Second)
	if got := g.Moves[0].Comments; !slices.Equal(got, []string{"[%eval 0.3] [%clk 26:00:10]"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	for file := range expected() {
		f.Add(testdata(file))
	}
	f.Add(`[Variant "Chess960"][FEN "1r2k1r1/8/8/8/8/8/8/R4KR1 w GAgb - 0 1"] 1. O-O-O ½–½`)
	f.Fuzz(func(t *testing.T, text string) {
		reader := pgn.NewReader(io.LimitReader(strings.NewReader(text), 1<<16))
		for range 1 << 17 {
			g, err := reader.Read()
			if bad := (*pgn.LineError)(nil); errors.As(err, &bad) {
				continue
			} else if err != nil {
				return
			}
			first := write(t, g)
			again, err := pgn.NewReader(strings.NewReader(first)).Read()
			if err != nil || !slices.Equal(again.MainLine(), g.MainLine()) || write(t, again) != first {
				t.Fatalf("%q did not come back: %v", first, err)
			}
		}
		t.Fatal("the reader does not advance")
	})
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		game := chess.NewGame()
		for game.Len() < 80 && !game.Outcome().Over() {
			legal := game.Position().LegalMoves()
			must(0, game.Play(legal[random.IntN(len(legal))]))
		}
		text.WriteString(write(b, pgn.FromGame(game)))
	}
	b.SetBytes(int64(text.Len()))
	b.ReportAllocs()
	for b.Loop() {
		reader := pgn.NewReader(strings.NewReader(text.String()))
		for range 200 {
			must(reader.Read())
		}
	}
}
