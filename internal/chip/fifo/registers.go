// Package fifo is the all-moves chip of Tsoi, Dano and Blim, "Hardware Accelerated Chess
// Engine" (2020): a cycle-exact model of rtl/fifo, and the driver that makes a generator
// of any bus with the chip on it. docs/fifo.md describes the registers.
package fifo

import "github.com/gatechess/gatechess/internal/chip"

const (
	addressBits = 1<<10 - 1
	// mostMoves bounds the list of any board: a square takes a piece from each neighbour,
	// or else is a knight with no more jumps than neighbours. Castling and en passant add four.
	mostMoves = 420 + 4
)

// A move is the paper's 19 bits. Its squares are coordinates, {file, rank}.
type move uint32

func (m move) from() uint8 { return uint8(m & moveFromMask >> moveFromShift) }
func (m move) to() uint8   { return uint8(m & moveToMask >> moveToShift) }

func newMove(flags move, from, to uint8) move {
	return moveValid | flags | move(from)<<moveFromShift | move(to)<<moveToShift
}

// Config is what is fixed when the chip is built. The zero value is the default.
type Config struct {
	Paper bool // without the filter and the pairs
}

// Identify returns the configuration of the chip on the bus, if it is this one.
func Identify(bus chip.Bus) (Config, error) {
	id, err := chip.Identify(bus, chipID, version)
	return Config{Paper: id.Word()&identityExtras == 0}, err
}

func (c Config) extras() uint8 {
	if c.Paper {
		return 0
	}
	return 1
}

// Parameters returns the top module's parameters for this configuration.
func (c Config) Parameters() []chip.Parameter {
	return []chip.Parameter{{Name: "EXTRAS", Value: int(c.extras()), Doc: "1 adds the filter of illegal moves, and reads of two moves a word"}}
}
