package fit

import (
	"math"
	"math/rand/v2"

	"github.com/gatechess/gatechess/internal/eval/nnue"
)

// A layout places a network in one slice, as its weights and the optimiser's averages all are.
//
// The feature transformer comes first, cut into tiles of columns so that one tile stays in the
// cache while many positions pass. With king buckets it is factorised: a feature has a row that
// all buckets share, which learns quickly, and then a row for what each bucket adds to that.
// The layers after it, the head, follow for each output.
type layout struct {
	nnue.Shape
	gatemaster bool
}

func (l layout) tiles() int { return l.Hidden / tile }

func (l layout) rowsPerFeature() int {
	if l.KingBuckets == 1 {
		return 1
	}
	return 1 + l.KingBuckets
}

// shared is the place of a feature's shared row in a tile. The biases count as the last feature.
func (l layout) shared(t, feature int) int {
	return (t*(nnue.Features+1) + feature) * l.rowsPerFeature() * tile
}

// row is a place in the quantised feature transformer and in its gradients, which are not factorised.
func (l layout) row(t, row int) int { return (t*(l.BiasRow()+1) + row) * tile }

// The parts of three layers' head, by their places after the first layer's weights.
const (
	l1Biases  = 0
	l2Weights = l1Biases + nnue.L1Size
	l2Biases  = l2Weights + 2*nnue.L1Size*nnue.L2Size
	l3Weights = l2Biases + nnue.L2Size
	tailSize  = l3Weights + nnue.L2Size
)

// head is the place of an output's weights within the heads. Their last biases follow them all.
func (l layout) head(output int) int {
	if l.gatemaster {
		return output * chipHeadSize
	}
	if l.Layers == 1 {
		return output * 2 * l.Hidden
	}
	return output * (l.Hidden*nnue.L1Size + tailSize)
}

func (l layout) lastBias(output int) int { return l.head(l.Outputs) + output }
func (l layout) headsSize() int          { return (l.lastBias(l.Outputs) + 15) &^ 15 }
func (l layout) transformerSize() int    { return l.shared(l.tiles(), 0) }

// A model is a network in floating point, with the optimiser's running averages.
type model struct {
	layout
	kernel                      kernel
	weights, momentum, variance []float32
	done                        float64 // the part of the fit

	// These follow from the weights. The forward pass has them rounded, as the engine will.
	heads      []float32
	rows       []int16
	transposed [][2]matrix // for each output, the first two dense layers' weights
	headSquare float64     // the mean square of the weights that take the accumulators
}

func newModel(plan Plan, k kernel) *model {
	l := layout{plan.Shape, plan.Gatemaster}
	size := l.transformerSize() + l.headsSize()
	m := &model{
		layout: l, kernel: k, rows: nnue.Aligned[int16](l.row(l.tiles(), 0)),
		weights: nnue.Aligned[float32](size), momentum: nnue.Aligned[float32](size), variance: nnue.Aligned[float32](size),
	}
	m.heads = nnue.Aligned[float32](l.headsSize())
	heads := m.weights[l.transformerSize():]
	rng := rand.New(rand.NewPCG(plan.Seed, 0))
	scatter := func(weights []float32, mean, spread float64) {
		for i := range weights {
			weights[i] = float32(mean + rng.NormFloat64()*spread)
		}
	}
	for t := range m.tiles() {
		for feature := range nnue.Features + 1 {
			scatter(m.weights[m.shared(t, feature):][:tile], 0, 0.05) // some thirty rows then sum to the middle of the clipped range
		}
	}
	if head := heads[:m.head(1)]; m.gatemaster {
		scatter(head[:leadFactors], 0, 1/math.Sqrt(float64(2*m.Hidden)))
	} else if m.Layers == 1 {
		scatter(head, 0, 1/math.Sqrt(float64(2*m.Hidden)))
	} else {
		// The biases start every neuron where it has a gradient.
		scatter(head, 0, 2/math.Sqrt(float64(m.Hidden)))
		tail := head[m.Hidden*nnue.L1Size:]
		scatter(tail[l1Biases:l2Weights], 0.4, 0)
		scatter(tail[l2Weights:l2Biases], 0, 0.15)
		scatter(tail[l2Biases:l3Weights], 0.4, 0)
		scatter(tail[l3Weights:], 0, 0.4)
		for range m.Outputs {
			m.transposed = append(m.transposed, [2]matrix{newMatrix(nnue.L1Size, m.Hidden), newMatrix(nnue.L2Size, 2*nnue.L1Size)})
		}
	}
	// The outputs start alike, so that they shape the feature transformer together.
	for output := 1; output < m.Outputs; output++ {
		copy(heads[m.head(output):], heads[:m.head(1)])
	}
	if plan.From != nil {
		m.startFrom(plan.From)
	}
	m.derive()
	return m
}

