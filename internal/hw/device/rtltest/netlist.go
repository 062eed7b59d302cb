package rtltest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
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

// throughYosys returns the Verilog that Yosys writes after a script.
func throughYosys(t testing.TB, sources []hdl.File, script string) string {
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
	if said := testtool.Complaints(t, "yosys", "-qq", "-p", script, "-b", "verilog -noattr", "-o", out, in); said != "" {
		t.Fatal(said)
	}
	return read(t, out)
}

// Netlist synthesises a module into those cells.
func Netlist(t testing.TB, top string, sources []hdl.File) hdl.File {
	t.Helper()
	script := "synth_ice40 -run :check -top " + top + "; blackbox =A:whitebox; splitnets; opt_clean -purge"
	return hdl.File{Name: top + ".v", Text: throughYosys(t, sources, script)}
}

// AsYosysReads returns a design with one of its chips as Yosys has elaborated it, for the design's parameters.
// Yosys does not give every expression the width that the standard does, and a bitstream is made of its reading.
func AsYosysReads(t testing.TB, d verilator.Design, chip string) verilator.Design {
	t.Helper()
	script, declarations := "chparam", ""
	for _, p := range d.Parameters {
		script += fmt.Sprintf(" -set %s %d", p.Name, p.Value)
		declarations += fmt.Sprintf("\n  parameter %s = %d;", p.Name, p.Value)
	}
	own := Sources(t, chip)
	text := throughYosys(t, own, script+" "+chip+"; hierarchy -top "+chip+"; rename -top "+chip+"; proc; opt_expr; opt_reduce; opt_clean; memory_collect")
	header := regexp.MustCompile(`(?m)^module ` + chip + `\(.*;$`)
	d.Sources = slices.DeleteFunc(slices.Clone(d.Sources), func(f hdl.File) bool { return slices.Contains(own, f) })
	d.Sources = append(d.Sources, hdl.File{Name: chip + ".v", Text: header.ReplaceAllString(text, "${0}"+declarations)})
	d.Quick = true
	return d
}
