package engine

import (
	"slices"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// DefaultMachine is the one that the name "" stands for.
const DefaultMachine = machine.CPU

// A Machine describes a search together with its source of moves.
type Machine struct {
	Name    string
	Summary string
	// Search is the kind of its search: [Modern], [Classic] or [OnChip].
	Search string
	// IsChip says that it sits behind a [Bus].
	IsChip bool
	// Configs are the values that [WithConfig] takes, the default first.
	Configs []string
	// Settings are the keys that [Engine.Set] takes.
	Settings []Setting
	// HasChances says that it fills in [Info.Chances].
	HasChances bool
	// PlaysChess960 says that it takes positions of Chess960.
	PlaysChess960 bool
	// BenchDepth is the depth to which "gatechess bench" searches with it.
	BenchDepth int

	machine *machine.Machine
}

// The kinds of search.
const (
	Modern  = "modern"
	Classic = "classic"
	OnChip  = "on-chip"
)

// Machines returns every machine, the default first.
func Machines() []Machine {
	var list []Machine
	for _, m := range machine.All() {
		list = append(list, describe(m))
	}
	return list
}

// LookupMachine returns the machine of that name, in any case. The error for an
// unknown name lists the known ones.
func LookupMachine(name string) (Machine, error) {
	m, err := machine.Lookup(name)
	if err != nil {
		return Machine{}, err
	}
	return describe(m), nil
}

func describe(m *machine.Machine) Machine {
	d := Machine{Name: m.Name, Summary: m.Summary, Search: m.Kind, IsChip: m.Chip != nil, HasChances: m.Chances, BenchDepth: m.BenchDepth, machine: m}
	d.PlaysChess960 = !d.IsChip || m.Chip.Chess960
	if d.IsChip {
		d.Configs = m.Chip.ConfigNames()
	}
	d.Settings = make([]Setting, len(m.Settings))
	for i, s := range m.Settings {
		d.Settings[i] = Setting{s.Key, SettingKind(s.Kind), s.Default, s.Min, s.Max, s.Step, slices.Clone(s.Choices), s.Help}
	}
	return d
}

// Setting returns the setting with that key, in any case, or an error that lists the keys.
func (m Machine) Setting(key string) (Setting, error) {
	return text.Find("setting", key, m.Settings, func(s Setting) string { return s.Key })
}

// A Setting describes a key of [Engine.Set].
type Setting struct {
	Key      string
	Kind     SettingKind
	Default  string
	Min, Max int      // of a [Number] or a [Decimal]
	Step     int      // of a [Number] that is a margin to tune, and otherwise 0
	Choices  []string // of a [Choice]
	Help     string
}

// SettingKind is the type of a setting's value.
type SettingKind uint8

// The kinds of setting, which UCI calls check, spin, combo and string.
const (
	Switch = SettingKind(search.Switch)
	Number = SettingKind(search.Number)
	Choice = SettingKind(search.Choice)
	Text   = SettingKind(search.Text)
	// Decimal is a number that may have a fraction, which in UCI is a string.
	Decimal = SettingKind(search.Decimal)
)

// Parse checks a value. It returns 0 or 1 for a [Switch], a [Number] itself, the index
// of a [Choice], 0 for any [Text], and a [Decimal] in thousandths.
func (s Setting) Parse(value string) (int, error) {
	return search.Setting{Key: s.Key, Kind: search.Kind(s.Kind), Min: s.Min, Max: s.Max, Choices: s.Choices}.Parse(value)
}
