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

// A WrongChipError says that something else is on the bus.
type WrongChipError struct {
	Want  string
	Found Identity
}

func (e *WrongChipError) Error() string {
	return fmt.Sprintf("the device is not a %s chip: its identity register reads %#08x", e.Want, e.Found.Word())
}

// Identify asks the chip on the bus what it is. It must be that version of that chip.
func Identify(bus Bus, name string, chip, version uint8) (Identity, error) {
	word, err := bus.Read(RegIdentity)
	if err != nil {
		return Identity{}, fmt.Errorf("reading the chip's identity: %w", err)
	}
	id := Identity{uint8(word >> IdentityChipShift), uint8(word >> IdentityVersionShift), word & (0xff << IdentityConfigShift), uint8(word)}
	switch {
	case id.Chip != chip || id.Depth == 0:
		err = &WrongChipError{name, id}
	case id.Version != version:
		err = fmt.Errorf("the %s chip has version %d, and this driver needs version %d", name, id.Version, version)
	}
	return id, err
}
