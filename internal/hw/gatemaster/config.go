// Package gatemaster is the model and the driver of the chip in rtl/gatemaster: a modern search
// with a neural network, on one or several cores. docs/gatemaster.md is the datasheet.
package gatemaster

import (
	"fmt"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A Config is the chip's parameters.
type Config struct {
	Cores     int
	HashBits  int // the table has 2 to this power entries
	Depth     int // of the stack
	SDRAMBits int // and its second level so many, unless this is 0
}

// The configurations that have names.
var (
	Single = Config{Cores: 1, HashBits: 14, Depth: 64}
	Dual   = Config{Cores: 2, HashBits: 14, Depth: 64}
	Quad   = Config{Cores: 4, HashBits: 14, Depth: 64}
	// QuadSDRAM gives up block RAMs of the table, to make room for four cores on an ECP5.
	QuadSDRAM = Config{Cores: 4, HashBits: 12, Depth: 64, SDRAMBits: 21}
)

// The sizes that no parameter changes.
const (
	MaxCores  = 4
	QueueSize = 8    // of a core's sorting queue
	ListSize  = 1024 // of its move list
)

// Parameters returns the top module's.
func (c Config) Parameters() []chip.Parameter {
	return []chip.Parameter{
		{Name: "CORES", Value: c.Cores, Doc: "The searches that share the network and the table, 1 to 4"},
		{Name: "HASH_BITS", Value: c.HashBits, Doc: "The table has 2 to this power entries, from 4 to 20"},
		{Name: "DEPTH", Value: c.Depth, Doc: "Of the stack, 4 to 64"},
		{Name: "SDRAM_BITS", Value: c.SDRAMBits, Doc: "The SDRAM holds 2 to this power entries more, from 13 to 21; 0 if there is none"},
	}
}

func (c Config) identity() chip.Identity {
	return chip.Identity{
		Chip: chipID, Version: version, Depth: uint8(c.Depth),
		Config: uint32(c.HashBits)<<identityHashBitsShift | uint32(c.Cores)<<identityCoresShift,
	}
}

// Identify returns the configuration of the chip on a bus, or says what is there instead.
func Identify(bus chip.Bus) (Config, error) {
	id, err := chip.Identify(bus, "gatemaster", chipID, version)
	if err != nil {
		return Config{}, err
	}
	sdramBits, err := bus.Read(regSdramBits)
	c := Config{int(id.Config & identityCoresMask >> identityCoresShift), int(id.Config & identityHashBitsMask >> identityHashBitsShift), int(id.Depth), int(sdramBits)}
	if c.Cores < 1 || c.Cores > MaxCores {
		err = fmt.Errorf("the gatemaster chip is faulty: it says that it has %d cores", c.Cores)
	}
	return c, err
}
