package backend_test

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
)

func TestEachPerftHasItsOwnUsage(t *testing.T) {
	mover, err := backend.Choice{Machine: "codeblue"}.OpenMover(backend.PerftOptions{OnHost: true})
	if err != nil {
		t.Fatal(err)
	}
	pos := chess.StartPosition()
	deep, err1 := mover.Perft(t.Context(), &pos, 3)
	shallow, err2 := mover.Perft(t.Context(), &pos, 1)
	if err1 != nil || err2 != nil || deep.Nodes != 8902 || shallow.Nodes != 20 {
		t.Fatalf("got %d (%v) and %d (%v) nodes", deep.Nodes, err1, shallow.Nodes, err2)
	}
	if shallow.Usage.Cycles == 0 || shallow.Usage.Cycles >= deep.Usage.Cycles || shallow.Usage.Transfers >= deep.Usage.Transfers {
		t.Errorf("depth 3 used %+v, and then depth 1 %+v", deep.Usage, shallow.Usage)
	}
}

func TestSettingsReachTheSearch(t *testing.T) {
	nodes := func(settings ...backend.Setting) uint64 {
		e, err := backend.Choice{Machine: "mbchess", Settings: settings}.OpenEngine()
		if err != nil {
			t.Fatal(err)
		}
		info, err := e.Search(t.Context(), chess.NewGame(), engine.Limits{Depth: 3}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return info.Nodes
	}
	if pruned, full := nodes(), nodes(backend.Setting{Key: "alpha-beta", Value: "false"}); pruned >= full {
		t.Errorf("%d nodes with alpha-beta and %d without", pruned, full)
	}
}
