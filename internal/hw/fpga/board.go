package fpga

import (
	"fmt"
	"math"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/chips"
)

// A Board is a circuit board for which rtl/boards has a top module and a file of pins.
type Board struct {
	Name, Title string
	Family      *Family
	Port        string   // the serial one, as Linux names it if there is no other
	part        []string // as the router is told it
	loader      string
	hasSDRAM    bool
}

// DefaultBoard is the name of the first board.
const DefaultBoard = "hx8k"

var boards = []Board{
	{DefaultBoard, "Lattice iCE40-HX8K breakout board", ice40, "/dev/ttyUSB1", []string{"--hx8k", "--package", "ct256"}, "iceprog", false},
	{"ulx3s", "Radiona ULX3S 85F", ecp5, "/dev/ttyUSB0", []string{"--85k", "--package", "CABGA381", "--speed", "6"}, "openFPGALoader -b ulx3s", true},
	{"ecpix5", "LambdaConcept ECPIX-5 85F", ecp5, "/dev/ttyUSB1", []string{"--um5g-85k", "--package", "CABGA554", "--speed", "8"}, "openFPGALoader -b ecpix5", false},
	{"arty-a7", "Digilent Arty A7-100T", xc7, "/dev/ttyUSB1", []string{"xc7a100tcsg324-1"}, "openFPGALoader -b arty_a7_100t", false},
}

// Boards returns every board. The caller must not change them.
func Boards() []Board { return boards }

// FindBoard returns the board of that name.
func FindBoard(name string) (Board, error) {
	return text.Find("board", name, boards, func(b Board) string { return b.Name })
}

// BoardNames returns the name of every board.
func BoardNames() []string { return text.Names(boards, func(b Board) string { return b.Name }) }

// Check refuses a build that is known to fail, which saves minutes of synthesis.
func (b Board) Check(d *Design) error {
	switch {
	case b.Family.router == "":
		return fmt.Errorf("the %s needs Vivado: fpga export writes its top, its constraints and the script %s.tcl", b.Title, b.fileName())
	case d.boards() == nil:
		return fmt.Errorf("%v is too large for every board here: fpga synth gives its area, and fpga export its sources", d)
	case d.UsesSDRAM() && !b.hasSDRAM:
		return fmt.Errorf("%v needs an SDR SDRAM, and the %s has none: choose the board %s", d, b.Title, strings.Join(d.boards(), " or "))
	case d.KHz(b) == 0:
		return fmt.Errorf("%v is too large for the %s: choose the board %s", d, b.Title, strings.Join(d.boards(), " or "))
	}
	return nil
}

// leastSDRAMMHz is the clock that gatemaster_sdram.sv needs to refresh often enough.
const leastSDRAMMHz = 35

// CheckClock says whether the board can make a clock of so many MHz for the design.
func (b Board) CheckClock(d *Design, mhz float64) error {
	if d.UsesSDRAM() && mhz < leastSDRAMMHz {
		return fmt.Errorf("the clock of %v must be above %d MHz, to refresh the SDRAM in time, not %g", d, leastSDRAMMHz, mhz)
	}
	var ranges []string
	for _, r := range b.Family.clocks {
		if mhz >= r.least && mhz <= r.most && math.Mod(mhz, r.step) == 0 {
			return nil
		}
		ranges = append(ranges, fmt.Sprintf("of %g MHz from %g to %g", r.step, r.least, r.most))
	}
	return fmt.Errorf("the clock of board %s must be a multiple %s, not %g", b.Name, strings.Join(ranges, " or "), mhz)
}

func (b Board) usualMHz(c chips.Config) float64 {
	if c.UsesSDRAM() && !b.hasSDRAM {
		return 0
	}
	return c.MHz[b.Family.Name]
}

func (b Board) fileName() string { return strings.ReplaceAll(b.Name, "-", "_") }
func (b Board) pins() string     { return "boards/" + b.fileName() + "." + b.Family.pinFormat }
