package perft

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
)

const listPlies = 6

// listGenerator is the plainest generator. Walk must not ask it for a position.
type listGenerator struct {
	movegen.Generator
	stack [listPlies + 1]struct {
		pos  chess.Position
		room [chess.MaxMoves]chess.Move
		left []chess.Move
	}
	ply, made    int
	onMove       func()
	loadErr, err error
}

func (g *listGenerator) Load(root *chess.Position) error {
	g.stack[0].pos, g.ply, g.made = *root, 0, 0
	return g.loadErr
}

func (g *listGenerator) Begin(movegen.Request) {
	top := &g.stack[g.ply]
	top.left = top.pos.AppendLegalMoves(top.room[:0])
}

func (g *listGenerator) Next() chess.Move {
	top := &g.stack[g.ply]
	if len(top.left) == 0 || g.err != nil {
		return chess.NoMove
	}
	m := top.left[0]
	top.left = top.left[1:]
	g.ply++
	g.made++
	g.stack[g.ply].pos = top.pos
	g.stack[g.ply].pos.PlayUnchecked(m)
	if g.onMove != nil {
		g.onMove()
	}
	return m
}

func (g *listGenerator) MaxPly() int { return listPlies }
func (g *listGenerator) Undo()       { g.ply-- }
func (g *listGenerator) Err() error  { return g.err }

func TestWalkMakesEveryMove(t *testing.T) {
	g := &listGenerator{}
	for _, known := range allCases {
		pos, made := known.Position(), uint64(0)
		for depth, want := range slices.Concat([]uint64{1}, known.Counts[:3]) {
			if depth > 0 {
				made += want
			}
			got, err := Walk(t.Context(), g, &pos, depth)
			if err != nil || got.Nodes != want || uint64(g.made) != made || g.ply != 0 {
				t.Errorf("%s to depth %d: %d nodes in %d moves, ending at ply %d with error %v; want %d in %d",
					known.Name, depth, got.Nodes, g.made, g.ply, err, want, made)
			}
		}
	}
}

func TestWalkStaysWithinTheStack(t *testing.T) {
	pos := reference.Position("7k/8/8/8/8/8/8/K7 w")
	if _, err := Walk(t.Context(), &listGenerator{}, &pos, listPlies); err != nil {
		t.Error(err)
	}
	_, err := Walk(t.Context(), &listGenerator{}, &pos, listPlies+1)
	wantError(t, err, "stack of 6 plies")
	_, err = Walk(t.Context(), &listGenerator{}, &pos, -1)
	wantError(t, err, "between 0 and")
}

func TestWalkReportsGeneratorFailure(t *testing.T) {
	pos, broken := chess.StartPosition(), errors.New("broken")
	midway := &listGenerator{}
	midway.onMove = func() { midway.err = broken }
	for _, g := range []*listGenerator{{loadErr: broken}, midway} {
		if _, err := Walk(t.Context(), g, &pos, 3); !errors.Is(err, broken) {
			t.Errorf("got error %v, want the generator's", err)
		}
	}
}

func TestWalkStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	pos, g := chess.StartPosition(), &listGenerator{}
	g.onMove = func() {
		if g.made == 1000 {
			cancel()
		}
	}
	if _, err := Walk(ctx, g, &pos, listPlies); !errors.Is(err, context.Canceled) || g.made > 1200 {
		t.Errorf("got error %v after %d moves", err, g.made)
	}
}

func TestWalkAllocatesNothingPerNode(t *testing.T) {
	pos, g := chess.StartPosition(), &listGenerator{}
	allocations := func(depth int) float64 {
		return testing.AllocsPerRun(2, func() {
			if _, err := Walk(t.Context(), g, &pos, depth); err != nil {
				t.Fatal(err)
			}
		})
	}
	if shallow, deep := allocations(1), allocations(3); deep > shallow {
		t.Errorf("%v allocations at depth 3, but %v at depth 1", deep, shallow)
	}
}
