package fit

import (
	"math"

	"github.com/gatechess/gatechess/internal/eval/nnue"
)

// newAdamStep is for a step, counted from 1, whose gradients are sums over a batch of that size.
func newAdamStep(step, batch int, rate float64) *adamStep {
	unbiased := math.Sqrt(1-math.Pow(beta2, float64(step))) / (1 - math.Pow(beta1, float64(step)))
	return &adamStep{mean: 1 / float32(batch), stride: float32(rate * unbiased), kept: float32(1 - rate*weightDecay)}
}

func (m *model) adam(at int, gradients []float32, step *adamStep) {
	m.kernel.adam(m.weights[at:][:len(gradients)], m.momentum[at:], m.variance[at:], gradients, step)
}

// descendFeatures takes a step for the features from first to end, and clears their gradients.
// A row that the batch has not used stays as it is.
func (m *model) descendFeatures(first, end int, workers []*worker, step *adamStep) {
	total := nnue.Aligned[float32](tile)
	for t := range m.tiles() {
		for feature := first; feature < end; feature++ {
			buckets, row := m.KingBuckets, feature
			if feature == nnue.Features {
				buckets, row = 1, m.BiasRow()
			}
			shared, used := m.shared(t, feature), false
			for bucket := range buckets {
				gradient := m.sumGradients(workers, t, row+bucket*nnue.Features)
				if gradient == nil {
					continue
				}
				if buckets > 1 {
					m.adam(shared+(1+bucket)*tile, gradient, step)
				}
				m.kernel.addScaled(total, gradient, 1)
				clear(gradient)
				used = true
			}
			if used {
				m.adam(shared, total, step)
				clear(total)
				m.roundFeature(t, feature)
			}
		}
	}
}

// sumGradients moves the workers' gradients of a row into one of them, which it returns.
func (m *model) sumGradients(workers []*worker, t, row int) (sum []float32) {
	for _, w := range workers {
		switch gradient := w.gradients[m.row(t, row):][:tile]; {
		case !w.used[row]:
		case sum == nil:
			sum = gradient
		default:
			m.kernel.addScaled(sum, gradient, 1)
			clear(gradient)
		}
	}
	return sum
}

// descendHeads is descendFeatures for all the other weights.
func (m *model) descendHeads(workers []*worker, step *adamStep) {
	total := workers[0].headGradients
	for _, w := range workers[1:] {
		m.kernel.addScaled(total, w.headGradients, 1)
		clear(w.headGradients)
	}
	if m.gatemaster {
		m.shareChipGradients(total)
	}
	m.adam(m.transformerSize(), total, step)
	clear(total)
	m.deriveHeads()
}
