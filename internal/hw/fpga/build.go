package fpga

import (
	"cmp"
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
	MHz  float64 // the clock; 0 is the design's usual one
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
	if err := b.Check(d); err != nil {
		return result, err
	}
	f := b.Family
	packed, final := "packed"+f.extension, d.Chip+f.extension
	release, err := j.begin([]string{"netlist.json", netlistFile, f.routed, "report.json", packedFile, sitesFile, sitesScript, packed, final}, "yosys", f.router, f.packer)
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
	if _, err := j.run(ctx, "bitstream", []string{packed}, f.packer, f.routed, packed); err != nil {
		return result, err
	}
	result.Path = j.path(final)
	result.Load = b.loader + " " + pathWord(result.Path)
	return result, os.Rename(j.path(packed), result.Path)
}

func (j Job) synthesizeBoard(ctx context.Context, d *Design, b Board, mhz float64) (Bitstream, error) {
	mhz = cmp.Or(mhz, float64(d.KHz(b))/1000)
	sources, err1 := d.OnBoard(b)
	pins, err2 := hdl.Files(b.pins())
	if err := errors.Join(err1, err2, b.CheckClock(d, mhz)); err != nil {
		return Bitstream{}, err
	}
	recipe := b.Family.forSpeed
	if d.chip.Tight {
		recipe = cmp.Or(b.Family.forArea, recipe)
	}
	area, err := j.yosys(ctx, b.Family, d.Top(b), sources, []chip.Parameter{{Name: "KHZ", Value: int(mhz * 1000)}},
		strings.ReplaceAll(recipe, "TOP", d.Top(b)),
		"delete t:$scopeinfo", // which newer versions make, and nextpnr 0.4 does not know
		"blackbox =A:whitebox", "write_json netlist.json", "splitnets", "opt_clean -purge", "write_verilog -noattr "+netlistFile)
	if err == nil {
		err = writeFiles(j.Dir, inFolder("sources", pins))
	}
	return Bitstream{Area: area, ClockMHz: mhz}, err
}

// route has nextpnr place and route, or for a family that is placed here, check the placement and route.
func (j Job) route(ctx context.Context, d *Design, b Board, seed int, result *Bitstream) (err error) {
	f, stage := b.Family, "placing and routing"
	args := slices.Concat(b.part, []string{"--" + f.pinFormat, "sources/" + b.pins(), "--json", "netlist.json", "--freq", fmt.Sprint(result.ClockMHz)})
	nextpnr := func(label string, makes []string, more ...string) error {
		log, err := j.run(ctx, label, makes, f.router, slices.Concat(args, more)...)
		return cmp.Or(j.noteUsage(log, d, b, result), err)
	}
	if f.isPlacedHere {
		if err := nextpnr("packing", []string{packedFile}, "--pack-only", "--write", packedFile); err != nil {
			return err
		}
		if err := j.place(ctx, seed); err != nil {
			return err
		}
		stage, args = "routing", append(args, "--pre-place", sitesScript, "--placer", "sa")
	}
	more := slices.Concat([]string{"--seed", fmt.Sprint(seed), "--report", "report.json", "--timing-allow-fail"}, f.routerFlags, []string{f.routed})
	if err := nextpnr(stage, []string{f.routed, "report.json"}, more...); err != nil {
		return err
	}
	if result.RoutedMHz, err = slowestClock(j.path("report.json")); err != nil {
		return j.failed(f.router, err)
	}
	if result.RoutedMHz < result.ClockMHz {
		return j.failed(f.router, fmt.Errorf("timing fails: %v was routed for %.2f MHz, and its clock is %g MHz; try another --seed, or a lower --mhz",
			d, result.RoutedMHz, result.ClockMHz))
	}
	return nil
}

var usageLine = regexp.MustCompile(`(\w+): +(\d+)/ *(\d+)`)

// noteUsage reads from nextpnr's log how much of the part the design takes.
func (j Job) noteUsage(log string, d *Design, b Board, result *Bitstream) error {
	f := b.Family
	for _, m := range usageLine.FindAllStringSubmatch(log, -1) {
		used, _ := strconv.Atoi(m[2])
		available, _ := strconv.Atoi(m[3])
		if resource := map[string]string{f.logicCell: "logic cells", f.blockRAM: "block RAMs"}[m[1]]; resource != "" && used > available {
			return j.failed(f.router, fmt.Errorf("%v does not fit the board %s: it needs %d %s, of %d", d, b.Name, used, resource, available))
		}
		if m[1] == f.logicCell {
			result.Cells, result.PartCells = used, available
		}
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
