// Package device opens what answers a chip's bus, by the name that a user gives.
package device

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/mmap"
	"github.com/gatechess/gatechess/internal/hw/device/serial"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// The kinds of device.
const (
	Model  = "model"
	RTL    = "rtl"
	Serial = "serial"
	Mmap   = "mmap"
)

// A Device is a bus to a chip outside the Go program.
type Device interface {
	chip.Bus
	io.Closer
}

// Names returns the forms of a device's name; the first is the default.
func Names() []string { return []string{Model, RTL, Serial + ":PORT[@BAUD]", Mmap + ":FILE[@OFFSET]"} }

// A Spec is a device's name, taken apart.
type Spec struct {
	Kind   string
	Path   string
	Number int64 // the speed or the offset
}

// Parse reads the name of a device; "" is the default.
func Parse(name string) (Spec, error) {
	kind, rest, hasPath := strings.Cut(name, ":")
	switch {
	case name == "":
		return Spec{Kind: Model}, nil
	case !hasPath && (kind == Model || kind == RTL):
		return Spec{Kind: kind}, nil
	case kind == Serial:
		return parsePath(Spec{kind, rest, serial.DefaultBaud}, "serial:/dev/ttyUSB1", "speed", serial.MinBaud, math.MaxInt32)
	case kind == Mmap:
		return parsePath(Spec{kind, rest, 0}, "mmap:/dev/uio0", "offset", 0, math.MaxInt64>>1)
	}
	return Spec{}, text.Unknown("device", name, Names())
}

// parsePath splits the number off. An @ in a folder's name, as in a device tree, is the path's.
func parsePath(s Spec, example, number string, least, most int64) (Spec, error) {
	if at := strings.LastIndexAny(s.Path, `@/\`); at >= 0 && s.Path[at] == '@' {
		given, base := s.Path[at+1:], 10
		digits, hex := strings.CutPrefix(strings.ToLower(given), "0x")
		if hex {
			base = 16
		}
		n, err := strconv.ParseInt(digits, base, 64)
		if err != nil || n < least || n > most {
			return s, fmt.Errorf("the %s after the @ of device %s must be a number from %d to %d, not %s", number, s.Kind, least, most, text.Quote(given))
		}
		s.Path, s.Number = s.Path[:at], n
	}
	if s.Path == "" {
		return s, fmt.Errorf("device %s needs a path, as in %s", s.Kind, example)
	}
	return s, nil
}

// A Simulation is what the device rtl must know.
type Simulation struct {
	Chip       string
	Parameters []chip.Parameter
	VCD        string // the file for the waveforms, if any are wanted
}

// Open returns the device. For the model it returns nil: a machine given no bus makes
// its own. The first use of a simulation builds it, which takes some seconds.
func (s Spec) Open(simulation Simulation) (Device, error) {
	switch s.Kind {
	case Model:
		return nil, nil
	case Serial:
		return opened(serial.Open(s.Path, int(s.Number)))
	case Mmap:
		return opened(mmap.Open(s.Path, s.Number))
	case RTL:
		sources, err := hdl.Sources(simulation.Chip)
		if err != nil {
			return nil, err
		}
		design := verilator.Design{Top: simulation.Chip, Sources: sources, Parameters: simulation.Parameters}
		if simulation.VCD != "" {
			return opened(verilator.OpenTraced(design, simulation.VCD))
		}
		return opened(verilator.Open(design))
	}
	return nil, errors.New("the device was not made by Parse")
}

// opened keeps a nil pointer out of the interface.
func opened(d Device, err error) (Device, error) {
	if err != nil {
		return nil, err
	}
	return d, nil
}
