package uci

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/device"
	"github.com/gatechess/gatechess/internal/job/backend"
)

// values are what the options are set to.
type values struct {
	choice   backend.Choice // its parts need not fit together until the engine is opened
	machine  engine.Machine // the one that choice names
	overhead time.Duration
	ponder   bool
	showWDL  bool
}

type option struct {
	name    string
	declare func() string // what follows "type"
	set     func(value string) error
	usedBy  func(engine.Machine) bool // nil if by every machine
}

func (o option) isFor(m engine.Machine) bool { return o.usedBy == nil || o.usedBy(m) }

const (
	defaultOverhead = 60 // ms
	// empty is how the protocol writes a string without characters.
	empty = "<empty>"
)

// declareOptions makes the options of every machine, those that GUIs know first.
func (s *server) declareOptions() {
	s.choice, s.overhead = s.config.Choice, defaultOverhead*time.Millisecond
	s.machine, _ = engine.LookupMachine(s.choice.Machine) // the choice has passed its Check
	s.choice.Settings = slices.Clone(s.choice.Settings)
	if s.isSet(eloKey) && !s.isSet(limitStrengthKey) { // as --set has it in every command
		s.choice.Settings = append(s.choice.Settings, backend.Setting{Key: limitStrengthKey, Value: "true"})
	}
	var usual, rare []option
	seen := map[string]bool{}
	for _, m := range engine.Machines() {
		for _, setting := range m.Settings {
			switch {
			case seen[setting.Key]:
			case usualNames[setting.Key] != "":
				usual = append(usual, s.machineOption(setting))
			default:
				rare = append(rare, s.machineOption(setting))
			}
			seen[setting.Key] = true
		}
	}
	s.options = slices.Concat(usual, s.playOptions(), s.choiceOptions(), rare)
}

// playOptions are those that this package carries out itself.
func (s *server) playOptions() []option {
	showWDL := check("UCI_ShowWDL", func(on bool) { s.showWDL = on })
	showWDL.usedBy = func(m engine.Machine) bool { return m.HasChances }
	return []option{
		{name: "Clear Hash", declare: func() string { return "button" }, set: func(string) error { s.clearHash(); return nil }},
		typed(engine.Setting{Key: "Move Overhead", Kind: engine.Number, Default: strconv.Itoa(defaultOverhead), Max: 10000},
			func(ms int) { s.overhead = time.Duration(ms) * time.Millisecond }),
		check("Ponder", func(on bool) { s.ponder = on }),
		check("UCI_Chess960", s.setChess960),
		showWDL,
		check("OwnBook", s.book.use),
		stringOption("BookFile", "", s.book.open),
	}
}

// choiceOptions are declared whatever the machine, so that a GUI can choose any other.
func (s *server) choiceOptions() []option {
	names := backend.MachineNames()
	return []option{
		typed(engine.Setting{Key: "Machine", Kind: engine.Choice, Default: s.machine.Name, Choices: names},
			func(i int) { s.choice.Machine, s.machine = names[i], engine.Machines()[i] }),
		stringOption("Device", cmp.Or(s.choice.Device, backend.Model), s.setDevice),
		stringOption("Config", s.choice.Config, s.setConfig),
	}
}

// listOptions leaves out those that would do nothing on the current machine.
func (s *server) listOptions() {
	m := s.machine
	for _, o := range s.options {
		if o.isFor(m) {
			s.out.line("option name %s type %s", o.name, o.declare())
		}
	}
}

// typed returns an option that gives store its value as [engine.Setting.Parse] does.
func typed(setting engine.Setting, store func(int)) option {
	return option{name: setting.Key, declare: func() string { return declaration(setting) }, set: func(value string) error {
		n, err := setting.Parse(value)
		if err == nil {
			store(n)
		}
		return err
	}}
}

func check(name string, store func(bool)) option {
	return typed(engine.Setting{Key: name, Default: "false"}, func(n int) { store(n == 1) })
}

func stringOption(name, initial string, set func(string) error) option {
	return option{name: name, declare: func() string { return declaration(engine.Setting{Kind: engine.Text, Default: initial}) }, set: set}
}

func declaration(setting engine.Setting) string {
	n, _ := setting.Parse(setting.Default) // a flag may have spelt it "on" or "LVA"
	switch setting.Kind {
	case engine.Text, engine.Decimal:
		return "string default " + cmp.Or(setting.Default, empty)
	case engine.Number:
		return fmt.Sprintf("spin default %d min %d max %d", n, setting.Min, setting.Max)
	case engine.Choice:
		return fmt.Sprintf("combo default %s var %s", setting.Choices[n], strings.Join(setting.Choices, " var "))
	}
	return fmt.Sprintf("check default %t", n == 1)
}

func (s *server) findOption(name string) int {
	return slices.IndexFunc(s.options, func(o option) bool { return strings.EqualFold(o.name, name) })
}

func (s *server) setOption(arguments string) error {
	keyword, rest := cutWord(arguments)
	name, value := cutAt(rest, "value")
	if !strings.EqualFold(keyword, "name") || name == "" {
		return errors.New("expected setoption name NAME value VALUE")
	}
	i := s.findOption(name)
	if i < 0 {
		return fmt.Errorf("unknown option %s", text.Quote(name))
	}
	if value == empty {
		value = ""
	}
	if err := s.options[i].set(value); err != nil {
		return fmt.Errorf("%s is unchanged: %w", s.options[i].name, err)
	}
	delete(s.told, s.options[i].name)
	if m := s.machine; !s.options[i].isFor(m) {
		s.tell(keptRemark(m, s.options[i].name))
	}
	if _, err := s.wanted().Check(); err != nil { // a later option may still mend it
		s.out.note("as the options stand, the engine cannot play: %v", err)
	}
	return nil
}

func (s *server) setDevice(spec string) error {
	if _, err := device.Parse(spec); err != nil {
		return err
	}
	s.choice.Device = spec
	return nil
}

// setConfig takes the name of any chip's configuration, since Machine may be set later.
func (s *server) setConfig(name string) error {
	var known []string
	for _, m := range engine.Machines() {
		for _, config := range m.Configs {
			if !slices.Contains(known, config) {
				known = append(known, config)
			}
		}
	}
	if name != "" && !slices.Contains(known, name) {
		return fmt.Errorf("unknown configuration %s: the chips have %s", text.Quote(name), strings.Join(known, ", "))
	}
	s.choice.Config = name
	return nil
}

// setChess960 reads the position again, because castling is written differently.
func (s *server) setChess960(on bool) {
	if s.choice.Chess960 != on {
		s.choice.Chess960 = on
		s.game = nil // so that none of it is kept
		s.setPosition(s.position)
	}
}
