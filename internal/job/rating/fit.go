package rating

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// A Pairing is how the first of two engines has done against the second.
type Pairing struct {
	First, Second int
	Pairs         Pairs
}

// Fit returns the ratings, around a mean of 0, under which the results are likeliest (Bradley and
// Terry's model). Each pairing starts with one drawn game, so that a perfect score has a finite
// rating. The intervals come from the spread of the pairs, and are unknown until every pairing has two.
func Fit(engines int, pairings []Pairing) []Estimate {
	const eloPerLogit, sigmas = 400 / math.Ln10, 1.959964
	logits := mat.NewVecDense(engines, nil)
	var inverse mat.Dense
	// Newton's method. The constant in the curvature holds the mean at 0.
	for range 100 {
		curvature, gradient := mat.NewDense(engines, engines, nil), mat.NewVecDense(engines, nil)
		curvature.Apply(func(int, int, float64) float64 { return 1 }, curvature)
		for _, p := range pairings {
			games, points := 1.0, 0.5
			for halves, n := range p.Pairs {
				games, points = games+2*float64(n), points+float64(n*halves)/2
			}
			expected, direction := 1/(1+math.Exp(logits.AtVec(p.Second)-logits.AtVec(p.First))), p.direction(engines)
			gradient.AddScaledVec(gradient, points-games*expected, direction)
			curvature.RankOne(curvature, games*expected*(1-expected), direction, direction)
		}
		_ = inverse.Inverse(curvature) // every engine meets every other, so it has one
		var step mat.VecDense
		step.MulVec(&inverse, gradient)
		logits.AddScaledVec(logits, 1/max(mat.Norm(&step, math.Inf(1)), 1), &step)
	}
	variances := make([]float64, engines)
	for _, p := range pairings {
		var effect mat.VecDense
		effect.MulVec(&inverse, p.direction(engines))
		for i := range variances {
			variances[i] += effect.AtVec(i) * effect.AtVec(i) * p.Pairs.pointsVariance()
		}
	}
	ratings := make([]Estimate, engines)
	for i := range ratings {
		elo, margin := eloPerLogit*logits.AtVec(i), eloPerLogit*sigmas*math.Sqrt(variances[i])
		ratings[i] = Estimate{Elo: elo, Low: elo - margin, High: elo + margin}
	}
	return ratings
}

func (p Pairing) direction(engines int) *mat.VecDense {
	v := mat.NewVecDense(engines, nil)
	v.SetVec(p.First, 1)
	v.SetVec(p.Second, -1)
	return v
}

// pointsVariance is that of the sum of all the pairs' points. Where all pairs are alike,
// it takes the next to be half a point off.
func (p Pairs) pointsVariance() float64 {
	n, sum, squares := float64(p.Total()), 0.0, 0.0
	if n < 2 {
		return math.NaN()
	}
	for halves, count := range p {
		sum, squares = sum+float64(count*halves)/2, squares+float64(count*halves*halves)/4
	}
	return max(squares-sum*sum/n, 0.25)
}
