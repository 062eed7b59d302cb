package rtltest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func yosysCells(t testing.TB, family string) string {
	t.Helper()
	yosys, err := filepath.EvalSymlinks(testtool.Path(t, "yosys"))
	if err != nil {
		t.Fatal(err)
	}
	return read(t, filepath.Join(yosys, "../../share/yosys", family, "cells_sim.v"))
}

// ICE40Cells returns Yosys' models of that family's cells, whose flip-flops start at zero.
func ICE40Cells(t testing.TB) hdl.File {
	t.Helper()
	return hdl.File{Name: "cells.v", Text: "`define NO_ICE40_DEFAULT_ASSIGNMENTS\n" + yosysCells(t, "ice40")}
}

// Netlist synthesises a module into those cells.
func Netlist(t testing.TB, top string, sources []hdl.File) hdl.File {
	t.Helper()
	var all strings.Builder
	for _, f := range sources {
		if !f.IsHeader() {
			all.WriteString(WithHeaders(f.Text, sources))
		}
	}
	in, out := filepath.Join(t.TempDir(), "in.sv"), filepath.Join(t.TempDir(), "out.v")
	if err := os.WriteFile(in, []byte(all.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	script := "synth_ice40 -run :check -top " + top + "; blackbox =A:whitebox; splitnets; opt_clean -purge"
	if said := testtool.Complaints(t, "yosys", "-qq", "-p", script, "-b", "verilog -noattr", "-o", out, in); said != "" {
		t.Fatal(said)
	}
	return hdl.File{Name: top + ".v", Text: read(t, out)}
}
