// Package mmap is a chip's bus in mapped memory: a UIO device, a PCI resource file or
// /dev/mem. Word n of the chip is at byte 4n from the offset.
package mmap

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A window is the chip's words in memory. It is no pointer to an array, because Go checks
// such a one for nil by reading its first byte.
type window []uint32

const size = 4 * chip.Words

// Bus is a chip.Bus on which each transfer is one aligned 32-bit access.
type Bus struct {
	name    string
	words   window // nil once closed
	release func() error
}

// Open maps the chip's 4 KiB, from that byte of the file on.
func Open(name string, offset int64) (*Bus, error) {
	b := &Bus{name: name}
	err := fmt.Errorf("the offset %#x is not a multiple of 4", offset)
	if offset%4 == 0 {
		b.words, b.release, err = mapFile(name, offset)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot map %s: %w", name, err)
	}
	return b, nil
}

// Close unmaps the chip.
func (b *Bus) Close() error {
	if b.words == nil {
		return nil
	}
	b.words = nil
	return b.release()
}

// A read has effects, so the compiler must neither drop nor repeat one. An atomic
// store would not do: on amd64 it is an exchange, which also reads.
//
//go:noinline
func load(word *uint32) uint32 { return *word }

//go:noinline
func store(word *uint32, value uint32) { *word = value }

var errGone = errors.New("the device has gone: it reads as all ones")

// guard turns the fault of an access to a vanished device into an error.
func (b *Bus) guard(wasPanicking bool, err *error) {
	debug.SetPanicOnFault(wasPanicking)
	if recover() != nil {
		*err = errors.New("the device has gone: an access to it faulted")
	}
	if b.words == nil {
		*err = errors.New("it is closed")
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %w", b.name, *err)
	}
}

// Read implements chip.Bus.
func (b *Bus) Read(addr uint32) (value uint32, err error) {
	defer b.guard(debug.SetPanicOnFault(true), &err)
	// All ones is what PCI gives for a card that does not answer.
	if value = load(&b.words[addr&chip.AddressMask]); value == ^uint32(0) && load(&b.words[chip.RegIdentity]) == value {
		return 0, errGone
	}
	return value, nil
}

// Write implements chip.Bus.
func (b *Bus) Write(addr, value uint32) (err error) {
	defer b.guard(debug.SetPanicOnFault(true), &err)
	store(&b.words[addr&chip.AddressMask], value)
	return nil
}
