package cli

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gatechess/gatechess/internal/app/cli/console"
)

// TestMain puts this binary on the PATH as gatechess.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gatechess": Main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": statusCommand,
			"keys":   keysCommand,
		},
	})
}

// statusCommand is "status N ARGS...": gatechess, run with ARGS, must exit with N.
func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec("gatechess", args[1:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// keysCommand is "[!] keys KEY...": each line of output is a JSON object with [none of] the keys.
func keysCommand(ts *testscript.TestScript, negated bool, keys []string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(ts.ReadFile("stdout"), "\n"), "\n") {
		var object map[string]any
		ts.Check(json.Unmarshal([]byte(line), &object))
		for _, key := range keys {
			if _, ok := object[key]; ok == negated {
				ts.Fatalf("key %s in %s: %v", key, line, ok)
			}
		}
	}
}

func TestFENFlag(t *testing.T) {
	table, err := os.ReadFile("../../../chess/epd/testdata/positions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		for _, command := range []string{"moves", "perft --depth 1", "analyze --depth 1 --set hash=1"} {
			var out, errOut strings.Builder
			status := run(append(strings.Fields(command), "--json", "--fen", row[1]), console.New(nil, &out, &errOut))
			if row[2] == "error" {
				if status != exitFailed || out.Len() > 0 || !strings.Contains(errOut.String(), "--fen: invalid position: ") {
					t.Errorf("%s, %s: status %d, %q, %q", row[0], command, status, &out, &errOut)
				}
			} else if status != exitDone || !strings.Contains(out.String(), `"fen":"`+row[2]+`"`) {
				t.Errorf("%s, %s: status %d, %q, %q", row[0], command, status, &out, &errOut)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestFailedWriteIsAnError(t *testing.T) {
	for _, command := range []string{
		"--version", "--help", "uci", "moves", "captures", "perft --depth 1", "perft --suite - --json",
		"analyze --depth 100", "analyze - --depth 1", "bench --depth 1", "convert - --to pgn", "analyze - --depth 1 -o -",
	} {
		input := "uci\n4k3/8/8/8/8/8/8/4K2R w K - D1 15\n"
		var errOut strings.Builder
		status := run(strings.Fields(command), console.New(strings.NewReader(input), fullDisk{}, &errOut))
		if status != exitFailed || !strings.Contains(errOut.String(), "the disk is full") {
			t.Errorf("%s: status %d, %q", command, status, &errOut)
		}
	}
}
