// Package chip holds what all chips share: the bus that reaches them, the
// identity register, the cycle counter and the formats of their words.
package chip

// Every chip has so many words, and ignores the higher bits of an address.
const (
	Words       = 1 << 10
	AddressMask = Words - 1
)

// A Bus carries 32-bit reads and writes to a chip. Addresses count words.
// A write may be held back until the next read, which then reports its error.
type Bus interface {
	Read(addr uint32) (uint32, error)
	Write(addr, value uint32) error
}

// A Write is one transfer to a chip.
type Write struct{ Addr, Value uint32 }

// A Batcher is a Bus on which several reads together cost less than each alone.
type Batcher interface {
	// ReadBatch reads the addresses in order, into as many values.
	ReadBatch(addrs, values []uint32) error
}

// ReadBatch reads the addresses in order, together if the bus can.
func ReadBatch(bus Bus, addrs, values []uint32) (err error) {
	if b, ok := bus.(Batcher); ok {
		return b.ReadBatch(addrs, values)
	}
	for i := 0; i < len(addrs) && err == nil; i++ {
		values[i], err = bus.Read(addrs[i])
	}
	return err
}

// A Parameter is one of a top module's, with its value in some configuration.
type Parameter struct {
	Name  string
	Value int
	Doc   string
}
