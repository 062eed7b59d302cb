// Package backend puts together the machine and the device that a user has chosen.
package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/device"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// Model is the default device.
const Model = device.Model

// A Choice is what the flags --machine, --device, --config, --set, --chess960 and
// --vcd say, or their UCI options. An empty field is the default.
type Choice struct {
	Machine, Device, Config string
	Settings                []Setting
	Chess960                bool
	VCD                     string
}

// A Setting is a value for one of the machine's settings.
type Setting struct{ Key, Value string }

// A plan is a Choice with its names resolved.
type plan struct {
	machine engine.Machine
	device  device.Spec
	chip    *chips.Chip // nil for a machine in software
	config  chips.Config
}

// Check returns the machine, or says what is wrong with the choice, without opening anything.
func (c Choice) Check() (engine.Machine, error) {
	p, err := c.resolve()
	return p.machine, err
}

func (c Choice) resolve() (p plan, err error) {
	if p.machine, err = engine.LookupMachine(c.Machine); err != nil {
		return p, err
	}
	if p.device, err = device.Parse(c.Device); err != nil {
		return p, err
	}
	m := p.machine
	switch {
	case c.VCD != "" && p.device.Kind != device.RTL:
		err = errors.New("--vcd records a simulation, so it needs --device rtl")
	case !m.IsChip && p.device.Kind != Model:
		err = fmt.Errorf("machine %s is no chip, so it cannot run on device %s: choose a chip such as codeblue", m.Name, text.Quote(c.Device))
	case !m.IsChip && c.Config != "":
		err = fmt.Errorf("machine %s is no chip, so it takes no configuration (chips: %s)", m.Name, strings.Join(chips.Names(), ", "))
	case c.Chess960 && !m.PlaysChess960:
		err = fmt.Errorf("machine %s is a chip that cannot play Chess960: choose another, such as %s or gatemaster", m.Name, engine.DefaultMachine)
	case m.IsChip:
		if p.chip, err = chips.Lookup(m.Name); err == nil {
			p.config, err = p.chip.Config(c.Config)
		}
	}
	for i := 0; err == nil && i < len(c.Settings); i++ {
		var setting engine.Setting
		if setting, err = m.Setting(c.Settings[i].Key); err == nil {
			_, err = setting.Parse(c.Settings[i].Value)
		}
	}
	return p, err
}

func (c Choice) device() string { return cmp.Or(c.Device, Model) }

// onBoard reports whether the chip has been built already, whatever Config says.
func (c Choice) onBoard() bool { return c.device() != Model && c.device() != device.RTL }

// Board returns the device if it is one that only one search can use at a time, and otherwise "".
func (c Choice) Board() string {
	if c.onBoard() {
		return c.Device
	}
	return ""
}

// String names the machine, and for a chip its configuration and device.
func (c Choice) String() string {
	m, err := engine.LookupMachine(c.Machine)
	if err != nil {
		return c.Machine
	}
	if !m.IsChip {
		return m.Name
	}
	if c.Config == "" && c.onBoard() {
		return m.Name + " on " + c.Device
	}
	return fmt.Sprintf("%s (%s) on %s", m.Name, cmp.Or(c.Config, m.Configs[0]), c.device())
}

// connection is the open device, or nil for a model or a machine in software.
type connection struct{ device device.Device }

func (c connection) bus() chip.Bus { return c.device }

// Close lets go of the device.
func (c connection) Close() error {
	if c.device == nil {
		return nil
	}
	return c.device.Close()
}

func (c Choice) connect() (engine.Machine, connection, error) {
	p, err := c.resolve()
	if err != nil {
		return p.machine, connection{}, err
	}
	simulation := device.Simulation{Parameters: p.config.Parameters, VCD: c.VCD}
	if p.chip != nil {
		simulation.Chip = p.chip.Simulated(p.config)
	}
	d, err := p.device.Open(simulation)
	if err == nil && c.Config != "" && c.onBoard() {
		var found chips.Config
		if found, err = p.chip.Identify(d); err == nil && found.Name != c.Config {
			err = fmt.Errorf("the device is a %s chip in the configuration %s, not %s", p.machine.Name, found.Name, c.Config)
		}
		if err != nil {
			return p.machine, connection{}, errors.Join(err, d.Close())
		}
	}
	return p.machine, connection{d}, err
}

// openParts is connect for a job that needs a machine's parts, and not its search.
func (c Choice) openParts() (*machine.Machine, chip.Bus, connection, error) {
	public, conn, err := c.connect()
	if err != nil {
		return nil, nil, conn, err
	}
	m, _ := machine.Lookup(public.Name)
	bus, err := m.Bus(c.Config, conn.bus())
	if err != nil {
		err = errors.Join(err, conn.Close())
	}
	return m, bus, conn, err
}

// A Searcher is what a job on positions needs of an [engine.Engine].
type Searcher interface {
	NewGame()
	Search(ctx context.Context, game *chess.Game, limits engine.Limits, report func(engine.Info)) (engine.Info, error)
}

// An Engine is a search that owns its device.
type Engine struct {
	*engine.Engine
	connection
}

// OpenEngine opens the machine's search. This can take as long as building a simulator.
func (c Choice) OpenEngine() (*Engine, error) {
	m, conn, err := c.connect()
	if err != nil {
		return nil, err
	}
	e, err := m.Open(engine.WithConfig(c.Config), engine.WithBus(conn.bus()))
	for i := 0; err == nil && i < len(c.Settings); i++ {
		err = e.Set(c.Settings[i].Key, c.Settings[i].Value)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &Engine{e, conn}, nil
}

// IgnoredSettings is [engine.Engine.IgnoredSettings] without opening the search. Only a
// board has to be asked how it is built.
func (c Choice) IgnoredSettings(limits engine.Limits) (list []engine.IgnoredSetting, err error) {
	if len(c.Settings) == 0 {
		return nil, nil
	}
	if !c.onBoard() {
		c.Device, c.VCD = Model, ""
	}
	m, bus, conn, err := c.openParts()
	if err != nil {
		return nil, err
	}
	given, err := m.NewGiven(c.Config, bus)
	for i := 0; err == nil && i < len(c.Settings); i++ {
		err = given.Add(c.Settings[i].Key, c.Settings[i].Value)
	}
	if err = errors.Join(err, conn.Close()); err != nil {
		return nil, err
	}
	for _, ignored := range given.Ignored(search.Limits{Depth: limits.Depth, Mate: limits.Mate}) {
		list = append(list, engine.IgnoredSetting(ignored))
	}
	return list, nil
}

// MachineNames returns the name of every machine.
func MachineNames() []string {
	return text.Names(engine.Machines(), func(m engine.Machine) string { return m.Name })
}
