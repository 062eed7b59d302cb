// Package belle is the chip that searches by itself, after Condon and Thompson, "Belle
// Chess Hardware" (1982): its register map, a cycle-exact model of rtl/belle, and its
// driver. docs/belle.md is the datasheet.
package belle

import "github.com/gatechess/gatechess/internal/hw/chip"

// Config is what is fixed when the chip is built.
type Config struct {
	Slow      bool // it has the slow evaluation
	AllExtras bool // it has the history and the checks
	HashBits  int  // the transposition table has 2^HashBits entries; 0 for no table, or 6 to 16
	Depth     int  // of the stack, from 4 to 128
}

// The configurations that have names.
var (
	Full  = Config{Slow: true, AllExtras: true, HashBits: 14, Depth: 64}
	Small = Config{Depth: 64}
)

// Identify returns the configuration of the chip on the bus, if it is a Belle.
func Identify(bus chip.Bus) (Config, error) {
	id, err := chip.Identify(bus, "belle", chipID, version)
	hashBits := id.Config & identityHashBitsMask >> identityHashBitsShift
	return Config{id.Config&identitySlow != 0, id.Config&identityAllExtras != 0, int(hashBits), int(id.Depth)}, err
}

func (c Config) identity() chip.Identity {
	config := uint32(chip.Bit(c.Slow))*identitySlow | uint32(chip.Bit(c.AllExtras))*identityAllExtras | uint32(c.HashBits)<<identityHashBitsShift
	return chip.Identity{Chip: chipID, Version: version, Config: config, Depth: uint8(c.Depth)}
}

// Parameters returns the top module's parameters for this configuration.
func (c Config) Parameters() []chip.Parameter {
	return []chip.Parameter{
		{Name: "SLOW_EVALUATION", Value: int(chip.Bit(c.Slow)), Doc: "1 builds the slow evaluation of pawns and rays"},
		{Name: "ALL_EXTRAS", Value: int(chip.Bit(c.AllExtras)), Doc: "1 builds the history and the checks, the two largest extras"},
		{Name: "HASH_BITS", Value: c.HashBits, Doc: "The transposition table has 2 to this power entries, from 6 to 16; 0 builds none"},
		{Name: "DEPTH", Value: c.Depth, Doc: "The longest line, 4 to 128 plies"},
	}
}
