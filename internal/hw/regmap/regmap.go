// Package regmap is the one source of every chip's register map. The constants of
// the drivers and of the RTL, the C headers and the tables of the datasheets are
// all written from it.
package regmap

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

//go:generate go run ./gen ../../..

// A Map is all that software sees of a chip.
type Map struct {
	Chip      string
	ID        uint8
	Version   uint8
	Registers []Register
	Layouts   []Layout
	// Margins are the words of the register MARGINS.
	Margins []Margin
}

// A Margin is a byte that steers a search, with its range and its step for tuning.
type Margin struct {
	Name                    string
	Default, Min, Max, Step int
	Doc                     string
}

// A Register is a word of the bus, or a run of them.
type Register struct {
	Name   string
	Word   int
	Words  int
	Access Access
	Doc    string
}

// Access says which transfers a register has a use for.
type Access string

// The kinds of access.
const (
	Read  Access = "read"
	Write Access = "write"
	Both  Access = "both"
)

// A Layout divides a word, or an address, into fields. Its prefix starts their names.
type Layout struct {
	Prefix string
	Title  string
	Fields []Field
}

// A Field is Width bits from bit Low up.
type Field struct {
	Name       string
	Low, Width int
	Doc        string
	Values     []Value
}

// A Value is a number that a field can hold. Its name takes no prefix.
type Value struct {
	Name   string
	Number int
	Doc    string
}

func (l *Layout) name(f Field) string {
	if l.Prefix == "" {
		return f.Name
	}
	return l.Prefix + "_" + f.Name
}

func (f Field) mask() uint32 { return uint32((1<<f.Width - 1) << f.Low) }

// everyChips are the registers that package chip reads on any chip.
func everyChips() []Register {
	return []Register{
		{"IDENTITY", chip.RegIdentity, 1, Read, "What the chip is"},
		{"CYCLES_LOW", chip.RegCyclesLow, 1, Read, "Cycles worked since the reset, bits 31–0"},
		{"CYCLES_HIGH", chip.RegCyclesHigh, 1, Read, "The same, bits 47–32"},
	}
}

const depthParameter = "The parameter `DEPTH`"

// identity lays out the identity register around a chip's own configuration bits.
func identity(id, version uint8, depth string, config ...Field) Layout { //nolint:unparam // each chip has a version of its own
	fields := []Field{
		{Name: "CHIP", Low: chip.IdentityChipShift, Width: 8, Doc: fmt.Sprintf("`0x%02X`", id)},
		{Name: "VERSION", Low: chip.IdentityVersionShift, Width: 8, Doc: fmt.Sprintf("Of this register map: %d", version)},
	}
	for _, f := range config {
		f.Low += chip.IdentityConfigShift
		fields = append(fields, f)
	}
	return Layout{"IDENTITY", "`IDENTITY`", append(fields, Field{Name: "DEPTH", Width: 8, Doc: depth})}
}

// Key is the margin's name as a setting.
func (m Margin) Key() string { return strings.ToLower(strings.ReplaceAll(m.Name, "_", "-")) }

// Mask is the bits that the chip keeps of the margin.
func (m Margin) Mask() uint8 { return 1<<bits.Len(uint(m.Max)) - 1 }
