package dataset

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"
)

func openSet(t *testing.T, files ...[]Record) *Set {
	t.Helper()
	var paths []string
	for _, records := range files {
		paths = append(paths, filepath.Join(t.TempDir(), "data"))
		add(t, paths[len(paths)-1], records)
	}
	s, err := OpenSet(paths, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestAnEpochDealsEachRecordOnceButNoHeldOutPosition(t *testing.T) {
	records := someRecords(6000)
	relabelled := slices.Clone(records[5000:]) // the same positions as the end of the data
	for i := range relabelled {
		relabelled[i].Centipawns++
	}
	s := openSet(t, relabelled, nil, records[:5990], records[5990:])
	if !slices.Equal(s.HeldOut, records[6000-140:]) || s.Training != 7000-140 {
		t.Fatalf("%d are held out, and %d are not", len(s.HeldOut), s.Training)
	}
	want := map[Record]int{}
	for _, r := range slices.Concat(relabelled, records) {
		if !slices.ContainsFunc(s.HeldOut, func(h Record) bool { return h.Board == r.Board && h.Turn == r.Turn }) {
			want[r]++
		}
	}
	const batch, shares = 500, 3
	var firsts []Record
	for epoch := range 2 {
		got := map[Record]int{}
		for share := range shares {
			stream := s.Stream(7, batch, share, shares)
			stream.rounds = 4 // as if the data were large
			for step := range s.StepsPerEpoch(batch) {
				dealt, err := stream.Batch(epoch*s.StepsPerEpoch(batch) + step)
				if err != nil {
					t.Fatal(err)
				}
				if share == 0 && step == 0 {
					firsts = append(firsts, dealt[0])
				}
				for _, r := range dealt {
					got[r]++
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("epoch %d deals %d different records, not %d", epoch, len(got), len(want))
		}
	}
	if firsts[0] == firsts[1] {
		t.Error("the epochs begin alike")
	}
}

func TestAtCountsThroughTheFiles(t *testing.T) {
	records := someRecords(2000)
	s := openSet(t, records[:700], records[700:])
	for i := 0; i < len(records); i += 50 {
		if r, err := s.At(i); err != nil || r != records[i] {
			t.Fatalf("record %d is %v, error %v", i, r, err)
		}
	}
}
