package machine

import (
	"fmt"

	"github.com/gatechess/gatechess/internal/chip"
	"github.com/gatechess/gatechess/internal/chip/belle"
	"github.com/gatechess/gatechess/internal/chip/belle/evaluator"
	"github.com/gatechess/gatechess/internal/chip/codeblue"
	"github.com/gatechess/gatechess/internal/chip/fifo"
	"github.com/gatechess/gatechess/internal/generator"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/onchip"
)

func codeBlueConfig(name string) codeblue.Config { return codeblue.Config{Squares: name == "squares"} }

func identifyCodeBlue(bus chip.Bus) (string, error) {
	c, err := codeblue.Identify(bus)
	if c.Squares {
		return "squares", err
	}
	return "planes", err
}

func newCodeBlue(config string, bus chip.Bus) (generator.Generator, error) {
	if bus == nil {
		bus = codeblue.NewModel(codeBlueConfig(config))
	}
	return orNil[generator.Generator](codeblue.NewDriver(bus))
}

func fifoConfig(name string) fifo.Config { return fifo.Config{Paper: name == "paper"} }

func identifyFifo(bus chip.Bus) (string, error) {
	c, err := fifo.Identify(bus)
	if c.Paper {
		return "paper", err
	}
	return "full", err
}

func newFifo(config string, bus chip.Bus) (generator.Generator, error) {
	if bus == nil {
		bus = fifo.NewModel(fifoConfig(config))
	}
	return orNil[generator.Generator](fifo.NewDriver(bus))
}

func belleConfig(name string) belle.Config {
	if name == "small" {
		return belle.Small
	}
	return belle.Full
}

func identifyBelle(bus chip.Bus) (string, error) {
	c, err := belle.Identify(bus)
	if c.Slow {
		return "full", err
	}
	return "small", err
}

func belleLacks(config string, bus chip.Bus) (lacks map[string]string, err error) {
	c := belleConfig(config)
	if bus != nil {
		c, err = belle.Identify(bus)
	}
	lacks = map[string]string{"hash": fmt.Sprintf("the chip's table has a fixed size of %d entries", 1<<c.HashBits)}
	without := func(part string, keys ...string) {
		for _, key := range keys {
			lacks[key] = "the chip is built without " + part
		}
	}
	if c.HashBits == 0 {
		without("a hash table", "hash", "hash-table", "hash-move")
	}
	if !c.AllExtras {
		without("this extra", "history", "checks")
	}
	if !c.Slow {
		without("the slow evaluation", "lazy-margin")
	}
	return lacks, err
}

func belleSetup(config string) ([]chip.Write, error) {
	weights, err := evaluator.Load("")
	if err != nil {
		return nil, err
	}
	return belle.Setup(weights, belleConfig(config).Slow), nil
}

func belleBus(config string, bus chip.Bus) chip.Bus {
	if bus == nil {
		return belle.NewModel(belleConfig(config))
	}
	return bus
}

func newBelle(config string, bus chip.Bus) (search.Searcher, error) {
	return orNil[search.Searcher](onchip.New(belleBus(config, bus)))
}

func newBelleCounter(config string, bus chip.Bus) (generator.Counter, error) {
	return orNil[generator.Counter](belle.NewCounter(belleBus(config, bus)))
}
