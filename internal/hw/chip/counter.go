package chip

import (
	"errors"
	"fmt"
)

// ReadCycles returns the clock cycles that the chip has worked since its reset.
// The counter stands still while the chip rests, so its two halves then match.
func ReadCycles(bus Bus) (uint64, error) {
	cycles, err := ReadCounter(bus, RegCyclesLow, RegCyclesHigh)
	if err != nil {
		return 0, fmt.Errorf("reading the chip's cycle counter: %w", err)
	}
	return cycles, nil
}

// A CycleWatch reads the cycle counter, and so notices a reset.
type CycleWatch struct{ last uint64 }

// Read is ReadCycles, which fails if the counter has gone back.
func (w *CycleWatch) Read(bus Bus) (uint64, error) {
	cycles, err := ReadCycles(bus)
	if err == nil && cycles < w.last {
		err = errors.New("the chip has been reset: its cycle counter has gone back")
	}
	w.last = cycles
	return cycles, err
}

// ReadCounter reads a counter that is kept in two registers.
func ReadCounter(bus Bus, low, high uint32) (uint64, error) {
	var halves [2]uint32
	err := ReadBatch(bus, []uint32{high, low}, halves[:])
	return uint64(halves[0])<<32 | uint64(halves[1]), err
}
