package modern

import (
	"bytes"
	"context"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func open(t testing.TB, settings ...string) *Searcher {
	t.Helper()
	s, err := New()
	for i := 0; err == nil && i < len(settings); i += 2 {
		err = s.Set(settings[i], settings[i+1])
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// think searches, and checks every line that is reported.
func think(t *testing.T, s *Searcher, g *chess.Game, limits search.Limits) search.Info {
	t.Helper()
	var last search.Info
	info, err := s.Search(t.Context(), g, limits, func(info search.Info) {
		last = info
		searchtest.CheckLine(t, g, info.Score, info.PV)
		firsts := slices.Clone(info.PV[:min(len(info.PV), 1)])
		for _, other := range info.Others {
			searchtest.CheckLine(t, g, other.Score, other.PV)
			if slices.Contains(firsts, other.PV[0]) {
				t.Fatalf("%v: two lines start with %v", g.Position(), other.PV[0])
			}
			firsts = append(firsts, other.PV[0])
		}
	})
	if err != nil || !slices.Equal(info.PV, last.PV) || (len(info.PV) == 0) != (len(g.Position().LegalMoves()) == 0) {
		t.Fatalf("%v: returned %v, reported %v, error %v", g.Position(), info.PV, last.PV, err)
	}
	return info
}

func TestLinesAreSoundWhereverTheSearchStops(t *testing.T) {
	positions := reference.RandomPositions(1, 3000, slices.Concat(reference.Standard, reference.Chess960))
	for _, settings := range [][]string{{}, {"multipv", "3"}, {"threads", "4"}, {"limit-strength", "true"}} {
		s := open(t, append(settings, "hash", "1")...)
		for i := 0; i < len(positions); i += 23 {
			nodes := uint64(1 + i*i%6000)
			if info := think(t, s, chess.NewGameFrom(positions[i]), search.Limits{Nodes: nodes}); len(settings) == 0 && info.Nodes > nodes+1 {
				t.Fatalf("%d nodes, with a limit of %d", info.Nodes, nodes)
			}
		}
	}
}

func TestKnownAnswers(t *testing.T) {
	const dance = "d7d5 b1c3 a8b8 c3b1 b8a8 b1c3 a8b8 c3b1"
	s := open(t)
	for _, test := range []struct {
		name, fen, moves string
		limits           search.Limits
		move             string
		score            search.Score
	}{
		{"mated", "R5k1/5ppp/8/8/8/8/8/4K3 b", "", search.Limits{Depth: 3}, "", search.MatedAt(0)},
		{"stalemate", "7k/5Q2/6K1/8/8/8/8/8 b", "", search.Limits{Depth: 3}, "", 0},
		{"mate beats fifty moves", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "", search.Limits{Depth: 5}, "a1a8", search.MateAt(1)},
		{"fifty moves beat a later mate", "7k/8/8/4K3/8/8/8/R7 w - - 97 80", "", search.Limits{Depth: 10}, "", 0},
		{"and do not hide it afterwards", "7k/8/8/4K3/8/8/8/R7 w", "", search.Limits{Depth: 16}, "", search.MateAt(5)},
		{"about to be mated", "7k/5K2/8/8/8/8/8/6R1 b", "", search.Limits{Depth: 5}, "h8h7", search.MatedAt(2)},
		{"third repetition", "k3r3/3p4/8/4P3/8/8/8/1N2K3 b", dance,
			search.Limits{Depth: 6, SearchMoves: []chess.Move{chess.NewMove(chess.B8, chess.A8)}}, "b8a8", 0},
		{"smothered mate", "5r1k/6pp/8/6N1/2Q5/8/8/4K2q w", "e1d2 f8e8", search.Limits{Mate: 4}, "g5f7", search.MateAt(7)},
		{"Morphy's problem, a zugzwang", "kbK5/pp6/1P6/8/8/8/8/R7 w", "", search.Limits{Mate: 2}, "a1a6", search.MateAt(3)},
		{"a quiet sacrifice", "2rr3k/p4pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/P1B4P/R4RK1 w", "", search.Limits{Depth: 10}, "g3g6", search.MateAt(3)},
		{"underpromotion", "8/5P1k/5K2/8/8/8/8/8 w", "", search.Limits{Depth: 12}, "f7f8r", search.MateAt(3)},
	} {
		info := think(t, s, searchtest.Game(t, test.fen, test.moves), test.limits)
		if info.Score != test.score || test.move != "" && info.PV[0].String() != test.move {
			t.Errorf("%s: score %d with %v", test.name, info.Score, info.PV)
		}
	}
}

func TestEndings(t *testing.T) {
	for fen, want := range map[string]search.Score{
		"7k/8/8/7P/8/8/4B3/4K3 w":         0, // the wrong bishop
		"k7/8/8/P7/P7/8/8/2B1K3 w":        0,
		"8/8/8/4k3/8/8/2NN4/4K3 w":        0,
		"8/8/8/8/4k3/8/4P3/4K3 w":         0,
		"8/8/8/3k4/8/8/8/R3K3 w":          search.MateAt(27),
		"8/8/8/3k4/8/8/8/R3K3 w - - 90 1": 0,
		"3n4/8/2N5/6p1/6P1/8/7p/5K1k w":   search.MateAt(5), // against a king that cannot move
	} {
		info := think(t, open(t), searchtest.Game(t, fen, ""), search.Limits{Depth: 18})
		if info.Score != want {
			t.Errorf("%s: score %d with %v", fen, info.Score, info.PV)
		}
	}
}

func TestAMateThatDoesNotExistEndsTheSearch(t *testing.T) {
	if info := think(t, open(t), chess.NewGame(), search.Limits{Mate: 1}); info.Score.IsMate() {
		t.Errorf("score %d", info.Score)
	}
}

func TestExhaustiveSearchFindsExactlyTheMatesThereAre(t *testing.T) {
	var mates func(p chess.Position, moves int) bool
	mates = func(p chess.Position, moves int) bool {
		return moves > 0 && slices.ContainsFunc(p.LegalMoves(), func(m chess.Move) bool {
			after := p
			after.PlayUnchecked(m)
			return !after.IsStalemate() && !slices.ContainsFunc(after.LegalMoves(), func(reply chess.Move) bool {
				next := after
				next.PlayUnchecked(reply)
				return !mates(next, moves-1)
			})
		})
	}
	s, found := open(t, "hash", "1"), 0
	for _, p := range reference.RandomPositions(2, 400, reference.Standard[10:]) {
		r := &run{table: s.table}
		r.setGame(chess.NewGameFrom(p))
		if len(r.rootMoves) == 0 {
			continue
		}
		w := s.workers[0]
		w.prepare(r)
		want := mates(p, 2)
		found += count(want)
		if w.proveMate(2) != want {
			t.Fatalf("%v: a mate in two exists: %t", p, want)
		}
	}
	if found < 10 {
		t.Errorf("only %d positions have a mate", found)
	}
}

func TestBareKingsAreMated(t *testing.T) {
	for _, fen := range []string{"8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w", "kbb5/8/8/8/4K3/8/8/8 b", "8/8/8/4k3/8/8/8/KBN5 w"} {
		s, g := open(t), searchtest.Game(t, fen, "")
		for !g.Outcome().Over() && g.ClaimableDraw() == chess.NoReason {
			if err := g.Play(think(t, s, g, search.Limits{Nodes: 40_000}).PV[0]); err != nil {
				t.Fatal(err)
			}
		}
		if g.Outcome().Reason != chess.Checkmate {
			t.Errorf("%s ends in %v", fen, g.Position())
		}
	}
}

func TestNoPieceIsGivenAwayForASimplerEnding(t *testing.T) {
	info := think(t, open(t), searchtest.Game(t, "8/8/3k4/3p4/8/8/Q7/1BN1K3 w", ""), search.Limits{Depth: 8})
	if info.PV[0].String() == "a2d5" {
		t.Errorf("score %d with %v", info.Score, info.PV)
	}
}

func TestNewGameMakesASearchRepeatable(t *testing.T) {
	s, g := open(t), searchtest.Game(t, reference.Kiwipete, "")
	first := think(t, s, g, search.Limits{Nodes: 20_000})
	think(t, s, chess.NewGame(), search.Limits{Nodes: 20_000})
	s.NewGame()
	again := think(t, s, g, search.Limits{Nodes: 20_000})
	first.Time, again.Time = 0, 0
	if !reflect.DeepEqual(first, again) {
		t.Errorf("first %+v\nagain %+v", first, again)
	}
}

func TestAnEndedContextStillGivesAMove(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if info, err := open(t, "threads", "3").Search(ctx, chess.NewGame(), search.Limits{}, nil); err != nil || len(info.PV) == 0 {
		t.Errorf("%+v, error %v", info, err)
	}
}

func TestNoAllocationPerNode(t *testing.T) {
	s, g := open(t), searchtest.Game(t, reference.Kiwipete, "")
	var info search.Info
	allocations := testing.AllocsPerRun(1, func() { info, _ = s.Search(t.Context(), g, search.Limits{Nodes: 100_000}, nil) })
	if allocations > float64(20+3*info.Depth) {
		t.Errorf("%v allocations for %d iterations", allocations, info.Depth)
	}
}

func TestRefusedSettingsChangeNothing(t *testing.T) {
	s := open(t)
	table, network := s.table, s.network
	for _, setting := range [][2]string{{"hash", "0"}, {"eval-file", "modern.go"}, {"eval-file", "."}, {"threads", "-1"}, {"nope", "1"}} {
		if err := s.Set(setting[0], setting[1]); err == nil || s.table != table || s.network != network || len(s.workers) != 1 {
			t.Errorf("%v: error %v", setting, err)
		}
	}
}

func TestAPanicInTheReportLeavesNoThread(t *testing.T) {
	defer func() {
		stacks := make([]byte, 1<<20)
		if recover() == nil || bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("(*worker).help")) {
			t.Error("there was no panic, or a helper is still searching")
		}
	}()
	_, _ = open(t, "threads", "2").Search(t.Context(), chess.NewGame(), search.Limits{}, func(info search.Info) {
		if info.Depth == 12 {
			panic("the caller's")
		}
	})
}
