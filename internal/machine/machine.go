// Package machine is the register of the chess machines: their names, what can
// be chosen for each, and how each is put together.
package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gatechess/gatechess/internal/ccr"
	"github.com/gatechess/gatechess/internal/chip"
	"github.com/gatechess/gatechess/internal/generator"
	"github.com/gatechess/gatechess/internal/lookup"
	"github.com/gatechess/gatechess/internal/movelist"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/classic"
	"github.com/gatechess/gatechess/internal/search/modern"
	"github.com/gatechess/gatechess/internal/search/onchip"
)

// The names of the machines, and the one that searches unless another is asked for.
const (
	CPU      = "cpu"
	MBChess  = "mbchess"
	CCR      = "ccr"
	CodeBlue = "codeblue"
	Fifo     = "fifo"
	Belle    = "belle"

	Default = CPU
)

// A Machine is a search together with its source of moves.
type Machine struct {
	Name    string
	Summary string
	// Chip says that the machine sits behind a bus, so that it has devices.
	Chip bool
	// Configs are the ways in which the chip can be built, the default first.
	Configs []string
	// BoardConfig is the one of them that fits the smallest board, if one does.
	BoardConfig string
	// Tight says that it barely fits, so that area comes before speed.
	Tight bool
	// Parameters returns those of the chip's top module, for one of its Configs.
	Parameters func(config string) []chip.Parameter
	// Identify returns the configuration of the chip on a bus, or says what is there instead.
	Identify func(chip.Bus) (config string, err error)
	// Setup returns the writes that the chip needs after a reset. It is nil if there are none.
	Setup func(config string) ([]chip.Write, error)
	// Settings are the keys of the searcher's Set, "hash" among them.
	Settings []search.Setting
	// Chances says that the search tells the chances of a win, a draw and a loss.
	Chances bool
	// BenchDepth is the depth at which the benchmark takes a few seconds.
	BenchDepth int

	dependencies []dependency
	// lacks says, by key, why the chip on a bus or in a configuration has no use for a setting.
	lacks func(config string, bus chip.Bus) (map[string]string, error)

	// A machine has a generator for the classic search, or a search of its own.
	// In that case a chip still counts moves.
	newGenerator func(config string, bus chip.Bus) (generator.Generator, error)
	newSearcher  func(config string, bus chip.Bus) (search.Searcher, error)
	newCounter   func(config string, bus chip.Bus) (generator.Counter, error)
}

// HasGenerator reports whether the host can fetch the machine's moves one by one, in the
// order that it asks for.
func (m Machine) HasGenerator() bool { return m.newGenerator != nil }

// All returns every machine. The caller must not change them.
func All() []Machine { return all() }

// all is made once, because UCI looks a machine up for every move.
var all = sync.OnceValue(describe)

func describe() []Machine {
	return []Machine{
		{
			Name:       CPU,
			Summary:    "the modern search with a neural evaluation, on this processor",
			Settings:   modern.Settings(),
			Chances:    true,
			BenchDepth: 14,

			dependencies: modernDependencies,
			newSearcher:  func(string, chip.Bus) (search.Searcher, error) { return orNil[search.Searcher](modern.New()) },
		},
		{
			Name:       MBChess,
			Summary:    "the classic search over a move list in software",
			Settings:   classic.Settings(),
			BenchDepth: 7,

			dependencies: classicDependencies,
			newGenerator: func(string, chip.Bus) (generator.Generator, error) { return movelist.New(), nil },
		},
		{
			Name:       CCR,
			Summary:    "the classic search over a board of 32 bytes",
			Settings:   classic.Settings(),
			BenchDepth: 7,

			dependencies: classicDependencies,
			newGenerator: func(string, chip.Bus) (generator.Generator, error) { return ccr.New(), nil },
		},
		{
			Name:        CodeBlue,
			Summary:     "the classic search over the 8×8 array chip",
			Chip:        true,
			Configs:     []string{"planes", "squares"},
			BoardConfig: "planes",
			Parameters:  func(config string) []chip.Parameter { return codeBlueConfig(config).Parameters() },
			Identify:    identifyCodeBlue,
			Settings:    classic.Settings(),
			BenchDepth:  7,

			dependencies: classicDependencies,
			newGenerator: newCodeBlue,
		},
		{
			Name:       Fifo,
			Summary:    "the classic search over the chip that lists all moves at once",
			Chip:       true,
			Configs:    []string{"full", "paper"},
			Parameters: func(config string) []chip.Parameter { return fifoConfig(config).Parameters() },
			Identify:   identifyFifo,
			Settings:   classic.Settings(),
			BenchDepth: 7,

			dependencies: classicDependencies,
			newGenerator: newFifo,
		},
		{
			Name:        Belle,
			Summary:     "the chip that generates, evaluates and searches by itself",
			Chip:        true,
			Configs:     []string{"full", "small"},
			BoardConfig: "small",
			Tight:       true,
			Parameters:  func(config string) []chip.Parameter { return belleConfig(config).Parameters() },
			Identify:    identifyBelle,
			Setup:       belleSetup,
			Settings:    onchip.Settings(),
			BenchDepth:  11,

			dependencies: belleDependencies,
			lacks:        belleLacks,
			newSearcher:  newBelle,
			newCounter:   newBelleCounter,
		},
	}
}

