package codeblue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// A fault is planted as a choice between the right and the wrong text, which the first
// write makes, so that one simulator serves for them all.
type fault struct{ name, file, right, wrong string }

const faultSwitch = `
package fault_pkg; logic [31:0] chosen = '1; endpackage
module faulty #(parameter int SQUARES = 0, CENTRE_TIES = 1, DEPTH = 64) (
    input logic clk_i, rst_i, req_i, write_i, input logic [9:0] addr_i, input logic [31:0] wdata_i,
    output logic ack_o, output logic [31:0] rdata_o);
  logic choosing, first = 1;
  always @(posedge clk_i) begin
    choosing <= req_i && first;
    if (req_i) first <= 0;
    if (choosing) fault_pkg::chosen <= wdata_i;
  end
  codeblue #(SQUARES, CENTRE_TIES, DEPTH) u_chip (.*, .rst_i(rst_i || choosing), .ack_o(ack));
  logic ack, chosen;
  always @(posedge clk_i) chosen <= choosing;
  assign ack_o = ack || chosen;
endmodule`

func plant(t *testing.T, c Config, faults []fault) verilator.Design {
	t.Helper()
	d := design(t, c)
	for n, f := range faults {
		rtltest.Replace(t, d.Sources, f.file, f.right, fmt.Sprintf("(fault_pkg::chosen == %d ? %s : %s)", n, f.wrong, f.right))
	}
	d.Top, d.Quick = "faulty", true
	d.Sources = slices.Insert(d.Sources, 0, hdl.File{Name: "faulty.sv", Text: faultSwitch})
	return d
}

var planesFaults = []fault{
	{"rays stop at the h-file's neighbour", "array/array_planes.sv", "rays(as_straight, empty, 0, 1)", "rays(as_straight, empty & ~(FILE_H >> 1), 0, 1)"},
	{"castling over a knight on b1", "array/array_planes.sv", "8'b1111_0001", "8'b1111_0011"},
	{"castling out of check", "array/array_planes.sv", "|castled_i", "1'b0"},
	{"no discovered check along a rank", "array/array_planes.sv", "rank | file", "file"},
	{"ties go to the later seat", "array/arbiter_planes.sv", "p0 >> apart & ~p0", "p0 >> apart"},
	{"masks lost on unmake", "codeblue/codeblue_control.sv", "unmake_o && !on_leaf", "1'b0"},
	{"a captured rook keeps its right", "codeblue/codeblue_node.sv", "move_pkg::rights_on(node_q.victim)", "4'b0"},
	{"the wrong stall count", "codeblue/codeblue_control.sv", "stalls_i[codeblue_map_pkg::STALL_AGGRESSOR+:2]", "stalls_i[1:0]"},
	{"the stack wraps", "codeblue/codeblue_control.sv", "!stack_full_i", "1'b1"},
	{"the walk promotes to no knight", "codeblue/codeblue.sv", "top_promotion != '0", "top_promotion > 1"},
}

var squaresFaults = []fault{
	{"a double step jumps from any rank", "array/array_square.sv", "RANK == (black_to_move_i ? 5 : 2)", "1'b1"},
}

func TestLockstepCatchesPlantedFaults(t *testing.T) {
	for _, run := range []struct {
		config    Config
		positions int
		faults    []fault
	}{{Config{Depth: 6}, 600, planesFaults}, {Config{Squares: true, Depth: 6}, 100, squaresFaults}} {
		t.Run(fmt.Sprintf("%+v", run.config), func(t *testing.T) {
			t.Parallel()
			d := plant(t, run.config, run.faults)
			with := func(n int) error {
				bus := rtltest.Simulate(t, d)
				return cmp.Or(bus.Write(regCommands-1, uint32(n)), firstDifference(run.config, bus, 1, run.positions))
			}
			if err := with(len(run.faults)); err != nil {
				t.Fatalf("with no fault: %v", err)
			}
			for n, f := range run.faults {
				if err := with(n); err == nil || !strings.Contains(err.Error(), "first difference at transfer") {
					t.Errorf("%s was not caught: %v", f.name, err)
				}
			}
		})
	}
}
