// Package chips is the one registry of the chips: for each, its register map, its
// configurations, its model and its driver.
package chips

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/fifo"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/regmap"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A Chip is a design whose sources are in the folder of its name under rtl.
type Chip struct {
	Map *regmap.Map
	// Configs are the ways in which it can be built, the default first.
	Configs []Config
	// ForBoards are the configurations that a board is given before the others, if it has room, the strongest first.
	ForBoards []string
	// Parameters are the top module's others, with their defaults.
	Parameters []chip.Parameter
	// Interrupt says that it has irq_o, and TraceBits is the width of a core's trace port, or 0.
	Interrupt bool
	TraceBits int
	// SDRAMPort says that it has sdram_o and sdram_i.
	SDRAMPort bool
	// Chess960 says that it knows that way to castle.
	Chess960 bool
	// Tight says that it barely fits an iCE40, so that area comes before speed there.
	Tight bool

	// A chip gives the host its moves, or else only counts them.
	NewGenerator func(chip.Bus) (movegen.Generator, error)
	NewCounter   func(chip.Bus) (movegen.Counter, error)

	// identify returns the index of the configuration that is on a bus.
	identify func(chip.Bus) (int, error)
}

// A Config is a chip with values for its parameters.
type Config struct {
	Name       string
	Parameters []chip.Parameter
	NewModel   func() chip.Bus
	// MHz has a bitstream's clock for each family of parts on whose boards it has room.
	MHz map[string]float64
	// Weights returns the words for the register WEIGHT, from index 0. It is nil if there are none.
	Weights func() ([]uint32, error)
	// Setup returns the writes that the chip needs after a reset. It is nil if there are none.
	Setup func() ([]chip.Write, error)
}

// Parameter returns the value of one, or 0 if the chip has none of that name.
func (c Config) Parameter(name string) int {
	if i := slices.IndexFunc(c.Parameters, func(p chip.Parameter) bool { return p.Name == name }); i >= 0 {
		return c.Parameters[i].Value
	}
	return 0
}

// UsesSDRAM reports whether the chip needs one beside it.
func (c Config) UsesSDRAM() bool { return c.Parameter("SDRAM_BITS") != 0 }

// Simulated returns the module that is the chip with all that it needs beside it. Its sources are in the folder of that name.
func (c *Chip) Simulated(config Config) string {
	if config.UsesSDRAM() {
		return c.Name() + "_with_sdram"
	}
	return c.Name()
}

// LittleSDRAM is the SDRAM_BITS whose self-test is short enough for a slow simulator.
const LittleSDRAM = 13

// WithLittleSDRAM returns the configuration with so little, if it has any.
func (c Config) WithLittleSDRAM() Config {
	if !c.UsesSDRAM() {
		return c
	}
	little := gatemaster.QuadSDRAM
	little.SDRAMBits = LittleSDRAM
	return config(c.Name, little, gatemaster.NewModel, c.MHz)
}

// All returns every chip. The caller must not change them.
func All() []*Chip { return []*Chip{CodeBlue, Fifo, Belle, Gatemaster} }

// CodeBlue is the move generator of Boulé's thesis.
var CodeBlue = &Chip{
	Map: &regmap.CodeBlue,
	Configs: []Config{
		config("planes", codeblue.Config{}, codeblue.NewModel, clocks{"ice40": 22.5, "ecp5": 18, "xc7": 18}),
		config("squares", codeblue.Config{Squares: true}, codeblue.NewModel, clocks{"ecp5": 15, "xc7": 15}),
	},
	Parameters:   []chip.Parameter{lutRAM, {Name: "STALLS", Doc: "What the register STALLS holds after a reset"}},
	NewGenerator: func(bus chip.Bus) (movegen.Generator, error) { return codeblue.NewDriver(bus) },
	identify: func(bus chip.Bus) (int, error) {
		c, err := codeblue.Identify(bus)
		return int(chip.Bit(c.Squares)), err
	},
}

// Fifo lists all moves at once.
var Fifo = &Chip{
	Map: &regmap.Fifo,
	Configs: []Config{
		config("full", fifo.Config{}, fifo.NewModel, clocks{"xc7": 15}),
		config("paper", fifo.Config{Paper: true}, fifo.NewModel, clocks{"xc7": 15}),
	},
	Parameters:   []chip.Parameter{lutRAM},
	NewGenerator: func(bus chip.Bus) (movegen.Generator, error) { return fifo.NewDriver(bus) },
	identify: func(bus chip.Bus) (int, error) {
		c, err := fifo.Identify(bus)
		return int(chip.Bit(c.Paper)), err
	},
}

