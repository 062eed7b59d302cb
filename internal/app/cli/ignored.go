package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/engine"
	protocol "github.com/gatechess/gatechess/internal/app/uci"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/job/records"
)

// reachable puts the model in the place of a device that is on another computer.
func (c *common) reachable(choice backend.Choice) backend.Choice {
	if c.remote != nil {
		choice.Device = backend.Model
	}
	return choice
}

// noteIgnored names the settings that will have no effect.
func (c *common) noteIgnored(limits engine.Limits) error {
	ignored, err := c.reachable(c.choice).IgnoredSettings(limits)
	for _, setting := range ignored {
		c.con.Complain(fmt.Errorf("note: %v", setting))
	}
	return err
}

// noteUnseenLines covers multipv, which acts on the search but not on a game's listing or PGN.
func (c *common) noteUnseenLines(file records.File) {
	several := func(s backend.Setting) bool { return strings.EqualFold(s.Key, "multipv") && s.Value != "1" }
	if file.HoldsGames() && !c.json && slices.ContainsFunc(c.choice.Settings, several) {
		c.con.Complain(errors.New("note: multipv has no effect: for games, only --json gives the other lines"))
	}
}

// noteIgnoredOptions names the options that will have no effect on the engines of a match.
func (c *common) noteIgnoredOptions(engines []match.Spec) error {
	for i, spec := range engines {
		notes, err := c.ignoredOptions(spec)
		if err != nil {
			return fmt.Errorf("engine %d: %w", i+1, err)
		}
		for _, note := range notes {
			c.con.Complain(fmt.Errorf("note: engine %d: %s", i+1, note))
		}
	}
	return nil
}

func (c *common) ignoredOptions(spec match.Spec) ([]string, error) {
	if spec.Machine == "" {
		return ignoredByProtocol(spec.Options), nil
	}
	var options []backend.Setting
	for _, o := range spec.Options {
		options = append(options, backend.Setting{Key: o.Name, Value: o.Value})
	}
	choice := backend.Choice{Machine: spec.Machine, Device: spec.Device, Config: spec.Config}
	return protocol.IgnoredOptions(choice, options, func(choice backend.Choice) ([]engine.IgnoredSetting, error) {
		return c.reachable(choice).IgnoredSettings(engine.Limits{Depth: spec.Limits.Depth})
	})
}

// ignoredByProtocol is what UCI itself tells of another program's options.
func ignoredByProtocol(options []uci.Option) []string {
	find := func(name string) int {
		return slices.IndexFunc(options, func(o uci.Option) bool { return strings.EqualFold(o.Name, name) })
	}
	if limit := find("UCI_LimitStrength"); find("UCI_Elo") >= 0 && (limit < 0 || !strings.EqualFold(options[limit].Value, "true")) {
		return []string{"UCI_Elo has no effect unless UCI_LimitStrength is true"}
	}
	return nil
}
