package match

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/job/rating"
)

func config(t *testing.T, games int, engines ...string) Config {
	path := filepath.Join(t.TempDir(), "games.pgn")
	c := Config{Games: games, Concurrency: 2, Openings: Openings{Seed: 1, Plies: 4}, PGN: path, State: path + ".state"}
	for _, text := range engines {
		c.Engines = append(c.Engines, fake(t, text))
	}
	return c
}

func try(t *testing.T, c Config) (s *Standings, played int, err error) {
	m, err := Open(t.Context(), c)
	if err != nil {
		return nil, 0, err
	}
	err = m.Run(func(Record) error { played++; return nil })
	return m.Standings(), played, cmp.Or(err, m.Close())
}

func run(t *testing.T, c Config) (s *Standings, played int) {
	t.Helper()
	s, played, err := try(t, c)
	if err != nil {
		t.Fatal(err)
	}
	return s, played
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// rounds reads the PGN file, which must hold each of n games once.
func rounds(t *testing.T, path string, n int) map[string]*pgn.Game {
	t.Helper()
	text, games := read(t, path), map[string]*pgn.Game{}
	r := pgn.NewReader(strings.NewReader(text))
	for range n {
		g, err := r.Read()
		if err != nil {
			t.Fatal(err)
		}
		games[g.Tag("Round")] = g
	}
	if len(games) != n || strings.Count(text, "[Event ") != n {
		t.Fatalf("not %d games:\n%s", n, text)
	}
	return games
}

func TestGauntletOfBrokenEngines(t *testing.T) {
	c := config(t, 2, "sound", "crash", "flood", "illegal", "malformed", "empty", "rude", "slow,option.Delay=20,movetime=1ms")
	c.Concurrency = 1 // so that each second game needs a restart
	s, _ := run(t, c)
	for i, fault := range []Fault{Crash, IllegalMove, IllegalMove, IllegalMove, IllegalMove, IllegalMove, TimeLoss} {
		if !reflect.DeepEqual(s.Faults[i+1], map[Fault]int{fault: 2}) || s.Against[i] != (Score{Wins: 2, Pairs: rating.Pairs{4: 1}}) {
			t.Errorf("%s: %v, %v", s.Names[i+1], s.Faults[i+1], s.Against[i])
		}
	}
	games := rounds(t, c.PGN, 14)
	if g := games["2"]; g.Tag("White") != "crash" || !strings.Contains(g.Tag("Reason"), "White crashed") || len(g.Moves) != 6 ||
		!strings.HasPrefix(g.Moves[4].Comments[0], "+0.00/3 ") || !reflect.DeepEqual(g.MainLine()[:4], games["1"].MainLine()[:4]) {
		t.Errorf("%+v", g)
	}
	var text strings.Builder
	if err := (Report{Out: &text, Standings: s}).Summary(); err != nil || strings.Contains(text.String()+read(t, c.PGN), "\x1b") {
		t.Errorf("%v, or an engine's escape got out", err)
	}
	out, err := exec.Command(testtool.Path(t, "pgn-extract"), "-s", c.PGN).Output()
	if n := strings.Count(string(out), "[Event "); err != nil || n != 14 {
		t.Errorf("pgn-extract read %d games: %v", n, err)
	}
}

func TestHangWithoutAClock(t *testing.T) {
	c := config(t, 2, "hang", "sound")
	c.Rules.Timeout = 2 * time.Second
	if s, _ := run(t, c); s.Faults[0][Hang] != 2 || s.Total.Losses != 2 {
		t.Errorf("%+v", s)
	}
}

func TestSPRTStops(t *testing.T) {
	for want, engines := range map[rating.Verdict][]string{rating.AcceptH1: {"sound", "illegal"}, rating.AcceptH0: {"illegal", "sound"}} {
		c := config(t, 1000, engines...)
		c.SPRT, c.Resume = &rating.SPRT{Elo1: 100, Alpha: 0.05, Beta: 0.05}, true
		if s, played := run(t, c); c.SPRT.Verdict(s.Total.Pairs) != want || played > 200 {
			t.Errorf("%v after %d games", s.Total, played)
		}
		if _, played := run(t, c); played != 0 {
			t.Errorf("a decided test played %d more", played)
		}
	}
}

func TestResumeFromTornFiles(t *testing.T) {
	c := config(t, 3, "sound", "illegal")
	c.Resume = true
	run(t, c)
	state, games := read(t, c.State), read(t, c.PGN)
	header := strings.Index(state, `"opponent"`) - len("12345678 {")
	for _, torn := range []struct {
		state, pgn string
		missing    int
	}{
		{"", "", 3}, {state[:len(stateOpening)+5], "", 3}, {state[:header-1], "", 3}, {state[:header], "", 3}, {state[:header+20], "", 3},
		{state, "", 0}, {state, games[:len(games)/2], 0}, {state, games, 0},
		{state[:len(state)-1], games, 1}, {state[:len(state)-9] + "\x00\n", games[:len(games)-5], 1},
	} {
		write(t, c.State, torn.state)
		write(t, c.PGN, torn.pgn)
		c.Games = 4
		if s, played := run(t, c); played != torn.missing+1 || s.Total != (Score{Wins: 4, Pairs: rating.Pairs{4: 2}}) {
			t.Errorf("%d bytes of state: played %d, %+v", len(torn.state), played, s.Total)
		}
		if _, played := run(t, c); played != 0 {
			t.Errorf("%d bytes of state: %d games were played again", len(torn.state), played)
		}
		rounds(t, c.PGN, 4)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	base := config(t, 2, "sound", "illegal")
	base.Resume = true
	run(t, base)
	state, games := read(t, base.State), read(t, base.PGN)
	lines := strings.SplitAfter(state, "\n")
	for want, change := range map[string]func(c *Config){
		"add --resume":          func(c *Config) { c.Resume = false },
		"no state":              func(c *Config) { c.State += "2" },
		"other openings":        func(c *Config) { c.Openings.Seed++ },
		"other rules":           func(c *Config) { c.Rules.Draw.Moves++ },
		"other limits":          func(c *Config) { c.Engines = []Spec{c.Engines[0], fake(t, "illegal,depth=2")} },
		"settings for engine 2": func(c *Config) { c.Engines = []Spec{c.Engines[0], fake(t, "sound")} },
		"not shorter":           func(c *Config) { c.Games = 1 },
		"not the state file":    func(c *Config) { write(t, c.State, "shopping list") },
		"is not the state":      func(c *Config) { write(t, c.State, "gate"); write(t, c.PGN, "") },
		"cannot use":            func(c *Config) { write(t, c.State, "1. e4 *\n"); c.Resume = false },
		":2: the line is dam":   func(c *Config) { write(t, c.State, lines[0]+"add milk\n"); write(t, c.PGN, "") },
		"match left it": func(c *Config) {
			write(t, c.State, state[:40])
			write(t, c.PGN, games[:strings.LastIndex(games, "[Event ")])
		},
		"are the same file":   func(c *Config) { c.PGN = c.State },
		`version "2"`:         func(c *Config) { write(t, c.State, strings.Replace(state, "match 1", "match 2", 1)) },
		":3: the line is dam": func(c *Config) { write(t, c.State, lines[0]+lines[1]+"x"+lines[2]+lines[3]) },
		"there twice":         func(c *Config) { write(t, c.State, state+lines[2]) },
		"not as this match":   func(c *Config) { write(t, c.PGN, games+games) },
		"move it away":        func(c *Config) { write(t, c.PGN, "1. e4 *") },
	} {
		c := base
		write(t, c.State, state)
		write(t, c.PGN, games)
		change(&c)
		before := read(t, base.State) + read(t, base.PGN)
		if _, _, err := try(t, c); err == nil || !strings.Contains(err.Error(), want) || read(t, base.State)+read(t, base.PGN) != before {
			t.Errorf("got %v, want %s and the files unchanged", err, want)
		}
	}
}

func TestOneRunAtATime(t *testing.T) {
	c := config(t, 2, "sound", "sound")
	c.PGN, c.Resume = "", true
	m, err := Open(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := try(t, c); err == nil || !strings.Contains(err.Error(), "in use by another match") {
		t.Error(err)
	}
	if err := m.Close(); err != nil {
		t.Error(err)
	}
}

func TestNamesakesAreToldApart(t *testing.T) {
	player := func(name, command string, options ...uci.Option) *Player {
		return &Player{name: name, spec: Spec{Command: command, Options: options}}
	}
	hash, extras := uci.Option{Name: "Hash", Value: "1"}, uci.Option{Name: "extras", Value: "false"}
	got := distinctNames([]*Player{
		player("a", "/x/new"), player("a", "/x/old"), player("b", "", hash), player("b", "", hash, extras), player("c", "c", hash), player("c", "c", hash),
	})
	if want := []string{"a (new)", "a (old)", "b", "b (extras=false)", "c", "c (6)"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
