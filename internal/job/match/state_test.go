package match

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/job/program"
	"github.com/gatechess/gatechess/internal/job/rating"
)

// version1 sets up the match in testdata, whose files are as version 1 of the format was
// first written. They must never be changed.
func version1(t *testing.T) (Config, Lineup) {
	t.Helper()
	limits := Limits{Clock: TimeControl{40, time.Minute, time.Second}, Depth: 5, Nodes: 1000}
	lineup := Lineup{Names: []string{"one", "two"}, Engines: []identity{
		{Spec{Name: "one", Command: "/engines/one", Args: []string{"-q"}, Dir: "/engines", Options: []uci.Option{{Name: "Hash", Value: "16"}}, Limits: limits}, program.Build{Program: "01"}},
		{Spec{Machine: "codeblue", Device: "rtl", Config: "squares", Limits: Limits{MoveTime: time.Second}}, program.Build{Program: "02"}},
	}}
	c := config(t, 4)
	c.Resume, c.Rules = true, Rules{Draw: DrawRule{40, 8, 10}, Resign: ResignRule{3, 600}, Margin: 50 * time.Millisecond}
	write(t, c.State, read(t, filepath.Join("testdata", "version1.state")))
	return c, lineup
}

func TestAStateOfVersion1Resumes(t *testing.T) {
	c, lineup := version1(t)
	m, err := OpenElsewhere(t.Context(), c, lineup, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := m.Standings()
	if err := m.Close(); err != nil || s.Total != (Score{Wins: 3, Pairs: rating.Pairs{4: 1}}) || !reflect.DeepEqual(s.Faults[1], map[Fault]int{IllegalMove: 3}) {
		t.Errorf("%+v (%v)", s, err)
	}
	if read(t, c.PGN) != read(t, filepath.Join("testdata", "version1.pgn")) {
		t.Errorf("the games are written again as\n%s", read(t, c.PGN))
	}
	// The missing game must get the opening that its partner had.
	g := rounds(t, c.PGN, 3)["3"]
	board, err := c.Openings.At(1, false).play(false)
	if err != nil || !reflect.DeepEqual(board.Moves(), g.MainLine()[:c.Openings.Plies]) {
		t.Errorf("the seed now gives %v (%v)", c.Openings.At(1, false), err)
	}
}

func TestAStateOpensAfterAnUpgradeOnRequest(t *testing.T) {
	c, lineup := version1(t)
	lineup.Engines[1].Program = "03"
	refused := func(words string) {
		t.Helper()
		if _, err := OpenElsewhere(t.Context(), c, lineup, nil); err == nil || !strings.Contains(err.Error(), words) {
			t.Fatalf("got %v, want %q", err, words)
		}
	}
	refused("another build of engine 2: add --allow-rebuilt")

	c.AllowRebuilt = true
	m, err := OpenElsewhere(t.Context(), c, lineup, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := m.Close(); err != nil || m.Standings().Total.Wins != 3 || read(t, c.PGN) != read(t, filepath.Join("testdata", "version1.pgn")) {
		t.Errorf("%+v (%v), with the games\n%s", m.Standings(), err, read(t, c.PGN))
	}

	lineup.Engines[1].Machine = "fifo"
	refused("another program or other settings for engine 2")
}

func TestFilesThatOptionsNameArePartOfTheBuild(t *testing.T) {
	dir := t.TempDir()
	c := config(t, 2, "illegal", "sound,dir="+dir+",option.EvalFile=net,option.Log=log")
	c.Resume = true
	write(t, filepath.Join(dir, "net"), "one")
	write(t, filepath.Join(dir, "log"), "")
	run(t, c)
	c.Games += 2
	run(t, c) // the log has grown

	c.Games += 2
	write(t, filepath.Join(dir, "net"), "two")
	const want = "the file net of engine 2 has changed: add --allow-rebuilt"
	if _, _, err := try(t, c); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("with other contents: %v", err)
	}
	if err := os.Remove(filepath.Join(dir, "net")); err != nil {
		t.Fatal(err)
	}
	if _, _, err := try(t, c); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("without the file: %v", err)
	}
	c.AllowRebuilt = true
	if _, played := run(t, c); played != 2 {
		t.Errorf("%d games were played", played)
	}
}

func TestAnEngineIsNotRestartedAsAnotherBuild(t *testing.T) {
	net := filepath.Join(t.TempDir(), "net")
	for allowed, want := range map[bool]int{false: 1, true: 2} {
		c := config(t, 2, "sound", "crash,option.EvalFile="+net)
		c.Concurrency, c.AllowRebuilt = 1, allowed
		write(t, net, "one")
		m, err := Open(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		err = m.Run(func(Record) error { write(t, net, "two"); return nil })
		if games := m.Standings().Total.Games(); games != want || (err == nil) != allowed || err != nil && !strings.Contains(err.Error(), "changed during the match") {
			t.Errorf("allowed %v: %d games, %v", allowed, games, err)
		}
		if err := m.Close(); err != nil {
			t.Error(err)
		}
	}
}
