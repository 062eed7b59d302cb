package fit

import (
	"math"

	"github.com/gatechess/gatechess/internal/eval/nnue"
)

// tile is the columns of the feature transformer that are added up at once.
const tile = nnue.HiddenStep

// A matrix is rows that lie stride apart.
type matrix struct {
	data   []float32
	stride int
}

// newMatrix spares a cache line a row, which keeps a column from falling into a few sets of the cache.
func newMatrix(rows, columns int) matrix {
	return matrix{nnue.Aligned[float32](rows * (columns + 16)), columns + 16}
}

func (m matrix) row(i, columns int) []float32 { return m.data[i*m.stride:][:columns] }

// adamStep is what one step of the optimiser is for every weight. The kernels know its layout.
type adamStep struct {
	mean   float32 // turns a gradient into the batch's average
	stride float32 // the learning rate, without Adam's bias
	kept   float32 // by weight decay
}

// A kernel is one way to do the trainer's arithmetic. They differ only in rounding.
// Lengths are multiples of 16, and those of accumulators of 32.
type kernel struct {
	name string
	// sumRows sets a tile of dst to the bias plus the rows, which are offsets in table.
	sumRows func(dst, bias, table []int16, rows []uint32)
	// gather adds the rows, with saturation, and adds the total times scale to a tile of dst.
	gather func(dst []float32, table []int16, rows []uint32, scale float32)
	// pair sets x to the products of a and b, each clipped to 0…1.
	pair func(x []float32, a, b []int16)
	// unpair takes the deltas of the loss at those products, and replaces a and b by the deltas
	// at them times scale. They may be the same slice.
	unpair func(deltas []float32, a, b []int16, scale float32)
	// multiply adds a × b to c, which has rows (a multiple of 4) × columns. With transposed,
	// a is stored with its columns as rows.
	multiply func(c, a, b matrix, rows, inner, columns int, transposed bool)
	dot      func(a, b []float32) float32
	// addScaled adds scale × src to dst.
	addScaled func(dst, src []float32, scale float32)
	adam      func(weights, momentum, variance, gradients []float32, step *adamStep)
	// quantise sets dst to a + b in the accumulator's fixed point.
	quantise func(dst []int16, a, b []float32)
}

// kernels are those that this processor can run, the fastest first.
var kernels = append(vectorKernels(), kernel{
	"portable", sumRowsPortable, gatherPortable, pairPortable, unpairPortable, multiplyPortable,
	dotPortable, addScaledPortable, adamPortable, quantisePortable,
})

func sumRowsPortable(dst, bias, table []int16, rows []uint32) {
	sum := [tile]int16(bias)
	for _, offset := range rows {
		for i, weight := range (*[tile]int16)(table[offset:]) {
			sum[i] += weight
		}
	}
	copy(dst, sum[:])
}

func saturate(x int32) int32 { return min(max(x, math.MinInt16), math.MaxInt16) }

func gatherPortable(dst []float32, table []int16, rows []uint32, scale float32) {
	var sum [tile]int32
	for _, offset := range rows {
		for i, delta := range (*[tile]int16)(table[offset:]) {
			sum[i] = saturate(sum[i] + int32(delta))
		}
	}
	for i, total := range sum {
		dst[i] += float32(total) * scale
	}
}

func clipHidden(x int16) int32 { return int32(min(max(x, 0), nnue.HiddenOne)) }

func pairPortable(x []float32, a, b []int16) {
	for i := range a {
		x[i] = float32(clipHidden(a[i])*clipHidden(b[i])) * (1.0 / (nnue.HiddenOne * nnue.HiddenOne))
	}
}

func unpairPortable(deltas []float32, a, b []int16, scale float32) {
	// Each factor's delta is the product's times the other factor, in 256ths.
	through := func(delta int32, own, other int16) int16 {
		if own <= 0 || own >= nnue.HiddenOne {
			return 0
		}
		return int16((delta*clipHidden(other) + 128) >> 8)
	}
	for i := range a {
		delta := int32(min(max(math.RoundToEven(float64(deltas[i]*scale)), math.MinInt16), math.MaxInt16))
		a[i], b[i] = through(delta, a[i], b[i]), through(delta, b[i], a[i])
	}
}

func multiplyPortable(c, a, b matrix, rows, inner, columns int, transposed bool) {
	down, across := a.stride, 1
	if transposed {
		down, across = across, down
	}
	for i := range rows {
		for k := range inner {
			if factor := a.data[i*down+k*across]; factor != 0 {
				addScaledPortable(c.row(i, columns), b.row(k, columns), factor)
			}
		}
	}
}

func dotPortable(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func addScaledPortable(dst, src []float32, scale float32) {
	for i, x := range src[:len(dst)] {
		dst[i] += scale * x
	}
}

// The optimiser is Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
const (
	beta1       = 0.9
	beta2       = 0.999
	weightDecay = 0.05
	epsilon     = 1e-8
	// floor keeps the averages of weights that are never used from decaying into
	// denormal numbers, which are slow.
	floor = 1e-15
)

func adamPortable(weights, momentum, variance, gradients []float32, step *adamStep) {
	for i := range weights {
		g := gradients[i]*step.mean + floor
		momentum[i] = beta1*momentum[i] + (1-beta1)*g
		variance[i] = beta2*variance[i] + (1-beta2)*g*g
		w := step.kept*weights[i] - step.stride*momentum[i]/(float32(math.Sqrt(float64(variance[i])))+epsilon)
		weights[i] = min(max(w, float32(-nnue.MaxWeight)), float32(nnue.MaxWeight))
	}
}

func quantisePortable(dst []int16, a, b []float32) {
	for i := range dst {
		dst[i] = int16(math.RoundToEven(float64((a[i] + b[i]) * nnue.HiddenOne)))
	}
}
