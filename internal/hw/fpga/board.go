package fpga

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// A Board is a circuit board for which rtl/boards has a top module per chip.
type Board struct {
	Name, Title       string
	part, casing      string // as nextpnr names them
	loader            string
	stepKHz           int // its clock is a multiple of this, so that the UART's speed comes out
	leastKHz, mostKHz int
}

// DefaultBoard is the name of the first board.
const DefaultBoard = "hx8k"

var boards = []Board{{DefaultBoard, "Lattice iCE40-HX8K breakout board", "hx8k", "ct256", "iceprog", 1500, 18000, 30000}}

// FindBoard returns the board of that name.
func FindBoard(name string) (Board, error) {
	return text.Find("board", name, boards, func(b Board) string { return b.Name })
}

// CheckRoom refuses a design that is known not to fit, which saves minutes of synthesis.
func (b Board) CheckRoom(d *Design) error {
	if d.Config == d.chip.BoardConfig {
		return nil
	}
	return fmt.Errorf("%v is too large for the %s: fpga synth tells its area, and fpga export writes it out for a larger part", d, b.Title)
}

// CheckClock says whether the board can make a clock of so many MHz.
func (b Board) CheckClock(mhz float64) error {
	if khz := mhz * 1000; !(khz >= float64(b.leastKHz) && khz <= float64(b.mostKHz)) || math.Mod(khz, float64(b.stepKHz)) != 0 {
		return fmt.Errorf("the clock of board %s must be a multiple of %g MHz from %d to %d, not %g",
			b.Name, float64(b.stepKHz)/1000, b.leastKHz/1000, b.mostKHz/1000, mhz)
	}
	return nil
}

func (b Board) top(d *Design) string { return d.Chip + "_" + b.Name }

func (b Board) pins() string { return "boards/" + b.Name + ".pcf" }

// sources returns what the board adds to the chip and the UART, its top module last.
func (b Board) sources(d *Design) ([]hdl.File, error) {
	return hdl.Files("boards/"+b.Name+"_shell.sv", "boards/"+b.top(d)+".sv")
}

var clockParameter = regexp.MustCompile(`parameter int KHZ = (\d+)`)

// defaultKHz returns the clock that a top module has unless it is told another.
func defaultKHz(top hdl.File) (int, error) {
	m := clockParameter.FindStringSubmatch(top.Text)
	if m == nil {
		return 0, fmt.Errorf("%s has no parameter KHZ", top.Name)
	}
	return strconv.Atoi(m[1])
}

// BoardNames returns the name of every board.
func BoardNames() []string { return text.Names(boards, func(b Board) string { return b.Name }) }
