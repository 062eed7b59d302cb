package texel

import (
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// decay draws the factors to zero, each by its own multiple of this.
const decay = 1e-9

// A sample is a record as terms, the fast ones first.
type sample struct {
	position evaluator.Position
	terms    []evaluator.Term
	fast     int
	// parts says how much of a side's base and extra gets into the mover's score.
	parts [2]pair
	label int16
}

func (s *sample) set(r *dataset.Record) {
	s.position.Set(&r.Board, r.Turn)
	s.terms, s.label = s.position.AppendTerms(s.terms[:0], true), r.Centipawns
	for s.fast = 0; s.terms[s.fast].Index < evaluator.Slow; {
		s.fast++
	}
	for black := range uint8(2) {
		sign := float32(-1)
		if (black == 1) == (r.Turn == chess.Black) {
			sign = 1
		}
		s.parts[black] = pair{sign, sign * float32(s.position.Stage(black)) / 16}
	}
}

// A pair is a base and an extra.
type pair [2]float32

// A model is weights as sums of factors, with Adam's state.
type model struct {
	*factors
	values, mean, square, deltas []pair // by factor
	weights, gradient            [len(evaluator.Weights{})]pair
}

func newModel(f *factors) *model {
	n := len(f.decay)
	m := &model{factors: f, values: make([]pair, n), mean: make([]pair, n), square: make([]pair, n), deltas: make([]pair, n)}
	for kind := array.Pawn; kind <= array.Queen; kind++ { // from the textbook's values
		m.values[f.of[evaluator.SquareIndex(0, kind, 0)][0].factor][0] = 100 * float32(evaluator.Pawns[kind])
	}
	m.gather()
	return m
}

// limit returns the greatest size of a value that has so many bits.
func limit(bits int) float32 { return float32(max(int(1)<<bits/2-1, 0)) }

// gather adds the factors up, within what the chip holds.
func (m *model) gather() {
	for _, t := range evaluator.Tables {
		most := pair{limit(t.BaseBits), limit(t.ExtraBits)}
		for i := t.Start; i < t.Start+t.Length; i++ {
			var w pair
			for _, s := range m.of[i] {
				w[0] += s.sign * m.values[s.factor][0]
				w[1] += s.sign * m.values[s.factor][1]
			}
			m.weights[i] = pair{min(max(w[0], -most[0]), most[0]), min(max(w[1], -most[1]), most[1])}
		}
	}
}

func (m *model) learn(s *sample, terms []evaluator.Term, share float32) {
	var score float32
	for _, t := range terms {
		w, part := &m.weights[t.Index], &s.parts[t.Black&1]
		score += w[0]*part[0] + w[1]*part[1]
	}
	_, exact := dataset.Loss(float64(score)/nnue.CentipawnsPerLogit, s.label)
	delta := float32(exact/nnue.CentipawnsPerLogit) * share / batch
	for _, t := range terms {
		g, part := &m.gradient[t.Index], &s.parts[t.Black&1]
		g[0] += delta * part[0]
		g[1] += delta * part[1]
	}
}

func (m *model) step(rate float32, steps int) {
	clear(m.deltas)
	for i, g := range m.gradient {
		for _, s := range m.of[i] {
			m.deltas[s.factor][0] += s.sign * g[0]
			m.deltas[s.factor][1] += s.sign * g[1]
		}
	}
	clear(m.gradient[:])
	rate *= float32(math.Sqrt(1-math.Pow(0.999, float64(steps))) / (1 - math.Pow(0.9, float64(steps))))
	for n := range m.values {
		for half := range 2 {
			delta := m.deltas[n][half] + decay*m.decay[n]*m.values[n][half]
			m.mean[n][half] += 0.1 * (delta - m.mean[n][half])
			m.square[n][half] += 0.001 * (delta*delta - m.square[n][half])
			m.values[n][half] -= rate * m.mean[n][half] / (float32(math.Sqrt(float64(m.square[n][half]))) + 1e-9)
		}
	}
	m.gather()
}

func (m *model) rounded() (w evaluator.Weights) {
	for i, p := range m.weights {
		w[i] = evaluator.Weight{Base: int16(math.Round(float64(p[0]))), Extra: int16(math.Round(float64(p[1])))}
	}
	return w
}
