package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheIntervalsOfAFitCoverTheTruth(t *testing.T) {
	truth, random, missed := []float64{150, 20, -40, -130}, rand.New(rand.NewPCG(1, 2)), 0
	const tournaments = 200
	for range tournaments {
		var pairings []Pairing
		for a := range truth {
			for b := a + 1; b < len(truth); b++ {
				p, expected := Pairing{First: a, Second: b}, 1/(1+math.Pow(10, (truth[b]-truth[a])/400))
				for range 100 {
					halves := 0
					for range 4 { // two games of two half points each, which makes many draws
						if random.Float64() < expected {
							halves++
						}
					}
					p.Pairs[halves]++
				}
				pairings = append(pairings, p)
			}
		}
		for i, e := range Fit(len(truth), pairings) {
			if truth[i] < e.Low || truth[i] > e.High {
				missed++
			}
		}
	}
	if share := float64(missed) / tournaments / 4; share < 0.025 || share > 0.08 {
		t.Errorf("the 95%% intervals miss %.1f%% of the ratings", 100*share)
	}
}

func TestAPerfectScoreHasAFiniteRating(t *testing.T) {
	ratings := Fit(3, []Pairing{{0, 1, Pairs{4: 50}}, {0, 2, Pairs{4: 50}}, {1, 2, Pairs{2: 50}}})
	if lead := ratings[0].Elo - ratings[1].Elo; math.Abs(lead-400*math.Log10(201)) > 1 || !(ratings[0].Margin() > 0) {
		t.Errorf("%+v", ratings)
	}
}
