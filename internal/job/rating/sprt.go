package rating

import (
	"errors"
	"math"
)

// An SPRT is a sequential test of whether the first engine is ahead by Elo1 (H1) or
// only by Elo0 (H0), both in normalised Elo. Alpha is the chance of accepting H1
// wrongly, and Beta that of accepting H0 wrongly.
type SPRT struct{ Elo0, Elo1, Alpha, Beta float64 }

// A Verdict is where a test stands.
type Verdict int

// The verdicts.
const (
	Undecided Verdict = iota
	AcceptH0
	AcceptH1
)

// Check says what is wrong with the test's parameters.
func (t SPRT) Check() error {
	const widest = 200 // beyond it, few distributions of pairs can meet a hypothesis
	switch {
	case !(-widest <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= widest):
		return errors.New("the test's bounds must lie between -200 and 200, the lower one first")
	case !(t.Alpha > 0 && t.Beta > 0 && t.Alpha+t.Beta < 1):
		return errors.New("alpha and beta must be above 0, and their sum below 1")
	}
	return nil
}

// Bounds returns the log-likelihood ratios at which the test stops.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Verdict says whether the pairs decide the test.
func (t SPRT) Verdict(p Pairs) Verdict {
	switch lower, upper := t.Bounds(); {
	case t.LLR(p) >= upper:
		return AcceptH1
	case t.LLR(p) <= lower:
		return AcceptH0
	}
	return Undecided
}

// LLR returns the generalised log-likelihood ratio: each hypothesis is represented by
// the likeliest distribution of pairs that meets it.
func (t SPRT) LLR(p Pairs) (llr float64) {
	if p.Total() == 0 {
		return 0
	}
	const unseen = 1e-3 // a hypothesis may need a kind of pair that has not occurred
	seen, total := p.distribution(unseen)
	h0, h1 := seen.maximumLikelihood(t.Elo0), seen.maximumLikelihood(t.Elo1)
	for kind, share := range seen {
		llr += total * share * math.Log(h1[kind]/h0[kind])
	}
	return llr
}

// maximumLikelihood returns the distribution with that normalised Elo under which d is most
// probable. The condition, mean - ½ = ratio × deviation, is made linear around the
// last answer and solved again until it settles.
func (d distribution) maximumLikelihood(elo float64) distribution {
	ratio := elo / normalisedScale * math.Sqrt2
	fit := distribution{0.2, 0.2, 0.2, 0.2, 0.2}
	for range 20 {
		mean, deviation := fit.moments()
		var excess [5]float64
		for kind := range excess {
			z := (pairScore(kind) - mean) / deviation
			excess[kind] = pairScore(kind) - 0.5 - ratio*deviation*(1+z*z)/2
		}
		fit = d.tilted(excess)
	}
	return fit
}

// tilted returns the likeliest distribution in which excess has a mean of 0. Its
// shares are d's over 1 + multiplier × excess, and bisection finds the multiplier.
func (d distribution) tilted(excess [5]float64) (fit distribution) {
	low := -1 / max(excess[0], excess[1], excess[2], excess[3], excess[4], 1e-9)
	high := -1 / min(excess[0], excess[1], excess[2], excess[3], excess[4], -1e-9)
	for range 100 {
		multiplier, mean := (low+high)/2, 0.0
		for kind, share := range d {
			fit[kind] = share / (1 + multiplier*excess[kind])
			mean += fit[kind] * excess[kind]
		}
		if mean > 0 {
			low = multiplier
		} else {
			high = multiplier
		}
	}
	return fit
}
