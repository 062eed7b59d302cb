// Package evaluator models Belle's two evaluators, and keeps their weights. Every term
// is a look-up in a table that the host loads; docs/belle.md lists them.
package evaluator

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/gatechess/gatechess/internal/base/file"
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

var format = file.Format{Name: "a file of Belle's weights", OwnName: "a file of Belle's weights", Magic: "GCBELLE\x00", Version: 1}

// Marshal returns the set as a file.
func (s *Set) Marshal() []byte { return format.Encode(s) }

func parse(data []byte) (*Set, error) {
	_, body, err := format.Decode(data)
	if err != nil {
		return nil, err
	}
	s := new(Set)
	if err := file.ReadParts(body, s); err != nil {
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
	const largest = 1 << 16
	return file.Load(path, path, largest, parse)
}

// Kind is that of a file of weights.
var Kind = format.Kind()
