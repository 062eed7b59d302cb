package bus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
)

func TestLint(t *testing.T) {
	for _, test := range []struct{ top, files, parameter, value string }{
		{"axi4lite_adaptor", "axi4lite_*.sv", "", ""},
		{"avalon_adaptor", "avalon_*.sv", "", ""},
		{"avalon_adaptor", "avalon_*.sv", "BURST_WIDTH", "1"},
		{"avalon_adaptor", "avalon_*.sv", "BURST_WIDTH", "11"},
		{"wishbone_adaptor", "wishbone_*.sv", "", ""},
		{"pci_target", "pci_*.sv", "", ""},
		{"uart_adaptor", "uart_*.sv", "", ""},
		{"uart_adaptor", "uart_*.sv", "CLOCKS_PER_BIT", "868"},
	} {
		t.Run(test.top+test.value, func(t *testing.T) {
			var files []string
			for _, file := range sourcesOf(t, test.files) {
				files = append(files, file.Name)
			}
			verilator := []string{"--lint-only", "-Wall", "--top-module", test.top}
			icarus := []string{"-g2012", "-s", test.top, "-o", filepath.Join(t.TempDir(), "program")}
			yosys := "read_verilog -sv " + strings.Join(files, " ")
			if test.parameter != "" {
				verilator = append(verilator, "-G"+test.parameter+"="+test.value)
				icarus = append(icarus, "-P"+test.top+"."+test.parameter+"="+test.value)
				yosys += "; chparam -set " + test.parameter + " " + test.value + " " + test.top
			}
			yosys += "; hierarchy -top " + test.top + "; proc; flatten; check -assert; select -assert-none t:$dlatch"
			if said := testtool.Complaints(t, "verilator", append(verilator, files...)...) +
				testtool.Complaints(t, "iverilog", append(icarus, files...)...) +
				testtool.Complaints(t, "yosys", "-q", "-p", yosys); said != "" {
				t.Error(said)
			}
		})
	}
}

// AXI forbids a path from an input to an output that passes no flip-flop.
func TestAXIHasNoCombinationalPath(t *testing.T) {
	paths := func(file string) string {
		return testtool.Complaints(t, "yosys", "-q", "-p", "read_verilog -sv "+file+"; proc; select -assert-none i:* %co*:-$dff o:* %i")
	}
	source := sourcesOf(t, "axi4lite_adaptor.sv")[0]
	if said := paths(source.Name); said != "" {
		t.Error(said)
	}

	faulty := filepath.Join(t.TempDir(), source.Name)
	text := strings.Replace(source.Text, "s_axi_rresp = OKAY", "s_axi_rresp = {1'b0, !s_axi_rready}", 1)
	if err := os.WriteFile(faulty, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if said := paths(faulty); !strings.Contains(said, "s_axi_rresp") {
		t.Errorf("a planted path was not found: %s", said)
	}
}
