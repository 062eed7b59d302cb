package classic

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/searchtest"
)

// minMax is the search written plainly, on the chess package's moves. It is for
// lines too short to repeat a position.
type minMax struct {
	options
	nodes uint64
}

func (mm *minMax) full(p chess.Position, ply, depth, extensions int) search.Score {
	mm.nodes++
	if ply > 0 && p.IsCheckmate() {
		return search.MatedAt(ply)
	}
	if ply > 0 && (p.HalfmoveClock() >= 100 || p.IsInsufficientMaterial()) {
		return search.Draw
	}
	if ply > 0 && p.InCheck() && mm.checkExtensions && extensions > 0 {
		depth, extensions = depth+1, extensions-1
	}
	if depth == 0 {
		return mm.captures(p, chess.NoSquare)
	}
	if p.IsStalemate() {
		return search.Draw
	}
	best := -search.Infinite
	for _, m := range p.LegalMoves() {
		after := p
		after.PlayUnchecked(m)
		best = max(best, -mm.full(after, ply+1, depth-1, extensions))
	}
	return best
}

func (mm *minMax) captures(p chess.Position, on chess.Square) search.Score {
	if p.IsInsufficientMaterial() {
		return search.Draw
	}
	best := mm.evaluate(&p)
	for _, m := range p.LegalMoves() {
		wanted := m.Promotion() == chess.Queen || m.Promotion() == chess.NoPieceType && p.IsCapture(m)
		if mm.quiescence && wanted && (on == chess.NoSquare || on == m.To()) {
			mm.nodes++
			after := p
			after.PlayUnchecked(m)
			best = max(best, -mm.captures(after, m.To()))
		}
	}
	return best
}

func TestAgainstPlainMinMax(t *testing.T) {
	for _, c := range []struct {
		depth, positions int
		settings         []string
	}{
		{2, 100, []string{"random=true"}},
		{3, 15, []string{"check-extensions=false"}},
		{3, 15, []string{"check-extensions=false", "quiescence=false", "positional=false", "order=lva"}},
	} {
		scout := open(t, movelist.New(), append(c.settings, "hash-table=false")...)
		plain := open(t, movelist.New(), append(c.settings, "alpha-beta=false", "iterative-deepening=false")...)
		for _, game := range sample(c.positions) {
			mm, limits := minMax{options: scout.options}, search.Limits{Depth: c.depth}
			want := mm.full(*game.Position(), 0, c.depth, 2)
			if got := find(t, scout, game, limits); got.Score != want {
				t.Errorf("%v %v: NegaScout scores %d, want %d", game.Position(), c.settings, got.Score, want)
			}
			if got := find(t, plain, game, limits); got.Score != want || got.Nodes != mm.nodes {
				t.Errorf("%v %v: min-max scores %d in %d nodes, want %d in %d", game.Position(), c.settings, got.Score, got.Nodes, want, mm.nodes)
			}
		}
	}
}

func TestMinMaxVisitsThePerftTree(t *testing.T) {
	s := open(t, movelist.New(), "alpha-beta=false", "iterative-deepening=false", "quiescence=false", "check-extensions=false")
	for _, c := range reference.Standard[:6] {
		want := 1 + c.Counts[0] + c.Counts[1] + c.Counts[2]
		if got := find(t, s, chess.NewGameFrom(c.Position()), search.Limits{Depth: 3}); got.Nodes != want {
			t.Errorf("%s: %d nodes, want %d", c.Name, got.Nodes, want)
		}
	}
}

func TestMinMaxDoesNotDependOnTheOrder(t *testing.T) {
	a := open(t, movelist.New(), "alpha-beta=false")
	b := open(t, movelist.New(), "alpha-beta=false", "order=lva", "quiescence-order=mva", "checks-first=false")
	for _, game := range sample(12) {
		x, y := find(t, a, game, search.Limits{Depth: 3}), find(t, b, game, search.Limits{Depth: 3})
		if x.Nodes != y.Nodes || x.Score != y.Score {
			t.Errorf("%v: %+v and %+v", game.Position(), x, y)
		}
	}
}

