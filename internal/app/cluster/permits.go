package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/match"
)

// Permits are all that a worker runs, beside its own machines on their models.
type Permits struct {
	Engines     map[string]string // the program for each name
	Devices     []string
	FileOptions []string // options that may have any value, such as a path
}

func (p *Permits) program(name string) (string, error) {
	if program := p.Engines[name]; program != "" {
		return program, nil
	}
	return "", fmt.Errorf("it has no engine named %s: start the workers with --engine NAME=PROGRAM", text.Quote(name))
}

func (p *Permits) device(name string) error {
	if name == "" || name == backend.Model || slices.Contains(p.Devices, name) {
		return nil
	}
	return fmt.Errorf("it has no device %s: start the workers with --device", text.Quote(name))
}

var (
	plainText = regexp.MustCompile(`^([\w +-]|\d\.\d)*$`)
	fileWord  = regexp.MustCompile(`(?i)file|path|log|dir|folder`)
)

// option passes numbers and plain words. An engine may read or write whatever a path names.
func (p *Permits) option(name, value string) error {
	switch {
	case strings.EqualFold(strings.TrimSpace(name), "device"):
		return p.device(value)
	case slices.ContainsFunc(p.FileOptions, func(allowed string) bool { return strings.EqualFold(allowed, name) }) && text.Printable(value) == value:
		return nil
	case plainText.MatchString(name+value) && !fileWord.MatchString(name) && !strings.Contains(name, " value"):
		return nil
	}
	return fmt.Errorf("the option %s could name a file: start the workers with --allow-option", text.Quote(name))
}

func (p *Permits) options(options []uci.Option) (err error) {
	for i := 0; i < len(options) && err == nil; i++ {
		err = p.option(options[i].Name, options[i].Value)
	}
	return err
}

func (p *Permits) choice(c backend.Choice) error {
	if c.VCD != "" { // no client offers it, but the work is a file that others can write
		return errors.New("it writes no waveforms")
	}
	err := p.device(c.Device)
	for i := 0; i < len(c.Settings) && err == nil; i++ {
		err = p.option(c.Settings[i].Key, c.Settings[i].Value)
	}
	return err
}

// spec puts the worker's own program in place of an engine's name.
func (p *Permits) spec(s *match.Spec) (err error) {
	if len(s.Args) > 0 || s.Dir != "" {
		return errors.New("it takes no arg= or dir=: give it a script that starts the engine so")
	}
	if s.Command != "" {
		s.Command, err = p.program(s.Command)
	}
	return cmp.Or(err, p.device(s.Device), p.options(s.Options))
}

func (p *Permits) rules(r match.Rules) error {
	if r.SyzygyPath == "" {
		return nil
	}
	return p.option("SyzygyPath", r.SyzygyPath)
}
