// Package testtool finds the outside programs that some tests need, and unpacks their samples.
package testtool

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// requireVariable, set to 1 as `make test` does, turns a skip into a failure.
const requireVariable = "GATECHESS_REQUIRE_TOOLS"

// Path returns the path of a program, or skips the test if there is none.
// It also looks in /usr/games, where Debian puts chess programs.
func Path(t testing.TB, program string) string {
	t.Helper()
	for _, name := range []string{program, filepath.Join("/usr/games", program)} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv(requireVariable) == "1" {
		t.Fatalf("%s is not installed, and %s=1 forbids skipping", program, requireVariable)
	}
	announce(t.Name() + " skipped: " + program + " is not installed (`make test` installs it)\n")
	t.Skipf("%s is not installed", program)
	return ""
}

// Need skips the test unless all the programs are installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		Path(t, program)
	}
}

// announce writes to the terminal itself, if there is one: without -v, go test
// hides all that a passing package prints.
func announce(line string) {
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		_, _ = terminal.WriteString(line)
		_ = terminal.Close()
	}
}

// Slow skips a test that takes minutes, unless GATECHESS_SLOW is 1, as in `make fpga`.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv("GATECHESS_SLOW") != "1" {
		t.Skip("it takes minutes: `make fpga` runs it")
	}
}
