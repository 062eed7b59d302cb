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
	case d.KHz(b) == 0:
		return fmt.Errorf("%v is too large for the %s: choose the board %s", d, b.Title, strings.Join(d.boards(), " or "))
	}
	return nil
}

// clockStep is the UART's speed, of which a clock must be a multiple, in kHz.
const clockStep = 1500

// CheckClock says whether the board can make a clock of so many MHz.
func (b Board) CheckClock(mhz float64) error {
	if f := b.Family; !(mhz >= f.leastMHz && mhz <= f.mostMHz) || math.Mod(mhz*1000, clockStep) != 0 {
		return fmt.Errorf("the clock of board %s must be a multiple of %g MHz from %g to %g, not %g", b.Name, clockStep/1000.0, f.leastMHz, f.mostMHz, mhz)
	}
	return nil
}

// Top is the name of the board's top module.
func (b Board) Top() string { return strings.ReplaceAll(b.Name, "-", "_") }

func (b Board) pins() string { return "boards/" + b.Top() + "." + b.Family.pinFormat }

// ownSources returns what the board adds to serial_top.
func (b Board) ownSources() ([]hdl.File, error) {
	return hdl.Files(append(strings.Fields(b.Family.pll), "boards/"+b.Top()+".sv")...)
}
