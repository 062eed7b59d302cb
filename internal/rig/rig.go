// Package rig puts together the machine and the device that a user has chosen.
package rig

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/chip"
	"github.com/gatechess/gatechess/internal/device"
	"github.com/gatechess/gatechess/internal/machine"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/textfile"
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

// Check says what is wrong with the choice, without opening anything.
func (c Choice) Check() (machine.Machine, error) {
	m, err := machine.Lookup(c.Machine)
	if err != nil {
		return m, err
	}
	if _, err := device.Parse(c.Device); err != nil {
		return m, err
	}
	if c.VCD != "" && c.Device != device.RTL {
		return m, errors.New("--vcd records a simulation, so it needs --device rtl")
	}
	if !m.Chip && c.device() != Model {
		return m, fmt.Errorf("machine %s is no chip, so it cannot run on device %s: choose a chip such as %s",
			m.Name, textfile.Quote(c.Device), machine.CodeBlue)
	}
	if _, err := m.Config(c.Config); err != nil {
		return m, err
	}
	if m.Chip && c.Chess960 {
		return m, fmt.Errorf("machine %s is a chip and cannot play Chess960: choose one that is none, such as %s", m.Name, machine.Default)
	}
	for _, s := range c.Settings {
		if _, _, err := search.ParseSetting(m.Settings, s.Key, s.Value); err != nil {
			return m, err
		}
	}
	return m, nil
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
	m, err := machine.Lookup(c.Machine)
	if err != nil {
		return c.Machine
	}
	if !m.Chip {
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

func (c Choice) connect() (machine.Machine, connection, error) {
	m, err := c.Check()
	if err != nil || !m.Chip {
		return m, connection{}, err
	}
	spec, err := device.Parse(c.Device)
	if err != nil {
		return m, connection{}, err
	}
	d, err := spec.Open(device.Simulation{Chip: m.Name, Parameters: m.Parameters(cmp.Or(c.Config, m.Configs[0])), VCD: c.VCD})
	if err == nil && c.Config != "" && c.onBoard() {
		var found string
		if found, err = m.Identify(d); err == nil && found != c.Config {
			err = fmt.Errorf("the device is a %s chip in the configuration %s, not %s", m.Name, found, c.Config)
		}
		if err != nil {
			return m, connection{}, errors.Join(err, d.Close())
		}
	}
	return m, connection{d}, err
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
	e, err := engine.Open(m.Name, engine.WithConfig(c.Config), engine.WithBus(conn.bus()))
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
	m, conn, err := c.connect()
	if err != nil {
		return nil, err
	}
	given, err := m.NewGiven(c.Config, conn.bus())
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
