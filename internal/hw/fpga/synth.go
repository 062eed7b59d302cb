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

// Synthesize returns the area of the chip alone, with no adaptor.
func (j Job) Synthesize(ctx context.Context, d *Design, t *Family) (Area, error) {
	release, err := j.begin(nil, "yosys")
	if err != nil {
		return Area{}, err
	}
	defer release()
	parameters := d.config.Parameters
	if t.lutRAM && d.HasLUTRAM() {
		parameters = append(slices.Clip(parameters), chip.Parameter{Name: "LUT_RAM", Value: 1})
	}
	return j.yosys(ctx, t, d.Chip, d.sources, parameters, t.synthesis+" -top "+d.Chip)
}

// The files of a run of Yosys.
const (
	scriptFile = "synth.ys"
	areaFile   = "area.txt"
)

// readSources begins the script.
const readSources = "read_verilog -sv"

func (j Job) yosys(ctx context.Context, t *Family, top string, sources []hdl.File, parameters []chip.Parameter, commands ...string) (Area, error) {
	files := inFolder("sources", sources)
	var script strings.Builder
	fmt.Fprintf(&script, "%s -Isources %s\nchparam", readSources, strings.Join(hdl.Names(files), " "))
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

func (t *Family) count(statistics string) (total Area) {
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
