package nnue

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/gatechess/gatechess/internal/base/file"
)

var format = file.Format{Name: "a network", OwnName: "a gatechess network", Magic: "GCNNUE", Version: 2}

// Kind is that of a network's file.
var Kind = format.Kind()

// sizes follow the version. Version 1 ends them before Layers, and has one layer and one king bucket.
type sizes struct{ Inputs, Hidden, Outputs, Layers uint32 }

func (n *Network) parts() []any {
	return []any{n.Rows, n.OutputWeights, n.OutputBiases, n.L1Weights, n.Tails}
}

// Encode returns the network's file. docs/training.md gives the format.
func (n *Network) Encode() []byte {
	return format.Encode(append([]any{sizes{uint32(n.BiasRow()), uint32(n.Hidden), uint32(n.Outputs), uint32(n.Layers)}}, n.parts()...)...)
}

// decode reads a network's file.
func decode(data []byte) (*Network, error) {
	version, body, err := format.Decode(data)
	if err != nil {
		return nil, err
	}
	var s sizes
	at, err := binary.Decode(body, binary.LittleEndian, &s)
	if err != nil {
		return nil, errors.New("it is cut short")
	}
	if version == 1 {
		s.Layers, at = 1, at-4
	}
	if s.Inputs%Features != 0 {
		return nil, fmt.Errorf("it has %d inputs, not a multiple of %d", s.Inputs, Features)
	}
	shape := Shape{KingBuckets: int(s.Inputs / Features), Hidden: int(s.Hidden), Layers: int(s.Layers), Outputs: int(s.Outputs)}
	if err := shape.Check(); err != nil {
		return nil, err
	}
	n := New(shape)
	return n, file.ReadParts(body[at:], n.parts()...)
}

// Load reads the network in a file.
func Load(path string) (*Network, error) {
	const largest = 64 << 20 // above any valid shape
	return file.Load("network "+path, path, largest, decode)
}

//go:embed default.nnue
var defaultFile []byte

// Default returns the network that is built into the program.
var Default = sync.OnceValues(func() (*Network, error) { return decode(defaultFile) })
