package uci

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/enginetest"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/search/searchtest"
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
	game := searchtest.Game(t, "k7/8/8/8/8/8/7r/K7 b - - 0 1", "a8a7")
	r, err := e.Search(t.Context(), game, Limits{Depth: 3}, nil)
	if err != nil || fmt.Sprint(r.Move, r.Score.Value, r.Depth, r.Nodes, r.PV) != "a1b1 -35 3 42 [a1b1]" || r.Elapsed <= 0 {
		t.Errorf("%+v, %v", r, err)
	}
	if err := e.Set(Option{"Score", "7"}, Option{"Delay", "-1"}); err == nil {
		t.Error("a value out of range was accepted")
	}
	if r, err = e.Search(t.Context(), game, Limits{Depth: 3}, nil); err != nil || r.Score.Value != -35 {
		t.Errorf("after a refusal: %+v, %v", r, err)
	}
	want := Declaration{Name: "Playing Style", Type: "combo", Default: "Very Solid", Choices: []string{"Very Solid", "Wild"}}
	if got := e.Declarations(); !reflect.DeepEqual(got[4], want) || got[0].Min != -9999 {
		t.Errorf("%+v", got)
	}
}

func TestCommands(t *testing.T) {
	e4 := chess.NewMove(chess.E2, chess.E4)
	for want, limits := range map[string]Limits{
		"go wtime 1000 btime 1 binc 100 movestogo 4 nodes 9": {Time: [2]time.Duration{time.Second, 1}, Increment: [2]time.Duration{0, time.Second / 10}, MovesToGo: 4, Nodes: 9},
		"go infinite searchmoves e2e4":                       {SearchMoves: []chess.Move{e4}},
		"go ponder movetime 1 mate 2":                        {PonderHit: make(chan struct{}), MoveTime: -time.Second, Mate: 2},
	} {
		if got := commands(chess.NewGame(), limits); got != "position startpos\n"+want+"\n" {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestInfo(t *testing.T) {
	var r Result
	root := chess.StartPosition()
	for _, line := range []string{
		"depth 4 score cp 10 nodes 50 pv e2e4",
		"multipv 1\tdepth 5 seldepth 9 score mate -3 upperbound wdl 1 2 997 nodes 70 time 12 pv d2d4 d7d5 d4d5 a7a6",
		"depth 5 score cp -80 multipv 2 pv a2a3", "multipv 9 score cp 1 pv h2h3",
		"depth 6 currmove g1f3", "nodes 90 nps 1 tbhits 3", "string depth 9 score cp 9", "score cp many depth", "",
	} {
		r.note(parseInfo([]byte(line), &root))
	}
	const want = "{5 9 1 {true true -3 false true} [1 2 997] [d2d4 d7d5] 0000 90 3 0 12ms }"
	if got := fmt.Sprint(r.Info); got != want || len(r.Others) != 1 || r.Others[0].Score.Value != -80 {
		t.Errorf("got %s and %+v", got, r.Others)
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
		{"illegal", chess.ErrIllegalMove, "a1h7"},
		{"malformed", ErrOutput, "castles"},
	} {
		e, limits := start(t, fake(c.behaviour)), Limits{Depth: 1}
		if _, err := e.Search(t.Context(), chess.NewGame(), limits, nil); err != nil {
			t.Fatal(err)
		}
		if errors.Is(c.want, ErrHang) {
			limits.Timeout = 100 * time.Millisecond
		}
		if _, err := e.Search(t.Context(), chess.NewGame(), limits, nil); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%s: %v", c.behaviour, err)
		}
		if e.process.cmd.ProcessState == nil {
			t.Errorf("%s: the process is left", c.behaviour)
		}
		if err := e.NewGame(); !errors.Is(err, c.want) {
			t.Errorf("%s, afterwards: %v", c.behaviour, err)
		}
	}
}

func TestEngineThatDoesNotRead(t *testing.T) {
	for name, limits := range map[string]Limits{
		"more than a pipe holds": {SearchMoves: slices.Repeat([]chess.Move{chess.NewMove(chess.E2, chess.E4)}, 1<<18), Timeout: 100 * time.Millisecond},
		"no limit on time":       {Depth: 1},
		"a clock":                {MoveTime: time.Millisecond},
	} {
		e := start(t, fake("deaf"))
		e.timeout = 50 * time.Millisecond
		if _, err := e.Search(t.Context(), chess.NewGame(), limits, nil); !errors.Is(err, ErrHang) {
			t.Errorf("%s: %v", name, err)
		}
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
	if _, err := e.Search(t.Context(), chess.NewGame(), Limits{Depth: 1}, nil); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestWithStockfish(t *testing.T) {
	e := start(t, Config{Path: testtool.Path(t, "stockfish"), Options: []Option{{"MultiPV", "3"}, {"Hash", "1"}}})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := e.Search(ctx, chess.NewGame(), Limits{}, func(i Info) {
		if i.Depth == 6 {
			stop()
		}
	})
	if err != nil || r.Depth < 5 || len(r.Others) != 2 || r.PV[0] != r.Move || r.Others[0].PV[0] == r.Move {
		t.Fatalf("a search that is stopped: %+v, %v", r, err)
	}

	// While it ponders it holds its move back, and says nothing until it is pinged.
	hit, pause := make(chan struct{}), 1500*time.Millisecond
	e.timeout = pause / 3
	time.AfterFunc(pause, func() { close(hit) })
	if r, err = e.Search(t.Context(), chess.NewGame(), Limits{Depth: 2, PonderHit: hit}, nil); err != nil || r.Elapsed < pause-pause/10 {
		t.Fatalf("pondering: %+v, %v", r, err)
	}
	e.timeout = time.Minute
	mated := searchtest.Game(t, "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "")
	if r, err = e.Search(t.Context(), mated, Limits{Depth: 2}, nil); err != nil || r.Move != chess.NoMove || !r.Score.Mate {
		t.Fatalf("when mated: %+v, %v", r, err)
	}
}
