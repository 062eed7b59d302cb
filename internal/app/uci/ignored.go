package uci

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
)

// A remark says that an option has no effect.
type remark struct{ option, text string }

func keptRemark(m engine.Machine, option string) remark {
	return remark{option, fmt.Sprintf("machine %s ignores %s, which is kept for a machine that has it", m.Name, option)}
}

// remarks covers every option that has been set, given the settings that the machine ignores.
func (s *server) remarks(ignored []engine.IgnoredSetting) (list []remark) {
	m := s.machine
	for _, setting := range ignored {
		setting.Key = optionName(setting.Key)
		setting.Why = strings.NewReplacer(limitStrengthKey, optionName(limitStrengthKey), "syzygy-path", optionName("syzygy-path")).Replace(setting.Why)
		list = append(list, remark{setting.Key, setting.String()})
	}
	for _, setting := range s.choice.Settings {
		if !hasSetting(m, setting.Key) {
			list = append(list, keptRemark(m, optionName(strings.ToLower(setting.Key))))
		}
	}
	if s.showWDL && !m.HasChances {
		list = append(list, keptRemark(m, "UCI_ShowWDL"))
	}
	if !m.IsChip && (s.choice.Config != "" || s.choice.Device != "" && s.choice.Device != backend.Model) {
		list = append(list, remark{"Device", fmt.Sprintf("machine %s is no chip: Device and Config wait until Machine is one", m.Name)})
	}
	if s.book.moves != nil && !s.book.on {
		list = append(list, remark{"BookFile", "BookFile has no effect: OwnBook is false"})
	}
	return list
}

// tell makes a remark once for each time that its option is set.
func (s *server) tell(r remark) {
	if s.told[r.option] != r.text {
		s.told[r.option] = r.text
		s.out.note("%s", r.text)
	}
}

// tellIgnored is for when a GUI has finished setting options, since one can give another its effect.
func (s *server) tellIgnored(limits engine.Limits) {
	for _, r := range s.remarks(s.engine.IgnoredSettings(limits)) {
		s.tell(r)
	}
}

// IgnoredOptions returns what a conversation would say of options that have no effect, and
// opens no machine: ask tells which of its settings one ignores. Bad options are left out.
func IgnoredOptions(choice backend.Choice, options []backend.Setting, ask func(backend.Choice) ([]engine.IgnoredSetting, error)) (notes []string, err error) {
	s := newServer(io.Discard, Config{Choice: choice})
	defer s.book.close()
	for _, o := range options {
		_ = s.setOption("name " + o.Key + " value " + o.Value)
	}
	wanted := s.wanted()
	wanted.Settings = slices.DeleteFunc(slices.Clone(s.choice.Settings), func(setting backend.Setting) bool { return !hasSetting(s.machine, setting.Key) })
	ignored, err := ask(wanted)
	for _, r := range s.remarks(ignored) {
		notes = append(notes, r.text)
	}
	return notes, err
}
