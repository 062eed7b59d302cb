package search

import (
	"math"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/memory"
)

func newTable(t *testing.T) *Table {
	t.Helper()
	table, err := NewTable(1)
	if err != nil {
		t.Fatal(err)
	}
	table.NewSearch()
	return table
}

func TestMatesAreStoredRelativeToThePosition(t *testing.T) {
	table := newTable(t)
	for stored, want := range map[Score]Score{MateAt(7): MateAt(5), MatedAt(6): MatedAt(4), -35: -35} {
		table.Store(1, 4, Entry{Score: stored, Bound: Exact})
		if got := table.Probe(1, 2).Score; got != want {
			t.Errorf("%d stored at ply 4 is %d at ply 2, want %d", stored, got, want)
		}
	}
}

func TestReplacement(t *testing.T) {
	table, move := newTable(t), chess.NewMove(chess.E2, chess.E4)
	has := func(key uint64) bool { return table.Probe(key, 0).Bound != 0 }
	for key, depth := range []int{9, 1, 2} { // small keys share the first bucket
		table.Store(uint64(key+1), 0, Entry{Move: move, Depth: depth, Bound: Lower})
	}
	if !has(1) || has(2) || !has(3) || table.Full() != 2 {
		t.Errorf("want the deepest and the latest kept: %+v", table.buckets[0])
	}
	table.Store(1, 0, Entry{Depth: 10, Bound: Upper})
	if got := table.Probe(1, 0); got != (Entry{Move: move, Depth: 10, Bound: Upper}) {
		t.Errorf("want the new entry with the old move: %+v", got)
	}
	table.NewSearch()
	table.Store(4, 0, Entry{Bound: Lower})
	table.Store(5, 0, Entry{Bound: Lower})
	if has(1) {
		t.Error("an old search's entry does not give way")
	}
	table.Clear()
	if has(5) || table.Full() != 0 {
		t.Error("Clear left an entry")
	}
}

func TestSettles(t *testing.T) {
	for entry, want := range map[Entry]bool{
		{Depth: 3, Bound: Exact}:            true,
		{Depth: 2, Bound: Exact}:            false,
		{Depth: 3, Bound: Lower, Score: 11}: true,
		{Depth: 3, Bound: Lower, Score: 10}: false,
		{Depth: 3, Bound: Upper, Score: 10}: true,
		{Depth: 3, Bound: Upper, Score: 11}: false,
		{Depth: 3}:                          false,
	} {
		if entry.CutsOff(3, 10, 11) != want {
			t.Errorf("%+v: want %v", entry, want)
		}
	}
}

func TestImpossibleSizes(t *testing.T) {
	sizes := []int{math.MinInt, 0, MaxHash + 1, math.MaxInt}
	if free, known := memory.FreeMegabytes(); known && free < MaxHash/2 {
		sizes = append(sizes, MaxHash)
	}
	for _, megabytes := range sizes {
		if _, err := NewTable(megabytes); err == nil {
			t.Errorf("%d MB was accepted", megabytes)
		}
	}
}

func TestMateMoves(t *testing.T) {
	for score, want := range map[Score]int{MateAt(1): 1, MateAt(5): 3, MatedAt(0): 0, MatedAt(2): -1, MatedAt(6): -3} {
		if !score.IsMate() || score.MateMoves() != want {
			t.Errorf("%d is mate in %d, want %d", score, score.MateMoves(), want)
		}
	}
}
