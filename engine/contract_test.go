package engine_test

import (
	"context"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/job/backend"
)

// These tests hold every machine to what the documentation promises.

func onEveryMachine(t *testing.T, test func(*testing.T, *engine.Engine)) {
	for _, name := range backend.MachineNames() {
		t.Run(name, func(t *testing.T) { test(t, open(t, name)) })
	}
}

func TestTheEarliestEndHasAMove(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	p := reference.Position(reference.Kiwipete)
	onEveryMachine(t, func(t *testing.T, e *engine.Engine) {
		if info, err := e.Search(ended, chess.NewGameFrom(p), engine.Limits{}, nil); err != nil || !p.IsLegal(info.BestMove()) {
			t.Errorf("after the context's end: %+v, %v", info, err)
		}
		for _, limits := range []engine.Limits{
			{Nodes: 1}, {MoveTime: -1}, {MoveTime: 1}, {Clock: &engine.Clock{}}, {Mate: 1},
			{Clock: &engine.Clock{Left: -time.Hour, Increment: -time.Hour, MovesToGo: -1, Overhead: -1}},
		} {
			if info := find(t, e, p, limits); !p.IsLegal(info.BestMove()) {
				t.Errorf("%+v: %+v", limits, info)
			}
		}
	})
}

func TestOnlyMateAndStalemateHaveNoMove(t *testing.T) {
	onEveryMachine(t, func(t *testing.T, e *engine.Engine) {
		for fen, hasMove := range map[string]bool{
			"R5k1/5ppp/8/8/8/8/8/4K3 b":        false,
			"7k/5Q2/6K1/8/8/8/8/8 b":           false,
			"7k/8/8/8/8/8/8/K7 w":              true,
			"7k/8/8/8/8/8/8/KR6 w - - 200 200": true,
		} {
			info := find(t, e, reference.Position(fen), engine.Limits{Depth: 2})
			if (info.BestMove() != chess.NoMove) != hasMove || !hasMove && info.Depth != 0 {
				t.Errorf("%s: %+v", fen, info)
			}
		}
	})
}

func TestReportsAreTheCallersToKeep(t *testing.T) {
	onEveryMachine(t, func(t *testing.T, e *engine.Engine) {
		var reports []engine.Info
		var lines [][]chess.Move
		info, err := e.Search(t.Context(), chess.NewGame(), engine.Limits{Depth: 4}, func(info engine.Info) {
			reports, lines = append(reports, info), append(lines, slices.Clone(info.PV))
		})
		if err != nil || len(reports) < 4 || !reflect.DeepEqual(reports[len(reports)-1], info) {
			t.Fatalf("it reports %+v and returns %+v, %v", reports, info, err)
		}
		find(t, e, reference.Position(reference.Kiwipete), engine.Limits{Depth: 3})
		for i, report := range reports {
			if !slices.Equal(report.PV, lines[i]) {
				t.Errorf("%v has become %v", lines[i], report.PV)
			}
		}
	})
}

func TestSearchMovesAreTheOnlyChoice(t *testing.T) {
	mateInOne := reference.Position("6k1/5ppp/8/8/8/8/8/R3K3 w")
	a, b := chess.NewMove(chess.E1, chess.F1), chess.NewMove(chess.A1, chess.A7)
	onEveryMachine(t, func(t *testing.T, e *engine.Engine) {
		find(t, e, mateInOne, engine.Limits{Depth: 3}) // so that the hash table knows better
		given := []chess.Move{a, b, a}
		info := find(t, e, mateInOne, engine.Limits{Depth: 3, SearchMoves: given})
		if !slices.Contains(given, info.BestMove()) || !slices.Equal(given, []chess.Move{a, b, a}) {
			t.Errorf("it chooses %v, and leaves the list as %v", info.BestMove(), given)
		}
	})
}

func TestTimeCountsFromThePonderHit(t *testing.T) {
	onEveryMachine(t, func(t *testing.T, e *engine.Engine) {
		hit := make(chan struct{})
		time.AfterFunc(30*time.Millisecond, func() { close(hit) })
		find(t, e, chess.StartPosition(), engine.Limits{MoveTime: time.Millisecond, PonderHit: hit})
		select {
		case <-hit:
		default:
			t.Error("it ended before the hit")
		}
	})
}

func TestEveryNameIsDocumented(t *testing.T) {
	source, err := os.ReadFile("engine.go")
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for line := range strings.Lines(string(source)) {
		if comment, ok := strings.CutPrefix(line, "//"); ok {
			words = append(words, strings.FieldsFunc(comment, func(r rune) bool { return r != '-' && !unicode.IsLower(r) && !unicode.IsDigit(r) })...)
		}
	}
	for _, m := range engine.Machines() {
		names := append([]string{m.Name}, m.Configs...)
		for _, setting := range m.Settings {
			names = append(names, setting.Key)
		}
		for _, name := range names {
			if !slices.Contains(words, name) {
				t.Errorf("engine.go does not tell of %s's %s", m.Name, name)
			}
		}
	}
}

func TestTheLargestInputs(t *testing.T) {
	long := chess.NewGame()
	for move := range strings.FieldsSeq(strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 1000)) {
		if err := long.PlayUCI(move); err != nil {
			t.Fatal(err)
		}
	}
	games := []*chess.Game{
		long,
		chess.NewGameFrom(reference.Position("QQQQQQnk/Q4Qpp/Q5QQ/Q6Q/8/8/q6q/KQ3qqq w")),
		chess.NewGameFrom(reference.Position("7k/8/8/8/8/8/8/KR6 w - - 1000000000 1000000000")),
	}
	const forever = time.Duration(math.MaxInt64)
	limits := engine.Limits{
		Nodes: 3000, Depth: math.MaxInt, Mate: math.MaxInt, MoveTime: forever,
		Clock: &engine.Clock{Left: forever, Increment: forever, MovesToGo: math.MaxInt},
	}
	onEveryMachine(t, func(t *testing.T, e *engine.Engine) {
		for _, game := range games {
			if info, err := e.Search(t.Context(), game, limits, nil); err != nil || !game.Position().IsLegal(info.BestMove()) {
				t.Errorf("%v: %+v, %v", game.Position(), info, err)
			}
		}
		if info, err := e.Search(t.Context(), chess.NewGame(), limits, nil); err != nil || info.Depth < 2 {
			t.Errorf("limits that are never reached stop it at %+v, %v", info, err)
		}
	})
}
