// Package verilator simulates a chip's SystemVerilog. Verilator and a C++ compiler
// turn it into a shared library on first use, which is cached and called without cgo.
package verilator

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A transfer has the layout of the harness's Transfer.
type transfer struct{ addr, data uint32 }

// Bits of a transfer's address. An idle transfer runs the clock for its data's cycles.
const (
	transferWrite = 1 << 31
	transferIdle  = 1 << 30
)

// A library is the harness's functions.
type library struct{ open, run, waves, close uintptr }

// Simulator is a chip.Bus to a simulated chip. A call into the simulator costs as
// much as a few of its cycles, so writes wait and go in with the next read.
type Simulator struct {
	library library
	queue   *[64]transfer // on the heap, where it never moves
	queued  int
	args    []uintptr // of a call to run: the simulator, the queue, its length
	trace   *trace    // nil unless waveforms are wanted
}

// Open returns the design just out of reset, building it first if it is not cached.
func Open(d Design) (*Simulator, error) {
	if errUnsupported != nil {
		return nil, errUnsupported
	}
	lib, err := libraryOf(d)
	if err != nil {
		return nil, err
	}
	s := &Simulator{library: lib, queue: new([64]transfer)}
	s.args = []uintptr{call(lib.open, nil), uintptr(unsafe.Pointer(s.queue)), 0}
	return s, nil
}

func libraryOf(d Design) (library, error) {
	c, err := openCache()
	if err != nil {
		return library{}, err
	}
	if path, ok := c.find(d.key()); ok {
		if lib, err := load(path); err == nil {
			return lib, nil
		}
		_ = os.Remove(path) // made for other system libraries
	}
	path, err := build(d, c)
	if err != nil {
		return library{}, err
	}
	lib, err := load(path)
	if err != nil {
		return library{}, fmt.Errorf("loading the simulator: %w", err)
	}
	return lib, nil
}

var errClosed = errors.New("the simulator is closed")

func (s *Simulator) flush() error {
	count := s.queued
	s.queued = 0
	if s.args == nil {
		return errClosed
	}
	s.args[2] = uintptr(count)
	if done := int(call(s.library.run, s.args)); done < count {
		return fmt.Errorf("the simulated chip does not answer at address %#x", s.queue[done].addr&chip.AddressMask)
	}
	return s.drain()
}

// Read implements chip.Bus.
func (s *Simulator) Read(addr uint32) (uint32, error) {
	t := &s.queue[s.queued]
	*t = transfer{addr: addr & chip.AddressMask}
	s.queued++
	err := s.flush()
	return t.data, err
}

// Write implements chip.Bus.
func (s *Simulator) Write(addr, value uint32) error {
	s.queue[s.queued] = transfer{addr&chip.AddressMask | transferWrite, value}
	s.queued++
	if s.queued == len(s.queue) {
		return s.flush()
	}
	return nil
}

// Idle implements chip.Idler.
func (s *Simulator) Idle(cycles int) error {
	s.queue[s.queued] = transfer{transferIdle, uint32(cycles)}
	s.queued++
	return s.flush()
}

// Close frees the simulated chip.
func (s *Simulator) Close() (err error) {
	if s.args != nil {
		err = s.drain()
		if s.trace != nil {
			err = s.trace.file.Commit()
		}
		call(s.library.close, s.args[:1])
		s.args = nil
	}
	return err
}
