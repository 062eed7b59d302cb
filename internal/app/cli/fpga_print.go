package cli

import (
	"fmt"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/fpga"
)

type designFields struct {
	Chip   string `json:"chip"`
	Config string `json:"config"`
}

type areaFields struct {
	LUTs        int     `json:"luts"`
	LUTsAsRAM   int     `json:"luts_as_ram"`
	FlipFlops   int     `json:"flipflops"`
	RAMs        float64 `json:"rams"`
	Multipliers int     `json:"multipliers"`
}

func areaText(a fpga.Area, lutSize int) string {
	line := fmt.Sprintf("%d LUT%d", a.LUTs, lutSize)
	if a.LUTsAsRAM > 0 {
		line += fmt.Sprintf(" (%d as RAM)", a.LUTsAsRAM)
	}
	line += fmt.Sprintf(", %d flip-flops, %g block RAMs", a.FlipFlops, a.RAMs)
	if a.Multipliers > 0 {
		line += fmt.Sprintf(", %d multipliers", a.Multipliers)
	}
	return line
}

func (c *fpgaCommand) printExported(d *fpga.Design, dir string, files []string) error {
	return c.print(fmt.Sprintf("Wrote %v to %s: %d files. Start with its README.md.\n", d, text.Printable(dir), len(files)), struct {
		designFields
		Folder string   `json:"folder"`
		Files  []string `json:"files"`
	}{designFields{d.Chip, d.Config}, dir, files})
}

func (c *fpgaCommand) printSynthesized(d *fpga.Design, t *fpga.Family, a fpga.Area) error {
	return c.print(fmt.Sprintf("%v on %s: %s\n", d, t.Name, areaText(a, t.LUTSize)), struct {
		designFields
		Target string `json:"target"`
		areaFields
	}{designFields{d.Chip, d.Config}, t.Name, areaFields(a)})
}

func (c *fpgaCommand) printBuilt(d *fpga.Design, b fpga.Board, s fpga.Bitstream) error {
	lines := fmt.Sprintf("%v on the %s\nArea:   %d of %d logic cells: %s\nTiming: routed for %.2f MHz (%.1f ns); the clock is %g MHz\n"+
		"Load it with:\n  %s\nThen name the board's serial port, as in:\n  gatechess analyze --depth 4 --machine %s --device serial:%s\n",
		d, b.Title, s.Cells, s.PartCells, areaText(s.Area, 4), s.RoutedMHz, 1000/s.RoutedMHz, s.ClockMHz, text.Printable(s.Load), d.Chip, b.Port)
	return c.print(lines, struct {
		designFields
		Board string `json:"board"`
		areaFields
		Cells     int     `json:"cells"`
		MHz       float64 `json:"mhz"`
		ClockMHz  float64 `json:"clock_mhz"`
		Bitstream string  `json:"bitstream"`
		Load      string  `json:"load"`
	}{designFields{d.Chip, d.Config}, b.Name, areaFields(s.Area), s.Cells, s.RoutedMHz, s.ClockMHz, s.Path, s.Load})
}
