package ending

import (
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
)

// The longest mates of these endings have been known since the 1970s.
func TestLongestMates(t *testing.T) {
	for fen, want := range map[string]int{
		"8/8/8/4k3/8/8/8/KQ6 w": 10, "8/8/8/4k3/8/8/8/KR6 w": 16, "kbb5/8/8/8/4K3/8/8/8 b": 19, "8/8/8/4k3/8/8/8/KBN5 w": 33,
	} {
		p := reference.Position(fen)
		men, ok := Of(&p)
		table := New(men)
		for ok && !table.Solved {
			table.Step()
		}
		// The last step finds nothing. The one before may find only positions that no move leads to.
		if got := int(table.steps) - 1; got < want || got > want+1 {
			t.Errorf("%s: %d steps, for a longest mate of %d", fen, got, want)
		}
	}
}

func TestOtherEndingsAreDeclined(t *testing.T) {
	for _, fen := range []string{"8/8/8/4k3/8/8/8/KB1B4 w", "8/8/8/4k3/8/8/8/KNN5 w", "8/8/8/4k3/8/8/P7/KB6 w", "8/8/8/4k3/8/8/8/KBR5 w"} {
		p := reference.Position(fen)
		if _, ok := Of(&p); ok {
			t.Errorf("%s is taken for an ending to solve", fen)
		}
	}
}
