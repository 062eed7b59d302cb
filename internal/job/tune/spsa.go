// Package tune finds better values for an engine's options by games, with Spall's simultaneous
// perturbation stochastic approximation (SPSA). Each trial moves all values a step, each to a random
// side, and plays that engine against its opposite. The values then move toward the winner.
package tune

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/gatechess/gatechess/chess/uci"
)

// The usual exponents by which the gain and the step decay, and the part of the trials by which
// the gain's decay is put off.
const gainDecay, stepDecay, stability = 0.602, 0.101, 0.1

// A Trial is a pair of games with one opening.
type Trial struct {
	Number      int
	Plus, Minus []uci.Option
}

// An Outcome is a trial's result.
type Outcome struct {
	Number int
	Lead   int // the wins of Plus less its losses
	// Faults say why games were forfeited.
	Faults []string
}

// An spsa is the state of a run, as it is stored.
type spsa struct {
	Parameters []Parameter
	Seed       uint64
	Trials     int
	// Begun counts also the trials that were under way when a run was stopped.
	Begun, Done, Faults int
	Values              []float64
	History             [][]float64 // the trials done, and then the values
}

// perturbation returns how far each value is moved in a trial, and the random numbers that round it.
func (s *spsa) perturbation(trial int) (moves, rounding []float64) {
	random := rand.New(rand.NewPCG(s.Seed, uint64(trial)))
	for _, p := range s.Parameters {
		side := float64(2*random.IntN(2) - 1)
		moves, rounding = append(moves, side*p.Step*s.growth(trial, 0, stepDecay)), append(rounding, random.Float64())
	}
	return moves, rounding
}

// growth is how many times its last value a decaying figure is in a trial.
func (s *spsa) growth(trial int, offset, decay float64) float64 {
	return math.Pow((offset+float64(s.Trials))/(offset+float64(min(trial+1, s.Trials))), decay)
}

func (s *spsa) nextTrial() Trial {
	t := Trial{Number: s.Begun}
	s.Begun++
	moves, rounding := s.perturbation(t.Number)
	for i, p := range s.Parameters {
		option := func(value float64) uci.Option {
			if !p.IsFloat { // at random, so that a value between two whole numbers has an effect
				value = math.Floor(value + rounding[i])
			}
			return uci.Option{Name: p.Name, Value: strconv.FormatFloat(min(max(value, p.Min), p.Max), 'f', -1, 64)}
		}
		t.Plus, t.Minus = append(t.Plus, option(s.Values[i]+moves[i])), append(t.Minus, option(s.Values[i]-moves[i]))
	}
	return t
}

func (s *spsa) update(o Outcome) {
	const pointsInHistory = 200
	moves, _ := s.perturbation(o.Number)
	for i, p := range s.Parameters {
		gain := p.Rate * p.Step * p.Step * s.growth(o.Number, stability*float64(s.Trials), gainDecay)
		s.Values[i] = min(max(s.Values[i]+gain*float64(o.Lead)/moves[i], p.Min), p.Max)
	}
	s.Done, s.Faults = s.Done+1, s.Faults+len(o.Faults)
	if s.Done%(s.Trials/pointsInHistory+1) == 0 || s.Done == s.Trials {
		s.History = append(s.History, append([]float64{float64(s.Done)}, s.Values...))
	}
}
