package classic

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

// open returns a search over g with a small table and settings such as "killer=false".
func open(t testing.TB, g movegen.Generator, settings ...string) *Searcher {
	t.Helper()
	s, err := New(g)
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range append([]string{"hash=1"}, settings...) {
		key, value, _ := strings.Cut(setting, "=")
		if err := s.Set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// sample returns n seeded positions that have a move, spread over many games.
func sample(n int) (games []*chess.Game) {
	for i, p := range reference.RandomPositions(7, 13*n, slices.Concat(reference.Standard[:12], reference.Chess960)) {
		if i%13 == 0 && len(p.LegalMoves()) > 0 {
			games = append(games, chess.NewGameFrom(p))
		}
	}
	return games
}

// find searches, and holds every report to what is promised of all of them.
func find(t *testing.T, s *Searcher, game *chess.Game, limits search.Limits) search.Info {
	t.Helper()
	var last search.Info
	info, err := s.Search(t.Context(), game, limits, func(info search.Info) {
		searchtest.CheckLine(t, game, info.Score, info.PV)
		last = info
	})
	if err != nil || !reflect.DeepEqual(info, last) {
		t.Fatalf("%v: got %+v and error %v after reporting %+v", game.Position(), info, err, last)
	}
	return info
}

const (
	startFEN  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	mateIn3   = "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1"
	queenDown = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
)

func TestKnownResults(t *testing.T) {
	for name, c := range map[string]struct {
		fen, moves string
		score      search.Score
		best       string
	}{
		"mated":                  {startFEN, "f2f3 e7e5 g2g4 d8h4", search.MatedAt(0), ""},
		"stalemate":              {"7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "", search.Draw, ""},
		"mate in three":          {mateIn3, "", search.MateAt(5), "f6a6"},
		"mated in one":           {"7k/5K2/8/8/8/8/8/6R1 b - - 0 1", "", search.MatedAt(2), "h8h7"},
		"mate on the 100th ply":  {"6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "", search.MateAt(1), "a1a8"},
		"fifty moves are up":     {"4k3/8/8/8/8/8/8/R3K3 w - - 100 90", "", search.Draw, "any"},
		"fifty moves come first": {"7k/8/5K2/8/8/8/8/1R6 w - - 98 90", "", search.Draw, "any"},
		"a bishop cannot win":    {"4k3/8/8/8/8/8/8/2B1K3 w - - 0 1", "", search.Draw, "any"},
		"perpetual check":        {"6k1/6p1/8/8/8/rr6/q3Q1PP/7K w - - 0 1", "e2e8 g8h7", search.Draw, "any"},
		"a third time saves":     {queenDown, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1", search.Draw, "f6g8"},
		"a very long game":       {queenDown, strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 500) + "g1f3", search.Draw, "any"},
	} {
		t.Run(name, func(t *testing.T) {
			info := find(t, open(t, movelist.New()), searchtest.Game(t, c.fen, c.moves), search.Limits{Depth: 6})
			if info.Score != c.score || (info.Depth == 0) != (c.best == "") ||
				c.best != "" && c.best != "any" && info.PV[0].String() != c.best {
				t.Errorf("got %+v, want score %d with move %q", info, c.score, c.best)
			}
		})
	}
}

func TestRepetitionOfTheGame(t *testing.T) {
	back := search.Limits{Depth: 1, SearchMoves: []chess.Move{chess.NewMove(chess.B8, chess.A8)}}
	const fen, round = "k3r3/3p4/8/4P3/8/8/8/1N2K3 b - - 0 1", " b1c3 a8b8 c3b1"
	if info := find(t, open(t, movelist.New()), searchtest.Game(t, fen, "d7d5"+round), back); info.Score <= 0 {
		t.Errorf("a second time scores %d for the side that is ahead", info.Score)
	}
	back.Depth = 6
	if info := find(t, open(t, movelist.New()), searchtest.Game(t, fen, "d7d5"+round+" b8a8"+round), back); info.Score != search.Draw {
		t.Errorf("a third time scores %d, though en passant was never legal", info.Score)
	}
}

func TestSelfPlayMatesWithARook(t *testing.T) {
	s, game := open(t, movelist.New()), searchtest.Game(t, "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "")
	for !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
		if err := game.Play(find(t, s, game, search.Limits{Nodes: 50000}).PV[0]); err != nil {
			t.Fatal(err)
		}
	}
	if game.Outcome().Result != chess.WhiteWins {
		t.Errorf("no mate in %v", game.Moves())
	}
}

func TestNodeLimitsAreKeptAndReplayable(t *testing.T) {
	a, b := open(t, movelist.New()), open(t, movelist.New())
	for i, game := range sample(150) {
		limits := search.Limits{Nodes: uint64(1 + i*i)}
		first, second := find(t, a, game, limits), find(t, b, game, limits)
		first.Time = second.Time
		if first.Nodes > limits.Nodes || first.Depth < 1 || !reflect.DeepEqual(first, second) {
			t.Fatalf("%v with %d nodes: %+v, then %+v", game.Position(), limits.Nodes, first, second)
		}
	}
}

func TestLimits(t *testing.T) {
	edges := []chess.Move{chess.NewMove(chess.A2, chess.A3), chess.NewMove(chess.H2, chess.H3)}
	hour := &search.Clock{Left: time.Hour}
	for name, c := range map[string]struct {
		fen    string
		limits search.Limits
		ok     func(search.Info) bool
	}{
		"depth before time": {startFEN, search.Limits{Depth: 3, MoveTime: time.Hour}, func(i search.Info) bool { return i.Depth == 3 }},
		"no time":           {startFEN, search.Limits{Clock: &search.Clock{}}, func(i search.Info) bool { return i.Depth == 1 }},
		"at once":           {startFEN, search.Limits{MoveTime: -1}, func(i search.Info) bool { return i.Depth == 1 }},
		"move time":         {startFEN, search.Limits{MoveTime: 20 * time.Millisecond}, func(i search.Info) bool { return i.Time >= 20*time.Millisecond }},
		"some moves":        {startFEN, search.Limits{Depth: 3, SearchMoves: edges}, func(i search.Info) bool { return slices.Contains(edges, i.PV[0]) }},
		"mate found":        {mateIn3, search.Limits{Mate: 1 << 30}, func(i search.Info) bool { return i.Score == search.MateAt(5) }},
		"mate ruled out":    {startFEN, search.Limits{Mate: 2}, func(i search.Info) bool { return i.Depth == 3 }},
		"a mate ends it":    {mateIn3, search.Limits{}, func(i search.Info) bool { return i.Score == search.MateAt(5) }},
		"only move":         {"7k/8/5K2/8/8/8/8/6R1 b - - 0 1", search.Limits{Clock: hour}, func(i search.Info) bool { return i.Depth == 1 }},
		"pondering":         {startFEN, search.Limits{Depth: 5, Clock: &search.Clock{}, PonderHit: make(chan struct{})}, func(i search.Info) bool { return i.Depth == 5 }},
	} {
		if info := find(t, open(t, movelist.New()), searchtest.Game(t, c.fen, ""), c.limits); !c.ok(info) {
			t.Errorf("%s: %+v", name, info)
		}
	}
}

func TestCancelledBeforeTheStart(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, deepening := range []string{"true", "false"} {
		game := searchtest.Game(t, queenDown, "")
		info, err := open(t, movelist.New(), "iterative-deepening="+deepening).Search(ctx, game, search.Limits{Depth: 9}, nil)
		if err != nil || info.Depth != 1 || info.Score < 800 {
			t.Errorf("got %+v, %v", info, err)
		}
		searchtest.CheckLine(t, game, info.Score, info.PV)
	}
}

func TestNewGameForgets(t *testing.T) {
	s, game, limits := open(t, movelist.New()), chess.NewGame(), search.Limits{Depth: 5}
	fresh, warm := find(t, s, game, limits), find(t, s, game, limits)
	s.NewGame()
	if again := find(t, s, game, limits); warm.Nodes >= fresh.Nodes || again.Nodes != fresh.Nodes || fresh.HashFull == 0 {
		t.Errorf("fresh %+v, warm %+v, after NewGame %+v", fresh, warm, again)
	}
}

func TestEverySettingChangesTheSearch(t *testing.T) {
	game, limits := searchtest.Game(t, reference.Kiwipete, ""), search.Limits{Depth: 4, Nodes: 1e6}
	plain := find(t, open(t, movelist.New()), game, limits)
	if plain.QuiescenceNodes == 0 || plain.QuiescenceNodes >= plain.Nodes {
		t.Errorf("%d of %d nodes are in quiescence", plain.QuiescenceNodes, plain.Nodes)
	}
	opposite := map[string]string{"true": "false", "false": "true", "mva": "lva", "lva": "mva"}
	for _, s := range Settings() {
		if s.Kind != search.Number && find(t, open(t, movelist.New(), s.Key+"="+opposite[s.Default]), game, limits).Nodes == plain.Nodes {
			t.Errorf("%s changes nothing", s.Key)
		}
	}
	seeded := func(seed string) uint64 {
		return find(t, open(t, movelist.New(), "random=true", "seed="+seed), game, limits).Nodes
	}
	if one, again, two := seeded("1"), seeded("1"), seeded("2"); one != again || one == two {
		t.Errorf("seeds 1, 1 and 2 give %d, %d and %d nodes", one, again, two)
	}
}

func TestNoAllocationPerNode(t *testing.T) {
	s, game := open(t, movelist.New(), "iterative-deepening=false"), searchtest.Game(t, reference.Kiwipete, "")
	allocations := func(depth int) float64 {
		return testing.AllocsPerRun(2, func() {
			s.NewGame()
			if _, err := s.Search(t.Context(), game, search.Limits{Depth: depth}, nil); err != nil {
				t.Error(err)
			}
		})
	}
	if shallow, deep := allocations(1), allocations(5); deep > shallow {
		t.Errorf("%v allocations at depth 5, %v at depth 1", deep, shallow)
	}
}

func BenchmarkSearch(b *testing.B) {
	s, games, nodes := open(b, movelist.New(), "hash=16"), []*chess.Game{chess.NewGame(), searchtest.Game(b, reference.Kiwipete, "")}, uint64(0)
	for b.Loop() {
		s.NewGame()
		for _, game := range games {
			info, err := s.Search(b.Context(), game, search.Limits{Depth: 7}, nil)
			if err != nil {
				b.Fatal(err)
			}
			nodes += info.Nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
