package fpga

import (
	"context"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// Area is what a netlist takes of a part.
type Area struct {
	LUTs        int // those that serve as RAM or in carry chains too
	LUTsAsRAM   int
	FlipFlops   int
	RAMs        float64 // blocks; on xc7, of 36 kbit
	Multipliers int
}

// A Target is a family of parts.
type Target struct {
	Name    string
	LUTSize int
	command string
	lutRAM  bool
	// cells gives the area of each kind of cell, by a pattern for its name.
	cells map[string]Area
}

func lutRAM(luts int) Area { return Area{LUTs: luts, LUTsAsRAM: luts} }

var ice40 = Target{"ice40", 4, "synth_ice40", false, map[string]Area{
	"SB_LUT4": {LUTs: 1}, "SB_DFF*": {FlipFlops: 1}, "SB_RAM40*": {RAMs: 1},
}}

var targets = []Target{
	ice40,
	{"ecp5", 4, "synth_ecp5 -nowidelut", true, map[string]Area{
		"LUT4": {LUTs: 1}, "CCU2C": {LUTs: 2}, "TRELLIS_DPR16X4": lutRAM(6), "TRELLIS_FF": {FlipFlops: 1},
		"*DP*16KD": {RAMs: 1}, "MULT18X18D": {Multipliers: 1},
	}},
	{"xc7", 6, "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -nowidelut", true, map[string]Area{
		"LUT[1-6]": {LUTs: 1}, "INV": {LUTs: 1}, "SRL*": {LUTs: 1}, "FD*": {FlipFlops: 1},
		"RAM[36][24]M": lutRAM(4), "RAM[36][24]X1S": lutRAM(1), "RAM[36][24]X1D": lutRAM(2),
		"RAM128X1S": lutRAM(2), "RAM128X1D": lutRAM(4), "RAM256X1S": lutRAM(4),
		"RAMB18E1": {RAMs: 0.5}, "RAMB36E1": {RAMs: 1}, "DSP48E1": {Multipliers: 1},
	}},
}

// FindTarget returns the family of that name.
func FindTarget(name string) (Target, error) {
	return text.Find("target", name, targets, func(t Target) string { return t.Name })
}

// TargetNames returns the name of every family.
func TargetNames() []string { return text.Names(targets, func(t Target) string { return t.Name }) }

// Synthesize returns the area of the chip alone, with no adaptor.
func (j Job) Synthesize(ctx context.Context, d *Design, t Target) (Area, error) {
	release, err := j.begin(nil, "yosys")
	if err != nil {
		return Area{}, err
	}
	defer release()
	parameters := d.config.Parameters
	if t.lutRAM {
		parameters = append(slices.Clip(parameters), chip.Parameter{Name: "LUT_RAM", Value: 1})
	}
	return j.yosys(ctx, t, d.Chip, d.sources, parameters, t.command+" -top "+d.Chip)
}

// The files of a run of Yosys.
const (
	scriptFile = "synth.ys"
	areaFile   = "area.txt"
)

// readSources begins the script.
const readSources = "read_verilog -sv"

func (j Job) yosys(ctx context.Context, t Target, top string, sources []hdl.File, parameters []chip.Parameter, commands ...string) (Area, error) {
	files := inFolder("sources", sources)
	var script strings.Builder
	script.WriteString(readSources)
	for _, file := range files {
		script.WriteString(" " + file.Name)
	}
	script.WriteString("\nchparam")
	for _, p := range parameters {
		fmt.Fprintf(&script, " -set %s %d", p.Name, p.Value)
	}
	fmt.Fprintf(&script, " %s\n%s\ncheck -assert\ntee -o %s stat\n", top, strings.Join(commands, "\n"), areaFile)
	if err := writeFiles(j.Dir, append([]hdl.File{{Name: scriptFile, Text: script.String()}}, files...)); err != nil {
		return Area{}, err
	}
	if _, err := j.run(ctx, "synthesis", []string{areaFile}, "yosys", "-s", scriptFile); err != nil {
		return Area{}, err
	}
	statistics, err := os.ReadFile(j.path(areaFile))
	if err != nil {
		return Area{}, err
	}
	area := t.count(string(statistics))
	if area.LUTs == 0 {
		return area, j.failed("yosys", fmt.Errorf("found no LUTs in %s", j.path(areaFile)))
	}
	return area, nil
}

// Older versions of Yosys print a cell's name before its count, and newer ones after.
var cellLine = regexp.MustCompile(`(?m)^ +(?:([A-Z]\w+) +(\d+)|(\d+) +([A-Z]\w+))\r?$`)

func (t Target) count(statistics string) (total Area) {
	for _, m := range cellLine.FindAllStringSubmatch(statistics, -1) {
		n, _ := strconv.Atoi(m[2] + m[3])
		for pattern, each := range t.cells {
			if ok, _ := path.Match(pattern, m[1]+m[4]); ok {
				total.LUTs += n * each.LUTs
				total.LUTsAsRAM += n * each.LUTsAsRAM
				total.FlipFlops += n * each.FlipFlops
				total.RAMs += float64(n) * each.RAMs
				total.Multipliers += n * each.Multipliers
			}
		}
	}
	return total
}
