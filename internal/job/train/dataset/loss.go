package dataset

import (
	"math"

	"github.com/gatechess/gatechess/internal/eval/nnue"
)

// The loss compares expected results, which all but ignores how far a won position is
// ahead. A second term on a flatter curve keeps those in order too.
const (
	flatCurve  = 4
	flatWeight = 0.25
)

// Loss returns how far an evaluation, as a logit, is from a label, and the derivative of that.
func Loss(logit float64, centipawns int16) (loss, delta float64) {
	return MixedLoss(logit, &Record{Centipawns: centipawns}, 0)
}

// MixedLoss is Loss for a label in which the game's result, if it is known, has a part.
func MixedLoss(logit float64, r *Record, resultWeight float64) (loss, delta float64) {
	// exp(-x) is the fourth power of exp(-x/4), so one call serves both curves.
	curves := func(x float64) (steep, flat float64) {
		e := math.Exp(-x / flatCurve)
		return 1 / (1 + e*e*e*e), 1 / (1 + e)
	}
	steep, flat := curves(logit)
	steepGoal, flatGoal := curves(float64(r.Centipawns) / nnue.CentipawnsPerLogit)
	if r.Result != Unknown {
		steepGoal += resultWeight * (float64(r.Result-Lost)/2 - steepGoal)
	}
	a, b := steep-steepGoal, flat-flatGoal
	return a*a + flatWeight*b*b, 2*a*steep*(1-steep) + 2*flatWeight*b*flat*(1-flat)/flatCurve
}
