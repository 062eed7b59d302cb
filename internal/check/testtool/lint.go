package testtool

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// harmless matches Icarus 11's remark that it makes a process sensitive to whole
// vectors, and the summary that newer versions of Verilator print.
var harmless = regexp.MustCompile(`all bits will be included|^- V ?e ?r ?i ?l ?a ?t`)

// Complaints runs a tool, and returns its failure and all that it says but the harmless.
func Complaints(t testing.TB, tool string, args ...string) (said string) {
	t.Helper()
	out, err := exec.Command(Path(t, tool), args...).CombinedOutput()
	for line := range strings.Lines(string(out)) {
		if !harmless.MatchString(line) {
			said += line
		}
	}
	if err != nil {
		said += err.Error()
	}
	return said
}
