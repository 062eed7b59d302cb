package uci_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/app/uci"
	"github.com/gatechess/gatechess/internal/job/backend"
)

func TestAnOptionWithoutEffectIsNamedOnce(t *testing.T) {
	const kept = ", which is kept for a machine that has it"
	book := writeFile(t, oddBook(t))
	for _, test := range []struct {
		options []string
		want    string
	}{
		{[]string{set("UCI_Elo", 1350)}, "UCI_Elo has no effect: UCI_LimitStrength is false"},
		{[]string{set("UCI_Elo", 1350), set("UCI_LimitStrength", true)}, ""},
		{[]string{set("Threads", 2), set("UCI_LimitStrength", true)}, "Threads has no effect: UCI_LimitStrength is true"},
		{[]string{set("Hash", 64), set("Machine", "belle")}, "Hash has no effect: the chip's table has a fixed size of 16384 entries"},
		{[]string{set("Machine", "belle"), set("Config", "small"), set("checks", false)}, "checks has no effect: the chip is built without this extra"},
		{[]string{set("Machine", "fifo"), set("seed", 3), set("random", true)}, ""},
		{[]string{set("Machine", "ccr"), set("iterative-deepening", false)}, "iterative-deepening has no effect: a search with no depth limit must deepen"},
		{[]string{set("Threads", 2), set("Machine", "ccr")}, "machine ccr ignores Threads" + kept},
		{[]string{set("Machine", "ccr"), set("Threads", 2)}, "machine ccr ignores Threads" + kept},
		{[]string{set("UCI_ShowWDL", true), set("Machine", "ccr")}, "machine ccr ignores UCI_ShowWDL" + kept},
		{[]string{"isready", set("Device", "rtl")}, "machine cpu is no chip: Device and Config wait until Machine is one"},
		{[]string{set("BookFile", book)}, "BookFile has no effect: OwnBook is false"},
	} {
		lines := script(t, plain, append(test.options, "isready", "go nodes 50", "isready", "go nodes 50")...)
		notes := slices.DeleteFunc(starting(lines, "info string"), func(line string) bool { return strings.Contains(line, "cycles") })
		if got := strings.TrimPrefix(strings.Join(notes, "\n"), "info string "); got != test.want || len(starting(lines, "bestmove")) != 2 {
			t.Errorf("%q: got %q, want %q", test.options, lines, test.want)
		}
	}
}

func TestOnlyTheFlagLimitsTheStrengthByEloAlone(t *testing.T) {
	nodes := func(config uci.Config, options ...string) string {
		infos := starting(script(t, config, append(options, "go depth 15")...), "info depth")
		return regexp.MustCompile(` nodes \d+`).FindString(infos[len(infos)-1])
	}
	flag := uci.Config{Choice: backend.Choice{Settings: []backend.Setting{{Key: "elo", Value: "3000"}}}}
	wantInOrder(t, script(t, flag, "uci"), "UCI_LimitStrength type check default true", "UCI_Elo type spin default 3000")
	full, limited := nodes(plain), nodes(plain, set("UCI_Elo", 3000), set("UCI_LimitStrength", true))
	got := []string{nodes(flag), nodes(plain, set("UCI_Elo", 3000)), nodes(plain, "isready", set("UCI_Elo", 3000))}
	if want := []string{limited, full, full}; full == limited || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
