package bus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// A fault swaps one expression of an adaptor, marked «so» in its context, for a wrong one.
// The scenario must then fail with the complaint.
type fault struct {
	name, file, right, wrong, scenario, complaint string
}

var faults = []fault{
	{"W is not awaited", "axi4lite_adaptor.sv", "&& «!s_axi_wready» &&", "1'b1", "traffic", "wrong transfers"},
	{"a read is answered on B too", "axi4lite_adaptor.sv", "write_done = «writing_q»", "1'b1", "traffic", "BAD_AXI_B_UNASKED"},
	{"AR is not awaited", "axi4lite_adaptor.sv", "read_due = «!s_axi_arready»", "1'b1", "traffic", "BAD_AXI_R_UNASKED"},
	{"BREADY is ignored", "axi4lite_adaptor.sv", "«!s_axi_bready»", "1'b0", "traffic", "BAD_AXI_B_CHANGED"},
	{"a read overwrites a waiting reply", "axi4lite_adaptor.sv", "«!s_axi_rvalid»;", "1'b1", "traffic", "BAD_AXI_R_CHANGED"},
	{"a byte is a word", "axi4lite_adaptor.sv", "«&s_axi_wstrb»", "|s_axi_wstrb", "traffic", "wrong outcome"},
	{"a write cuts into a read", "axi4lite_adaptor.sv", "&& «!reading_q»;", "!reading_q || write_o", "traffic", "BAD_CHIP_OVERLAP"},
	{"write data is not held", "axi4lite_adaptor.sv", "if («s_axi_wready») begin", "s_axi_wready || writing_q", "traffic", "BAD_CHIP_WDATA_CHANGED"},
	{"reads wait for all writes", "axi4lite_adaptor.sv", "|| «read_due»)", "read_due && !s_axi_awvalid", "turns", "starved"},
	{"responses outlive a reset", "axi4lite_adaptor.sv", "reading_q} <= «'0»", "{s_axi_bvalid, 3'b0}", "reset", "BAD_AXI_VALID_IN_RESET"},

	{"a burst stays at one address", "avalon_adaptor.sv", "«10'd1»", "10'd0", "traffic", "wrong transfers"},
	{"every beat takes the address", "avalon_adaptor.sv", "take && «!more»", "1'b1", "traffic", "wrong transfers"},
	{"a read of no bytes makes a move", "avalon_adaptor.sv", "«avs_byteenable_i == 4'b0000»", "1'b0", "traffic", "wrong transfers"},
	{"a write returns data", "avalon_adaptor.sv", "<= done && «!write_o»", "1'b1", "traffic", "BAD_AVALON_DATA_UNASKED"},
	{"commands are taken in reset", "avalon_adaptor.sv", "busy_q || «reset»", "1'b0", "reset", "BAD_AVALON_READY_IN_RESET"},
	{"a burst outlives a reset", "avalon_adaptor.sv", "left_q <= «'0»", "left_q", "reset", "wrong transfers"},

	{"a strobe counts outside a cycle", "wishbone_adaptor.sv", "take = «wb_cyc_i»", "1'b1", "traffic", "wrong outcome"},
	{"a classic strobe is taken twice", "wishbone_adaptor.sv", "wb_stall_o = «busy_q»", "busy_q && !done_q", "traffic", "wrong outcome"},
	{"ERR comes with ACK", "wishbone_adaptor.sv", "done_q <= «ack_i»", "ack_i || take && partial", "traffic", "BAD_WISHBONE_TWO_ANSWERS"},
	{"ACK lasts two cycles", "wishbone_adaptor.sv", "wb_ack_o = «done_q»", "done_q || !busy_q", "traffic", "BAD_WISHBONE_UNASKED"},
	{"an abandoned read is answered", "wishbone_adaptor.sv", "&& «awaited_q» &&", "1'b1", "abort", "a stale reply"},
	{"STALL outlives a reset", "wishbone_adaptor.sv", "done_q} <= «'0»", "{busy_q, 1'b0}", "reset", "does not answer"},

	{"Retry comes a clock late", "pci_target.sv", "== «LAST_WAIT»", "4'd15", "traffic", "BAD_PCI_LATE"},
	{"Retry comes a clock early", "pci_target.sv", "4'd1 : «4'd2»", "4'd3", "delayed", "the slowest chip"},
	{"DEVSEL# is slow", "pci_target.sv", "devsel_no <= «!selected»", "!selected || state_q == IDLE", "traffic", "BAD_PCI_DEVSEL_TIMING"},
	{"IRDY# is ignored", "pci_target.sv", "else if («!irdy_ni»)", "1'b1", "traffic", "BAD_PCI_CHANGED"},
	{"the lines float while low", "pci_target.sv", "drive_control_q <= «state_d != IDLE»", "selected", "traffic", "BAD_PCI_CONTROL_DRIVE"},
	{"AD has no turnaround", "pci_target.sv", "drive_ad_q <= «selected»", "state_d != IDLE", "traffic", "BAD_PCI_AD_DRIVE"},
	{"a data phase passes for an address", "pci_target.sv", "&& «frame_nq» &&", "1'b1", "traffic", "BAD_PCI_DEVSEL_TIMING"},
	{"back-to-back is missed", "pci_target.sv", "decode_q <= «!frame_ni»", "!frame_ni && !drive_control_q", "traffic", "wrong outcome"},
	{"RST# waits for the clock", "pci_target.sv", "drive_control_q && «rst_ni»", "1'b1", "reset", "BAD_PCI_DRIVEN_IN_RESET"},
	{"IDSEL is ignored", "pci_target.sv", "&& «idsel_q»", "1'b1", "decoding", "no IDSEL"},
	{"a corrupt word is stored", "pci_target.sv", "wrote_q && «!corrupt»", "1'b1", "parity", "bad parity"},
	{"PAR leaves out C/BE#", "pci_parity.sv", "«^{ad_i, cbe_ni}»", "^ad_i", "traffic", "BAD_PCI_PAR"},
	{"PERR# floats while low", "pci_parity.sv", "|| «!perr_no»", "1'b0", "parity", "BAD_PCI_PERR"},
	{"SERR# reports data", "pci_parity.sv", "corrupt_o && «address_i»", "1'b1", "parity", "BAD_PCI_SERR"},
	{"a byte enable is ignored", "pci_config.sv", "«bytes_i[2]»", "1'b1", "configuration", "configuration word 0x10"},
	{"a repeat reads the chip again", "pci_transfer.sv", "wants_read && «free» &&", "!busy_q", "traffic", "wrong transfers"},
	{"any read takes the reply", "pci_transfer.sv", "«request_i != request_q»", "request_i[9:0] != request_q[9:0]", "delayed", "another read"},
	{"a held reply blocks writes", "pci_transfer.sv", "writing_i ? «!busy_q»", "free", "delayed", "the repeat"},
	{"a reply is kept for ever", "pci_transfer.sv", "discard = «&age_q»", "1'b0", "discard", "after the discard"},
	{"a reply's age counts from the request", "pci_transfer.sv", "age_q <= «answered_q»", "held_q", "discard", "before the discard"},
}

