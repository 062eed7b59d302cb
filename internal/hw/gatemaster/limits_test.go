package gatemaster_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

func searchOnce(t *testing.T, c gm.Config, n *network.Network, rules gm.Rules, fen string, r gm.Request) gm.Result {
	t.Helper()
	d, root := driverOf(t, gm.NewModel(c)), reference.Position(fen)
	d.Prepare(n, rules, true)
	d.Load([]*chess.Position{&root})
	found := d.Search(&root, r, never)
	if d.Err() != nil || len(found.Line) == 0 {
		t.Fatalf("%s: %+v, %v", fen, found, d.Err())
	}
	return found
}

func TestPerft(t *testing.T) {
	counter, err := gm.NewCounter(gm.NewModel(gm.Dual))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range slices.Concat(reference.Standard, reference.Chess960) {
		for depth, want := range c.Counts {
			root := c.Position()
			if want > 200_000 {
				break
			}
			if got, err := counter.Count(t.Context(), &root, depth+1); got != want || err != nil {
				t.Errorf("%s, depth %d: %d (%v), want %d", c.Name, depth+1, got, err, want)
			}
		}
	}
}

func TestSixteenQueensDoNotExplode(t *testing.T) {
	for _, fen := range []string{sixteenQueens, "q2k2q1/2nqn2b/1n1P1n1b/2rnr2Q/1NQ1QN1Q/3Q3B/2RQR2B/Q2K2Q1 w - - 0 1"} {
		if found := searchOnce(t, gm.Single, network.BuiltIn(), gm.DefaultRules(), fen, gm.Request{Depth: 1}); found.Nodes > 10_000 {
			t.Errorf("%s: depth 1 takes %d nodes", fen, found.Nodes)
		}
	}
}

func TestALineDeeperThanTheStack(t *testing.T) {
	c := gm.Config{Cores: 2, HashBits: 10, Depth: 6}
	if found := searchOnce(t, c, network.BuiltIn(), gm.DefaultRules(), reference.Kiwipete, gm.Request{Depth: gm.MaxDepth}); found.Stopped || found.SelDepth != c.Depth-2 {
		t.Errorf("%+v", found)
	}
}

// No bishop can take another, so every ply lists some forty quiet moves.
func TestAFullListIsReported(t *testing.T) {
	d, root := driverOf(t, gm.NewModel(gm.Single)), reference.Position("1b1b1b1k/b1b1b1b1/8/8/8/8/B1B1B1B1/1B1B1B1K w")
	d.Prepare(network.BuiltIn(), gm.Rules{Margins: gm.DefaultRules().Margins}, true)
	d.Load([]*chess.Position{&root})
	if found := d.Search(&root, gm.Request{Depth: gm.MaxDepth, Nodes: 20_000}, never); !found.Overrun || d.Err() != nil {
		t.Errorf("%+v, %v", found, d.Err())
	}
	if found := d.Search(&root, gm.Request{Depth: 2}, never); found.Overrun || len(found.Line) != 2 {
		t.Errorf("after that: %+v, %v", found, d.Err())
	}
}

// With every weight at its limit, no evaluation passes for a mate, whatever the margins add.
func TestTheLargestWeightsGiveNoFalseMate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 10 {
		found := searchOnce(t, gm.Single, wild(rng), someRules(rng, 1), reference.Standard[0].FEN, gm.Request{Depth: 3})
		if max(found.Score, -found.Score) >= gm.Decisive {
			t.Errorf("%+v", found)
		}
	}
}
