package annotate

import (
	"fmt"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
)

func TestMarks(t *testing.T) {
	cp := func(n int) engine.Score { return engine.Score{Centipawns: n} }
	mate := func(n int) engine.Score { return engine.Score{IsMate: true, Mate: n} }
	best, other := chess.NewMove(chess.E2, chess.E4), chess.NewMove(chess.F2, chess.F3)
	for _, c := range []struct {
		before, reply engine.Score // each for its side to move
		played        chess.Move
		want          Mark
	}{
		{cp(0), cp(40), other, Sound},
		{cp(0), cp(60), other, Inaccuracy},
		{cp(0), cp(120), other, Mistake},
		{cp(0), cp(200), other, Blunder},
		{cp(1500), cp(-1100), other, Sound},
		{mate(2), mate(-5), other, Sound},
		{mate(1), mate(0), other, Sound},
		{mate(1), cp(0), other, Blunder},
		{cp(0), mate(1), best, Sound},
		{cp(0), mate(1), chess.NoMove, Sound},
	} {
		s := Step{Info: engine.Info{Score: c.before, PV: []chess.Move{best}}, Played: c.played}
		s.judge(Step{Info: engine.Info{Score: c.reply}})
		if s.Mark != c.want {
			t.Errorf("%v, %v, then %v: got %q, want %q", c.before, c.played, c.reply, s.Mark, c.want)
		}
	}
}

func TestSummary(t *testing.T) {
	move := chess.NewMove(chess.E2, chess.E4)
	var s Summary
	s.add(Step{Played: move, Loss: lossOf(engine.Score{Centipawns: 20}, engine.Score{Centipawns: -50})}) // a gain is no loss
	s.add(Step{Played: move, Loss: lossOf(engine.Score{IsMate: true, Mate: 1}, engine.Score{}), Mark: Blunder})
	s.add(Step{Played: chess.NoMove})
	// The moves have 100 and 9.92, whose means are 54.96 and 18.05.
	if got := fmt.Sprintf("%d %v %.1f %.0f", s.Moves, s.Marks, s.Accuracy(), s.CentipawnLoss()); got != "2 [1 0 0 1] 36.5 500" {
		t.Error(got)
	}
}