// Within three plies a position can be met again only at the same depth, so the
// table may save work but must not change the score.
func TestHashTableKeepsTheScore(t *testing.T) {
	with, without := open(t, movelist.New(), "check-extensions=false"), open(t, movelist.New(), "check-extensions=false", "hash-table=false")
	for _, game := range sample(100) {
		with.NewGame()
		if x, y := find(t, with, game, search.Limits{Depth: 3}), find(t, without, game, search.Limits{Depth: 3}); x.Score != y.Score {
			t.Errorf("%v: %d with the table, %d without", game.Position(), x.Score, y.Score)
		}
	}
}

func TestHashMoveOfAnotherPositionIsIgnored(t *testing.T) {
	s, game := open(t, movelist.New()), chess.NewGame()
	s.table.Store(game.Position().Hash(), 0, search.Entry{Move: chess.NewMove(chess.D1, chess.D8), Bound: search.Lower})
	if info := find(t, s, game, search.Limits{Depth: 1}); info.Score > 100 {
		t.Errorf("got %+v", info)
	}
}

// device is a generator with a short stack and a meter, which can break down.
type device struct {
	*movelist.Generator
	maxPly, ply int
	calls       uint64
	failAt      uint64 // the call from which on it reports errBroken
	lieAt       uint64 // the call from which on it misnames its moves
	err         error
}

var errBroken = errors.New("the cable is out")

func (d *device) MaxPly() int { return d.maxPly }
func (d *device) Err() error  { return d.err }
func (d *device) Undo()       { d.ply--; d.Generator.Undo() }

func (d *device) Usage() (movegen.Usage, error) {
	return movegen.Usage{Cycles: 3 * d.calls, Transfers: d.calls}, nil
}

func (d *device) Begin(r movegen.Request) {
	if d.ply >= d.maxPly {
		d.err = fmt.Errorf("a list was begun at ply %d", d.ply)
	}
	d.Generator.Begin(r)
}

func (d *device) Next() chess.Move {
	d.calls++
	if d.calls == d.failAt {
		d.err = errBroken
	}
	if d.err != nil {
		return chess.NoMove
	}
	m := d.Generator.Next()
	if m == chess.NoMove {
		return m
	}
	d.ply++
	if d.lieAt > 0 && d.calls >= d.lieAt {
		return chess.NewMove(m.To(), m.From())
	}
	return m
}

func TestShortStack(t *testing.T) {
	for _, game := range sample(20) {
		info := find(t, open(t, &device{Generator: movelist.New(), maxPly: 4}), game, search.Limits{Depth: 30})
		if info.Depth != 4 || info.SelDepth > 4 {
			t.Errorf("%v: %+v", game.Position(), info)
		}
	}
}

func TestUsageIsPerSearch(t *testing.T) {
	d := &device{Generator: movelist.New(), maxPly: 64}
	s := open(t, d)
	for range 2 {
		before := d.calls
		if info := find(t, s, chess.NewGame(), search.Limits{Depth: 4}); info.Transfers != d.calls-before || info.Cycles != 3*info.Transfers {
			t.Errorf("%+v after %d calls", info, d.calls-before)
		}
	}
}

func TestFailureKeepsTheLastCompletedResult(t *testing.T) {
	game := searchtest.Game(t, reference.Kiwipete, "")
	for failAt := uint64(1); failAt < 30000; failAt += 1 + failAt/3 {
		s := open(t, &device{Generator: movelist.New(), maxPly: 64, failAt: failAt})
		got, err := s.Search(t.Context(), game, search.Limits{}, nil)
		if !errors.Is(err, errBroken) || failAt > 1000 && got.Depth == 0 {
			t.Fatalf("failure at call %d: %+v, %v", failAt, got, err)
		}
		if got.Depth > 0 {
			want := find(t, open(t, movelist.New()), game, search.Limits{Depth: got.Depth})
			if got.Score != want.Score || !slices.Equal(got.PV, want.PV) {
				t.Fatalf("failure at call %d: got %+v, want %+v", failAt, got, want)
			}
		}
	}
}

func TestIllegalMovesFromADeviceAreAnError(t *testing.T) {
	game := chess.NewGame()
	info, err := open(t, &device{Generator: movelist.New(), maxPly: 64, lieAt: 500}).Search(t.Context(), game, search.Limits{Depth: 6}, nil)
	if err == nil || !strings.Contains(err.Error(), "faulty") {
		t.Errorf("got error %v", err)
	}
	searchtest.CheckLine(t, game, info.Score, info.PV)
}