// faultySources has every fault planted behind a switch, so that one build serves them all.
// Fault i is on when the bench's setting is i+1.
func faultySources(t *testing.T) []hdl.File {
	t.Helper()
	sources := benchSources(t)
	for i, f := range faults {
		before, rest, _ := strings.Cut(f.right, "«")
		right, after, _ := strings.Cut(rest, "»")
		planted := fmt.Sprintf("%s(bench_pkg::fault == %d ? (%s) : (%s))%s", before, i+1, f.wrong, right, after)
		rtltest.Replace(t, sources, f.file, before+right+after, planted)
	}
	return append([]hdl.File{{Name: "no_chip.sv", Text: "`define NO_CHIP\n"}}, sources...)
}

func TestBenchesCatchPlantedFaults(t *testing.T) {
	sources := faultySources(t)
	for i, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			p := protocols[slices.IndexFunc(protocols, func(p protocol) bool { return strings.HasPrefix(f.file, p.String()) })]
			s := scenarios[p][slices.IndexFunc(scenarios[p], func(s scenario) bool { return s.name == f.scenario })]
			b := simulate(t, sources, p, i+1)
			s.play(b)
			if err := b.verdict(); err == nil || !strings.Contains(err.Error(), f.complaint) {
				t.Errorf("want a complaint of %q, got: %v", f.complaint, err)
			}
		})
	}
	t.Run("none", func(t *testing.T) {
		for _, p := range protocols {
			for _, s := range scenarios[p] {
				b := simulate(t, sources, p, 0)
				s.play(b)
				if err := b.verdict(); err != nil {
					t.Errorf("%v, %s: %v", p, s.name, err)
				}
			}
		}
	})
}

func TestEveryRuleHasAFault(t *testing.T) {
	rules := slices.DeleteFunc(slices.Clone(events()), func(name string) bool { return !strings.HasPrefix(name, "BAD_") })
	if len(rules) == 0 {
		t.Fatal("bench_pkg.sv names no rules")
	}
	for _, rule := range rules {
		if !slices.ContainsFunc(faults, func(f fault) bool { return f.complaint == rule }) {
			t.Errorf("no planted fault breaks %s", rule)
		}
	}
}
