package fit

import (
	"math"

	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// A head's forward pass takes a group of samples, from first to end, to their loss. If it is to
// learn, it also adds to the head's gradients and sets w.deltas. Its backward pass replaces the
// group's accumulators by the deltas at them, times scale.

// group is the most samples that go through a head together.
const group = 32

// dense is a group's values between the layers, a row for each sample.
type dense struct {
	inputs           matrix
	l1, l2           matrix // activations; those of the first layer are followed by their squares
	l1Delta, l2Delta matrix
}

func newDense(hidden int) dense {
	return dense{newMatrix(group, 2*hidden), newMatrix(group, 2*nnue.L1Size), newMatrix(group, nnue.L2Size), newMatrix(group, 2*nnue.L1Size), newMatrix(group, nnue.L2Size)}
}

// finish applies the last layer, whose weights are at a place in the heads.
func (w *worker) finish(s *sample, inputs []float32, at, output int, learn bool) (loss float64, delta float32) {
	logit := w.kernel.dot(inputs, w.heads[at:]) + w.heads[w.lastBias(output)]
	loss, exact := dataset.MixedLoss(float64(logit), s.record, w.resultWeight)
	if learn {
		w.kernel.addScaled(w.headGradients[at:][:len(inputs)], inputs, float32(exact))
		w.headGradients[w.lastBias(output)] += float32(exact)
	}
	return loss, float32(exact)
}

func (w *worker) forwardOneLayer(samples []sample, first, end, output int, learn bool) (total float64) {
	inputs := w.inputs.row(0, 2*w.Hidden)
	for i := first; i < end; i++ {
		both := w.accumulators[w.offset(i, 0):][:2*w.Hidden]
		w.kernel.pair(inputs, both, both)
		loss, delta := w.finish(&samples[i], inputs, w.head(output), output, learn)
		total += loss
		w.deltas.row(i, 1)[0] = 2 * delta // a square has both factors' deltas
	}
	return total
}

func (w *worker) backwardOneLayer(first, end, output int, scale float32) {
	for i := first; i < end; i++ {
		both := w.accumulators[w.offset(i, 0):][:2*w.Hidden]
		w.kernel.unpair(w.heads[w.head(output):], both, both, scale*w.deltas.row(i, 1)[0])
	}
}

const oneBits = 0x3f800000 // of a float32

// clip limits x to 0…1. Floats compare as their bits do, and those need no branch.
func clip(x float32) float32 {
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), oneBits)))
}

// unclip passes a delta back through clip, given its result.
func unclip(delta, clipped float32) float32 {
	inRange := (int64(math.Float32bits(clipped)-1) - (oneBits - 1)) >> 63
	return math.Float32frombits(math.Float32bits(delta) & uint32(inRange))
}

// forwardDense rounds the rows up to a multiple of 4. What the spare ones hold reaches no gradient.
func (w *worker) forwardDense(samples []sample, first, end, output int, learn bool) (total float64) {
	const l1Size, l2Size = nnue.L1Size, nnue.L2Size
	n, half, multiply := end-first, w.Hidden/2, w.kernel.multiply
	rows, head, tail := (n+3)&^3, w.head(output), w.head(output)+w.Hidden*l1Size
	for i := range rows {
		copy(w.l1.row(i, l1Size), w.heads[tail+l1Biases:])
		copy(w.l2.row(i, l2Size), w.heads[tail+l2Biases:])
	}
	for i := range n {
		for view := range 2 {
			accumulator := w.accumulator(first+i, view)
			w.kernel.pair(w.inputs.row(i, w.Hidden)[view*half:], accumulator[:half], accumulator[half:])
		}
	}
	multiply(w.l1, w.inputs, matrix{w.heads[head:], l1Size}, rows, w.Hidden, l1Size, false)
	for i := range n {
		row := (*[2 * l1Size]float32)(w.l1.row(i, 2*l1Size))
		for j := range l1Size {
			x := clip(row[j])
			row[j], row[l1Size+j] = x, x*x
		}
	}
	multiply(w.l2, w.l1, matrix{w.heads[tail+l2Weights:], l2Size}, rows, 2*l1Size, l2Size, false)
	last := (*[l2Size]float32)(w.heads[tail+l3Weights:])
	for i := range n {
		row, deltas := (*[l2Size]float32)(w.l2.row(i, l2Size)), (*[l2Size]float32)(w.l2Delta.row(i, l2Size))
		for j, x := range row {
			row[j] = clip(x)
		}
		loss, delta := w.finish(&samples[first+i], row[:], tail+l3Weights, output, learn)
		total += loss
		for j, x := range row {
			deltas[j] = unclip(delta*last[j], x)
		}
	}
	if learn {
		w.learnDense(first, n, output)
	}
	return total
}

func (w *worker) learnDense(first, n, output int) {
	const l1Size, l2Size = nnue.L1Size, nnue.L2Size
	head, multiply := w.headGradients[w.head(output):], w.kernel.multiply
	tail := head[w.Hidden*l1Size:]
	multiply(matrix{tail[l2Weights:], l2Size}, w.l1, w.l2Delta, 2*l1Size, n, l2Size, true)
	clear(w.l1Delta.data)
	multiply(w.l1Delta, w.l2Delta, w.transposed[output][1], (n+3)&^3, l2Size, 2*l1Size, false)
	deltas := w.deltasFrom(first)
	for i := range n {
		row, from := (*[l1Size]float32)(deltas.row(i, l1Size)), (*[2 * l1Size]float32)(w.l1Delta.row(i, 2*l1Size))
		for j, x := range (*[l1Size]float32)(w.l1.row(i, l1Size)) {
			row[j] = unclip(from[j]+2*x*from[l1Size+j], x)
		}
		w.kernel.addScaled(tail[l1Biases:l2Weights], row[:], 1)
		w.kernel.addScaled(tail[l2Biases:l3Weights], w.l2Delta.row(i, l2Size), 1)
	}
	multiply(matrix{head, l1Size}, w.inputs, deltas, w.Hidden, n, l1Size, true)
}

func (w *worker) deltasFrom(first int) matrix {
	return matrix{w.deltas.data[first*w.deltas.stride:], w.deltas.stride}
}

// backwardDense takes four samples at a time, whose deltas then stay in the nearest cache.
func (w *worker) backwardDense(first, end, output int, scale float32) {
	for half := w.Hidden / 2; first < end; first += 4 {
		for i := range 4 {
			clear(w.inputs.row(i, w.Hidden))
		}
		w.kernel.multiply(w.inputs, w.deltasFrom(first), w.transposed[output][0], 4, nnue.L1Size, w.Hidden, false)
		for i := range min(4, end-first) {
			for view := range 2 {
				accumulator := w.accumulator(first+i, view)
				w.kernel.unpair(w.inputs.row(i, w.Hidden)[view*half:], accumulator[:half], accumulator[half:], scale)
			}
		}
	}
}
