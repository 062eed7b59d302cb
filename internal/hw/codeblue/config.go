// Package codeblue is the move generator chip of Boulé, "An FPGA Move Generator
// for the Game of Chess" (2002): its register map, a cycle-exact model of
// rtl/codeblue, and the driver that makes a generator of any bus with the chip on
// it. docs/codeblue.md describes the registers.
package codeblue

import "github.com/gatechess/gatechess/internal/hw/chip"

// Config is what is fixed when the chip is built. The zero value is the default.
type Config struct {
	Squares bool // the array as 64 modules, not as planes
	Raster  bool // ties in raster order, not to the centre
	Depth   int  // of the stack, from 2 to 255; 0 means 64
}

// Identify returns the configuration of the chip on the bus, if it is a CodeBlue.
func Identify(bus chip.Bus) (Config, error) {
	id, err := chip.Identify(bus, "codeblue", chipID, version)
	return Config{id.Config&identitySquares != 0, id.Config&identityRaster != 0, int(id.Depth)}, err
}

func (c Config) identity() chip.Identity {
	config := uint32(chip.Bit(c.Squares))*identitySquares | uint32(chip.Bit(c.Raster))*identityRaster
	return chip.Identity{Chip: chipID, Version: version, Config: config, Depth: uint8(c.depth())}
}

func (c Config) depth() int {
	if c.Depth == 0 {
		return 64
	}
	return min(max(c.Depth, 2), 255)
}

// Parameters returns the top module's parameters for this configuration.
func (c Config) Parameters() []chip.Parameter {
	return []chip.Parameter{
		{Name: "SQUARES", Value: int(chip.Bit(c.Squares)), Doc: "1 builds the array as 64 modules, 0 on planes"},
		{Name: "CENTRE_TIES", Value: int(chip.Bit(!c.Raster)), Doc: "1 breaks ties toward the centre, 0 in raster order"},
		{Name: "DEPTH", Value: c.depth(), Doc: "Moves that can be made on top of each other, 2 to 255"},
	}
}
