package dataset

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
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
	t.Run("one by one", func(t *testing.T) { testAnEpoch(t, 1) })
	t.Run("with neighbours", func(t *testing.T) { testAnEpoch(t, Neighbours) })
}

func testAnEpoch(t *testing.T, together int) {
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
			stream := s.Stream(7, batch, together, share, shares)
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

func TestNeighboursStayTogether(t *testing.T) {
	records := someRecords(3000)
	for i := range records {
		records[i].Centipawns = int16(i)
	}
	dealt, err := openSet(t, records).Stream(7, 500, Neighbours, 0, 1).Batch(0)
	if err != nil {
		t.Fatal(err)
	}
	inOrder := func(a, b Record) int { return int(a.Centipawns - b.Centipawns) }
	parted := 0
	for run := range slices.Chunk(dealt, Neighbours) {
		if !slices.IsSortedFunc(run, inOrder) || inOrder(run[len(run)-1], run[0]) > 2*Neighbours {
			parted++
		}
	}
	if parted > 2 || len(dealt) < 500 || slices.IsSortedFunc(dealt, inOrder) { // a run may span two blocks
		t.Errorf("%d runs are parted in a batch of %d, or it is not shuffled", parted, len(dealt))
	}
}

func TestRelativeLossForgivesMostOfACommonError(t *testing.T) {
	records := []*Record{{Turn: chess.White}, {Turn: chess.Black}}
	plain, _ := Loss(1, 0)
	common, opposed := RelativeLoss([]float64{1, -1}, records, 0), RelativeLoss([]float64{1, 1}, records, 0)
	if math.Abs(opposed/(2*plain)-1) > 1e-9 || common <= 0 || common > opposed/5 {
		t.Errorf("the loss is %v for a common error, %v for opposed ones, and %v for each alone", common, opposed, plain)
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
