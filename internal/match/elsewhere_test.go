package match

import (
	"testing"

	"github.com/gatechess/gatechess/internal/rating"
)

func TestStretchesCompleteTheHalfPairsOfTheHead(t *testing.T) {
	c := config(t, 6, "sound", "illegal")
	c.State = ""
	m, err := Open(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = m.Close() }()
	// A whole pair, a lost game whose partner is missing, and a pair not begun.
	head := Head{Games: []Counted{{Slot{0, 0}, 1}, {Slot{0, 1}, 1}, {Slot{0, 3}, 0}}}
	records, pairs, err := m.PlayPlaces(0, 6, head)
	if want := (rating.Pairs{2: 1, 4: 1}); err != nil || len(records) != 3 || pairs != want {
		t.Errorf("%d games and the pairs %v, want 3 and %v (%v)", len(records), pairs, want, err)
	}
}
