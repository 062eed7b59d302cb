package fpga

import (
	"fmt"
	"math"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// A Board is a circuit board for which rtl/boards has a top module and a file of pins.
type Board struct {
	Name, Title string
	Family      *Family
	Port        string   // the serial one, as Linux names it if there is no other
	part        []string // as the router is told it
	loader      string
}

// DefaultBoard is the name of the first board.
const DefaultBoard = "hx8k"

var boards = []Board{
	{DefaultBoard, "Lattice iCE40-HX8K breakout board", ice40, "/dev/ttyUSB1", []string{"--hx8k", "--package", "ct256"}, "iceprog"},
	{"ulx3s", "Radiona ULX3S 85F", ecp5, "/dev/ttyUSB0", []string{"--85k", "--package", "CABGA381", "--speed", "6"}, "openFPGALoader -b ulx3s"},
	{"ecpix5", "LambdaConcept ECPIX-5 85F", ecp5, "/dev/ttyUSB1", []string{"--um5g-85k", "--package", "CABGA554", "--speed", "8"}, "openFPGALoader -b ecpix5"},
	{"arty-a7", "Digilent Arty A7-100T", xc7, "/dev/ttyUSB1", []string{"xc7a100tcsg324-1"}, "openFPGALoader -b arty_a7_100t"},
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
		return fmt.Errorf("the %s needs Vivado: fpga export writes its top, its constraints and the script %s.tcl", b.Title, b.Top())
	case d.boards() == nil:
		return fmt.Errorf("%v is too large for every board here: fpga synth gives its area, and fpga export its sources", d)
	case d.KHz(b) == 0:
		return fmt.Errorf("%v is too large for the %s: choose the board %s", d, b.Title, strings.Join(d.boards(), " or "))
	}
	return nil
}

// CheckClock says whether the board can make a clock of so many MHz.
func (b Board) CheckClock(mhz float64) error {
	var ranges []string
	for _, r := range b.Family.clocks {
		if mhz >= r.least && mhz <= r.most && math.Mod(mhz, r.step) == 0 {
			return nil
		}
		ranges = append(ranges, fmt.Sprintf("of %g MHz from %g to %g", r.step, r.least, r.most))
	}
	return fmt.Errorf("the clock of board %s must be a multiple %s, not %g", b.Name, strings.Join(ranges, " or "), mhz)
}

// Top is the name of the board's top module.
func (b Board) Top() string { return strings.ReplaceAll(b.Name, "-", "_") }

func (b Board) pins() string { return "boards/" + b.Top() + "." + b.Family.pinFormat }

// ownSources returns what the board adds to serial_top.
func (b Board) ownSources() ([]hdl.File, error) {
	return hdl.Files(append(strings.Fields(b.Family.pll), "boards/"+b.Top()+".sv")...)
}
