package rtl_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

func fileNames(t *testing.T, chip string) []string {
	t.Helper()
	return hdl.Names(rtltest.Sources(t, chip))
}

func silent(t *testing.T, tool string, args ...string) {
	t.Helper()
	if said := testtool.Complaints(t, tool, args...); said != "" {
		t.Errorf("%s: %s", tool, said)
	}
}

// configurations are the parameters with which each chip is linted; the first two are those that have names.
var configurations = map[string][]string{
	"codeblue":   {"SQUARES=0", "SQUARES=1", "CENTRE_TIES=0 DEPTH=2 LUT_RAM=1 STALLS=42", "DEPTH=255"},
	"fifo":       {"EXTRAS=1", "EXTRAS=0 LUT_RAM=1"},
	"belle":      {"DEPTH=64", "SLOW_EVALUATION=0 ALL_EXTRAS=0 HASH_BITS=0", "DEPTH=4 HASH_BITS=16 LUT_RAM=1", "DEPTH=128 HASH_BITS=6"},
	"gatemaster": {"CORES=2 SDRAM_BITS=21", "CORES=1", "CORES=3 DEPTH=4 HASH_BITS=4 SDRAM_BITS=13", "CORES=4 HASH_BITS=20"},
}

func each(prefix, parameters string) []string {
	return strings.Fields(prefix + strings.ReplaceAll(parameters, " ", " "+prefix))
}

// named returns those of a chip's configurations that the slower tools are given. Gatemaster's two differ in little.
func named(chip string) []string {
	if chip == "gatemaster" {
		return configurations[chip][:1]
	}
	return configurations[chip][:2]
}

func TestVerilatorLint(t *testing.T) {
	t.Parallel()
	for chip, all := range configurations {
		for _, parameters := range all {
			silent(t, "verilator", slices.Concat([]string{"--lint-only", "-Wall", "--top-module", chip}, each("-G", parameters), fileNames(t, chip))...)
		}
	}
	silent(t, "verilator", append([]string{"--lint-only", "-Wall", "--top-module", "gatemaster_with_sdram"}, fileNames(t, "gatemaster_with_sdram")...)...)
}

func TestIcarusAcceptsTheSources(t *testing.T) {
	program := filepath.Join(t.TempDir(), "program") // not the null device: Icarus sets its output's mode
	t.Parallel()
	for chip := range configurations {
		for _, parameters := range named(chip) {
			silent(t, "iverilog", slices.Concat([]string{"-g2012", "-s", chip, "-o", program}, each("-P"+chip+".", parameters), fileNames(t, chip))...)
		}
	}
}

// In `always @*`, Yosys latches the locals of a function that is not always called. Nothing reads
// those latches, so opt_clean removes them.
func TestYosysFindsNoLatchOrLoop(t *testing.T) {
	t.Parallel()
	for chip := range configurations {
		for _, parameters := range named(chip) {
			set := strings.NewReplacer("=", " ", " ", " -set ").Replace(parameters)
			silent(t, "yosys", "-q", "-p", "read_verilog -defer -sv -I. "+strings.Join(fileNames(t, chip), " ")+
				"; chparam -set "+set+" "+chip+"; hierarchy -top "+chip+"; proc; check -assert; opt_clean; select -assert-none t:$dlatch")
		}
	}
}
