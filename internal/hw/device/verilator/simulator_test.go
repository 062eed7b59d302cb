package verilator

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// adder sums what is written to it, and never answers at address 1.
var adder = Design{Top: "adder", Quick: true, Parameters: []chip.Parameter{{Name: "START", Value: 5}}, Sources: []hdl.File{{Name: "adder.sv", Text: `
module adder #(parameter int START = 0) (
    input logic clk_i, rst_i, req_i, write_i, input logic [9:0] addr_i, input logic [31:0] wdata_i,
    output logic ack_o, output logic [31:0] rdata_o);
  logic writing;
  always_ff @(posedge clk_i) begin
    writing <= req_i && write_i;
    ack_o <= writing || req_i && !write_i && addr_i != 1;
    rdata_o <= rst_i ? START : rdata_o + (writing ? wdata_i : 0);
  end
endmodule`}}}

func checkAdder(t *testing.T) {
	t.Helper()
	s, err := Open(adder)
	if err != nil {
		t.Fatal(err)
	}
	for i := range uint32(101) { // more than the queue holds
		if err := s.Write(0, i); err != nil {
			t.Fatal(err)
		}
	}
	if sum, err := s.Read(0); sum != 5055 || err != nil {
		t.Errorf("read %d, error %v", sum, err)
	}
	if _, err := s.Read(1); err == nil || !strings.Contains(err.Error(), "does not answer at address 0x1") {
		t.Errorf("a silent chip gives %v", err)
	}
	_ = s.Close()
	if _, err := s.Read(0); err == nil {
		t.Error("a closed simulator answers")
	}
}

func TestCache(t *testing.T) {
	if os.Getenv("BUILD_AND_EXIT") != "" {
		checkAdder(t)
		return
	}
	testtool.Need(t, "verilator", "g++")
	dir := filepath.Join(t.TempDir(), `a "cache" folder`)
	t.Setenv("GATECHESS_CACHE", dir)

	t.Log("two processes build at once")
	results := make(chan string)
	for range 2 {
		go func() {
			cmd := exec.Command(os.Args[0], "-test.run=^TestCache$")
			cmd.Env = append(os.Environ(), "BUILD_AND_EXIT=1")
			out, _ := cmd.CombinedOutput()
			results <- string(out)
		}()
	}
	for range 2 {
		if out := <-results; !strings.HasPrefix(out, "PASS") {
			t.Error(out)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "gatechess-build-*")); len(left) > 0 {
		t.Errorf("work folders are left: %v", left)
	}

	t.Log("a library cut short is built again")
	libraries, _ := filepath.Glob(filepath.Join(dir, "adder-*.so"))
	for _, path := range libraries {
		if err := os.Truncate(path, 5000); err != nil {
			t.Fatal(err)
		}
	}
	if len(libraries) == 0 {
		t.Fatal("nothing was cached")
	}
	checkAdder(t)

	t.Log("once built, it needs no tools")
	t.Setenv("PATH", "")
	checkAdder(t)
}

func TestMissingToolsAreNamed(t *testing.T) {
	if errUnsupported != nil {
		t.Skip(errUnsupported)
	}
	t.Setenv("GATECHESS_CACHE", t.TempDir())
	t.Setenv("PATH", "")
	t.Setenv("CXX", "")
	_, err := Open(adder)
	for _, want := range []string{"cannot find verilator", "g++", "apt install"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestBadSourceShowsVerilatorsComplaint(t *testing.T) {
	testtool.Need(t, "verilator", "g++")
	_, err := Open(Design{Top: "bad", Sources: []hdl.File{{Name: "bad.sv", Text: "module bad; nonsense"}}})
	if err == nil || !strings.Contains(err.Error(), "bad.sv:1") {
		t.Errorf("got %v", err)
	}
}

func TestWaveforms(t *testing.T) {
	testtool.Need(t, "verilator", "g++")
	path := filepath.Join(t.TempDir(), `my "waves".vcd`)
	s, err := OpenTraced(adder, path)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(s.Write(0, 0b1010_0000), s.Idle(10_000), s.Close()); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	// Two cycles of reset and two of the write come before the idle ones.
	for _, want := range []string{"$timescale 1ns $end", " rdata_o [31:0] $end", "10100101 ", "\n#100040\n"} {
		if err != nil || !strings.Contains(string(text), want) {
			t.Errorf("the %d bytes lack %q (%v)", len(text), want, err)
		}
	}
	if _, err := OpenTraced(adder, filepath.Join(path, "x")); err == nil || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("under a file: %v", err)
	}
}

func TestAFailedAssertionFailsTheTransfer(t *testing.T) {
	testtool.Need(t, "verilator", "g++")
	d := adder
	d.Assertions = true
	d.Sources = []hdl.File{{Name: "adder.sv", Text: strings.Replace(adder.Sources[0].Text, "endmodule", "always @(posedge clk_i) assert (!req_i || addr_i != 10'd77);\nendmodule", 1)}}
	s, err := Open(d)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	_, before := s.Read(0)
	if _, after := s.Read(77); before != nil || after == nil {
		t.Errorf("before the assertion fails: %v; then: %v", before, after)
	}
}
