package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gatechess/gatechess/internal/check/enginetest"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

// This runs before TestMain, which would take the engine's arguments for those of a test.
func init() { enginetest.Main() }

func testEngine(t *testing.T, behaviour string) string {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return "cmd=" + self + ",arg=" + enginetest.Flag + ",arg=" + behaviour
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

func contentOf(path string) string {
	text, _ := os.ReadFile(path) // a missing file is an empty one
	return string(text)
}

// signalMatch sends a signal to a match's process group, as a terminal does, once ready holds.
func signalMatch(t *testing.T, args []string, signal syscall.Signal, ready func() bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "gatechess", args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the match is under way", ready)
	if err := syscall.Kill(-cmd.Process.Pid, signal); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil {
		t.Fatalf("the match took no notice of %v", signal)
	}
}

func TestMatchLeavesNoOrphan(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		log := filepath.Join(t.TempDir(), "log")
		hung := testEngine(t, "hang") + ",option.Log=" + log
		wrapped := `cmd=sh,arg=-c,arg="$0" "$@"; exit,arg=` + strings.TrimPrefix(hung, "cmd=")
		for _, spec := range []string{hung, wrapped} {
			before := len(contentOf(log))
			args := []string{"match", "--engine", spec, "--engine", testEngine(t, "sound"), "--depth", "1"}
			signalMatch(t, args, signal, func() bool { return strings.Count(contentOf(log)[before:], "\n") == 2 })
			pid := strings.Fields(contentOf(log)[before:])[0]
			eventually(t, "the hung engine is gone", func() bool {
				stat := contentOf("/proc/" + pid + "/stat")
				return stat == "" || strings.Contains(stat, ") Z ")
			})
		}
	}
}

func TestMatchResumesAfterSignals(t *testing.T) {
	const games = 30
	path := filepath.Join(t.TempDir(), "games.pgn")
	args := []string{
		"match", "--engine", testEngine(t, "slow") + ",option.Delay=20", "--engine", testEngine(t, "sound"), "--depth", "1",
		"--games", fmt.Sprint(games), "--draw", "0,4,0", "--concurrency", "2", "--pgn", path, "--json", "--resume",
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGKILL} {
		before := len(contentOf(path))
		signalMatch(t, args, signal, func() bool { return len(contentOf(path)) > before })
	}
	out, err := exec.Command("gatechess", args...).Output()
	if err != nil || !strings.Contains(string(out), fmt.Sprintf(`"games":%d,`, games)) || strings.Count(string(out), `"crashes":0,`) != 2 {
		t.Fatalf("%v: %s", err, out)
	}
	for round := 1; round <= games; round++ {
		if n := strings.Count(contentOf(path), fmt.Sprintf("[Round \"%d\"]", round)); n != 1 {
			t.Errorf("game %d is there %d times", round, n)
		}
	}
}

// The first release wrote this state, by the same command with --games 5. It has no digest of the network.
func TestAMatchOfTheFirstReleaseResumes(t *testing.T) {
	stored, network := contentOf("../../job/match/testdata/version1-repeats.state"), testtool.Gunzip(t, "../../eval/nnue/testdata/version1.nnue.gz")
	t.Chdir(t.TempDir())
	write := func(path, text string) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("net.nnue", string(network))
	write("games.state", stored)
	for _, c := range []struct{ games, want string }{
		{"5", `"pairs":[1,0,0,0,0],"win_ratio":0,"win_ratio_error":null,"win_ratio_elo":null,"repeats":3,`},
		{"6", "does not record the contents"},
		{"8", `"games":8,`},
	} {
		out, err := exec.Command("gatechess", strings.Fields("match --engine machine=cpu,option.EvalFile=net.nnue --engine machine=mbchess "+
			"--depth 2 --opening-plies 0 --state games.state --resume --allow-rebuilt --json --games "+c.games)...).CombinedOutput()
		if err != nil || !strings.Contains(string(out), c.want) || c.games == "8" && strings.Contains(string(out), "note:") {
			t.Errorf("%s games: %v, %s", c.games, err, out)
		}
	}
	if !strings.HasPrefix(contentOf("games.state"), stored) {
		t.Error("the stored games have changed")
	}
}
