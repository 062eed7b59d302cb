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
	m := missOf(logit, r, resultWeight)
	return m.steep*m.steep + flatWeight*m.flat*m.flat, 2*m.steep*m.steepSlope + 2*flatWeight*m.flat*m.flatSlope
}

// A miss is by how much an evaluation exceeds its label on each curve, and how fast that grows with the logit.
type miss struct{ steep, flat, steepSlope, flatSlope float64 }

func missOf(logit float64, r *Record, resultWeight float64) miss {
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
	return miss{steep - steepGoal, flat - flatGoal, steep * (1 - steep), flat * (1 - flat) / flatCurve}
}

// Neighbours is the most records that RelativeLoss takes. So many in a row of a file are a few moves apart.
const Neighbours = 8

// RelativeLoss is the sum of MixedLoss over neighbours, less most of the error that they have in common: a
// search only compares positions, so that error seldom changes its move. It replaces the logits by the derivatives.
func RelativeLoss(logits []float64, records []*Record, resultWeight float64) (loss float64) {
	const forgiven = 0.85
	var misses [Neighbours]miss
	var steep, flat float64 // the means, for White
	for i, r := range records {
		m, sign := missOf(logits[i], r, resultWeight), 1-2*float64(r.Turn)
		misses[i] = miss{sign * m.steep, sign * m.flat, sign * m.steepSlope, sign * m.flatSlope}
		steep, flat = steep+misses[i].steep, flat+misses[i].flat
	}
	share := forgiven / float64(len(records))
	for i, m := range misses[:len(records)] {
		a, b := m.steep-share*steep, flatWeight*(m.flat-share*flat)
		loss, logits[i] = loss+a*m.steep+b*m.flat, 2*(a*m.steepSlope+b*m.flatSlope)
	}
	return loss
}
