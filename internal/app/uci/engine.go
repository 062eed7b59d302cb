package uci

import (
	"fmt"

	"github.com/gatechess/gatechess/internal/hw/device"
	"github.com/gatechess/gatechess/internal/job/backend"
)

// wanted is the machine to open, without its settings. A GUI keeps Device and
// Config when the user leaves a chip, so they must not stand in the way then.
func (s *server) wanted() backend.Choice {
	m := s.machine
	if !m.IsChip {
		return backend.Choice{Machine: m.Name}
	}
	c := backend.Choice{Machine: m.Name, Device: s.choice.Device, Config: s.choice.Config, Chess960: s.choice.Chess960}
	if c.Device == device.RTL {
		c.VCD = s.choice.VCD
	}
	return c
}

func (s *server) engineIsCurrent() bool {
	return s.engine != nil && s.opened.String() == s.wanted().String()
}

func sameMachine(a, b backend.Choice) bool {
	return a.Machine == b.Machine && a.Device == b.Device && a.Config == b.Config && a.Chess960 == b.Chess960
}

// openEngine makes the engine the one that the options ask for, or fails.
func (s *server) openEngine() error {
	wanted := s.wanted()
	if s.engine != nil && sameMachine(wanted, s.opened) {
		return nil // as before nearly every move
	}
	m, err := wanted.Check()
	if err != nil || s.engineIsCurrent() {
		return err
	}
	s.closeEngine()
	open := s.config.Open
	if open == nil {
		open = func(c backend.Choice) (Engine, error) { return c.OpenEngine() }
	}
	e, err := open(wanted)
	if err != nil {
		return fmt.Errorf("cannot open %v: %w", wanted, err)
	}
	s.engine, s.opened = e, wanted
	s.applySettings(m)
	return nil
}

func (s *server) closeEngine() {
	if s.engine != nil {
		s.out.problem(s.engine.Close())
		s.engine = nil
	}
}

func (s *server) clearHash() {
	if s.engine != nil {
		s.engine.NewGame()
	}
}
