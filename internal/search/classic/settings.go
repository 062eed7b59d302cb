package classic

import (
	"math"
	"slices"
	"strconv"

	"github.com/gatechess/gatechess/internal/search"
)

// options are the values of the settings.
type options struct {
	alphaBeta, checksFirst, hashTable, killer bool
	quiescence, checkExtensions               bool
	positional, random, iterativeDeepening    bool
	leastValuable, quiescenceLeastValuable    bool
	seed, megabytes                           int
}

// A setting is a description with the way to store its parsed value.
type setting struct {
	search.Setting
	store func(o *options, value int)
}

var settings = []setting{
	toggle("alpha-beta", true, "NegaScout; false is plain min-max",
		func(o *options) *bool { return &o.alphaBeta }),
	toggle("checks-first", true, "try checks before captures",
		func(o *options) *bool { return &o.checksFirst }),
	toggle("hash-table", true, "use the transposition table",
		func(o *options) *bool { return &o.hashTable }),
	toggle("killer", true, "killer heuristic: try early the move that cut off in a sibling node",
		func(o *options) *bool { return &o.killer }),
	toggle("quiescence", true, "play out the captures on one square beyond the horizon",
		func(o *options) *bool { return &o.quiescence }),
	toggle("check-extensions", true, "search a ply deeper after a check, at most twice in a line",
		func(o *options) *bool { return &o.checkExtensions }),
	toggle("positional", true, "add positional terms to the material",
		func(o *options) *bool { return &o.positional }),
	toggle("random", false, "add from -2 to 2 centipawns to each evaluation",
		func(o *options) *bool { return &o.random }),
	number("seed", 0, 0, math.MaxInt32, "seed of the random term",
		func(o *options) *int { return &o.seed }),
	toggle("iterative-deepening", true, "search every depth up to the depth limit, not that one alone",
		func(o *options) *bool { return &o.iterativeDeepening }),
	order("order", "mva", "most or least valuable aggressor first, at full width",
		func(o *options) *bool { return &o.leastValuable }),
	order("quiescence-order", "lva", "most or least valuable aggressor first, in quiescence",
		func(o *options) *bool { return &o.quiescenceLeastValuable }),
	number("hash", search.DefaultHash, 1, search.MaxHash, "size of the transposition table in MB",
		func(o *options) *int { return &o.megabytes }),
}

func toggle(key string, on bool, help string, field func(*options) *bool) setting {
	return setting{
		search.Setting{Key: key, Kind: search.Switch, Default: strconv.FormatBool(on), Help: help},
		func(o *options, value int) { *field(o) = value == 1 },
	}
}

func order(key, initial, help string, leastValuable func(*options) *bool) setting {
	return setting{
		search.Setting{Key: key, Kind: search.Choice, Default: initial, Choices: []string{"mva", "lva"}, Help: help},
		func(o *options, value int) { *leastValuable(o) = value == 1 },
	}
}

func number(key string, initial, least, most int, help string, field func(*options) *int) setting {
	return setting{
		search.Setting{Key: key, Kind: search.Number, Default: strconv.Itoa(initial), Min: least, Max: most, Help: help},
		func(o *options, value int) { *field(o) = value },
	}
}

// Settings describes the keys that the search's Set takes.
func Settings() []search.Setting {
	list := make([]search.Setting, len(settings))
	for i, s := range settings {
		list[i] = s.Setting
		list[i].Choices = slices.Clone(s.Choices)
	}
	return list
}

func (o *options) set(key, value string) error {
	i, n, err := search.ParseSetting(Settings(), key, value)
	if err != nil {
		return err
	}
	settings[i].store(o, n)
	return nil
}

func defaultOptions() (o options, err error) {
	for _, s := range settings {
		if err := o.set(s.Key, s.Default); err != nil {
			return o, err
		}
	}
	return o, nil
}
