// Package machine is the registry of the chess machines: each is a search together with
// its source of moves.
package machine

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/ccr"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/classic"
	"github.com/gatechess/gatechess/internal/search/modern"
	"github.com/gatechess/gatechess/internal/search/onchip"
	"github.com/gatechess/gatechess/internal/search/onchip/gatemaster"
)

// The names of the machines.
const (
	CPU        = "cpu"
	MBChess    = "mbchess"
	CCR        = "ccr"
	CodeBlue   = "codeblue"
	Fifo       = "fifo"
	Belle      = "belle"
	Gatemaster = "gatemaster"
)

// A Machine is a search together with its source of moves.
type Machine struct {
	Name, Summary string
	*Search
	// Chip is nil for a machine in software.
	Chip *chips.Chip
	// NewGenerator is set for a machine that gives its moves to the classic search.
	NewGenerator func(chip.Bus) (movegen.Generator, error)
}

// A Search is what the machines with one search have in common.
type Search struct {
	Kind string
	// Settings are the keys of the searcher's Set, "hash" among them.
	Settings []search.Setting
	// Chances says that the search tells the chances of a win, a draw and a loss.
	Chances bool
	// BenchDepth is the depth at which the benchmark takes some seconds.
	BenchDepth int

	dependencies []dependency
	// lacks says, by key, why the chip on a bus has no use for a setting.
	lacks func(chip.Bus) (map[string]string, error)
	open  func(*Machine, chip.Bus) (search.Searcher, error)
}

// All returns every machine, the default first. The caller must not change them.
var All = sync.OnceValue(func() []*Machine {
	modernSearch := &Search{
		Kind: "modern", Settings: modern.Settings(), Chances: true, BenchDepth: 14, dependencies: modernDependencies,
		open: func(*Machine, chip.Bus) (search.Searcher, error) { return modern.New() },
	}
	classicSearch := &Search{
		Kind: "classic", Settings: classic.Settings(), BenchDepth: 7, dependencies: classicDependencies, open: openClassic,
	}
	belleSearch := &Search{
		Kind: "on-chip", Settings: onchip.Settings(), BenchDepth: 11, dependencies: belleDependencies, lacks: onchip.Lacks,
		open: func(_ *Machine, bus chip.Bus) (search.Searcher, error) { return onchip.New(bus) },
	}
	gatemasterSearch := &Search{
		Kind: "on-chip", Settings: gatemaster.Settings(), BenchDepth: 13, dependencies: gatemasterDependencies, lacks: gatemaster.Lacks,
		open: func(_ *Machine, bus chip.Bus) (search.Searcher, error) { return gatemaster.New(bus) },
	}
	return []*Machine{
		{CPU, "the modern search with a neural evaluation, on this processor", modernSearch, nil, nil},
		{MBChess, "the classic search over a move list in software", classicSearch, nil, inSoftware(movelist.New)},
		{CCR, "the classic search over a board of 32 bytes", classicSearch, nil, inSoftware(ccr.New)},
		{CodeBlue, "the classic search over the 8×8 array chip", classicSearch, chips.CodeBlue, chips.CodeBlue.NewGenerator},
		{Fifo, "the classic search over the chip that lists all moves at once", classicSearch, chips.Fifo, chips.Fifo.NewGenerator},
		{Belle, "the chip that generates, evaluates and searches by itself", belleSearch, chips.Belle, nil},
		{Gatemaster, "the chip with a modern search and a neural network", gatemasterSearch, chips.Gatemaster, nil},
	}
})

func inSoftware[G movegen.Generator](newGenerator func() G) func(chip.Bus) (movegen.Generator, error) {
	return func(chip.Bus) (movegen.Generator, error) { return newGenerator(), nil }
}

func openClassic(m *Machine, bus chip.Bus) (search.Searcher, error) {
	g, err := m.NewGenerator(bus)
	if err != nil {
		return nil, err
	}
	return classic.New(g)
}

// Lookup returns the machine of that name, in any case; "" is the default.
func Lookup(name string) (*Machine, error) {
	return text.Find("machine", cmp.Or(name, CPU), All(), func(m *Machine) string { return m.Name })
}

// Config returns the configuration of that name, or for "" the default one. A machine
// that is no chip has only the zero Config.
func (m *Machine) Config(name string) (chips.Config, error) {
	switch {
	case m.Chip != nil:
		return m.Chip.Config(name)
	case name != "":
		return chips.Config{}, m.noChip("configuration")
	}
	return chips.Config{}, nil
}

func (m *Machine) noChip(what string) error {
	return fmt.Errorf("machine %s is no chip, so it takes no %s (chips: %s)", m.Name, what, strings.Join(chips.Names(), ", "))
}

// Bus returns the bus of the machine's chip: the one given, once the right chip has answered on
// it, or else a model in that configuration. It is nil for a machine in software.
func (m *Machine) Bus(configName string, given chip.Bus) (chip.Bus, error) {
	config, err := m.Config(configName)
	switch {
	case m.Chip == nil && given != nil:
		return nil, m.noChip("bus or device")
	case err != nil || m.Chip == nil:
		return nil, err
	case given == nil:
		return config.NewModel(), nil
	}
	_, err = m.Chip.Identify(given)
	return given, err
}

// Open returns the machine's search, on a bus from [Machine.Bus].
func (m *Machine) Open(bus chip.Bus) (search.Searcher, error) { return m.open(m, bus) }
