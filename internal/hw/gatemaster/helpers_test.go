package gatemaster_test

import (
	"math/rand/v2"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/hw/regmap"
)

func never() bool { return false }

func driverOf(t testing.TB, bus chip.Bus) *gm.Driver {
	t.Helper()
	d, err := gm.NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// The positions with the most moves for both sides, and with the most captures.
const (
	crowded       = "1Q1Q1Qnk/Q5pp/4Q3/1Q5Q/3Q4/Q4Q1Q/2Q5/KQ2Q1Q1 w - - 0 1"
	sixteenQueens = "kr6/nb6/8/qqqqqqqq/QQQQQQQQ/8/6BN/6RK w - - 0 1"
)

// oddities are rare in random games.
var oddities = []string{
	crowded, sixteenQueens,
	"8/8/8/1k6/3Pp3/8/8/4KQ2 b - d3 0 1",
	"8/8/8/8/k2Pp2Q/8/8/3K4 b - d3 0 1",
	"7k/8/6K1/8/8/8/8/R7 w - - 98 80",
	"6k1/5ppp/8/8/8/8/r7/R3K3 w Q - 100 80",
	"r3k3/8/8/8/8/8/8/4K2R w Kq - 93 80",
	"7k/5K2/8/6Q1/8/8/8/8 w - - 0 1",
	"8/8/4k3/8/8/2b5/1P6/4K2N w - - 0 1",
	"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
	"8/8/8/3bk3/2b5/4b3/3K4/3B4 w - - 0 1",
	"8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1",
	"1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1",
	"2r3kr/8/8/8/8/8/8/RK3R2 w FAhc - 0 1",
	"2rkr3/8/8/8/8/8/8/qRK1R3 w EBec - 0 1",
}

// games returns varied positions, each with a past in which pieces often go to and fro.
func games(seed uint64, n int) (pasts [][]*chess.Position) {
	rng := rand.New(rand.NewPCG(seed, 2))
	roots := reference.RandomPositions(seed, 9*n, reference.Standard)
	for i := range n {
		root, plies := roots[9*i], rng.IntN(2)*rng.IntN(10)
		switch i % 6 {
		case 0:
			root = reference.Standard[rng.IntN(len(reference.Standard))].Position()
		case 1:
			root = reference.Position(oddities[i/6%len(oddities)])
		case 2:
			root, _ = chess.StartPosition960(rng.IntN(960))
			plies = rng.IntN(30)
		}
		past := []*chess.Position{&root}
		var played []chess.Move
		for ply := range plies {
			next := *past[ply]
			moves := next.LegalMoves()
			if len(moves) == 0 {
				break
			}
			m := moves[rng.IntN(len(moves))]
			if ply >= 2 && i%6 != 2 && next.IsLegal(chess.NewMove(played[ply-2].To(), played[ply-2].From())) {
				m = chess.NewMove(played[ply-2].To(), played[ply-2].From())
			}
			next.PlayUnchecked(m)
			past, played = append(past, &next), append(played, m)
		}
		pasts = append(pasts, past)
	}
	return pasts
}

// someRules are the usual ones, or now and then random ones.
func someRules(rng *rand.Rand, cores int) gm.Rules {
	rules := gm.DefaultRules()
	rules.Helpers = cores - 1
	if rng.IntN(3) == 0 {
		rules.Heuristics &= gm.Heuristic(rng.Uint32() | rng.Uint32())
		rules.Helpers = rng.IntN(gm.MaxCores)
		for i, m := range regmap.Gatemaster.Margins {
			rules.Margins[i] = uint8(m.Min + rng.IntN(m.Max-m.Min+1))
		}
	}
	rules.Margins[gm.MarginSdramDepth] = uint8(1 + rng.IntN(3)) // so that short searches use it
	return rules
}

// wild returns a network whose weights are all at their limits, so that its sums are as large as can be.
func wild(rng *rand.Rand) *network.Network {
	n := new(network.Network)
	sign := func(chance int) int16 { return 1 - 2*int16(chip.Bit(rng.IntN(chance) == 0)) }
	for row := range n.Rows {
		for i := 0; network.IsStored(row) && i < network.Neurons; i++ {
			n.Rows[row][i] = network.MaxWeight * [...]int16{1, -1, sign(2), sign(2)}[i%4]
		}
	}
	for i := range network.OutputRows * network.Pairs {
		n.Outputs[i%network.Buckets][i/network.Buckets%2][i/network.OutputRows] = network.MaxOutputWeight * sign(2+i%network.Phases/8)
	}
	return n
}

// deepen makes the requests of a host until the nodes are used up, and now and then leaves out some moves.
func deepen(rng *rand.Rand, root *chess.Position, nodes uint32, search func(gm.Request) (gm.Result, error)) error {
	request := gm.Request{Nodes: nodes}
	if rng.IntN(5) == 0 {
		for _, m := range root.LegalMoves() {
			if rng.IntN(3) == 0 {
				request.Excluded = append(request.Excluded, m)
			}
		}
	}
	for request.Depth = 1; request.Depth <= gm.MaxDepth; request.Depth += 1 + request.Depth/8 {
		found, err := search(request)
		if err != nil || found.Nodes >= uint64(request.Nodes) {
			return err
		}
		request.Nodes -= uint32(found.Nodes)
		request.Aspire, request.Guess = request.Depth >= 2, found.Score
		if len(found.Line) > 0 {
			request.First = found.Line[0]
		}
	}
	return nil
}
