// Package nnue is the neural evaluation. Each side sees the board from its own
// king's half, and sums a row of weights for every piece; a move changes only a few
// rows. The two sums, clipped and squared, feed one output, chosen by the number of men.
// All arithmetic is on integers, so every kernel gives the same score.
package nnue

import (
	"fmt"
	"unsafe"

	"github.com/gatechess/gatechess/chess"
)

// The shape of a network. The hidden size and the number of outputs are the file's.
const (
	Inputs     = 2 * 6 * 64
	HiddenStep = 128 // the hidden size is a multiple of it
	maxHidden  = 2048
	maxOutputs = 32
)

// The fixed points: a weight of 1 is HiddenOne in the first layer and OutputOne in the second.
const (
	HiddenOne = 255
	OutputOne = 64
	// MaxWeight keeps a clipped sum times an output weight within 16 bits.
	MaxWeight = 127.0 / OutputOne
)

// The output is the logit of the expected result. A score has ScorePerLogit units to
// that, which is finer than the centipawns that users see.
const (
	ScorePerLogit      = 400
	CentipawnsPerLogit = 160
)

// Feature returns the input of a piece as one side sees it. The orientation is that side's.
func Feature(side chess.Color, orientation chess.Square, piece chess.Piece, s chess.Square) int {
	return (int(piece.Color()^side)*6+int(piece.Type())-1)*64 + int(s^orientation)
}

// Orientation turns the board so that the side plays upward, with its king on files a to d.
func Orientation(side chess.Color, king chess.Square) chess.Square {
	return chess.Square(side)*56 | king>>2&1*7
}

// Output returns which of so many outputs serves a position with that many men.
func Output(men, outputs int) int { return (men - 1) * outputs / 32 }

// A Network is a set of weights. It does not change, so threads can share it.
type Network struct {
	Hidden, Outputs int
	// Rows has Hidden weights for each input, and then the biases.
	Rows []int16
	// OutputWeights has, for each output, Hidden weights for the side to move and then
	// as many for the other.
	OutputWeights []int16
	// OutputBiases are in units of HiddenOne × OutputOne.
	OutputBiases []int32
}

// CheckShape says whether a network can have those sizes.
func CheckShape(hidden, outputs int) error {
	if hidden < HiddenStep || hidden > maxHidden || hidden%HiddenStep != 0 {
		return fmt.Errorf("the hidden size is %d, not a multiple of %d up to %d", hidden, HiddenStep, maxHidden)
	}
	if outputs < 1 || outputs > maxOutputs {
		return fmt.Errorf("there are %d outputs, not 1 to %d", outputs, maxOutputs)
	}
	return nil
}

// New returns a network of zeros, whose shape must pass CheckShape.
func New(hidden, outputs int) *Network {
	return &Network{hidden, outputs, aligned((Inputs + 1) * hidden), aligned(outputs * 2 * hidden), make([]int32, outputs)}
}

// aligned returns numbers that start on a cache line, so that no vector load spans two.
func aligned(n int) []int16 {
	room := make([]int16, n+32)
	skip := -uintptr(unsafe.Pointer(&room[0])) % 64 / 2
	return room[skip:][:n:n]
}
