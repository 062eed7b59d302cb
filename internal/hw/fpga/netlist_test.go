//go:build unix

package fpga

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/device/serial"
	"github.com/gatechess/gatechess/internal/hw/fpga/boardsim"
	"github.com/gatechess/gatechess/internal/hw/hdl"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// netlistOf synthesises a board as Build does, and simulates its cells with Yosys' models.
func netlistOf(t *testing.T, name string) chip.Bus {
	t.Helper()
	testtool.Slow(t)
	yosys, err := filepath.EvalSymlinks(testtool.Path(t, "yosys"))
	if err != nil {
		t.Fatal(err)
	}
	cells, err := os.ReadFile(filepath.Join(yosys, "../../share/yosys/ice40/cells_sim.v"))
	if err != nil {
		t.Fatal(err)
	}
	d, job := designOf(t, name), Job{Dir: t.TempDir()}
	built, err := job.synthesizeBoard(t.Context(), d, boards[0], 0)
	if err != nil {
		t.Fatal(err)
	}
	netlist, err := os.ReadFile(job.path(netlistFile))
	if err != nil {
		t.Fatal(err)
	}
	// The bench comes first, so its PLL is the one that counts.
	design := boardsim.Design(boards[0].top(d), []hdl.File{
		{Name: "cells.v", Text: "`define NO_ICE40_DEFAULT_ASSIGNMENTS\n" + string(cells)},
		{Name: netlistFile, Text: string(netlist)},
	}, int(built.ClockMHz*1e6)/serial.DefaultBaud)
	design.Quick = true
	bus, err := serial.Greet("of the netlist", boardsim.NewLine(t, design), serial.DefaultBaud)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bus.Close() })
	return bus
}

func TestTheNetlistPassesPerft(t *testing.T) {
	d, err := codeblue.NewDriver(netlistOf(t, "codeblue"))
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
