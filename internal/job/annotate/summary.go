package annotate

import (
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
)

// A Loss is what a move gives away against the engine's choice.
type Loss struct {
	Chances    float64
	Centipawns int
}

// decided is the lead beyond which centipawns are not counted.
const decided = 1000

// lossOf takes the scores before and after a move, each for its side to move.
func lossOf(before, after engine.Score) Loss {
	capped := func(s engine.Score) int {
		if s.IsMate {
			return int(decided * (2*chances(s) - 1))
		}
		return min(max(s.Centipawns, -decided), decided)
	}
	return Loss{max(chances(before)+chances(after)-1, 0), max(capped(before)+capped(after), 0)}
}

// halving is the loss in chances that halves a move's accuracy.
const halving = 0.15

// A Summary is how well a player has played. The zero value is of no moves.
type Summary struct {
	Moves int
	Marks [Blunder + 1]int
	// These are sums over the moves.
	centipawns        int
	accuracy, inverse float64
}

func (s *Summary) add(step Step) {
	if step.Played != chess.NoMove {
		accuracy := 100 * math.Exp2(-step.Loss.Chances/halving)
		one := Summary{Moves: 1, centipawns: step.Loss.Centipawns, accuracy: accuracy, inverse: 1 / accuracy}
		one.Marks[step.Mark] = 1
		s.merge(one)
	}
}

func (s *Summary) merge(other Summary) {
	s.Moves, s.centipawns, s.accuracy, s.inverse = s.Moves+other.Moves, s.centipawns+other.centipawns, s.accuracy+other.accuracy, s.inverse+other.inverse
	for mark, n := range other.Marks {
		s.Marks[mark] += n
	}
}

// Accuracy is from 0 to 100, given a move. It is halfway between the mean of the moves' accuracies
// and their harmonic mean, in which a blunder is not drowned by many easy moves.
func (s Summary) Accuracy() float64 {
	return (s.accuracy/float64(s.Moves) + float64(s.Moves)/s.inverse) / 2
}

// CentipawnLoss is the average of a move, given one.
func (s Summary) CentipawnLoss() float64 { return float64(s.centipawns) / float64(s.Moves) }
