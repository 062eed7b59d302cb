package match

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/check/enginetest"
	"github.com/gatechess/gatechess/internal/check/syzygytest"
)

func TestMain(m *testing.M) {
	enginetest.Main()
	os.Exit(m.Run())
}

// fake describes a test engine, as its behaviour and any further fields of a spec.
func fake(t *testing.T, text string) Spec {
	t.Helper()
	spec, err := ParseSpec("cmd="+os.Args[0]+",arg="+enginetest.Flag+",arg="+text, Limits{Depth: 1}, false)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func playOne(t *testing.T, white, black string, opening Opening, rules Rules) *Game {
	t.Helper()
	var players []*Player
	for _, text := range []string{white, black} {
		p, err := NewPlayer(t.Context(), fake(t, text), rules)
		if err != nil {
			t.Fatal(err)
		}
		defer p.Close()
		players = append(players, p)
	}
	game, err := Play(t.Context(), players[0], players[1], opening, rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestEndings(t *testing.T) {
	const late = "slow,option.Delay=30,tc=0.01"
	tables := Rules{SyzygyPath: syzygytest.Write(t)}
	if err := tables.Open(); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		white, black, fen, moves string
		rules                    Rules
		want                     string
	}{
		{fen: "k7/8/8/8/8/8/7r/K7 w - - 99 80", want: "1/2-1/2 normal: Draw by fifty-move rule"},
		{fen: "k7/8/8/8/8/8/1q6/K7 w - - 0 1", want: "1/2-1/2 normal: Draw by insufficient material"},
		{fen: "k7/8/8/8/8/8/7r/K7 w - - 0 1", moves: "Kb1 Rg2 Ka1 Rh2 Kb1 Rg2 Ka1 Kb8 Kb1 Ka8 Kc1 Rh2 Kb1 Kb8 Ka1 Ka8", want: "already over"},
		{fen: "k7/8/8/8/8/8/7r/K7 w - - 0 1", moves: "Kb1 Rg2 Kc1 Rh2 Kb1 Rg2 Ka1 Rh2", want: "1/2-1/2 normal: Draw by threefold repetition"},
		{white: late, want: "0-1 time forfeit: White overstepped its time by"},
		{white: late, fen: "k7/8/8/8/8/8/7R/K7 w - - 0 1", want: "1/2-1/2 time forfeit: White overstepped"},
		{white: "slow,option.Delay=30,movetime=1ms", want: "0-1 time forfeit"},
		{white: late, black: "illegal", rules: Rules{Margin: time.Minute}, want: "1-0 rules infraction: Black played an illegal move"},
		{black: "unplugged", want: "1-0 abandoned: Black crashed: its device failed during the search after 3"},
		{black: "hang,tc=0.5", want: "1-0 abandoned: Black hung: no bestmove"},
		{fen: "8/8/8/3k4/8/8/1q6/K6R w - - 0 1", rules: tables, want: "1-0 adjudication: "},
		{fen: "8/8/8/3k4/2R5/8/1q6/K7 w - - 0 1", rules: tables, want: "1/2-1/2 adjudication: "},
		{rules: Rules{Draw: DrawRule{After: 5, Moves: 2}}, want: "1/2-1/2 adjudication: Draw by adjudication after 8"},
		{
			white: "sound,option.Score=-600", black: "sound,option.Score=700",
			rules: Rules{Resign: ResignRule{Moves: 2, Score: 600}}, want: "0-1 adjudication: Black wins by adjudication after 5",
		},
		{white: "sound,option.Score=-600", rules: Rules{Resign: ResignRule{2, 600}, Draw: DrawRule{0, 2, 10}}, want: " normal: "},
	} {
		opening := Opening{c.fen, strings.Fields(c.moves)}
		var got string
		if _, err := opening.play(false); err != nil {
			got = err.Error()
		} else {
			g := playOne(t, cmp.Or(c.white, "sound"), cmp.Or(c.black, "sound"), opening, c.rules)
			got = fmt.Sprintf("%v %s: %s after %d", g.Result, g.termination(), g.Reason, g.Board.Len())
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestEachEngineHearsItsOwnLimits(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	playOne(t, "sound,tc=40/1:00+1,option.Log="+log, "illegal,nodes=7,option.Log="+log, Opening{}, Rules{})
	for _, want := range []string{"go wtime 60000 btime 60000 winc 1000 binc 1000 movestogo 40\n", "go nodes 7\n", "movestogo 39\n"} {
		if text := read(t, log); !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestAMateIsWrittenInPlies(t *testing.T) {
	for moves, want := range map[int]string{1: "+M1", 2: "+M3", 5: "+M9", 0: "-M0", -1: "-M2", -5: "-M10"} {
		reply := uci.Result{Info: uci.Info{Score: uci.Score{Known: true, Mate: true, Value: moves}, Depth: 7}}
		if got := describe(reply); got != want+"/7 0.000s" {
			t.Errorf("mate %d is written %s, want %s", moves, got, want)
		}
	}
}

func TestClockIsRefilled(t *testing.T) {
	c := newClock(Limits{Clock: TimeControl{Moves: 2, Time: 10 * time.Second, Increment: time.Second}})
	for _, want := range []time.Duration{8, 16, 14, 22} {
		c.charge(3 * time.Second)
		if c.left != want*time.Second {
			t.Errorf("%v left after %d moves", c.left, c.moves)
		}
	}
}

func TestParseSpec(t *testing.T) {
	got, err := ParseSpec("x,arg=a,,b,arg=c,option.Clear Hash,option.A=b=c,tc=40/1:30+0.5", Limits{Depth: 9}, false)
	want := Spec{
		Command: "x", Args: []string{"a,b", "c"}, Options: []uci.Option{{Name: "Clear Hash"}, {Name: "A", Value: "b=c"}},
		Limits: Limits{Clock: TimeControl{40, 90 * time.Second, time.Second / 2}},
	}
	if err != nil || !reflect.DeepEqual(got, want) || got.Limits.Clock.String() != "40/90+0.5" {
		t.Errorf("%+v, %v", got, err)
	}
	for _, bad := range []string{
		"", "x,y", "x,cmd=y", "x,machine=mbchess", "x,device=rtl", "machine=none", "x,hash=1", "x,tc=0", "x,tc=1+", "x,tc=-1", "x,tc=0/1",
		"x,tc=NaN", "x,tc=1m", "x,tc=99999999999", "x,depth=0", "x,nodes=1e3", "x,movetime=100", "x,tc=1,movetime=1s",
	} {
		if _, err := ParseSpec(bad, Limits{Depth: 1}, false); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestRandomOpenings(t *testing.T) {
	seen := map[string]bool{}
	for round := range 100 {
		openings, chess960 := Openings{Seed: uint64(round % 2), Plies: 8}, round >= 50
		opening := openings.At(round/2, chess960)
		game, err := opening.play(chess960)
		if err != nil || game.Len() != 8 || !reflect.DeepEqual(opening, openings.At(round/2, chess960)) || seen[game.Position().FEN()] {
			t.Fatalf("%v: %v", opening, err)
		}
		seen[game.Position().FEN()] = true
	}
	if game := playOne(t, "sound", "sound", Openings{}.At(0, true), Rules{Chess960: true}); game.Fault != "" || game.Result == chess.NoResult {
		t.Error(game.Reason)
	}
}
