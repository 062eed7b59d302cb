package pgn_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

const branching = "1. e4 {best} (1. d4 d5 (1... Nf6 2. c4)) (1. c4 (1. e4 c5)) 1... e5 2. Nf3 *"

// tree returns the game's nodes in the order of a walk.
func tree(t *testing.T, text string) (g *pgn.Game, nodes []*pgn.Node) {
	t.Helper()
	g, err := pgn.NewReader(strings.NewReader(text)).Read()
	if err != nil {
		t.Fatal(err)
	}
	for n := range g.Root().Walk() {
		nodes = append(nodes, n)
	}
	return g, nodes
}

func wantMoves(t *testing.T, g *pgn.Game, want string) {
	t.Helper()
	var text strings.Builder
	err := pgn.NewWriter(&text).Write(g)
	_, moves, _ := strings.Cut(text.String(), "\n\n")
	if got := strings.Join(strings.Fields(moves), " "); got != want || err != nil {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestWalk(t *testing.T) {
	_, nodes := tree(t, branching)
	var names []string
	for _, n := range nodes {
		before, m := n.Parent().Position(), n.Move().Move
		name := before.SAN(m)
		if n.IsMainLine() {
			name += "*"
		}
		names = append(names, name)
		if before.Play(m) != nil || *before != *n.Position() {
			t.Errorf("%s leads to %v", name, n.Position())
		}
	}
	if got := strings.Join(names, " "); got != "e4* d4 d5 Nf6 c4 c4 e4 c5 e5* Nf3*" {
		t.Error(got)
	}
}

func TestEditsLeaveOtherNodesRight(t *testing.T) {
	g, nodes := tree(t, branching)
	e4, d5, nf6, e5 := nodes[0], nodes[2], nodes[3], nodes[8]
	if err := nodes[4].Promote(); err != nil || e5.IsMainLine() || !nf6.IsMainLine() {
		t.Fatal(err)
	}
	wantMoves(t, g, "1. d4 (1. e4 {best} 1... e5 2. Nf3) (1. c4) (1. e4 c5) 1... Nf6 (1... d5) 2. c4 *")

	c4, nf3 := chess.NewMove(chess.C2, chess.C4), chess.NewMove(chess.G1, chess.F3)
	_, errEnd := d5.Add(c4)
	_, errBranch := e5.Add(c4, chess.NoMove)
	known, errKnown := e5.Add(nf3)
	if err := errors.Join(errEnd, errBranch, errKnown, nf6.Remove()); err != nil || known.Move() != nodes[9].Move() {
		t.Fatal(err)
	}
	wantMoves(t, g, "1. d4 (1. e4 {best} 1... e5 2. Nf3 (2. c4 --)) (1. c4) (1. e4 c5) 1... d5 2. c4 *")

	_, errIllegal := g.Root().Add(nf3, nf3)
	_, errGone := nodes[4].Add()
	if !errors.Is(errIllegal, chess.ErrIllegalMove) || !errors.Is(errGone, pgn.ErrRemoved) || nf6.Move() != nil || nf6.Children() != nil {
		t.Error(errIllegal, errGone)
	}
	if e4.Remove() != nil || e4.Remove() == nil || e5.Promote() == nil {
		t.Error("a removed move stands for its twin")
	}
	wantMoves(t, g, "1. d4 (1. c4) (1. e4 c5) 1... d5 2. c4 *")
}

func TestCommands(t *testing.T) {
	g, _ := tree(t, "1. e4 {[%emt 12.5] fine [%eval -0.35,18][%csl Ge4, Rd5,Xz9]} {[%cal Ye2e4] [%cal Cg1f3]} e5 {[%eval #-3] [%emt 0:01:02]} 2. Nf3 {[%eval what]} *")
	e4, e5, nf3 := &g.Moves[0], &g.Moves[1], &g.Moves[2]
	values := func(m *pgn.Move) []any {
		eval, hasEval := m.Eval()
		spent, _ := m.Elapsed()
		return []any{eval, hasEval, spent, m.Marks(), m.Arrows()}
	}
	marks, arrows := []pgn.Mark{{Square: chess.E4}, {Square: chess.D5, Brush: pgn.Red}}, []pgn.Arrow{{From: chess.E2, To: chess.E4, Brush: pgn.Yellow}, {From: chess.G1, To: chess.F3}}
	for m, want := range map[*pgn.Move][]any{
		e4:  {pgn.Eval{Centipawns: -35, Depth: 18}, true, 12500 * time.Millisecond, marks, arrows},
		e5:  {pgn.Eval{IsMate: true, Mate: -3}, true, 62 * time.Second, marks[:0:0], arrows[:0:0]},
		nf3: {pgn.Eval{}, false, time.Duration(0), marks[:0:0], arrows[:0:0]},
	} {
		if got := values(m); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%v: %v, want %v", m.Move, got, want)
		}
	}
	e4.SetArrows(pgn.Arrow{From: chess.A1, To: chess.H8, Brush: pgn.Blue})
	e4.SetMarks()
	e4.SetEval(pgn.Eval{IsMate: true, Mate: 2})
	e5.SetElapsed(time.Second)
	nf3.SetEval(pgn.Eval{Centipawns: -5, Depth: 9})
	nf3.SetMarks(marks...)
	wantMoves(t, g, "1. e4 {[%emt 12.5] fine [%eval #2]} {[%cal Ba1h8]} 1... e5 {[%eval #-3] [%emt 0:00:01]} 2. Nf3 {[%eval -0.05,9]} {[%csl Ge4,Rd5]} *")
}