// Belle searches by itself.
var Belle = &Chip{
	Map: &regmap.Belle,
	Configs: []Config{
		belleConfig("full", belle.Full, clocks{"ecp5": 18, "xc7": 18}),
		belleConfig("small", belle.Small, clocks{"ice40": 18, "ecp5": 18, "xc7": 18}),
	},
	Parameters: []chip.Parameter{lutRAM},
	Interrupt:  true,
	TraceBits:  59,
	Tight:      true,
	NewCounter: func(bus chip.Bus) (movegen.Counter, error) { return belle.NewCounter(bus) },
	identify: func(bus chip.Bus) (int, error) {
		c, err := belle.Identify(bus)
		return int(chip.Bit(!c.Slow)), err
	},
}

// Gatemaster searches with a neural network.
var Gatemaster = &Chip{
	Map: &regmap.Gatemaster,
	Configs: []Config{
		config("single", gatemaster.Single, gatemaster.NewModel, clocks{"ecp5": 50, "xc7": 30}),
		config("dual", gatemaster.Dual, gatemaster.NewModel, clocks{"ecp5": 50, "xc7": 30}),
		config("quad", gatemaster.Quad, gatemaster.NewModel, nil),
		config("quad-sdram", gatemaster.QuadSDRAM, gatemaster.NewModel, clocks{"ecp5": 50}),
	},
	ForBoards:  []string{"quad-sdram", "dual"},
	SDRAMPort:  true,
	Interrupt:  true,
	TraceBits:  58,
	Chess960:   true,
	NewCounter: func(bus chip.Bus) (movegen.Counter, error) { return gatemaster.NewCounter(bus) },
	identify: func(bus chip.Bus) (int, error) {
		c, err := gatemaster.Identify(bus)
		if c.SDRAMBits != 0 {
			return 3, err
		}
		return min(max(c.Cores-1, 0), 2), err
	},
}

type clocks = map[string]float64

var lutRAM = chip.Parameter{Name: "LUT_RAM", Doc: "1 puts the small memories in LUT RAM, on parts that have it"}

func config[C interface{ Parameters() []chip.Parameter }, M chip.Bus](name string, c C, newModel func(C) M, mhz clocks) Config {
	return Config{Name: name, Parameters: c.Parameters(), NewModel: func() chip.Bus { return newModel(c) }, MHz: mhz}
}

func belleConfig(name string, c belle.Config, mhz clocks) Config {
	described := config(name, c, belle.NewModel, mhz)
	described.Weights = func() ([]uint32, error) {
		weights, err := evaluator.Load("")
		if err != nil {
			return nil, err
		}
		return belle.WeightWords(weights, c.Slow), nil
	}
	described.Setup = func() ([]chip.Write, error) {
		weights, err := evaluator.Load("")
		if err != nil {
			return nil, err
		}
		return belle.Setup(weights, c.Slow), nil
	}
	return described
}

// Name is that of the chip's top module and of its machine.
func (c *Chip) Name() string { return c.Map.Chip }

// Names returns the name of every chip.
func Names() []string { return text.Names(All(), (*Chip).Name) }

// Lookup returns the chip of that name, in any case.
func Lookup(name string) (*Chip, error) {
	c, err := text.Find("chip", name, All(), (*Chip).Name)
	if err != nil {
		return nil, fmt.Errorf("there is no chip named %s (chips: %s)", text.Quote(name), strings.Join(Names(), ", "))
	}
	return c, nil
}

// ConfigNames returns the name of each configuration.
func (c *Chip) ConfigNames() []string {
	return text.Names(c.Configs, func(config Config) string { return config.Name })
}

// Config returns the configuration of that name, or for "" the default one.
func (c *Chip) Config(name string) (Config, error) {
	i := slices.Index(c.ConfigNames(), name)
	if i < 0 && name != "" {
		return Config{}, fmt.Errorf("unknown configuration %q: %s has %s", name, c.Name(), strings.Join(c.ConfigNames(), ", "))
	}
	return c.Configs[max(i, 0)], nil
}

// Identify returns the configuration of the chip on a bus, or says what is there instead.
func (c *Chip) Identify(bus chip.Bus) (Config, error) {
	i, err := c.identify(bus)
	if wrong, ok := errors.AsType[*chip.WrongChipError](err); ok {
		for _, other := range All() {
			if other != c && other.Map.ID == wrong.Found.Chip {
				err = fmt.Errorf("the device is a %s chip (version %d), not a %s chip", other.Name(), wrong.Found.Version, c.Name())
			}
		}
	}
	return c.Configs[i], err
}
