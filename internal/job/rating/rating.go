// Package rating turns the results of a match into a difference in Elo.
package rating

import "math"

// z95 is the number of standard deviations that hold 95% of a normal distribution.
const z95 = 1.959963984540054

// normalisedScale turns a score's distance from a half, in standard deviations per
// game, into normalised Elo.
const normalisedScale = 800 / math.Ln10

// Elo returns the rating difference that a score between 0 and 1 implies. It is
// equation 2.12 of Boulé, "An FPGA Move Generator for the Game of Chess" (2002),
// and is infinite at both ends.
func Elo(score float64) float64 {
	if score == 0.5 {
		return 0 // not -0
	}
	return -400 * math.Log10(1/min(max(score, 0), 1)-1)
}

// An Estimate is a rating difference with its 95% interval. A score of 0 or 1 makes a
// figure infinite, and no games make it NaN.
type Estimate struct{ Elo, Low, High float64 }

// Margin returns half the width of the interval: the figure after the ±.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

func estimate(score, margin float64) Estimate {
	return Estimate{Elo(score), Elo(score - margin), Elo(score + margin)}
}

// WinRatio is the thesis' estimate from so many points in so many games, a draw being
// half a point: equation 2.12, with the interval of equation 2.17. It takes each game
// for a toss of a coin, so with draws its interval is wider than that of Pairs.
func WinRatio(points float64, games int) Estimate {
	ratio := points / float64(games)
	return estimate(ratio, WinRatioMargin(points, games))
}

// WinRatioMargin is the margin of equation 2.17, on the ratio itself.
func WinRatioMargin(points float64, games int) float64 {
	ratio := points / float64(games)
	return 1.96 * math.Sqrt(ratio*(1-ratio)/float64(games))
}

// Pairs counts the pairs of games, one with each colour from the same opening, in
// which the first engine scored 0, ½, 1, 1½ and 2 points. Counting pairs takes the
// openings' bias out of the error.
type Pairs [5]int

// Total returns the number of pairs.
func (p Pairs) Total() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// A distribution is the share of each kind of pair.
type distribution [5]float64

// pairScore is the score per game of the kind of pair.
func pairScore(kind int) float64 { return float64(kind) / 4 }

// distribution gives kinds that have not occurred the count of floor.
func (p Pairs) distribution(floor float64) (d distribution, total float64) {
	for kind, count := range p {
		d[kind] = max(float64(count), floor)
		total += d[kind]
	}
	for kind := range d {
		d[kind] /= total
	}
	return d, total
}

func (d distribution) moments() (mean, deviation float64) {
	var variance float64
	for kind, share := range d {
		mean += share * pairScore(kind)
	}
	for kind, share := range d {
		variance += share * (pairScore(kind) - mean) * (pairScore(kind) - mean)
	}
	return mean, math.Sqrt(variance)
}

// spread is moments for pairs that were played: if they are all alike, they say nothing of the deviation.
func (d distribution) spread() (mean, deviation float64) {
	mean, deviation = d.moments()
	if deviation == 0 {
		deviation = math.NaN()
	}
	return mean, deviation
}

// Elo estimates the rating difference.
func (p Pairs) Elo() Estimate {
	d, total := p.distribution(0)
	mean, deviation := d.spread()
	return estimate(mean, z95*deviation/math.Sqrt(total))
}

// NormalisedElo estimates the difference in units of its own spread, in which a test
// takes as long whatever the share of draws (Van den Bergh's normalised Elo).
func (p Pairs) NormalisedElo() Estimate {
	d, total := p.distribution(0)
	mean, deviation := d.spread()
	elo := (mean - 0.5) / (math.Sqrt2 * deviation) * normalisedScale
	margin := z95 / math.Sqrt(2*total) * normalisedScale
	return Estimate{elo, elo - margin, elo + margin}
}
