// Package nnue is the neural evaluation. Each side has an accumulator, the sum of a row of
// weights for every piece as it sees the board from its king's bucket; a move changes only a
// few rows. The two accumulators feed one of several output buckets, chosen by the number of
// men. All arithmetic is on integers, so every kernel gives the same score.
package nnue

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/gatechess/gatechess/internal/base/memory"
)

// The limits of a shape.
const (
	HiddenStep = 128 // the hidden size is a multiple of it
	maxHidden  = 2048
	maxOutputs = 32
)

// The widths of the dense layers.
const (
	L1Size = 16
	L2Size = 32
)

// The fixed points: the integer that stands for 1.
const (
	HiddenOne = 255 // in an accumulator
	OutputOne = 64  // in the weights of a single layer

	// A pair of clipped accumulator values is multiplied into a byte, and divided by this.
	PairDivisor = 512
	// DenseOne is that of the dense layers' activations, and DenseWeightOne that of the weights
	// after the first. The first's follows from them.
	DenseOne       = 1 << denseShift
	DenseWeightOne = 1 << denseWeightShift
	L1WeightOne    = float64(DenseOne) * PairDivisor / (HiddenOne * HiddenOne)

	denseShift, denseWeightShift = 13, 10

	// MaxWeight keeps a weight of the first dense layer within 8 bits, and a clipped value
	// times a single layer's weight within 16.
	MaxWeight = 127 / L1WeightOne
)

// The output is the logit of the expected result. A score has ScorePerLogit units to
// that, which is finer than the centipawns that users see.
const (
	ScorePerLogit      = 400
	CentipawnsPerLogit = 160
)

// A Shape is the sizes of a network.
type Shape struct {
	KingBuckets int
	Hidden      int // the size of an accumulator
	// Layers after the accumulators: 1 with SCReLU, or 3 after a pairwise product.
	Layers  int
	Outputs int // output buckets
}

// Check says whether a network can have the shape.
func (s Shape) Check() error {
	switch {
	case s.Hidden < HiddenStep || s.Hidden > maxHidden || s.Hidden%HiddenStep != 0:
		return fmt.Errorf("the hidden size is %d, not a multiple of %d up to %d", s.Hidden, HiddenStep, maxHidden)
	case s.Outputs < 1 || s.Outputs > maxOutputs:
		return fmt.Errorf("there are %d outputs, not 1 to %d", s.Outputs, maxOutputs)
	case kingLayouts[s.KingBuckets] == nil:
		return fmt.Errorf("there are %d king buckets, not 1, 4, 8 or 16", s.KingBuckets)
	case !slices.Contains([]int{1, 3}, s.Layers):
		return fmt.Errorf("there are %d layers, not 1 or 3", s.Layers)
	}
	return nil
}

// Output returns the output bucket of a position with that many men.
func (s Shape) Output(men int) int { return (men - 1) * s.Outputs / 32 }

// BiasRow is the row after those of the inputs.
func (s Shape) BiasRow() int { return s.KingBuckets * Features }

// A Network is a set of weights. It does not change, so threads can share it.
type Network struct {
	Shape
	// Rows has Hidden weights for each feature in each king bucket, and then the biases.
	Rows []int16

	// With one layer, each output has Hidden weights for the side to move and as many for the
	// other, and a bias in units of HiddenOne × OutputOne.
	OutputWeights []int16
	OutputBiases  []int32

	// With three, each output has Hidden × L1Size weights, indexed by L1Index, and a Tail.
	L1Weights []int8
	Tails     []Tail
}

// L1Index keeps the weights of four inputs together, as a byte dot product takes them.
func L1Index(input, neuron int) int { return (input/4*L1Size+neuron)*4 + input%4 }

// A Tail is the dense layers but for the first one's weights. The kernels know its layout.
type Tail struct {
	L1Biases [L1Size]int32
	// L2Weights are for an activation of the first layer, and for its square.
	L2Weights [L1Size][L2Size][2]int16
	L2Biases  [L2Size]int32
	L3Weights [L2Size]int32
	L3Bias    int32
}

// New returns a network of zeros, whose shape must pass Check.
func New(s Shape) *Network {
	n := &Network{Shape: s, Rows: Aligned[int16]((s.BiasRow() + 1) * s.Hidden)}
	if s.Layers == 1 {
		n.OutputWeights, n.OutputBiases = Aligned[int16](s.Outputs*2*s.Hidden), make([]int32, s.Outputs)
	} else {
		n.L1Weights, n.Tails = Aligned[int8](s.Outputs*s.Hidden*L1Size), make([]Tail, s.Outputs)
	}
	return n
}

// Aligned returns numbers that start on a cache line, so that no vector load spans two.
func Aligned[T int8 | uint8 | int16 | float32](n int) []T {
	room := make([]T, n+64)
	memory.UseHugePages(room)
	skip := -uintptr(unsafe.Pointer(&room[0])) % 64 / unsafe.Sizeof(room[0])
	return room[skip:][:n:n]
}
