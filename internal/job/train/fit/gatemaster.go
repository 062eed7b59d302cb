package fit

import (
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// GatemasterShape is that of a Plan for the chip. Its one layer takes the products of pairs, and has no bias.
// A side has a bucket of its own, so all the buckets are in one head.
var GatemasterShape = nnue.Shape{KingBuckets: 1, Hidden: network.Neurons, Layers: 1, Outputs: 1}

// The chip's fixed points, in those of the kernels.
const (
	chipStep      = (nnue.HiddenOne + 1) / network.One
	chipRowOne    = float32(nnue.HiddenOne) / chipStep
	chipOutputOne = float32(nnue.CentipawnsPerLogit) / network.OutputStep *
		(nnue.HiddenOne + 1) * (nnue.HiddenOne + 1) / (nnue.HiddenOne * nnue.HiddenOne)
)

// The head is factorised, so that a rare bucket learns from its like. Its weights are the sum of a
// row that all share, one for its lead, one for its phase, and its own.
const (
	leadFactors   = network.Neurons
	phaseFactors  = leadFactors + network.Leads*network.Neurons
	bucketWeights = phaseFactors + network.Phases*network.Neurons
	chipHeadSize  = bucketWeights + network.Buckets*network.Neurons
)

// bucketRows returns the places of a bucket's own row and of the others.
func bucketRows(bucket int) (own int, shared [3]int) {
	const size = network.Neurons
	return bucketWeights + bucket*size, [3]int{0, leadFactors + bucket/network.Phases*size, phaseFactors + bucket%network.Phases*size}
}

// The rows have so few bits that weights which are rounded at every step keep hopping between two values. So they
// learn unrounded, and between these parts of the fit are rounded and frozen one by one, while the rest make up for it.
const firstFrozen, lastFrozen = 0.9, 0.99

func (m *model) deriveChipRow(feature int) {
	const goldenRatio = 0x9e3779b9 // scatters the turns
	at, frozen := m.shared(0, feature), (m.done-firstFrozen)/(lastFrozen-firstFrozen)*(1<<32)
	weights, row := m.weights[at:][:tile], m.rows[m.row(0, feature):][:tile]
	for i, weight := range weights {
		weights[i] = min(max(weight, -network.MaxWeight/chipRowOne), network.MaxWeight/chipRowOne)
	}
	for i := 0; frozen > 0 && i < tile; i++ {
		if float64(uint32(at+i)*goldenRatio) < frozen {
			weights[i] = float32(math.RoundToEven(float64(weights[i]*chipRowOne))) / chipRowOne
		}
	}
	m.kernel.quantise(row, weights, zeros[:])
}

func (m *model) deriveChipHead() {
	const most = network.MaxOutputWeight / chipOutputOne
	weights := m.weights[m.transformerSize():]
	clear(m.heads)
	for bucket := range network.Buckets {
		own, shared := bucketRows(bucket)
		sums := m.heads[own:][:network.Neurons]
		for _, at := range append(shared[:], own) {
			m.kernel.addScaled(sums, weights[at:], 1)
		}
		for i, sum := range sums {
			if clipped := min(max(sum, -most), most); clipped != sum {
				weights[own+i], sum = weights[own+i]+clipped-sum, clipped
			}
			sums[i] = float32(math.RoundToEven(float64(sum*chipOutputOne))) / chipOutputOne
		}
	}
	m.headSquare = float64(m.kernel.dot(m.heads, m.heads)) / (network.Buckets * network.Neurons)
}

// shareChipGradients adds the buckets' gradients to those of the rows that they share.
func (m *model) shareChipGradients(gradients []float32) {
	for bucket := range network.Buckets {
		own, shared := bucketRows(bucket)
		for _, at := range shared {
			m.kernel.addScaled(gradients[at:][:network.Neurons], gradients[own:], 1)
		}
	}
}

// chipMaterial is a piece's, in the upper half if it is Black's.
var chipMaterial = func() (table [16]uint32) {
	for piece := range table {
		table[piece] = uint32(network.MaterialOf(array.KindOf(uint8(piece)))) << (piece >> 3 * 16)
	}
	return table
}()

// noteBuckets finds where each view's output weights are.
func (w *worker) noteBuckets(i int, both uint32, turn chess.Color) {
	us, them := network.Material(both>>(16*turn)), network.Material(both>>(16*turn.Other()))
	ours, _ := bucketRows(int(network.Bucket(us, them)))
	theirs, _ := bucketRows(int(network.Bucket(them, us)))
	w.buckets[i] = [2]int{ours, theirs + network.Pairs}
}

func (w *worker) forwardPairs(samples []sample, first, end, _ int, learn bool) (total float64) {
	for ; first < end; first += dataset.Neighbours {
		total += w.forwardNeighbours(samples[first:min(first+dataset.Neighbours, end)], first, learn)
	}
	return total
}

// menWeight gives more of the small network to the middlegame, of which the quick games of the data have too little.
func menWeight(men uint8) float64 { return float64(16+men) / 32 }

func (w *worker) forwardNeighbours(samples []sample, first int, learn bool) float64 {
	var logits [dataset.Neighbours]float64
	var records [dataset.Neighbours]*dataset.Record
	products := func(i, view int) []float32 { return w.inputs.row(2*i+view, network.Pairs) }
	for i := range samples {
		records[i] = samples[i].record
		for view, at := range w.buckets[first+i] {
			accumulator := w.accumulator(first+i, view)
			w.kernel.pair(products(i, view), accumulator[:network.Pairs], accumulator[network.Pairs:])
			logits[i] += float64(w.kernel.dot(products(i, view), w.heads[at:]))
		}
	}
	weight := menWeight(samples[0].men)
	loss := dataset.RelativeLoss(logits[:], records[:len(samples)], w.resultWeight)
	for i := 0; learn && i < len(samples); i++ {
		delta := float32(weight * logits[i])
		w.deltas.row(first+i, 1)[0] = delta
		for view, at := range w.buckets[first+i] {
			w.kernel.addScaled(w.headGradients[at:][:network.Pairs], products(i, view), delta)
		}
	}
	return weight * loss
}

func (w *worker) backwardPairs(first, end, _ int, scale float32) {
	for i := first; i < end; i++ {
		for view, at := range w.buckets[i] {
			accumulator := w.accumulator(i, view)
			w.kernel.unpair(w.heads[at:], accumulator[:network.Pairs], accumulator[network.Pairs:], scale*w.deltas.row(i, 1)[0])
		}
	}
}

// forChip returns the network as the chip holds it.
func (m *model) forChip() *network.Network {
	n := new(network.Network)
	take := func(to *network.Accumulator, feature int) {
		for i, weight := range m.weights[m.shared(0, feature):][:tile] {
			to[i] = int16(math.RoundToEven(float64(weight * chipRowOne)))
		}
	}
	take(&n.Rows[network.BiasRow], m.BiasRow())
	plain := m.Perspectives()[chess.White][chess.A1]
	for side := range chess.Color(2) {
		for t := chess.Pawn; t <= chess.King; t++ {
			for s := range chess.Square(64) {
				take(&n.Rows[network.NewMan(uint8(side), array.KindOf(uint8(t)), uint8(s))], plain.Row(chess.NewPiece(side, t), s))
			}
		}
	}
	for i, weight := range m.heads[bucketWeights:chipHeadSize] {
		n.Outputs[i/network.Neurons][i/network.Pairs%2][i%network.Pairs] = int16(math.Round(float64(weight * chipOutputOne)))
	}
	return n
}
