// Package rtltest serves the tests that simulate the RTL, or plant faults in it.
package rtltest

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// Sources returns a chip's files.
func Sources(t testing.TB, chip string) []hdl.File {
	t.Helper()
	files, err := hdl.Sources(chip)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Simulate returns a simulator that lasts until the test ends, or skips the test if
// the tools are missing.
func Simulate(t testing.TB, d verilator.Design) *verilator.Simulator {
	t.Helper()
	testtool.Need(t, "verilator", "g++")
	s, err := verilator.Open(d)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// Replace changes a text in the file of that name. It must be there exactly once, so
// that an edit of the RTL cannot quietly undo the change.
func Replace(t testing.TB, files []hdl.File, name, text, by string) {
	t.Helper()
	i := slices.IndexFunc(files, func(file hdl.File) bool { return file.Name == name })
	if i < 0 || strings.Count(files[i].Text, text) != 1 {
		t.Fatalf("%s no longer has %q exactly once", name, text)
	}
	files[i].Text = strings.Replace(files[i].Text, text, by, 1)
}

// WithHeaders returns a source's text with those of the headers that it includes, for a tool that is given one file.
func WithHeaders(text string, files []hdl.File) string {
	for _, f := range files {
		text = strings.ReplaceAll(text, "`include \""+f.Name+"\"", f.Text)
	}
	return text
}
