package onchip

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

func open(t *testing.T, bus chip.Bus) *Searcher {
	t.Helper()
	s, err := New(bus)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func find(t *testing.T, s *Searcher, game *chess.Game, limits search.Limits) search.Info {
	t.Helper()
	info, err := s.Search(t.Context(), game, limits, nil)
	if err != nil {
		t.Fatal(err)
	}
	return info
}

func TestTheRules(t *testing.T) {
	const behind, shuffle = "6k1/8/8/8/8/8/qq6/6NK w - - 0 1", "g1h3 g8h8 h3g1 h8g8 "
	for _, c := range []belle.Config{belle.Full, belle.Small} {
		for name, test := range map[string]struct {
			game  *chess.Game
			depth int
			score search.Score
		}{
			"mate in three":                 {searchtest.Game(t, "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1", ""), 9, search.MateAt(5)},
			"mated":                         {searchtest.Game(t, "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", ""), 3, search.MatedAt(0)},
			"stalemated":                    {searchtest.Game(t, "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", ""), 3, search.Draw},
			"mate on the hundredth ply":     {searchtest.Game(t, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", ""), 4, search.MateAt(1)},
			"mate a move too late":          {searchtest.Game(t, "7k/8/5K2/8/8/8/8/R7 w - - 98 90", ""), 8, search.Draw},
			"a rook that forces stalemate":  {searchtest.Game(t, "7k/7p/7P/8/8/8/2q5/K5R1 w - - 0 1", ""), 4, search.Draw},
			"the third time round":          {searchtest.Game(t, behind, shuffle+shuffle), 4, search.Draw},
			"underpromotion, and then mate": {searchtest.Game(t, "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", ""), 8, search.MateAt(3)},
		} {
			info := find(t, open(t, belle.NewModel(c)), test.game, search.Limits{Depth: test.depth})
			if info.Score != test.score || (len(info.PV) == 0) != (len(test.game.Position().LegalMoves()) == 0) {
				t.Errorf("%s, %+v: %+v, want %d", name, c, info, test.score)
			}
		}
		if info := find(t, open(t, belle.NewModel(c)), searchtest.Game(t, behind, shuffle), search.Limits{Depth: 4}); info.Score > -500 {
			t.Errorf("the second time round is no draw yet: %+v", info)
		}
	}
}

func TestLimits(t *testing.T) {
	s, game := open(t, belle.NewModel(belle.Full)), searchtest.Game(t, reference.Kiwipete, "")
	for _, nodes := range []uint64{1, 2, 77, 5000} {
		if info := find(t, s, game, search.Limits{Nodes: nodes}); info.Nodes != nodes || !game.Position().IsLegal(info.PV[0]) {
			t.Errorf("with %d nodes: %+v", nodes, info)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	s.NewGame()
	if info, err := s.Search(stopped, game, search.Limits{}, nil); err != nil || !game.Position().IsLegal(info.PV[0]) {
		t.Errorf("stopped at once: %+v, %v", info, err)
	}
	if info := find(t, s, game, search.Limits{MoveTime: 20 * time.Millisecond}); info.Depth >= belle.MaxDepth {
		t.Errorf("with a time: %+v", info)
	}
	if info := find(t, s, searchtest.Game(t, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", ""), search.Limits{Mate: 2}); info.Score != search.MateAt(3) {
		t.Errorf("a mate by zugzwang: %+v", info)
	}
}

func TestSearchMoves(t *testing.T) {
	s, game := open(t, belle.NewModel(belle.Full)), searchtest.Game(t, "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "")
	to := func(piece chess.PieceType) chess.Move { return chess.NewPromotion(chess.C7, chess.C8, piece) }
	for _, test := range []struct {
		moves []chess.Move
		score search.Score
	}{
		{[]chess.Move{to(chess.Queen)}, search.Draw},
		{[]chess.Move{to(chess.Knight), to(chess.Queen), to(chess.Rook)}, search.MateAt(3)},
	} {
		if info := find(t, s, game, search.Limits{Depth: 7, SearchMoves: test.moves}); info.Score != test.score || info.PV[0] != test.moves[len(test.moves)-1] {
			t.Errorf("among %v: %+v", test.moves, info)
		}
	}
}

func TestAnIterationTakesFewTransfers(t *testing.T) {
	var before uint64
	_, err := open(t, belle.NewModel(belle.Full)).Search(t.Context(), chess.NewGame(), search.Limits{Nodes: 300_000}, func(info search.Info) {
		if info.Transfers-before > 70 {
			t.Errorf("depth %d took %d transfers", info.Depth, info.Transfers-before)
		}
		before = info.Transfers
	})
	if err != nil || before == 0 {
		t.Error(before, err)
	}
}

func TestEverySettingChangesTheSearch(t *testing.T) {
	set, err := evaluator.Load("")
	if err != nil {
		t.Fatal(err)
	}
	other := filepath.Join(t.TempDir(), "my weights")
	if err := os.WriteFile(other, (&evaluator.Set{Full: set.FastOnly}).Marshal(), 0o600); err != nil {
		t.Fatal(err)
	}
	game, limits := searchtest.Game(t, reference.Standard[4].FEN, ""), search.Limits{Depth: 7}
	usual := find(t, open(t, belle.NewModel(belle.Full)), game, limits)
	for _, setting := range Settings() {
		if setting.Key == "hash" || setting.Key == "chip-mhz" {
			continue
		}
		s, value := open(t, belle.NewModel(belle.Full)), map[search.Kind]string{search.Switch: "false", search.Number: "0", search.Text: other}[setting.Kind]
		if err := s.Set(setting.Key, value); err != nil {
			t.Fatal(err)
		}
		if info := find(t, s, game, limits); info.Cycles == usual.Cycles {
			t.Errorf("%s=%s changes nothing", setting.Key, value)
		}
		if s.Set(setting.Key, "nonsense") == nil || s.Set(setting.Key, setting.Default) != nil {
			t.Errorf("%s takes nonsense, or not its default", setting.Key)
		}
		if info := find(t, s, game, limits); info.Nodes != usual.Nodes {
			t.Errorf("%s does not go back", setting.Key)
		}
	}
}

// faulty is a bus whose reads go wrong after a while. It hides the model's Idle.
type faulty struct {
	chip.Bus
	good  int
	spoil func(uint32) (uint32, error)
}

func (f *faulty) Read(addr uint32) (uint32, error) {
	value, err := f.Bus.Read(addr)
	f.good--
	if f.good >= 0 {
		return value, err
	}
	return f.spoil(value)
}

// openFaulty counts the good reads from when the search is open.
func openFaulty(t *testing.T, bus *faulty) *Searcher {
	t.Helper()
	good := bus.good
	bus.good = math.MaxInt
	s := open(t, bus)
	bus.good = good
	return s
}

func TestAFaultyBusNeverGivesAnIllegalLine(t *testing.T) {
	for seed := range 40 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		bus := &faulty{belle.NewModel(belle.Small), 5 + 3*seed, func(value uint32) (uint32, error) {
			if rng.IntN(8) == 0 {
				value ^= rng.Uint32()
			}
			return value, nil
		}}
		p := reference.Standard[seed%6].Position()
		info, err := openFaulty(t, bus).Search(t.Context(), chess.NewGameFrom(p), search.Limits{Depth: 3}, nil)
		if err == nil && len(info.PV) == 0 {
			t.Errorf("seed %d: neither a move nor an error", seed)
		}
		for _, m := range info.PV {
			if err := p.Play(m); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
	unplugged := errors.New("unplugged")
	for _, good := range []int{1, 100} { // before the first iteration has ended, and after
		s := openFaulty(t, &faulty{belle.NewModel(belle.Small), good, func(uint32) (uint32, error) { return 0, unplugged }})
		if info, err := s.Search(t.Context(), chess.NewGame(), search.Limits{}, nil); !errors.Is(err, unplugged) || len(info.PV) == 0 {
			t.Errorf("unplugged: %+v, %v", info, err)
		}
	}
}

func TestChess960IsRefused(t *testing.T) {
	game := chess.NewGameFrom(reference.Chess960[0].Position())
	if _, err := open(t, belle.NewModel(belle.Small)).Search(t.Context(), game, search.Limits{}, nil); err == nil || !strings.Contains(err.Error(), "Chess960") {
		t.Errorf("got %v", err)
	}
}
