package belle

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
)

// plain is the paper's search over the chess package's moves and rules.
type plain struct {
	weights *evaluator.Weights
	config  Config
	past    []*chess.Position // the game's, up to the root
	path    []uint64
	budget  int
}

func (s *plain) isDraw(p *chess.Position) bool {
	inGame := 0
	for _, old := range s.past[:len(s.past)-1] {
		inGame += int(chip.Bit(old.Hash() == p.Hash()))
	}
	return inGame >= 2 || slices.Contains(s.path, p.Hash()) || p.HalfmoveClock() >= 100 && !p.IsCheckmate() || p.IsInsufficientMaterial()
}

func (s *plain) evaluate(p *chess.Position) int {
	var position evaluator.Position
	board := p.Packed()
	position.Set(&board, p.Turn())
	return int(position.Evaluate(s.weights, s.config.Slow))
}

func (s *plain) search(p *chess.Position, alpha, beta, depth int) int {
	ply := len(s.path)
	s.budget--
	if s.budget < 0 || ply > 0 && s.isDraw(p) {
		return 0
	}
	moves, quiescent := p.LegalMoves(), depth == 0 && !p.InCheck()
	switch {
	case ply == s.config.Depth:
		return s.evaluate(p)
	case quiescent:
		alpha = max(alpha, s.evaluate(p))
		moves = slices.DeleteFunc(moves, func(m chess.Move) bool {
			return m.Promotion() != chess.Queen && (m.Promotion() != chess.NoPieceType || !p.IsCapture(m))
		})
	case len(moves) == 0:
		return (ply - mate) * int(chip.Bit(p.InCheck()))
	}
	slices.SortStableFunc(moves, func(a, b chess.Move) int { return int(p.PieceAt(b.To()).Type()) - int(p.PieceAt(a.To()).Type()) })
	s.path = append(s.path, p.Hash())
	for i := 0; i < len(moves) && alpha < beta; i++ {
		next := *p
		next.PlayUnchecked(moves[i])
		alpha = max(alpha, -s.search(&next, -beta, -alpha, max(depth-int(chip.Bit(!p.InCheck())), 0)))
	}
	s.path = s.path[:ply]
	return min(alpha, beta)
}

func TestTheScoreIsThatOfPlainAlphaBeta(t *testing.T) {
	t.Parallel()
	set, compared := builtIn(t), 0
	for _, c := range []Config{Full, Small, cramped} {
		d, weights := driverOf(t, NewModel(c)), &set.Full
		if !c.Slow {
			weights = &set.FastOnly
		}
		for i, past := range games(2, 100) {
			root := past[len(past)-1]
			for depth := range 7 {
				s := plain{weights: weights, config: c, past: past, budget: 6000}
				want := s.search(root, -infinity, infinity, depth)
				if s.budget < 0 {
					break
				}
				// These extras change only the order of the moves and the windows.
				d.Prepare(set, Rules{Extras: Extra(i%2) * (HashMove | Killers | NullWindow | Evasions), NoHash: true, Margin: MaxMargin}, false)
				d.Load(past)
				if got := d.Search(root, depth, chess.NoMove, 0, never); got.Score != want || d.Err() != nil {
					t.Fatalf("%+v, %v after %d plies, depth %d: %+v (%v), want %d", c, root, len(past)-1, depth, got, d.Err(), want)
				}
				compared++
			}
		}
	}
	if compared < 900 {
		t.Errorf("only %d searches were small enough to compare", compared)
	}
}

// A first search with no evaluation and no cut-off in its first ply shows the generator's order.
func TestBellesOrder(t *testing.T) {
	model := NewModel(Small)
	var order []string
	model.Trace = func(e Event) {
		if !e.Leaving && e.Ply == 1 {
			order = append(order, chess.Square(e.Move>>6).String()+chess.Square(e.Move&63).String())
		}
	}
	d, root := driverOf(t, model), reference.Position("7k/P7/8/8/3rn3/2P1KP2/1N6/3Q4 w - - 0 1")
	d.Prepare(new(evaluator.Set), Rules{}, false)
	d.Load([]*chess.Position{&root})
	d.Search(&root, 1, chess.NoMove, 0, never)
	const want = "a7a8 a7a8 a7a8 a7a8 c3d4 d1d4 e3d4 f3e4 "
	if got := strings.Join(order, " "); !strings.HasPrefix(got, want) || len(order) != len(root.LegalMoves()) {
		t.Errorf("got %s, want %d moves that start %s", got, len(root.LegalMoves()), want)
	}
}

// onBoth runs the test on the model and on the RTL of the full chip.
func onBoth(t *testing.T, test func(*testing.T, chip.Bus)) {
	t.Helper()
	t.Run("model", func(t *testing.T) { test(t, NewModel(Full)) })
	t.Run("rtl", func(t *testing.T) { test(t, rtltest.Simulate(t, traced(t, Full))) })
}

func searchFresh(t *testing.T, d *Driver, set *evaluator.Set, root chess.Position, depth int) Result {
	t.Helper()
	d.Prepare(set, Rules{Extras: AllExtras, NoHash: true, Margin: 100}, true)
	d.Load([]*chess.Position{&root})
	r := d.Search(&root, depth, chess.NoMove, 0, never)
	if d.Err() != nil || r.Stopped || len(r.Line) == 0 {
		t.Fatalf("%v: %+v (%v)", root, r, d.Err())
	}
	return r
}

