package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/search"
)

// The settings that play weaker. Elo switches LimitStrength on, unless that is given too.
const (
	Elo           = "elo"
	LimitStrength = "limit-strength"
)

// A dependency says that some settings act only while a switch has a value.
type dependency struct {
	keys  []string
	on    string
	value bool
}

var (
	modernDependencies = []dependency{
		{[]string{Elo}, LimitStrength, true},
		{[]string{"threads", "syzygy-path"}, LimitStrength, false},
	}
	classicDependencies = []dependency{
		{[]string{"hash", "hash-table", "killer"}, "alpha-beta", true},
		{[]string{"hash"}, "hash-table", true},
		{[]string{"seed"}, "random", true},
		{[]string{"quiescence-order"}, "quiescence", true},
	}
	gatemasterDependencies = []dependency{
		{[]string{"reverse-futility-depth", "reverse-futility-base", "reverse-futility-per-ply"}, "reverse-futility", true},
		{[]string{"null-move-base", "null-move-reduction"}, "null-move", true},
		{[]string{"futility-depth", "futility-base", "futility-per-ply", "delta-margin"}, "futility", true},
		{[]string{"late-moves"}, "late-move-pruning", true},
		{[]string{"exchange-depth"}, "exchange-pruning", true},
		{[]string{"singular", "singular-depth", "singular-per-ply", "double-extension"}, "hash-table", true},
		{[]string{"singular-depth", "singular-per-ply", "double-extension"}, "singular", true},
		{[]string{
			"reduction-base", "pv-discount", "cut-node-penalty", "worsening-penalty", "tt-capture-penalty", "capture-discount", "history-scale",
		}, "reductions", true},
		{[]string{"history-scale"}, "history", true},
	}
	belleDependencies = []dependency{
		{[]string{
			"hash-move", "killer", "null-window", "null-move", "reductions", "skip-captures", "futility", "evasions", "history", "checks",
		}, "extras", true},
		{[]string{"hash-move"}, "hash-table", true},
		{[]string{"history"}, "reductions", true},
		{[]string{"checks"}, "futility", true},
	}
)

// Given holds the settings that a user has given to a machine, to tell which have no effect.
type Given struct {
	machine *Machine
	lacks   map[string]string // by key, why this build of the chip has no use for it
	values  map[string]int
}

// An Ignored is a given setting that has no effect.
type Ignored struct{ Key, Why string }

// NewGiven returns no settings for the machine on a bus from [Machine.Bus], which was asked
// for that configuration.
func (m *Machine) NewGiven(config string, bus chip.Bus) (*Given, error) {
	g := &Given{machine: m, lacks: map[string]string{}, values: map[string]int{}}
	var err error
	if m.lacks != nil {
		if g.lacks, err = m.lacks(bus); err != nil {
			return nil, err
		}
	}
	if config != "" {
		built, err := m.Chip.Identify(bus)
		if err != nil {
			return nil, err
		}
		if built.Name != config {
			g.lacks["config"], g.values["config"] = "the chip on the bus is built as "+built.Name, 0
		}
	}
	return g, nil
}

// Add notes a setting, or says what is wrong with it.
func (g *Given) Add(key, value string) error {
	i, n, err := search.ParseSetting(g.machine.Settings, key, value)
	if err == nil && g.machine.Settings[i].Kind == search.Text {
		n = len(value)
	}
	if err == nil {
		g.values[g.machine.Settings[i].Key] = n
	}
	return err
}

// ImpliesLimitStrength reports whether Elo has been given, and LimitStrength has not.
func (g *Given) ImpliesLimitStrength() bool { return g.has(Elo) && !g.has(LimitStrength) }

func (g *Given) has(key string) bool {
	_, ok := g.values[key]
	return ok
}

func (g *Given) isDefault(key string) bool {
	i, _ := search.FindSetting(g.machine.Settings, key)
	_, n, _ := search.ParseSetting(g.machine.Settings, key, g.machine.Settings[i].Default)
	return g.values[key] == n
}

// isOn returns the value of one of the machine's switches.
func (g *Given) isOn(key string) bool {
	if g.has(key) {
		return g.values[key] == 1
	}
	i, _ := search.FindSetting(g.machine.Settings, key)
	return g.machine.Settings[i].Default == "true" || key == LimitStrength && g.ImpliesLimitStrength()
}

// Ignored lists the settings that have no effect on a search under those limits, by key.
func (g *Given) Ignored(limits search.Limits) (list []Ignored) {
	for _, key := range slices.Sorted(maps.Keys(g.values)) {
		if why := g.whyIgnored(key, limits); why != "" {
			list = append(list, Ignored{key, why})
		}
	}
	return list
}

func (g *Given) whyIgnored(key string, limits search.Limits) string {
	switch {
	case key == "threads" && (g.values[key] == 1 || g.isDefault(key)): // the one thread is always there, and the default is what there is
		return ""
	case g.lacks[key] != "":
		return g.lacks[key]
	case strings.HasPrefix(key, "syzygy-") && g.values["syzygy-path"] == 0 && !g.isDefault(key):
		return "there is no syzygy-path"
	case key == "iterative-deepening" && !g.isOn(key) && limits.Depth == 0 && limits.Mate == 0:
		return "a search with no depth limit must deepen"
	}
	for _, d := range g.machine.dependencies {
		if slices.Contains(d.keys, key) && g.isOn(d.on) != d.value {
			return fmt.Sprintf("%s is %t", d.on, !d.value)
		}
	}
	return ""
}
