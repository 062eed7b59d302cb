package uci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
)

const eloKey, limitStrengthKey, chipMHzKey = "elo", "limit-strength", "chip-mhz"

// usualNames are the names under which GUIs know some of the machines' settings.
var usualNames = map[string]string{
	"hash": "Hash", "threads": "Threads", "multipv": "MultiPV", "eval-file": "EvalFile",
	"limit-strength": "UCI_LimitStrength", "elo": "UCI_Elo", chipMHzKey: "ChipMHz",
	"syzygy-path": "SyzygyPath", "syzygy-probe-limit": "SyzygyProbeLimit", "syzygy-probe-depth": "SyzygyProbeDepth", "syzygy-50-move-rule": "Syzygy50MoveRule",
}

func optionName(key string) string { return cmp.Or(usualNames[key], key) }

func hasSetting(m engine.Machine, key string) bool {
	_, err := m.Setting(key)
	return err == nil
}

func withKey(key string) func(backend.Setting) bool {
	return func(s backend.Setting) bool { return strings.EqualFold(s.Key, key) }
}

func (s *server) isSet(key string) bool { return slices.ContainsFunc(s.choice.Settings, withKey(key)) }

// countsChipTime reports whether the wall clock is of no account to the open engine.
func (s *server) countsChipTime() bool {
	setting, err := s.machine.Setting(chipMHzKey)
	i := slices.IndexFunc(s.choice.Settings, withKey(chipMHzKey))
	if err != nil || i < 0 || s.opened.Board() != "" {
		return false
	}
	khz, _ := setting.Parse(s.choice.Settings[i].Value)
	return khz > 0
}

// machineOption is the option for a setting of the search. Machines may differ in its default and its range.
func (s *server) machineOption(usual engine.Setting) option {
	key, given := usual.Key, slices.Clone(s.choice.Settings)
	current := func() engine.Setting {
		setting, err := s.machine.Setting(key)
		if err != nil {
			setting = usual
		}
		for _, g := range given {
			if withKey(key)(g) {
				setting.Default = g.Value
			}
		}
		setting.Key = optionName(key)
		return setting
	}
	return option{
		name: optionName(key), declare: func() string { return declaration(current()) },
		usedBy: func(m engine.Machine) bool { return hasSetting(m, key) },
		set: func(value string) error {
			if _, err := current().Parse(value); err != nil {
				return err
			}
			if key == eloKey && !s.isSet(limitStrengthKey) { // a GUI sends UCI_Elo even for full strength
				if err := s.change(limitStrengthKey, "false"); err != nil {
					return err
				}
			}
			return s.change(key, value)
		},
	}
}

// change passes a setting to the engine, or keeps it until there is one that has it.
func (s *server) change(key, value string) error {
	switch {
	case !s.engineIsCurrent():
		s.closeEngine() // it would miss the change if the choice came back to it
	case hasSetting(s.machine, key):
		if err := s.engine.Set(key, value); err != nil {
			return err
		}
		s.choice.Settings = slices.DeleteFunc(s.choice.Settings, withKey(key))
	}
	s.choice.Settings = append(s.choice.Settings, backend.Setting{Key: key, Value: value})
	return nil
}

// applySettings gives a new engine, for each key, the latest value that it accepts.
// So a refusal has the same effect as it would have had when the option was set.
func (s *server) applySettings(m engine.Machine) {
	var kept []backend.Setting
	for _, setting := range slices.Backward(s.choice.Settings) {
		if hasSetting(m, setting.Key) {
			if slices.ContainsFunc(kept, withKey(setting.Key)) {
				continue
			}
			if err := s.engine.Set(setting.Key, setting.Value); err != nil {
				s.out.problem(fmt.Errorf("%s is unchanged: %w", optionName(setting.Key), err))
				continue
			}
		}
		kept = append(kept, setting)
	}
	slices.Reverse(kept)
	s.choice.Settings = kept
}