func TestASearchCanBeStoppedAtAnyCycle(t *testing.T) {
	onBoth(t, func(t *testing.T, bus chip.Bus) {
		d, set, next := driverOf(t, bus), builtIn(t), chess.StartPosition()
		want := searchFresh(t, d, set, next, 1)
		for cycles := range 150 {
			busy := reference.Standard[1+2*(cycles%2)].Position()
			d.Load([]*chess.Position{&busy})
			d.Write(regSearch, 20)
			d.Fail(bus.(chip.Idler).Idle(cycles))
			d.Load([]*chess.Position{&next}) // whose first write stops it
			if got := d.Search(&next, 1, chess.NoMove, 0, never); got.Score != want.Score || got.Line[0] != want.Line[0] || d.Err() != nil {
				t.Fatalf("after %d cycles: %+v (%v), want %+v", cycles, got, d.Err(), want)
			}
		}
	})
}

func TestAResetInMidSearchIsReportedAndSurvived(t *testing.T) {
	bus, set, root := rtltest.Simulate(t, traced(t, Full)), builtIn(t), reference.Position(reference.Kiwipete)
	d := driverOf(t, bus)
	want := searchFresh(t, d, set, root, 3)
	for before := range 3 {
		polls := 0
		d.Search(&root, 20, chess.NoMove, 0, func() bool {
			polls++
			if polls == 1+3*before {
				d.Fail(bus.Write(regReset, 0))
			}
			return false
		})
		if d.Err() == nil || !strings.Contains(d.Err().Error(), "has been reset") {
			t.Errorf("got %v", d.Err())
		}
		if got := searchFresh(t, d, set, root, 3); got.Nodes != want.Nodes || got.Score != want.Score {
			t.Errorf("afterwards %+v, want %+v", got, want)
		}
	}
}

// The RTL takes the table's move and the first move along the same path.
func TestNoFirstMoveIsTakenOnTrust(t *testing.T) {
	onBoth(t, func(t *testing.T, bus chip.Bus) {
		d, root := driverOf(t, bus), reference.Position("r3k3/1P6/8/3pP3/8/8/4r3/R3K2R w KQq d6 0 1")
		d.Prepare(builtIn(t), Rules{Extras: Evasions, NoHash: true, Margin: MaxMargin}, false)
		for _, root := range []chess.Position{root, reference.Position("4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1")} {
			d.Load([]*chess.Position{&root})
			want := d.Search(&root, 1, chess.NoMove, 0, never)
			for move := range 64 * 64 {
				from := chess.Square(move >> 6)
				if !root.Occupied().Has(from) && move%61 != 0 || root.PieceAt(from).Color() == chess.Black && move%5 != 0 {
					continue
				}
				if got := d.Search(&root, 1, chess.NewMove(from, chess.Square(move&63)), 0, never); got.Score != want.Score || d.Err() != nil {
					t.Fatalf("%v with %#o first: %+v (%v), want %+v", root, move, got, d.Err(), want)
				}
			}
		}
	})
}

func TestCollisionsInTheTableNeverGiveAnIllegalLine(t *testing.T) {
	model, rng := NewModel(cramped), rand.New(rand.NewPCG(3, 3))
	model.Trace = func(e Event) { // every node finds a stranger's entry under its own key
		if n := &model.nodes[model.ply]; !e.Leaving {
			*model.slot(n) = entry{tag: model.fullKey(n).tag(), move: shortMove(rng.IntN(4096)), score: int16(rng.IntN(2*mate) - mate), depth: uint8(rng.IntN(2)), bound: uint8(1 + rng.IntN(3))}
		}
	}
	d := driverOf(t, model)
	for _, past := range games(3, 100) {
		root := past[len(past)-1]
		d.Prepare(builtIn(t), Rules{Extras: AllExtras, Margin: 100}, false)
		d.Load(past)
		before := model.board
		if r := d.Search(root, 4, chess.NoMove, 0, never); d.Err() != nil || (len(r.Line) == 0) != (len(root.LegalMoves()) == 0) || model.board.Side(0) != before.Side(0) {
			t.Fatalf("%v: %+v (%v)", root, r, d.Err())
		}
	}
}

func TestNoScoreOverflows(t *testing.T) {
	greatest := new(evaluator.Set)
	for i := range evaluator.Tables[0].Length {
		greatest.Full[evaluator.Squares+i] = evaluator.Weight{Base: 2047, Extra: 511}
	}
	onBoth(t, func(t *testing.T, bus chip.Bus) {
		d := driverOf(t, bus)
		for _, set := range []*evaluator.Set{builtIn(t), greatest} {
			for turn, sign := range map[string]int{"w": 1, "b": -1} {
				root := reference.Position("6nk/6pp/8/8/8/QQ6/QQQQ1RRB/KQQQ1NNB " + turn + " - - 0 1")
				if r := searchFresh(t, d, set, root, 1); r.Score*sign < 3000 || r.Score*sign > mate {
					t.Errorf("%v: %+v", root, r)
				}
			}
		}
	})
}
