// Package fifo is the all-moves chip of Tsoi, Dano and Blim, "Hardware Accelerated Chess
// Engine" (2020): a cycle-exact model of rtl/fifo, and the driver that makes a generator
// of any bus with the chip on it. docs/fifo.md describes the registers.
package fifo

import "github.com/gatechess/gatechess/internal/hw/chip"

// Config is what is fixed when the chip is built. The zero value is the default.
type Config struct {
	Paper bool // without the filter and the pairs
}

// Identify returns the configuration of the chip on the bus, if it is this one.
func Identify(bus chip.Bus) (Config, error) {
	id, err := chip.Identify(bus, "fifo", chipID, version)
	return Config{Paper: id.Config&identityExtras == 0}, err
}

func (c Config) identity() chip.Identity {
	return chip.Identity{Chip: chipID, Version: version, Config: uint32(chip.Bit(!c.Paper)) * identityExtras, Depth: 1}
}

// Parameters returns the top module's parameters for this configuration.
func (c Config) Parameters() []chip.Parameter {
	return []chip.Parameter{{Name: "EXTRAS", Value: int(chip.Bit(!c.Paper)), Doc: "1 adds the filter of illegal moves, and reads of two moves a word"}}
}