// derive brings all that follows from the weights up to date.
func (m *model) derive() {
	for t := range m.tiles() {
		for feature := range nnue.Features + 1 {
			m.roundFeature(t, feature)
		}
	}
	m.deriveHeads()
}

var zeros [tile]float32

func (m *model) roundFeature(t, feature int) {
	shared := m.weights[m.shared(t, feature):]
	switch {
	case m.gatemaster:
		m.deriveChipRow(feature)
	case feature == nnue.Features:
		m.kernel.quantise(m.rows[m.row(t, m.BiasRow()):][:tile], shared, zeros[:])
	case m.KingBuckets == 1:
		m.kernel.quantise(m.rows[m.row(t, feature):][:tile], shared, zeros[:])
	default:
		for bucket := range m.KingBuckets {
			m.kernel.quantise(m.rows[m.row(t, bucket*nnue.Features+feature):][:tile], shared, shared[(1+bucket)*tile:])
		}
	}
}

func (m *model) deriveHeads() {
	if m.gatemaster {
		m.deriveChipHead()
		return
	}
	count, one := 2*m.Hidden, float32(nnue.OutputOne)
	if m.Layers == 3 {
		count, one = m.Hidden*nnue.L1Size, float32(nnue.L1WeightOne)
	}
	copy(m.heads, m.weights[m.transformerSize():])
	m.headSquare = 0
	for output := range m.Outputs {
		first := m.heads[m.head(output):][:count]
		for i, w := range first {
			first[i] = float32(math.RoundToEven(float64(w*one))) / one
		}
		m.headSquare += float64(m.kernel.dot(first, first)) / float64(count*m.Outputs)
	}
	for output, to := range m.transposed {
		head := m.heads[m.head(output):]
		transpose(to[0], head[:count], nnue.L1Size)
		transpose(to[1], head[count:][l2Weights:l2Biases], nnue.L2Size)
	}
}

func transpose(to matrix, from []float32, columns int) {
	for i := 0; len(from) > 0; i, from = i+1, from[columns:] {
		for j, w := range from[:columns] {
			to.data[j*to.stride+i] = w
		}
	}
}

// sumOne stands for 1 in the sums of the second and third layers.
const sumOne = nnue.DenseOne * nnue.DenseWeightOne

// quantise rounds the model to the network that the engine uses.
func (m *model) quantise() *nnue.Network {
	round := func(w float32, one float64) int32 { return int32(math.Round(float64(w) * one)) }
	n := nnue.New(m.Shape)
	for row := range m.BiasRow() + 1 {
		for t := range m.tiles() {
			copy(n.Rows[row*m.Hidden+t*tile:][:tile], m.rows[m.row(t, row):])
		}
	}
	for i := range n.OutputWeights {
		n.OutputWeights[i] = int16(round(m.heads[i], nnue.OutputOne))
	}
	for i := range n.OutputBiases {
		n.OutputBiases[i] = round(m.heads[m.lastBias(i)], nnue.HiddenOne*nnue.OutputOne)
	}
	for output := range n.Tails {
		head, count, to := m.heads[m.head(output):], m.Hidden*nnue.L1Size, &n.Tails[output]
		for i, w := range head[:count] {
			n.L1Weights[output*count+nnue.L1Index(i/nnue.L1Size, i%nnue.L1Size)] = int8(round(w, nnue.L1WeightOne))
		}
		tail := head[count:]
		for i := range nnue.L1Size {
			to.L1Biases[i] = round(tail[l1Biases+i], nnue.DenseOne)
		}
		for i, w := range tail[l2Weights:l2Biases] {
			input := i / nnue.L2Size
			to.L2Weights[input%nnue.L1Size][i%nnue.L2Size][input/nnue.L1Size] = int16(round(w, nnue.DenseWeightOne))
		}
		for i := range nnue.L2Size {
			to.L2Biases[i], to.L3Weights[i] = round(tail[l2Biases+i], sumOne), round(tail[l3Weights+i], nnue.DenseWeightOne)
		}
		to.L3Bias = round(m.heads[m.lastBias(output)], sumOne)
	}
	return n
}
