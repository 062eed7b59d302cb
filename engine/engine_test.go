package engine_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
)

func open(t *testing.T, machine string, options ...engine.Option) *engine.Engine {
	t.Helper()
	e, err := engine.Open(machine, append([]engine.Option{engine.WithHash(1)}, options...)...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func find(t *testing.T, e *engine.Engine, p chess.Position, limits engine.Limits) engine.Info {
	t.Helper()
	info, err := e.Search(t.Context(), chess.NewGameFrom(p), limits, nil)
	if err != nil {
		t.Fatalf("%v: %v", p, err)
	}
	return info
}

func TestBadInputNamesTheCause(t *testing.T) {
	opening := func(machine string, options ...engine.Option) error {
		_, err := engine.Open(machine, options...)
		return err
	}
	searching := func(e *engine.Engine, game *chess.Game, limits engine.Limits) error {
		_, err := e.Search(t.Context(), game, limits, nil)
		return err
	}
	e, start := open(t, "mbchess", nil), chess.NewGame()
	var noContext context.Context
	_, withoutContext := e.Search(noContext, start, engine.Limits{}, nil)
	for want, err := range map[string]error{
		"cpu, mbchess, ccr, codeblue, fifo":  opening("deep"),
		"cpu is no chip":                     opening("cpu", engine.WithConfig("planes")),
		"takes no bus":                       opening("mbchess", engine.WithBus(codeblue.NewModel(codeblue.Config{}))),
		"takes no configuration":             opening("mbchess", engine.WithConfig("planes")),
		"planes, squares":                    opening("codeblue", engine.WithConfig("round")),
		"not a codeblue chip":                opening("codeblue", engine.WithBus(noisy(0, 1))),
		`hash: "0"`:                          opening("", engine.WithHash(0)),
		"from 1 to":                          opening("", engine.WithHash(math.MaxInt)),
		"multipv":                            open(t, "").Set("killer", "true"),
		"not a gatechess network":            open(t, "").Set("eval-file", "engine.go"),
		"cpu is no chip, so it takes no bus": opening("cpu", engine.WithBus(noisy(0, 1))),
		"checks-first":                       e.Set("null-move", "true"),
		"true or false":                      e.Set("killer", "maybe"),
		"mva or lva":                         e.Set("order", ""),
		"game to search":                     searching(e, nil, engine.Limits{}),
		"board is empty":                     searching(e, chess.NewGameFrom(chess.Position{}), engine.Limits{}),
		"depth limit -1":                     searching(e, start, engine.Limits{Depth: -1}),
		"mate limit -1":                      searching(e, start, engine.Limits{Mate: -1}),
		"illegal move e2e5":                  searching(e, start, engine.Limits{SearchMoves: []chess.Move{chess.NewMove(chess.E2, chess.E5)}}),
		"Chess960":                           searching(open(t, "codeblue"), chess.NewGameFrom(reference.Chess960[0].Position()), engine.Limits{}),
		"not made by Open":                   searching(new(engine.Engine), start, engine.Limits{}),
		"context is nil":                     withoutContext,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
	if info := find(t, e, chess.StartPosition(), engine.Limits{Depth: 2}); info.PonderMove() == chess.NoMove {
		t.Errorf("after the errors: %+v", info)
	}
}

func TestScores(t *testing.T) {
	for fen, want := range map[string]string{
		"R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1":  "mate 0 0000 0000",
		"7k/5Q2/6K1/8/8/8/8/8 b - - 0 1":     "cp 0 0000 0000",
		"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1":  "mate 1 a1a8 0000",
		"7k/5K2/8/8/8/8/8/6R1 b - - 0 1":     "mate -1 h8h7 g1h1",
		"7k/8/8/8/8/8/1q6/K7 w - - 0 1":      "cp 0 a1b2 0000",
		"6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 9": "mate 1 a1a8 0000",
	} {
		for _, machine := range []string{"cpu", "mbchess", "ccr", "codeblue", "fifo"} {
			info := find(t, open(t, machine), reference.Position(fen), engine.Limits{Depth: 3})
			if got := info.Score.String() + " " + info.BestMove().String() + " " + info.PonderMove().String(); got != want {
				t.Errorf("%s, %s: got %s, want %s", machine, fen, got, want)
			}
		}
	}
}

func TestMinMaxIsTheSameOnTheClassicMachines(t *testing.T) {
	games := []*chess.Game{chess.NewGame()}
	for move := range strings.FieldsSeq("e4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8") { // so that repetitions count
		if err := games[0].PlaySAN(move); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range reference.Standard[:12] {
		games = append(games, chess.NewGameFrom(c.Position()))
	}
	for machine, isChip := range map[string]bool{"ccr": false, "codeblue": true, "fifo": true} {
		software, other := open(t, "mbchess"), open(t, machine)
		for _, e := range []*engine.Engine{software, other} {
			// The attack terms of ccr are its own.
			if err := errors.Join(e.Set("alpha-beta", "false"), e.Set("positional", strconv.FormatBool(isChip))); err != nil {
				t.Fatal(err)
			}
		}
		for _, game := range games {
			a, err1 := software.Search(t.Context(), game, engine.Limits{Depth: 2}, nil)
			b, err2 := other.Search(t.Context(), game, engine.Limits{Depth: 2}, nil)
			if a.Nodes != b.Nodes || a.Score != b.Score || a.Cycles+a.Transfers != 0 || (b.Cycles > 0 && b.Transfers > 0) != isChip || err1 != nil || err2 != nil {
				t.Errorf("%v: mbchess %+v (%v), %s %+v (%v)", game.Position(), a, err1, machine, b, err2)
			}
		}
	}
}

func TestCallsDuringASearch(t *testing.T) {
	e, limits := open(t, ""), engine.Limits{Depth: 4}
	fresh := find(t, e, chess.StartPosition(), limits)

	ctx, stop := context.WithCancel(t.Context())
	reported, done := make(chan struct{}, 1000), make(chan error)
	go func() {
		_, err := e.Search(ctx, chess.NewGame(), engine.Limits{}, func(engine.Info) { reported <- struct{}{} })
		done <- err
	}()
	<-reported
	_, err := e.Search(ctx, chess.NewGame(), limits, nil)
	for _, err := range []error{err, e.Set("hash", "2")} {
		if err == nil || !strings.Contains(err.Error(), "busy") {
			t.Errorf("got %v, want busy", err)
		}
	}
	e.NewGame()
	stop()
	if err := <-done; err != nil {
		t.Errorf("a stop gives %v", err)
	}
	if again := find(t, e, chess.StartPosition(), limits); again.Nodes != fresh.Nodes {
		t.Errorf("%d nodes after NewGame, want %d", again.Nodes, fresh.Nodes)
	}
}

// flaky is a bus to the model on which reads go wrong after a while.
type flaky struct {
	engine.Bus
	goodReads int
	spoil     func(uint32) (uint32, error)
}

func (f *flaky) Read(addr uint32) (uint32, error) {
	value, err := f.Bus.Read(addr)
	f.goodReads--
	if f.goodReads >= 0 || err != nil {
		return value, err
	}
	return f.spoil(value)
}

// noisy returns a bus that flips bits in one read out of so many.
func noisy(goodReads, oneIn int) *flaky {
	rng := rand.New(rand.NewPCG(uint64(goodReads), 0))
	return &flaky{codeblue.NewModel(codeblue.Config{}), goodReads, func(value uint32) (uint32, error) {
		if rng.IntN(oneIn) == 0 {
			value ^= rng.Uint32()
		}
		return value, nil
	}}
}

func TestABusThatFails(t *testing.T) {
	unplugged := errors.New("unplugged")
	bus := &flaky{codeblue.NewModel(codeblue.Config{}), 3000, func(uint32) (uint32, error) { return 0, unplugged }}
	e, start := open(t, "codeblue", engine.WithBus(bus)), chess.StartPosition()
	info, err := e.Search(t.Context(), chess.NewGame(), engine.Limits{}, nil)
	if !errors.Is(err, unplugged) || !start.IsLegal(info.BestMove()) {
		t.Errorf("got %+v, %v", info, err)
	}

	bus.goodReads = math.MaxInt
	limits := engine.Limits{Depth: 4}
	if got, want := find(t, e, start, limits), find(t, open(t, "codeblue"), start, limits); got.Nodes != want.Nodes {
		t.Errorf("plugged in again: %+v, want %+v", got, want)
	}
}

func TestANoisyBusNeverGivesAnIllegalLine(t *testing.T) {
	for seed := range 100 {
		e := open(t, "codeblue", engine.WithBus(noisy(10+seed*7, 2+seed)))
		p := reference.Standard[seed%12].Position()
		info, err := e.Search(t.Context(), chess.NewGameFrom(p), engine.Limits{Nodes: 5000}, nil)
		if err == nil && len(info.PV) == 0 {
			t.Errorf("seed %d: neither a move nor an error", seed)
		}
		for _, m := range info.PV {
			if err := p.Play(m); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestFiftyMoveDrawsDoNotHideALaterMate(t *testing.T) {
	e, err := engine.Open("mbchess")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		clock string
		mate  int
	}{{"97", 0}, {"0", 3}} {
		game := chess.NewGameFrom(reference.Position("7k/8/8/4K3/8/8/8/R7 w - - " + test.clock))
		if info, err := e.Search(t.Context(), game, engine.Limits{Depth: 8}, nil); err != nil || info.Score.Mate != test.mate {
			t.Errorf("with the clock at %s: %v, error %v", test.clock, info.Score, err)
		}
	}
}
