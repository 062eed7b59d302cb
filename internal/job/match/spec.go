package match

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/program"
)

// A Spec describes an engine: either a Command, or one of this program's Machines.
type Spec struct {
	Name    string       `json:"name,omitzero"`
	Command string       `json:"cmd,omitzero"`
	Args    []string     `json:"args,omitempty"`
	Dir     string       `json:"dir,omitzero"`
	Machine string       `json:"machine,omitzero"`
	Device  string       `json:"device,omitzero"`
	Config  string       `json:"config,omitzero"`
	Options []uci.Option `json:"options,omitempty"`
	Limits  Limits       `json:"limits"`
}

// ParseSpec reads "key=value,key=value...", in which a doubled comma stands for a comma.
// The defaults apply if it gives no limit of its own.
func ParseSpec(typed string, defaults Limits, chess960 bool) (Spec, error) {
	var s Spec
	seen := map[string]bool{}
	for i, field := range splitFields(typed) {
		key, value, ok := strings.Cut(field, "=")
		switch key = strings.TrimSpace(key); {
		case !ok && i == 0:
			key, value = "cmd", field
		case !ok && !strings.HasPrefix(key, "option."): // a button has no value
			return s, fmt.Errorf("expected key=value, not %s", text.Quote(field))
		}
		if seen[strings.ToLower(key)] && key != "arg" {
			return s, fmt.Errorf("%s is given twice", text.Quote(key))
		}
		seen[strings.ToLower(key)] = true
		if err := s.set(key, value); err != nil {
			return s, err
		}
	}
	s.Limits = cmp.Or(s.Limits, defaults)
	return s, s.check(chess960)
}

func splitFields(text string) []string {
	const comma = "\x00" // no argument can hold one
	fields := strings.Split(strings.ReplaceAll(text, ",,", comma), ",")
	for i := range fields {
		fields[i] = strings.ReplaceAll(fields[i], comma, ",")
	}
	return fields
}

func (s *Spec) set(key, value string) error {
	texts := map[string]*string{
		"name": &s.Name, "cmd": &s.Command, "dir": &s.Dir, "machine": &s.Machine, "device": &s.Device, "config": &s.Config,
	}
	switch option, isOption := strings.CutPrefix(key, "option."); {
	case texts[key] != nil:
		*texts[key] = value
	case isOption:
		s.Options = append(s.Options, uci.Option{Name: option, Value: value})
	case key == "arg":
		s.Args = append(s.Args, value)
	case key == "tc" || key == "movetime" || key == "depth" || key == "nodes":
		return s.Limits.Set(key, value)
	default:
		return fmt.Errorf("unknown key %s: use cmd, arg, dir, machine, device, config, name, option.NAME, tc, movetime, depth or nodes",
			text.Quote(key))
	}
	return nil
}

func (s *Spec) check(chess960 bool) error {
	switch {
	case (s.Command == "") == (s.Machine == ""):
		return errors.New("give either cmd= or machine=")
	case s.Command != "" && s.Device+s.Config != "":
		return errors.New("device= and config= go with machine=, not with cmd=")
	case s.Limits == Limits{}:
		return errors.New("it has no limit: give --tc, --movetime, --depth or --nodes, or one of its own such as tc=10+0.1")
	case s.Command != "":
		return nil
	}
	choice := s.choice()
	choice.Chess960 = chess960
	_, err := choice.Check()
	return err
}

// choice is the machine that will play, which options can change.
func (s *Spec) choice() backend.Choice {
	c := backend.Choice{Machine: s.Machine, Device: s.Device, Config: s.Config}
	parts := map[string]*string{"machine": &c.Machine, "device": &c.Device, "config": &c.Config}
	for _, o := range s.Options {
		if part := parts[strings.ToLower(o.Name)]; part != nil {
			*part = o.Value
		}
	}
	return c
}

// Board returns the device, if the engine plays on one that no second process can use.
func (s *Spec) Board() string { return s.choice().Board() }

// countsChipTime reports whether the engine's time is that of a simulated chip, which only it can tell.
func (s *Spec) countsChipTime() bool {
	return s.Board() == "" && slices.ContainsFunc(s.Options, func(o uci.Option) bool {
		return strings.EqualFold(o.Name, "ChipMHz") && strings.Trim(o.Value, "0. ") != ""
	})
}

// resolve makes the paths absolute and returns how to run the engine.
func (s *Spec) resolve() (c uci.Config, err error) {
	if s.Dir != "" {
		if s.Dir, err = filepath.Abs(s.Dir); err != nil {
			return c, err
		}
		if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
			return c, fmt.Errorf("there is no folder %s", s.Dir)
		}
	}
	c = uci.Config{Args: s.Args, Dir: s.Dir, Options: s.Options}
	if s.Command != "" {
		c.Path, err = program.Find(s.Command, s.Dir)
		s.Command = cmp.Or(c.Path, s.Command)
		return c, err
	}

	// Opening it once builds a simulator before any clock or timeout runs, and brings out
	// a failure that UCI could only mention in passing.
	choice := s.choice()
	e, err := choice.OpenEngine()
	if err != nil {
		return c, err
	}
	c.Args = append([]string{"uci", "--machine", choice.Machine, "--device", cmp.Or(choice.Device, backend.Model), "--config", choice.Config}, s.Args...)
	c.Path, err = os.Executable()
	return c, errors.Join(err, e.Close())
}
