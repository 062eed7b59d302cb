package fpga

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// Options are the choices of a build.
type Options struct {
	Seed int
	MHz  float64 // the clock; 0 is the board top's own
}

// A Bitstream is a chip that has been placed and routed.
type Bitstream struct {
	Area
	Path             string
	Load             string // the shell command that loads it
	Cells, PartCells int
	ClockMHz         float64 // at which it runs
	RoutedMHz        float64 // at which it could
}

// netlistFile is where a build leaves its netlist as Verilog, in the job's folder.
const netlistFile = "netlist.v"

// Build takes the chip with its UART to a bitstream. If it fails, as it does when the
// routed design is too slow for its clock, an earlier bitstream stays as it was.
func (j Job) Build(ctx context.Context, d *Design, b Board, o Options) (result Bitstream, err error) {
	if err := b.CheckRoom(d); err != nil {
		return result, err
	}
	makes := []string{"netlist.json", netlistFile, "routed.asc", "report.json", "packed.bin", d.Chip + ".bin"}
	release, err := j.begin(makes, "yosys", "nextpnr-ice40", "icepack")
	if err != nil {
		return result, err
	}
	defer release()
	if result, err = j.synthesizeBoard(ctx, d, b, o.MHz); err != nil {
		return result, err
	}
	if err := j.route(ctx, d, b, o.Seed, &result); err != nil {
		return result, err
	}
	if _, err := j.run(ctx, "bitstream", []string{"packed.bin"}, "icepack", "routed.asc", "packed.bin"); err != nil {
		return result, err
	}
	result.Path = j.path(d.Chip + ".bin")
	result.Load = b.loader + " " + pathWord(result.Path)
	return result, os.Rename(j.path("packed.bin"), result.Path)
}

// The ways to synthesise. Both leave out the last step of synth_ice40, which only makes
// names of thousands of letters.
const (
	// ABC9 knows the delays of the carry chains and the RAMs, which is worth a sixth of the clock.
	forSpeed = "synth_ice40 -abc9 -run :check -top TOP"
	// Comparisons become plain logic, and ABC maps for the fewest LUTs: a tenth fewer in all.
	forArea = `synth_ice40 -run :coarse -top TOP
opt -nodffe -nosdff; wreduce; opt_clean
techmap -map +/techmap.v t:$lt t:$le t:$gt t:$ge
synth_ice40 -run coarse:map_luts
abc -lut 4 -script +strash;dc2;dch,-f;if,-a,-K,4;mfs2;lutpack
ice40_wrapcarry -unwrap; techmap -map +/ice40/ff_map.v; clean
opt_lut -dlogic SB_CARRY:I0=1:I1=2:CI=3 -dlogic SB_CARRY:CO=3
synth_ice40 -run map_cells:check`
)

func (j Job) synthesizeBoard(ctx context.Context, d *Design, b Board, mhz float64) (Bitstream, error) {
	uart, err1 := hdl.Files("bus/uart_*.sv")
	pins, err2 := hdl.Files(b.pins())
	top, err3 := b.sources(d)
	if err := errors.Join(err1, err2, err3); err != nil {
		return Bitstream{}, err
	}
	khz, err := defaultKHz(top[len(top)-1])
	if mhz != 0 {
		khz, err = int(mhz*1000), b.CheckClock(mhz)
	}
	if err != nil {
		return Bitstream{}, err
	}
	recipe := forSpeed
	if d.chip.Tight {
		recipe = forArea
	}
	area, err := j.yosys(ctx, ice40, b.top(d), slices.Concat(d.sources, uart, top),
		append(slices.Clip(d.config.Parameters), chip.Parameter{Name: "KHZ", Value: khz}),
		strings.ReplaceAll(recipe, "TOP", b.top(d)),
		"delete t:$scopeinfo", // which newer versions make, and nextpnr 0.4 does not know
		"blackbox =A:whitebox", "write_json netlist.json", "splitnets", "opt_clean -purge", "write_verilog -noattr "+netlistFile)
	if err == nil {
		err = writeFiles(j.Dir, inFolder("sources", pins))
	}
	return Bitstream{Area: area, ClockMHz: float64(khz) / 1000}, err
}

var (
	usageLine = regexp.MustCompile(`ICESTORM_(LC|RAM): +(\d+)/ *(\d+)`)
	resources = map[string]string{"LC": "logic cells", "RAM": "block RAMs"}
)

func (j Job) route(ctx context.Context, d *Design, b Board, seed int, result *Bitstream) error {
	const tool = "nextpnr-ice40"
	log, err := j.run(ctx, "placing and routing", []string{"routed.asc", "report.json"}, tool,
		"--"+b.part, "--package", b.casing, "--pcf", "sources/"+b.pins(), "--json", "netlist.json", "--asc", "routed.asc",
		"--freq", fmt.Sprint(result.ClockMHz), "--seed", fmt.Sprint(seed), "--report", "report.json", "--timing-allow-fail")
	for _, m := range usageLine.FindAllStringSubmatch(log, -1) {
		used, _ := strconv.Atoi(m[2])
		available, _ := strconv.Atoi(m[3])
		if used > available {
			return j.failed(tool, fmt.Errorf("%v does not fit the board %s: it needs %d %s, of %d", d, b.Name, used, resources[m[1]], available))
		}
		if m[1] == "LC" {
			result.Cells, result.PartCells = used, available
		}
	}
	if err != nil {
		return err
	}
	if result.RoutedMHz, err = slowestClock(j.path("report.json")); err != nil {
		return j.failed(tool, err)
	}
	if result.RoutedMHz < result.ClockMHz {
		return j.failed(tool, fmt.Errorf("timing fails: %v was routed for %.2f MHz, and its clock is %g MHz; try another --seed, or a lower --mhz",
			d, result.RoutedMHz, result.ClockMHz))
	}
	return nil
}

func slowestClock(path string) (float64, error) {
	var report struct {
		Clocks map[string]struct{ Achieved float64 } `json:"fmax"`
	}
	text, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(text, &report) != nil || len(report.Clocks) == 0 {
		return 0, fmt.Errorf("found no clock in %s", path)
	}
	slowest := math.Inf(1)
	for _, clock := range report.Clocks {
		slowest = min(slowest, clock.Achieved)
	}
	return math.Floor(slowest*100) / 100, nil
}

// pathWord also keeps a path from being taken for a flag.
func pathWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return text.ShellWord(path)
}
