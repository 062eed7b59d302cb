package uci

import (
	"math/rand/v2"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/polyglot"
)

func TestBookMovesComeByTheirWeights(t *testing.T) {
	const draws = 10000
	choices := []polyglot.Choice{
		{Move: chess.NewMove(chess.E2, chess.E4), Weight: 6}, {Move: chess.NewMove(chess.D2, chess.D4), Weight: 3},
		{Move: chess.NewMove(chess.C2, chess.C4), Weight: 1}, {Move: chess.NewMove(chess.A2, chess.A4)},
	}
	random, counts := rand.New(rand.NewPCG(1, 2)), map[chess.Move]int{}
	for range draws {
		counts[draw(choices, nil, random.IntN)]++
	}
	for _, c := range choices {
		if got, want := counts[c.Move], draws*int(c.Weight)/10; got < want*9/10 || got > want*11/10 {
			t.Errorf("%v came %d times, want about %d", c.Move, got, want)
		}
	}
}
