package bus

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// configured returns the benches with the adaptors as netlists, and with no reset ever.
func configured(t *testing.T, sources []hdl.File) []hdl.File {
	t.Helper()
	rtltest.Replace(t, sources, "bench/bus_bench.sv", "if (rst_i) resetting_q <= 7;", "")
	files := []hdl.File{{Name: "no_chip.sv", Text: "`define NO_CHIP\n"}, rtltest.ICE40Cells(t)}
	var adaptors []hdl.File
	for _, f := range sources {
		if strings.HasPrefix(f.Name, "bench/") {
			f.Text = regexp.MustCompile(`(?s)pci_target #\(.*?\) u_adaptor`).ReplaceAllString(f.Text, "pci_target u_adaptor")
			files = append(files, f)
		} else {
			adaptors = append(adaptors, f)
		}
	}
	for _, top := range []string{"axi4lite_adaptor", "avalon_adaptor", "pci_target", "wishbone_adaptor"} {
		files = append(files, rtltest.Netlist(t, top, adaptors))
	}
	return files
}

// Synthesis encodes states anew, so the RTL's own zeros say nothing of those after configuration.
func TestNetlistsStartFromConfigurationAlone(t *testing.T) {
	sound := benchSources(t)
	faulty := slices.Clone(sound)
	rtltest.Replace(t, faulty, "pci_target.sv", "rst_o = !running_q[1]", "rst_o = !rst_ni")
	rtltest.Replace(t, faulty, "axi4lite_adaptor.sv", "!aresetn || !started_q", "!aresetn")
	sound, faulty = configured(t, sound), configured(t, faulty)
	works := func(sources []hdl.File, p protocol) error {
		b := simulate(t, sources, p, 0)
		traffic(b)
		return b.verdict()
	}
	for _, p := range protocols {
		if err := works(sound, p); err != nil {
			t.Errorf("%v: %v", p, err)
		}
	}
	for _, p := range []protocol{axi, pci} {
		if works(faulty, p) == nil {
			t.Errorf("%v works without its power-on reset, so this test shows nothing", p)
		}
	}
}
