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
	version = 1
)

type header struct {
	Magic                   [len(magic)]byte
	Version                 uint16
	Inputs, Hidden, Outputs uint32
}

// Encode returns the network's file. docs/training.md gives the format.
func (n *Network) Encode() []byte {
	var file []byte
	for _, part := range []any{
		header{[len(magic)]byte([]byte(magic)), version, Inputs, uint32(n.Hidden), uint32(n.Outputs)},
		n.Rows, n.OutputWeights, n.OutputBiases,
	} {
		file, _ = binary.Append(file, binary.LittleEndian, part) // all parts have a fixed size
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// decode reads a network's file.
func decode(file []byte) (*Network, error) {
	var h header
	at, err := binary.Decode(file, binary.LittleEndian, &h)
	switch {
	case !bytes.HasPrefix(file, []byte(magic)):
		return nil, errors.New("it is not a gatechess network")
	case err != nil:
		return nil, errors.New("it is cut short")
	case h.Version != version:
		return nil, fmt.Errorf("it has format version %d, and this program reads version %d", h.Version, version)
	case h.Inputs != Inputs:
		return nil, fmt.Errorf("it has %d inputs, not %d", h.Inputs, Inputs)
	}
	if err := CheckShape(int(h.Hidden), int(h.Outputs)); err != nil {
		return nil, err
	}
	n := New(int(h.Hidden), int(h.Outputs))
	end := at + 2*len(n.Rows) + 2*len(n.OutputWeights) + 4*len(n.OutputBiases)
	if len(file) != end+4 {
		return nil, fmt.Errorf("it is damaged: it has %d bytes, and its layer sizes need %d", len(file), end+4)
	}
	if crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) {
		return nil, errors.New("it is damaged: its checksum is wrong")
	}
	for _, part := range []any{n.Rows, n.OutputWeights, n.OutputBiases} {
		size, _ := binary.Decode(file[at:], binary.LittleEndian, part) // the length is checked above
		at += size
	}
	return n, nil
}

// Load reads the network in a file.
func Load(path string) (*Network, error) {
	const largest = 4 << 20 // above any valid shape
	return smallfile.Load("network "+path, path, largest, decode)
}

//go:embed default.nnue
var defaultFile []byte

// Default returns the network that is built into the program.
var Default = sync.OnceValues(func() (*Network, error) { return decode(defaultFile) })

// Kind is that of a network's file.
var Kind = atomicfile.Marked("a network", magic)
