package ending

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// Of the 163,328 legal positions with White to move, 124,960 are won, and of the 168,024 with
// Black to move, 97,604.
func TestKingAndPawnHasTheKnownWins(t *testing.T) {
	var wins [2]int
	for _, byPawn := range kpk() {
		for _, byKing := range byPawn {
			wins[0], wins[1] = wins[0]+byKing[0].Count(), wins[1]+byKing[1].Count()
		}
	}
	if wins != [2]int{124_960, 97_604} {
		t.Errorf("got %v", wins)
	}
}

func TestDraws(t *testing.T) {
	for fen, want := range map[string]bool{
		"8/8/8/8/4k3/8/4P3/4K3 w":      true,
		"4k3/4p3/8/4K3/8/8/8/8 b":      true,
		"4k3/8/4K3/4P3/8/8/8/8 w":      false,
		"8/8/8/8/4p3/4k3/8/4K3 w":      false,
		"7k/8/8/7P/8/8/4B3/4K3 w":      true,
		"7k/8/8/7P/8/8/3B4/4K3 w":      false,
		"k7/8/8/P7/P7/8/8/2B1K3 w":     true,
		"2b1k3/8/8/p7/p7/8/1K6/8 w":    true,
		"3bk3/8/8/p7/p7/8/1K6/8 w":     false,
		"k7/8/8/P7/1P6/8/8/2B1K3 w":    false,
		"8/8/8/P7/P7/8/7k/2B1K3 w":     false,
		"k7/7p/8/P7/P7/8/8/2B1K3 w":    false,
		"k7/8/8/P7/P7/8/8/2N1K3 w":     false,
		"k7/8/8/P7/P7/8/8/2BBK3 w - -": false,
	} {
		if p := reference.Position(fen); IsDrawn(&p) != want {
			t.Errorf("%s is drawn: %t", fen, !want)
		}
	}
}

func TestLinesMateInTheTablesDistance(t *testing.T) {
	for fen, plies := range map[string]int{"7k/8/8/4K3/8/8/8/R7 w": 5, "7k/5K2/8/8/8/8/8/6R1 b": 2, "8/8/8/8/8/8/1k6/R5K1 b": 0} {
		p := reference.Position(fen)
		men, _ := Of(&p)
		table := New(men)
		for !table.Solved {
			table.Step()
		}
		if line := table.Line(p, chess.NoMove); len(line) != plies {
			t.Errorf("%s: %v", fen, line)
		}
	}
}
