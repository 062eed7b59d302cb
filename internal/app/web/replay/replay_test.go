package replay

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

func checkNeurons(t *testing.T, n *Node) {
	t.Helper()
	var want []byte
	for side := range chess.Color(2) {
		var fresh network.Accumulator
		network.BuiltIn().Refresh(&fresh, &n.position, side)
		for _, value := range fresh {
			want = strconv.AppendInt(want, int64(min(max(value, 0), network.One)), 36)
		}
	}
	if n.Neurons != string(want) {
		t.Fatalf("%s: the neurons are\n%s, and from nothing\n%s", n.FEN, n.Neurons, want)
	}
}

func TestAReplayHoldsTogether(t *testing.T) {
	ends := map[string]bool{}
	for i, p := range reference.RandomPositions(1, 400, slices.Concat(reference.Standard, reference.Chess960)) {
		if i%16 != 0 || len(p.LegalMoves()) == 0 {
			continue
		}
		r, err := Of(t.Context(), &p, MaxDepth, 1+i/16%4)
		if err != nil {
			t.Fatal(&p, err)
		}
		open := map[int]bool{-1: true}
		for _, step := range r.Steps {
			n := &r.Nodes[step.Node]
			if !open[n.Parent] || open[step.Node] != step.Leaving || step.Sentence == "" {
				t.Fatalf("%v: %+v is out of turn", &p, step)
			}
			open[step.Node], ends[n.End] = !step.Leaving, true
			checkNeurons(t, n)
			if !step.Leaving && n.Move != "" && (step.ListOf != n.Parent || r.Lists[step.List][step.Taken-1].Move != n.Label) {
				t.Fatalf("%v: %s is not the move last taken from %v", &p, n.Label, r.Lists[step.List])
			}
		}
	}
	for _, end := range []string{"searched", "cut-off", "stands pat", "reverse futility", "table cut-off", "null-move cut-off"} {
		if !ends[end] {
			t.Errorf("no node ends by %s", end)
		}
	}
}

func TestAMateIsTold(t *testing.T) {
	p := reference.Position("6k1/5ppp/8/8/8/8/8/R3K3 w")
	r, err := Of(t.Context(), &p, 2, 1)
	if err != nil {
		t.Fatal(err)
	}
	isMate := func(s Step) bool {
		return s.Sentence == "Black is checkmated. The node returns −M1, which for its parent is +M1."
	}
	if !slices.ContainsFunc(r.Steps, isMate) || !strings.HasSuffix(r.Outcome, "the line Ra8#.") {
		t.Errorf("%+v, %s", r.Steps, r.Outcome)
	}
}

func TestWhatCannotBeWatched(t *testing.T) {
	start, mated := chess.StartPosition(), reference.Position("R5k1/5ppp/8/8/8/8/8/4K3 b")
	for _, c := range []struct {
		p            *chess.Position
		depth, cores int
	}{{&mated, 3, 1}, {&start, 0, 1}, {&start, MaxDepth + 1, 1}, {&start, 3, 0}, {&start, 3, 5}} {
		if _, err := Of(t.Context(), c.p, c.depth, c.cores); err == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
}
