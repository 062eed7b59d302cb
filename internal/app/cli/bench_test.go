package cli

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// The kernels are chosen when the program starts, so each needs a process.
func TestBenchIsTheSameOnEveryKernel(t *testing.T) {
	speed := regexp.MustCompile(`(\n[1-9]\d* nodes) \d+ nps\n$`)
	var first string
	for _, godebug := range []string{"", "cpu.avx512f=off", "cpu.all=off"} {
		cmd := exec.CommandContext(t.Context(), "gatechess", "bench", "--depth", "7")
		cmd.Env = append(os.Environ(), "GODEBUG="+godebug)
		out, err := cmd.Output()
		if err != nil || !speed.Match(out) {
			t.Fatalf("GODEBUG=%s: %v, with the output\n%s", godebug, err, out)
		}
		if got := string(speed.ReplaceAll(out, []byte("$1"))); first == "" {
			first = got
		} else if got != first {
			t.Errorf("GODEBUG=%s gives\n%s\nand not\n%s", godebug, got, first)
		}
	}
}
