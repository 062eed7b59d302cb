package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/syzygytest"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// otherValues gives each setting of a machine a value that is not its default.
func otherValues(t *testing.T, m engine.Machine) map[string]string {
	values := map[string]string{"hash": "4", "threads": "2", "multipv": "2", "elo": "1500", "seed": "7", "lazy-margin": "0"}
	weights := map[string][]byte{"belle": new(evaluator.Set).Marshal(), "gatemaster": new(network.Network).Encode()}
	for key, content := range map[string][]byte{"eval-file": nnue.New(nnue.Shape{KingBuckets: 1, Hidden: nnue.HiddenStep, Layers: 1, Outputs: 1}).Encode(), "weights-file": weights[m.Name]} {
		values[key] = filepath.Join(t.TempDir(), key)
		if err := os.WriteFile(values[key], content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, s := range m.Settings {
		switch s.Kind {
		case engine.Switch:
			values[s.Key] = strconv.FormatBool(s.Default != "true")
		case engine.Number:
			if m.Name == "gatemaster" && values[s.Key] == "" {
				values[s.Key] = strconv.Itoa(s.Min)
			}
		case engine.Choice:
			values[s.Key] = s.Choices[(slices.Index(s.Choices, s.Default)+1)%len(s.Choices)]
		}
	}
	return values
}

func setAll(t *testing.T, e *engine.Engine, settings ...string) *engine.Engine {
	t.Helper()
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if err := e.Set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return e
}

// A trial compares searches with and without one more setting.
type trial struct {
	open   func() *engine.Engine
	limits engine.Limits
}

var trialPositions = []string{
	"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", "r1bqk2r/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN2/PP1N1PPP/R2QKB1R w KQkq", reference.Kiwipete,
}

func (r trial) check(t *testing.T, m engine.Machine, values map[string]string, before ...string) {
	t.Helper()
	results := func(e *engine.Engine, fen string) engine.Info {
		info := find(t, e, reference.Position(fen), r.limits)
		info.Time = 0
		if m.Name == "gatemaster" { // the mere writing of its registers takes cycles
			info.Cycles, info.Transfers = 0, 0
		}
		return info
	}
	var without []engine.Info
	for e, i := setAll(t, r.open(), before...), 0; i < len(trialPositions); i++ {
		without = append(without, results(e, trialPositions[i]))
	}
	for _, s := range m.Settings {
		if strings.HasPrefix(s.Key, "syzygy-") || s.Key == "chip-mhz" { // they act in endings and on time, and have their own tests
			continue
		}
		setting := s.Key + "=" + values[s.Key]
		// In plain min-max the order of the moves only breaks ties, which these positions need not have.
		onlyTies := slices.Contains(before, "alpha-beta=false") && (s.Key == "checks-first" || s.Kind == engine.Choice)
		if slices.Contains(before, setting) || onlyTies {
			continue
		}
		e, acts := setAll(t, setAll(t, r.open(), before...), setting), false
		for i := 0; i < len(trialPositions) && !acts; i++ {
			acts = !reflect.DeepEqual(results(e, trialPositions[i]), without[i])
		}
		ignored := e.IgnoredSettings(r.limits)
		if told := slices.ContainsFunc(ignored, func(i engine.IgnoredSetting) bool { return i.Key == s.Key }); told == acts {
			t.Errorf("%s after %q: it changes the search: %t; said to be ignored: %v", setting, before, acts, ignored)
		}
	}
}

func TestEverySettingActsOrIsSaidNotTo(t *testing.T) {
	depths := map[string]int{"cpu": 9, "belle": 5, "gatemaster": 10}
	for _, m := range engine.Machines() {
		for _, config := range append(slices.Clone(m.Configs), "")[:max(len(m.Configs), 1)] {
			t.Run(m.Name+" "+config, func(t *testing.T) {
				t.Parallel()
				values := otherValues(t, m)
				if config == "dual" {
					values["threads"] = "1"
				}
				r := trial{func() *engine.Engine { return open(t, m.Name, engine.WithConfig(config)) }, engine.Limits{Depth: max(depths[m.Name], 4), Nodes: 30_000}}
				r.check(t, m, values)
				switch m.Name {
				case "cpu": // the one level without noise
					r.check(t, m, values, "limit-strength=true", "elo=3000")
					r.check(t, m, values, "limit-strength=false")
				case "mbchess", "belle": // the other classic machines share the first one's search
					for _, s := range m.Settings {
						if s.Kind == engine.Switch {
							r.check(t, m, values, s.Key+"="+values[s.Key])
						}
					}
					r.limits = engine.Limits{Nodes: 20_000}
					r.check(t, m, values)
				}
			})
		}
	}
}

// A chip behind a bus is asked what it has: this one is like neither configuration.
func TestTheChipOnABusSaysWhatItLacks(t *testing.T) {
	m, _ := engine.LookupMachine("belle")
	onBus := func() *engine.Engine {
		return open(t, m.Name, engine.WithBus(belle.NewModel(belle.Config{HashBits: 8, AllExtras: true, Depth: 64})))
	}
	trial{onBus, engine.Limits{Depth: 5}}.check(t, m, otherValues(t, m))
}

func TestIgnoredOptionsOfOpen(t *testing.T) {
	for want, e := range map[string]*engine.Engine{
		"[]": open(t, "cpu", engine.WithHash(1)),
		"[hash has no effect: the chip's table has a fixed size of 16384 entries]": open(t, "belle", engine.WithHash(1)),
		"[config has no effect: the chip on the bus is built as planes]": open(t, "codeblue",
			engine.WithConfig("squares"), engine.WithBus(codeblue.NewModel(codeblue.Config{}))),
	} {
		if got := fmt.Sprint(e.IgnoredSettings(engine.Limits{})); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEloAloneLimitsTheStrength(t *testing.T) {
	nodes := func(settings ...string) uint64 {
		return find(t, setAll(t, open(t, "cpu"), settings...), chess.StartPosition(), engine.Limits{Depth: 14}).Nodes
	}
	full, limited := nodes(), nodes("limit-strength=true", "elo=3000")
	if alone, off := nodes("elo=3000"), nodes("elo=3000", "limit-strength=false"); limited >= full || alone != limited || off != full {
		t.Errorf("nodes: %d in full, %d limited, %d with elo alone, %d switched off again", full, limited, alone, off)
	}
}

func TestTablebaseSettings(t *testing.T) {
	path := "syzygy-path=" + syzygytest.Write(t)
	const capture, tooLate = "8/8/8/3k4/8/8/1n6/KR6 w - - 0 1", "8/8/8/3k4/8/8/8/KR6 w - - 90 1"
	search := func(fen string, settings ...string) engine.Info {
		return find(t, setAll(t, open(t, "cpu"), settings...), reference.Position(fen), engine.Limits{Depth: 4})
	}
	for i, info := range []engine.Info{
		search(capture), search(capture, path, "syzygy-probe-limit=2"), search(capture, path, "syzygy-probe-depth=50"), search(capture, path, "elo=2000"),
	} {
		if info.TBHits != 0 {
			t.Errorf("case %d probes: %+v", i, info)
		}
	}
	if with, without := search(tooLate, path), search(tooLate, path, "syzygy-50-move-rule=false"); with.Score.Centipawns > 2 || without.Score.Centipawns < 19_000 {
		t.Errorf("%v with the rule, %v without", with.Score, without.Score)
	}
	if got := fmt.Sprint(setAll(t, open(t, "cpu"), "syzygy-probe-limit=5").IgnoredSettings(engine.Limits{})); !strings.Contains(got, "no syzygy-path") {
		t.Errorf("a limit without tables: %s", got)
	}
}
