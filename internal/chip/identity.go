package chip

import "fmt"

// Every chip has these registers. Reading them changes nothing.
const (
	RegIdentity   = 10
	RegCyclesLow  = 11
	RegCyclesHigh = 12
)

// Where the fields of the identity register start; the depth is lowest.
const (
	IdentityChipShift    = 24
	IdentityVersionShift = 16
	IdentityConfigShift  = 8
)

// The chips' numbers in the identity register.
const (
	CodeBlue = 0xcb
	Belle    = 0xbe
	Fifo     = 0xf1
)

var names = map[uint8]string{CodeBlue: "codeblue", Belle: "belle", Fifo: "fifo"}

// Identity is what a chip says about itself.
type Identity struct {
	Chip    uint8
	Version uint8  // of the register map
	Config  uint32 // bits 15 to 8, in place; each chip gives them their meaning
	Depth   uint8  // of the move stack
}

// Word returns the identity as its register holds it.
func (id Identity) Word() uint32 {
	return uint32(id.Chip)<<IdentityChipShift | uint32(id.Version)<<IdentityVersionShift | id.Config | uint32(id.Depth)
}

// Identify asks the chip on the bus what it is. If it is not that version of that
// chip, the error says what is there instead.
func Identify(bus Bus, chip, version uint8) (Identity, error) {
	word, err := bus.Read(RegIdentity)
	if err != nil {
		return Identity{}, fmt.Errorf("reading the chip's identity: %w", err)
	}
	id := Identity{uint8(word >> IdentityChipShift), uint8(word >> IdentityVersionShift), word & (0xff << IdentityConfigShift), uint8(word)}
	switch {
	case names[id.Chip] == "" || id.Depth == 0:
		err = fmt.Errorf("the device is not a %s chip, nor any other that is known: its identity register reads %#08x", names[chip], word)
	case id.Chip != chip:
		err = fmt.Errorf("the device is a %s chip (version %d), not a %s chip", names[id.Chip], id.Version, names[chip])
	case id.Version != version:
		err = fmt.Errorf("the %s chip has version %d, and this driver needs version %d", names[chip], id.Version, version)
	}
	return id, err
}
