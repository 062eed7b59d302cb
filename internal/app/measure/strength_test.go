package main

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/search/modern"
)

func TestEveryStartCanBeWon(t *testing.T) {
	for _, ending := range endings {
		for _, fen := range ending.starts {
			if pos, err := chess.ParseFEN(fen); err != nil || chess.NewGameFrom(pos).Outcome().Over() {
				t.Errorf("%s: %s is over or invalid: %v", ending.name, fen, err)
			}
		}
	}
}

// A recital plays its moves over and over, for both sides.
type recital []string

func (recital) NewGame() error { return nil }

func (r recital) Search(_ context.Context, game *chess.Game, _ uci.Limits, _ func(uci.Info)) (uci.Result, error) {
	m, err := game.Position().ParseUCI(r[game.Len()%len(r)])
	return uci.Result{Move: m}, err
}

func TestOnlyMateCounts(t *testing.T) {
	for _, c := range []struct {
		clock, line, escape string
		moves               int
	}{
		{"0", "a1a2 h8g8 f6g6 g8h8 a2a8", "", 3},
		{"96", "a1a2 h8g8 f6g6 g8h8 a2a8", "fifty", 2},
		{"0", "a1a2 h8g8 a2a1 g8h8", "repetition", 4},
	} {
		r := recital(strings.Fields(c.line))
		h, err := playOut("7k/8/5K2/8/8/8/8/R7 w - - "+c.clock+" 60", [2]searcher{r, r})
		if err != nil || h.Moves != c.moves || !strings.Contains(h.Escape, c.escape) || (h.Escape == "") != (c.escape == "") {
			t.Errorf("%+v: got %+v, %v", c, h, err)
		}
	}
}

func TestCountSolved(t *testing.T) {
	var analyses []analysis
	err := json.Unmarshal([]byte(`[{"solved":true}, {"id":"a","solved":false}, {"line":3,"solved":false}, {}]`), &analyses)
	if got := countSolved(analyses); err != nil || got.Solved != 1 || !slices.Equal(got.Missed, []string{"a", "line 3"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyFinishedWorkIsRemembered(t *testing.T) {
	b, interrupted := &bench{strength: strength{out: t.TempDir()}}, errors.New("interrupted")
	if _, err := remembered(b, "x", func() (int, error) { return 1, interrupted }); !errors.Is(err, interrupted) {
		t.Errorf("got %v", err)
	}
	for _, n := range []int{2, 3} {
		if got, err := remembered(b, "x", func() (int, error) { return n, nil }); got != 2 || err != nil {
			t.Errorf("got %d, %v; want 2", got, err)
		}
	}
}

func TestTheWinModelIsRecovered(t *testing.T) {
	want, random := modern.WinModel{Even: [2]float64{200, 100}, Spread: [2]float64{40, 90}}, rand.New(rand.NewPCG(1, 2))
	seen := make([]outcome, 8000)
	for i := range seen {
		o := outcome{centipawns: random.IntN(800) - 400, result: 1, phase: random.Float64()}
		if dice := random.Float64(); dice < want.Wins(o.centipawns, o.phase) {
			o.result = 2
		} else if 1-dice < want.Wins(-o.centipawns, o.phase) {
			o.result = 0
		}
		seen[i] = o
	}
	got, err := likeliestModel(seen)
	for i := range 2 {
		if err != nil || math.Abs(got.Even[i]-want.Even[i]) > 12 || math.Abs(got.Spread[i]-want.Spread[i]) > 12 {
			t.Fatalf("got %v, %v", got, err)
		}
	}
}
