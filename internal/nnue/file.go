package nnue

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/gatechess/gatechess/internal/atomicfile"
	"github.com/gatechess/gatechess/internal/smallfile"
)

const (
	magic   = "GCNNUE"
	version = 2
)

// Kind is that of a network's file.
var Kind = atomicfile.Marked("a network", magic)

// sizes follow the version. Version 1 ends them before Layers, and has one layer and one king bucket.
type sizes struct{ Inputs, Hidden, Outputs, Layers uint32 }

func (n *Network) parts() []any {
	return []any{n.Rows, n.OutputWeights, n.OutputBiases, n.L1Weights, n.Tails}
}

// Encode returns the network's file. docs/training.md gives the format.
func (n *Network) Encode() []byte {
	file := binary.LittleEndian.AppendUint16([]byte(magic), version)
	for _, part := range append([]any{sizes{uint32(n.BiasRow()), uint32(n.Hidden), uint32(n.Outputs), uint32(n.Layers)}}, n.parts()...) {
		file, _ = binary.Append(file, binary.LittleEndian, part) // all parts have a fixed size
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// decode reads a network's file.
func decode(file []byte) (*Network, error) {
	var h struct {
		Magic   [len(magic)]byte
		Version uint16
		Sizes   sizes
	}
	at, err := binary.Decode(file, binary.LittleEndian, &h)
	switch {
	case !bytes.HasPrefix(file, []byte(magic)):
		return nil, errors.New("it is not a gatechess network")
	case err != nil:
		return nil, errors.New("it is cut short")
	case h.Version == 1:
		h.Sizes.Layers, at = 1, at-4
	case h.Version != version:
		return nil, fmt.Errorf("it has format version %d, and this program reads versions 1 and %d", h.Version, version)
	}
	if h.Sizes.Inputs%Features != 0 {
		return nil, fmt.Errorf("it has %d inputs, not a multiple of %d", h.Sizes.Inputs, Features)
	}
	shape := Shape{KingBuckets: int(h.Sizes.Inputs / Features), Hidden: int(h.Sizes.Hidden), Layers: int(h.Sizes.Layers), Outputs: int(h.Sizes.Outputs)}
	if err := shape.Check(); err != nil {
		return nil, err
	}
	n, end := New(shape), at
	for _, part := range n.parts() {
		end += binary.Size(part)
	}
	if len(file) != end+4 {
		return nil, fmt.Errorf("it is damaged: it has %d bytes, and its layer sizes need %d", len(file), end+4)
	}
	if crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) {
		return nil, errors.New("it is damaged: its checksum is wrong")
	}
	for _, part := range n.parts() {
		size, _ := binary.Decode(file[at:at+binary.Size(part)], binary.LittleEndian, part) // the length is checked above
		at += size
	}
	return n, nil
}

// Load reads the network in a file.
func Load(path string) (*Network, error) {
	const largest = 64 << 20 // above any valid shape
	return smallfile.Load("network "+path, path, largest, decode)
}

//go:embed default.nnue
var defaultFile []byte

// Default returns the network that is built into the program.
var Default = sync.OnceValues(func() (*Network, error) { return decode(defaultFile) })
