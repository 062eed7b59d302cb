package fit

import (
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// GatemasterShape is that of a Plan for the chip. Its one layer takes the products of pairs, and has no bias.
var GatemasterShape = nnue.Shape{KingBuckets: 1, Hidden: network.Neurons, Layers: 1, Outputs: network.Buckets}

// The chip's fixed points, in those of the kernels.
const (
	chipStep      = (nnue.HiddenOne + 1) / network.One
	chipOutputOne = float32(nnue.CentipawnsPerLogit) / network.OutputStep *
		(nnue.HiddenOne + 1) * (nnue.HiddenOne + 1) / (nnue.HiddenOne * nnue.HiddenOne)
)

// roundWithin keeps a weight within what the chip holds, and returns it in the chip's units.
func roundWithin(weight *float32, one, limit float32) int16 {
	*weight = min(max(*weight, -limit/one), limit/one)
	return int16(math.RoundToEven(float64(*weight * one)))
}

func roundChipRow(row []int16, weights []float32) {
	for i := range row {
		row[i] = chipStep * roundWithin(&weights[i], float32(nnue.HiddenOne)/chipStep, network.MaxWeight)
	}
}

func (m *model) deriveChipHeads() {
	weights := m.weights[m.transformerSize():]
	clear(m.heads)
	for output := range m.Outputs {
		for i := m.head(output); i < m.head(output)+m.Hidden; i++ {
			m.heads[i] = float32(roundWithin(&weights[i], chipOutputOne, network.MaxOutputWeight)) / chipOutputOne
		}
	}
	m.headSquare = float64(m.kernel.dot(m.heads, m.heads)) / float64(m.Hidden*m.Outputs)
}

func (w *worker) forwardPairs(samples []sample, first, end, output int, learn bool) (total float64) {
	inputs := w.inputs.row(0, w.Hidden)
	for i := first; i < end; i++ {
		for view := range 2 {
			accumulator := w.accumulator(i, view)
			w.kernel.pair(inputs[view*network.Pairs:], accumulator[:network.Pairs], accumulator[network.Pairs:])
		}
		loss, delta := w.finish(&samples[i], inputs, w.head(output), output, learn)
		total += loss
		w.deltas.row(i, 1)[0] = delta
	}
	return total
}

func (w *worker) backwardPairs(first, end, output int, scale float32) {
	for i := first; i < end; i++ {
		for view := range 2 {
			accumulator, weights := w.accumulator(i, view), w.heads[w.head(output)+view*network.Pairs:]
			w.kernel.unpair(weights, accumulator[:network.Pairs], accumulator[network.Pairs:], scale*w.deltas.row(i, 1)[0])
		}
	}
}

// forChip returns the network as the chip holds it.
func (m *model) forChip() *network.Network {
	n := new(network.Network)
	take := func(to *network.Accumulator, row int) {
		for i, weight := range m.rows[m.row(0, row):][:tile] {
			to[i] = weight / chipStep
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
	for bucket := range n.Outputs {
		for i, weight := range m.heads[m.head(bucket):][:m.Hidden] {
			n.Outputs[bucket][i/network.Pairs][i%network.Pairs] = int16(math.Round(float64(weight * chipOutputOne)))
		}
	}
	return n
}
