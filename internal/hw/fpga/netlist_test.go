//go:build unix

package fpga_test

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/serial"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/fpga"
	"github.com/gatechess/gatechess/internal/hw/fpga/boardsim"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/hw/hdl"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// netlistOf synthesises a board as Build does, and simulates its cells with those models.
func netlistOf(t *testing.T, name, boardName string, mhz float64, cells func(testing.TB) hdl.File) chip.Bus {
	t.Helper()
	testtool.Slow(t)
	testtool.Need(t, "yosys")
	job := fpga.Job{Dir: t.TempDir()}
	board, err := fpga.FindBoard(boardName)
	if err != nil {
		t.Fatal(err)
	}
	d, err := fpga.NewDesign(name, "", &board)
	if err != nil {
		t.Fatal(err)
	}
	d = d.ForSimulation()
	built, err := fpga.SynthesizeBoard(job, t.Context(), d, board, mhz)
	if err != nil {
		t.Fatal(err)
	}
	netlist, err := os.ReadFile(filepath.Join(job.Dir, "netlist.v"))
	if err != nil {
		t.Fatal(err)
	}
	// The bench comes first, so its PLL is the one that counts.
	design := boardsim.Design(d.Top(board), []hdl.File{cells(t), {Name: "netlist.v", Text: string(netlist)}}, int(math.Round(built.ClockMHz*1e6/serial.DefaultBaud)))
	design.Quick = true
	if d.UsesSDRAM() {
		design = boardsim.WithSDRAM(t, design, chips.LittleSDRAM)
	}
	bus, err := serial.Greet("of the netlist", boardsim.NewLine(t, design), serial.DefaultBaud)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bus.Close() })
	return bus
}

func TestTheNetlistPassesPerft(t *testing.T) {
	d, err := codeblue.NewDriver(netlistOf(t, "codeblue", "hx8k", 0, rtltest.ICE40Cells))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Standard[:6] {
		root := c.Position()
		got, err := perft.OnChip(t.Context(), d, &root, 3, false)
		t.Logf("%s: %d nodes", c.Name, got.Nodes)
		if got.Nodes != c.Counts[2] || err != nil {
			t.Errorf("want %d (%v)", c.Counts[2], err)
		}
	}
}

func TestGatemastersNetlistSearchesAsTheModel(t *testing.T) {
	board := netlistOf(t, "gatemaster", "ulx3s", 37.5, rtltest.ECP5Cells) // at a slow clock, the line takes fewer cycles
	config, err := gatemaster.Identify(board)
	if err != nil {
		t.Fatal(err)
	}
	var found [2][]gatemaster.Result
	for i, bus := range []chip.Bus{gatemaster.NewModel(config), board} {
		d, err := gatemaster.NewDriver(bus)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []reference.Case{reference.Standard[1], reference.Chess960[0]} {
			root := c.Position()
			d.Prepare(network.BuiltIn(), gatemaster.DefaultRules(), false)
			d.Load([]*chess.Position{&root})
			found[i] = append(found[i], d.Search(&root, gatemaster.Request{Depth: 7, Nodes: 3000}, func() bool { return false }))
		}
		if d.Err() != nil {
			t.Fatal(d.Err())
		}
	}
	t.Logf("%+v: %+v", config, found[1])
	if !reflect.DeepEqual(found[0], found[1]) {
		t.Errorf("the model has %+v", found[0])
	}
}

// The harness resets what it simulates, and this keeps that from the chip.
const neverReset = `module never_reset (
    input clk_i, rst_i, req_i, write_i, input [9:0] addr_i, input [31:0] wdata_i, output ack_o, output [31:0] rdata_o
);
  codeblue u_chip (.*, .rst_i(1'b0));
endmodule
`

func TestAChipsNetlistStartsFromConfigurationAlone(t *testing.T) {
	testtool.Slow(t)
	d, err := codeblue.NewDriver(rtltest.Simulate(t, verilator.Design{Top: "never_reset", Quick: true, Sources: []hdl.File{
		rtltest.ICE40Cells(t), rtltest.Netlist(t, "codeblue", rtltest.Sources(t, "codeblue")), {Name: "never_reset.sv", Text: neverReset},
	}}))
	if err != nil {
		t.Fatal(err)
	}
	root := reference.Standard[1].Position()
	if got, err := perft.OnChip(t.Context(), d, &root, 2, false); got.Nodes != reference.Standard[1].Counts[1] || err != nil {
		t.Errorf("got %d (%v)", got.Nodes, err)
	}
}