// Names returns the name of every machine.
func Names() []string { return namesOf(func(Machine) bool { return true }) }

// ChipNames returns the name of every machine that is a chip.
func ChipNames() []string { return namesOf(func(m Machine) bool { return m.Chip }) }

func namesOf(keep func(Machine) bool) (names []string) {
	for _, m := range All() {
		if keep(m) {
			names = append(names, m.Name)
		}
	}
	return names
}

// Lookup returns the machine of that name, in any case; "" is the Default.
func Lookup(name string) (Machine, error) {
	return lookup.Find("machine", cmp.Or(name, Default), All(), func(m Machine) string { return m.Name })
}

// Config checks the name of a configuration and returns it, or for "" the
// default one. A machine that is no chip has only "".
func (m Machine) Config(name string) (string, error) {
	switch {
	case name == "" && len(m.Configs) > 0:
		return m.Configs[0], nil
	case name == "" || slices.Contains(m.Configs, name):
		return name, nil
	case !m.Chip:
		return "", m.noChip("configuration")
	}
	return "", fmt.Errorf("unknown configuration %q: %s has %s", name, m.Name, strings.Join(m.Configs, ", "))
}

func (m Machine) noChip(what string) error {
	return fmt.Errorf("machine %s is no chip, so it takes no %s (chips: %s)", m.Name, what, strings.Join(ChipNames(), ", "))
}

// check is Config that also refuses a bus to a machine that is no chip.
func (m Machine) check(config string, bus chip.Bus) (string, error) {
	if bus != nil && !m.Chip {
		return "", m.noChip("bus or device")
	}
	return m.Config(config)
}

// OpenGenerator returns the machine's move generator. A chip is reached over
// bus, or if that is nil it is the Go model in that configuration.
func (m Machine) OpenGenerator(config string, bus chip.Bus) (generator.Generator, error) {
	config, err := m.check(config, bus)
	if err != nil {
		return nil, err
	}
	if m.newGenerator == nil {
		return nil, fmt.Errorf("machine %s gives no moves to another search: choose %s", m.Name, CodeBlue)
	}
	return m.newGenerator(config, bus)
}

// OpenCounter is OpenGenerator for a chip that has none.
func (m Machine) OpenCounter(config string, bus chip.Bus) (generator.Counter, error) {
	config, err := m.check(config, bus)
	if err != nil {
		return nil, err
	}
	if m.newCounter == nil {
		return nil, fmt.Errorf("machine %s has no counter of its own", m.Name)
	}
	return m.newCounter(config, bus)
}

// OpenSearcher returns the machine's own search, or else the classic one over what
// OpenGenerator gives.
func (m Machine) OpenSearcher(config string, bus chip.Bus) (search.Searcher, error) {
	if m.newSearcher != nil {
		config, err := m.check(config, bus)
		if err != nil {
			return nil, err
		}
		return m.newSearcher(config, bus)
	}
	g, err := m.OpenGenerator(config, bus)
	if err != nil {
		return nil, err
	}
	return orNil[search.Searcher](classic.New(g))
}

// orNil keeps a nil pointer out of the interface I.
func orNil[I any](opened I, err error) (none I, _ error) {
	if err != nil {
		return none, err
	}
	return opened, nil
}
