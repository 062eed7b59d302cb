// Package evaluator models Belle's two evaluators, and keeps their weights. Every term
// is a look-up in a table that the host loads; docs/belle.md lists them.
package evaluator

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"sync"

	"github.com/gatechess/gatechess/internal/atomicfile"
	"github.com/gatechess/gatechess/internal/smallfile"
)

// A Weight is worth Base, and Extra times its side's stage over 16.
type Weight struct{ Base, Extra int16 }

// Where each table starts among the weights.
const (
	Squares      = 0x000 // kind, square
	Shelters     = 0x200
	Trades       = 0x400
	Combinations = 0x500
	Slow         = 0x800 // term, 64 entries each
	size         = Slow + 64*SlowTerms
)

// Weights is the content of all the chip's tables.
type Weights [size]Weight

// A Table is a run of weights, with the bits that the chip keeps of each half.
type Table struct {
	Start, Length       int
	BaseBits, ExtraBits int
}

// Tables lists the tables in order. A chip with no slow evaluation lacks the last.
var Tables = [...]Table{
	{Squares, 512, 12, 10}, {Shelters, 512, 0, 8}, {Trades, 512, 10, 0}, {Slow, 64 * SlowTerms, 9, 9},
}

// Store keeps of a weight what the chip would.
func (w *Weights) Store(index int, value Weight) {
	signed := func(v int16, bits int) int16 { return v << (16 - bits) >> (16 - bits) }
	for _, t := range Tables {
		if index >= t.Start && index < t.Start+t.Length {
			w[index] = Weight{signed(value.Base, t.BaseBits), signed(value.Extra, t.ExtraBits)}
		}
	}
}

// A Set is a file's weights: those for a chip with the slow evaluation, and those for
// a chip without, whose fast terms must stand in for it.
type Set struct{ Full, FastOnly Weights }

const (
	magic    = "GCBELLE\x00"
	version  = 1
	fileSize = len(magic) + 2 + 2*4*size + crc32.Size
)

// Marshal returns the set as a file.
func (s *Set) Marshal() []byte {
	file := binary.LittleEndian.AppendUint16([]byte(magic), version)
	file, _ = binary.Append(file, binary.LittleEndian, s) // it fails only for types of no fixed size
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func parse(file []byte) (*Set, error) {
	if !strings.HasPrefix(string(file), magic) || len(file) < len(magic)+2 {
		return nil, errors.New("it is not a file of Belle's weights")
	}
	if v := binary.LittleEndian.Uint16(file[len(magic):]); v != version {
		return nil, fmt.Errorf("it has version %d, and this program reads version %d", v, version)
	}
	end := fileSize - crc32.Size
	if len(file) != fileSize || binary.LittleEndian.Uint32(file[end:]) != crc32.ChecksumIEEE(file[:end]) {
		return nil, errors.New("it is damaged: its length or its checksum is wrong")
	}
	s := new(Set)
	if _, err := binary.Decode(file[len(magic)+2:], binary.LittleEndian, s); err != nil {
		return nil, err
	}
	for _, weights := range []*Weights{&s.Full, &s.FastOnly} {
		var kept Weights
		for i, w := range weights {
			kept.Store(i, w)
			if kept[i] != w {
				return nil, fmt.Errorf("weight %#x is %v, more than the chip holds", i, w)
			}
		}
	}
	return s, nil
}

//go:embed default.weights
var builtIn []byte

var defaultSet = sync.OnceValues(func() (*Set, error) { return parse(builtIn) })

// Load reads a file of weights, or for "" returns the built-in ones. The caller must
// not change them.
func Load(path string) (*Set, error) {
	if path == "" {
		return defaultSet()
	}
	return smallfile.Load(path, path, fileSize+1, parse)
}

// Kind is that of a file of weights.
var Kind = atomicfile.Marked("a file of Belle's weights", magic)
