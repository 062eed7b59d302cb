package onchip

import (
	"fmt"
	"strconv"

	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/search"
)

const defaultMargin = 80

var extras = []struct {
	key  string
	bit  belle.Extra
	help string
}{
	{"hash-move", belle.HashMove, "try the transposition table's move first"},
	{"killer", belle.Killers, "killer heuristic: try the quiet moves that last cut off at this ply"},
	{"null-window", belle.NullWindow, "search all moves but the first with a null window"},
	{"null-move", belle.NullMove, "null-move pruning"},
	{"reductions", belle.Reductions, "late-move reductions (LMR)"},
	{"skip-captures", belle.SkipCaptures, "delta and exchange pruning in quiescence"},
	{"futility", belle.Futility, "futility and reverse futility pruning"},
	{"evasions", belle.Evasions, "in check, try only the moves that can end it"},
	{"history", belle.History, "adjust late-move reductions by the history heuristic"},
	{"checks", belle.Checks, "where futility skips the quiet moves, still try checks"},
}

// Settings returns the keys of Set.
func Settings() []search.Setting {
	settings := []search.Setting{
		{Key: "hash", Kind: search.Number, Default: strconv.Itoa(search.DefaultHash), Min: 1, Max: search.MaxHash,
			Help: "accepted, but the chip's table has a fixed size"},
		{Key: "hash-table", Kind: search.Switch, Default: "true", Help: "use the chip's transposition table"},
		{Key: "extras", Kind: search.Switch, Default: "true", Help: "false turns all the extras off, which leaves the machine of 1980"},
		{Key: "lazy-margin", Kind: search.Number, Default: strconv.Itoa(defaultMargin), Max: belle.MaxMargin,
			Help: "the centipawns by which the fast score must cut off, to spare the slow one"},
		{Key: "weights-file", Kind: search.Text, Help: "the path of weights from train belle; empty for the built-in ones"},
		ChipMHz,
	}
	for _, e := range extras {
		settings = append(settings, search.Setting{Key: e.key, Kind: search.Switch, Default: "true", Help: e.help})
	}
	return settings
}

// options are the settings' values.
type options struct {
	rules    belle.Rules
	noExtras bool
	khz      int
	weights  *evaluator.Set
}

func (o *options) effectiveRules() belle.Rules {
	rules := o.rules
	if o.noExtras {
		rules.Extras = 0
	}
	return rules
}

func (o *options) set(key, value string) error {
	settings := Settings()
	i, n, err := search.ParseSetting(settings, key, value)
	if err != nil {
		return err
	}
	key = settings[i].Key
	switch key {
	case "hash-table":
		o.rules.NoHash = n == 0
	case "extras":
		o.noExtras = n == 0
	case "lazy-margin":
		o.rules.Margin = n
	case "chip-mhz":
		o.khz = n
	case "weights-file":
		o.weights, err = evaluator.Load(value)
	}
	for _, e := range extras {
		if e.key == key {
			o.rules.Extras = o.rules.Extras&^e.bit | e.bit*belle.Extra(n)
		}
	}
	return err
}

// Lacks says, by key, why the chip on a bus has no use for a setting.
func Lacks(bus chip.Bus) (map[string]string, error) {
	c, err := belle.Identify(bus)
	lacks := map[string]string{"hash": fmt.Sprintf("the chip's table has a fixed size of %d entries", 1<<c.HashBits)}
	without := func(part string, keys ...string) {
		for _, key := range keys {
			lacks[key] = "the chip is built without " + part
		}
	}
	NoteRealClock(bus, lacks)
	if c.HashBits == 0 {
		without("a transposition table", "hash", "hash-table", "hash-move")
	}
	if !c.AllExtras {
		without("this extra", "history", "checks")
	}
	if !c.Slow {
		without("the slow evaluation", "lazy-margin")
	}
	return lacks, err
}
