package uciclient

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/job/uciclient/enginetest"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

func fake(behaviour string, options ...Option) Config {
	return Config{Path: os.Args[0], Args: []string{enginetest.Flag, behaviour}, Options: options}
}

func start(t testing.TB, c Config) *Engine {
	t.Helper()
	e, err := Start(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func TestSearch(t *testing.T) {
	e := start(t, fake("noisy", Option{"score", "-35"}, Option{"playing style", "very solid"}))
	if err := e.NewGame(); err != nil || e.Name() != "noisy" {
		t.Fatalf("%q, %v", e.Name(), err)
	}
	reply, err := e.Search(Request{FEN: "k7/8/8/8/8/8/7r/K7 b - - 0 1", Moves: []chess.Move{chess.NewMove(chess.A8, chess.A7)}, Depth: 3})
	if want := (Reply{"a1b1", Score{Known: true, Value: -35}, 3, 42, reply.Time}); err != nil || reply != want || reply.Time <= 0 {
		t.Errorf("%+v, %v", reply, err)
	}
}

func TestCommands(t *testing.T) {
	r := Request{Time: [2]time.Duration{time.Second, 1}, Increment: [2]time.Duration{0, time.Second / 10}, MovesToGo: 4, Nodes: 9}
	if got := string(r.appendCommands(nil)); got != "position startpos\ngo wtime 1000 btime 1 binc 100 movestogo 4 nodes 9\n" {
		t.Error(got)
	}
}

func TestInfo(t *testing.T) {
	var got Reply
	for _, line := range []string{
		"depth 4 score cp 10 nodes 50 pv e2e4",
		"multipv 1\tdepth 5 seldepth 9 score mate -3 nodes 70 pv d2d4",
		"depth 5 score cp -80 multipv 2 pv a2a3",
		"depth 6", "nodes 90 nps 1", "string depth 9 score cp 9", "score cp many depth", "",
	} {
		got.note([]byte(line), nil)
	}
	if want := (Reply{Score: Score{true, true, -3}, Depth: 5, Nodes: 90}); got != want {
		t.Errorf("%+v", got)
	}
}

func TestRefusedAtStart(t *testing.T) {
	mute := fake("mute")
	mute.Timeout = 200 * time.Millisecond
	for want, c := range map[string]Config{
		`no option "Hash"`:         fake("sound", Option{"Hash", "16"}),
		"from 0 to 9999":           fake("sound", Option{"Delay", "-1"}),
		"one of true, false":       fake("sound", Option{"UCI_Chess960", "yes"}),
		"one of Very Solid, Wild":  fake("sound", Option{"Playing Style", "Very"}),
		"control characters":       fake("sound", Option{"Log", "x\nquit"}),
		"hung: no uciok within 20": mute,
		"no-such-engine":           {Path: "./no-such-engine"},
	} {
		if _, err := Start(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, c := range []struct {
		behaviour string
		want      error
		text      string
	}{
		{"crash", ErrCrash, `exit status 3, after writing "out of cheese"`},
		{"hang", ErrHang, "no bestmove"},
		{"chatter", ErrHang, "no bestmove"},
		{"flood", ErrOutput, "a line of more than"},
		{"empty", ErrOutput, "without a move"},
	} {
		e, r := start(t, fake(c.behaviour)), Request{Depth: 1}
		if _, err := e.Search(r); err != nil {
			t.Fatal(err)
		}
		if errors.Is(c.want, ErrHang) {
			r.Timeout = 100 * time.Millisecond
		}
		if _, err := e.Search(r); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%s: %v", c.behaviour, err)
		}
		if err := e.NewGame(); !errors.Is(err, c.want) {
			t.Errorf("%s, afterwards: %v", c.behaviour, err)
		}
	}
}

func TestEngineThatDoesNotRead(t *testing.T) {
	overfull := Request{Moves: make([]chess.Move, 1<<18), Timeout: 100 * time.Millisecond}
	if _, err := start(t, fake("deaf")).Search(overfull); !errors.Is(err, ErrHang) {
		t.Error(err)
	}
	e := start(t, fake("deaf"))
	e.Close()
	if e.process.cmd.ProcessState == nil {
		t.Error("it survived Close")
	}
}

func TestCancelIsNoCrash(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	e, err := Start(ctx, fake("deaf"))
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, cancel)
	if _, err := e.Search(Request{Depth: 1}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkStockfishAtDepth1(b *testing.B) {
	e := start(b, Config{Path: testtool.Path(b, "stockfish")})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := e.Search(Request{Depth: 1}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestOnlyExactLinesAreToldOf(t *testing.T) {
	var reply Reply
	var got []string
	for _, info := range []string{
		"depth 1 score cp 7 pv e2e4 e7e5", "multipv 2 score mate -3 pv a2a3", "score cp 9 lowerbound pv d2d4", "score cp 1", "string score cp 1 pv h2h3",
	} {
		reply.note([]byte(info), func(rank int, score Score, pv []byte) {
			got = append(got, fmt.Sprint(rank, score.Mate, score.Value, strings.Fields(string(pv))))
		})
	}
	if want := "1 false 7 [e2e4 e7e5]; 2 true -3 [a2a3]"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
