package gatemaster

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func open(t *testing.T, c gm.Config, settings ...string) *Searcher {
	t.Helper()
	s, err := New(gm.NewModel(c))
	for i := 0; i < len(settings) && err == nil; i += 2 {
		err = s.Set(settings[i], settings[i+1])
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// find also checks every line that is reported.
func find(t *testing.T, s *Searcher, game *chess.Game, limits search.Limits) search.Info {
	t.Helper()
	info, err := s.Search(t.Context(), game, limits, func(info search.Info) {
		searchtest.CheckLine(t, game, info.Score, info.PV)
		for _, line := range info.Others {
			searchtest.CheckLine(t, game, line.Score, line.PV)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return info
}

func TestTheRules(t *testing.T) {
	const behind, shuffle = "6k1/8/8/8/8/8/qq6/6NK w - - 0 1", "g1h3 g8h8 h3g1 h8g8 "
	for _, c := range []gm.Config{gm.Single, gm.Quad} {
		for name, test := range map[string]struct {
			game  *chess.Game
			score search.Score
		}{
			"mate in three":                  {searchtest.Game(t, "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1", ""), search.MateAt(5)},
			"mated":                          {searchtest.Game(t, "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", ""), search.MatedAt(0)},
			"stalemated":                     {searchtest.Game(t, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", ""), search.Draw},
			"mate on the hundredth ply":      {searchtest.Game(t, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", ""), search.MateAt(1)},
			"mate a move too late":           {searchtest.Game(t, "7k/8/5K2/8/8/8/8/R7 w - - 98 90", ""), search.Draw},
			"a rook that forces stalemate":   {searchtest.Game(t, "7k/7p/7P/8/8/8/2q5/K5R1 w - - 0 1", ""), search.Draw},
			"the third time round":           {searchtest.Game(t, behind, shuffle+shuffle), search.Draw},
			"underpromotion, and then mate":  {searchtest.Game(t, "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", ""), search.MateAt(3)},
			"a mate by zugzwang":             {searchtest.Game(t, "1n6/3N4/8/5p2/5P2/8/5K1p/7k w - - 0 1", ""), search.MateAt(5)},
			"a mate by castling in Chess960": {searchtest.Game(t, "4rkr1/4p1p1/8/8/8/8/8/1K4R1 w G - 0 1", ""), search.MateAt(1)},
			"a bishop alone":                 {searchtest.Game(t, "8/8/4k3/8/8/2B5/8/4K3 w - - 0 1", ""), search.Draw},
		} {
			if info := find(t, open(t, c), test.game, search.Limits{Nodes: 100_000}); info.Score != test.score {
				t.Errorf("%s, %+v: %+v, want %d", name, c, info, test.score)
			}
		}
		if info := find(t, open(t, c), searchtest.Game(t, behind, shuffle), search.Limits{Depth: 4}); info.Score > -300 {
			t.Errorf("the second time round is no draw yet: %+v", info)
		}
	}
}

func TestEveryLineIsSound(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []gm.Config{gm.Single, gm.Dual} {
		s := open(t, c)
		for _, p := range reference.RandomPositions(5, 300, slices.Concat(reference.Standard, reference.Chess960)) {
			if err := s.Set("multipv", strconv.Itoa(1+rng.IntN(2)*rng.IntN(4))); err != nil {
				t.Fatal(err)
			}
			find(t, s, chess.NewGameFrom(p), search.Limits{Nodes: 1 + rng.Uint64N(8000)})
		}
	}
}

func TestSeveralLines(t *testing.T) {
	game := searchtest.Game(t, "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "")
	info := find(t, open(t, gm.Dual, "multipv", "99"), game, search.Limits{Depth: 8})
	scores, last := map[chess.Move]search.Score{info.PV[0]: info.Score}, info.Score
	for _, line := range info.Others {
		if line.Score > last || line.Depth != 8 {
			t.Errorf("%+v comes after a score of %d", line, last)
		}
		scores[line.PV[0]], last = line.Score, line.Score
	}
	to := func(piece chess.PieceType) chess.Move { return chess.NewPromotion(chess.C7, chess.C8, piece) }
	if len(scores) != len(game.Position().LegalMoves()) || scores[to(chess.Rook)] != search.MateAt(3) || scores[to(chess.Queen)] != search.Draw {
		t.Errorf("the scores are %v", scores)
	}
	among := []chess.Move{to(chess.Queen), to(chess.Knight)}
	if info := find(t, open(t, gm.Dual, "multipv", "3"), game, search.Limits{Depth: 6, SearchMoves: among}); len(info.Others) != 1 || !slices.Contains(among, info.PV[0]) || info.Score != search.Draw {
		t.Errorf("among %v: %+v", among, info)
	}
}

func TestLimits(t *testing.T) {
	game := searchtest.Game(t, reference.Kiwipete, "")
	if info := find(t, open(t, gm.Single), game, search.Limits{Nodes: 5000}); info.Nodes != 5000 {
		t.Errorf("with 5000 nodes: %+v", info)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if info, err := open(t, gm.Dual).Search(stopped, game, search.Limits{}, nil); err != nil || !game.Position().IsLegal(info.PV[0]) {
		t.Errorf("stopped at once: %+v, %v", info, err)
	}
	const cycles = 50 * 20_000
	if info := find(t, open(t, gm.Dual, "chip-mhz", "50"), game, search.Limits{MoveTime: 20 * time.Millisecond}); info.Cycles < cycles*9/10 || info.Cycles > cycles*101/100 {
		t.Errorf("20 ms at 50 MHz: %+v", info)
	}
	if info := find(t, open(t, gm.Single), searchtest.Game(t, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", ""), search.Limits{Mate: 2}); info.Score != search.MateAt(3) {
		t.Errorf("a mate by zugzwang: %+v", info)
	}
}

func TestThreadsUsesFewerCores(t *testing.T) {
	game, limits := searchtest.Game(t, reference.Kiwipete, ""), search.Limits{Depth: 9}
	single, one, two := find(t, open(t, gm.Single), game, limits), find(t, open(t, gm.Quad, "threads", "1"), game, limits), find(t, open(t, gm.Quad, "threads", "2"), game, limits)
	if dual := find(t, open(t, gm.Dual), game, limits); one.Nodes != single.Nodes || two.Nodes != dual.Nodes || two.Nodes == one.Nodes {
		t.Errorf("nodes: %d on one of four cores, %d on single, %d on two of four, %d on dual", one.Nodes, single.Nodes, two.Nodes, dual.Nodes)
	}
}

// The engine's tests show that each setting acts.
func TestEverySettingGoesBack(t *testing.T) {
	changed := *network.BuiltIn()
	changed.Outputs[network.Buckets-1][0] = changed.Outputs[0][0]
	other := filepath.Join(t.TempDir(), "my network")
	if err := os.WriteFile(other, changed.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	game, limits := searchtest.Game(t, reference.Kiwipete, ""), search.Limits{Depth: 7}
	usual := find(t, open(t, gm.Dual), game, limits)
	for _, setting := range Settings() {
		value := map[search.Kind]string{search.Switch: "false", search.Number: strconv.Itoa(setting.Min), search.Text: other}[setting.Kind]
		s := open(t, gm.Dual, setting.Key, cmp.Or(value, "50"))
		find(t, s, game, limits)
		if s.Set(setting.Key, "nonsense") == nil || s.Set(setting.Key, setting.Default) != nil {
			t.Errorf("%s takes nonsense, or not its default", setting.Key)
		}
		s.NewGame()
		if info := find(t, s, game, limits); info.Nodes != usual.Nodes {
			t.Errorf("%s does not go back", setting.Key)
		}
	}
}

func TestABareKingIsMated(t *testing.T) {
	for _, fen := range []string{
		"8/8/8/4k3/8/8/8/KQ6 w", "8/8/8/4k3/8/8/8/KR6 w", "r6k/8/8/8/3K4/8/8/8 b", "8/3k4/8/1K6/8/8/1P6/8 w", "8/8/8/4k3/8/8/8/KBB5 w",
	} {
		s, game := open(t, gm.Single, "chip-mhz", "50"), searchtest.Game(t, fen, "")
		for !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
			if err := game.Play(find(t, s, game, search.Limits{MoveTime: 10 * time.Millisecond}).PV[0]); err != nil {
				t.Fatal(err)
			}
		}
		if !game.Position().IsCheckmate() {
			t.Errorf("%s ends in %v", fen, game.Position())
		}
	}
}
