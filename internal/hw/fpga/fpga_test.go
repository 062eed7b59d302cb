//go:build unix

package fpga

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// awkward returns a folder whose name would break any script that it got into.
func awkward(t *testing.T) string { return filepath.Join(t.TempDir(), `a "b'; $c #d`) }

func designOf(t *testing.T, name string) *Design {
	t.Helper()
	d, err := NewDesign(name, "", &boards[0])
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTheMaskStackGoesWhereThePartHasRoom(t *testing.T) {
	testtool.Need(t, "yosys")
	sources, err := hdl.Files("array/mask_stack.sv", "array/stack_ram.sv")
	if err != nil {
		t.Fatal(err)
	}
	d := &Design{Chip: "mask_stack", chip: chips.CodeBlue, sources: sources, config: chips.Config{Parameters: []chip.Parameter{{Name: "DEPTH", Value: 32}}}}
	for _, target := range families {
		t.Run(target.Name, func(t *testing.T) {
			t.Parallel()
			area, err := Job{Dir: awkward(t)}.Synthesize(t.Context(), d, target)
			if err != nil || area.FlipFlops < 72 || (area.LUTsAsRAM > 0) != target.lutRAM || (area.RAMs > 0) == target.lutRAM {
				t.Errorf("got %+v, %v", area, err)
			}
		})
	}
}

func TestNoPathReachesABC(t *testing.T) {
	testtool.Need(t, "yosys")
	job := Job{Dir: awkward(t)}
	t.Setenv("TMPDIR", job.Dir)
	sources, err := hdl.Files("bus/uart_receiver.sv")
	if err != nil {
		t.Fatal(err)
	}
	parameters := []chip.Parameter{{Name: "CLOCKS_PER_BIT", Value: 9}}
	if _, err := job.yosys(t.Context(), ice40, "uart_receiver", sources, parameters, "synth_ice40 -abc9"); err != nil {
		t.Error(err)
	}
}

func TestCellsAreCountedInBothOfYosysFormats(t *testing.T) {
	for _, text := range []string{
		"   Number of cells:   14\n     SB_DFFE     2\n     SB_DFFSR   3\n     SB_LUT4    8\n     SB_RAM40_4K  1\n",
		"       14 cells\n        2   SB_DFFE\n        3   SB_DFFSR\n        8   SB_LUT4\n        1   SB_RAM40_4K\n",
	} {
		if got := ice40.count(text); got != (Area{LUTs: 8, FlipFlops: 5, RAMs: 1}) {
			t.Errorf("got %+v from\n%s", got, text)
		}
	}
}

// Routing takes minutes, so here scripts stand in for the tools. `make fpga` runs the real ones.
func TestBuild(t *testing.T) {
	const routes = `echo "Info: ICESTORM_LC:  7000/ 7680"; : >routed.asc; echo '{"fmax": {"clk": {"achieved": MHZ}}}' >report.json`
	fine := map[string]string{
		"yosys":         `echo "  SB_LUT4 6000" >area.txt`,
		"nextpnr-ice40": strings.Replace(routes, "MHZ", "23.456", 1),
		"icepack":       `echo new >"$2"`,
	}
	for _, test := range []struct{ tool, script, want string }{
		{"", "", ""},
		{"icepack", "", "cannot find icepack: install with `sudo apt install fpga-icestorm`"},
		{"yosys", "echo 'x.sv:3: ERROR: syntax'; exit 1", "yosys failed: x.sv:3: ERROR: syntax"},
		{"yosys", "exit 0", "yosys did not write"},
		{"nextpnr-ice40", "echo 'Info: ICESTORM_LC:  9900/ 7680'; exit 1", "does not fit the board hx8k: it needs 9900 logic cells, of 7680"},
		{"nextpnr-ice40", strings.Replace(routes, "MHZ", "22.499", 1), "timing fails: codeblue (planes) was routed for 22.49 MHz"},
		{"nextpnr-ice40", strings.Replace(routes, "MHZ", "", 1), "found no clock"},
		{"icepack", `echo half >"$2"; exit 3`, "icepack failed: exit status 3"},
	} {
		tools, job := t.TempDir(), Job{Dir: awkward(t)}
		for tool, script := range fine {
			if tool == test.tool {
				script = test.script
			}
			if script != "" {
				if err := os.WriteFile(filepath.Join(tools, tool), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
					t.Fatal(err)
				}
			}
		}
		t.Setenv("PATH", tools)
		if err := writeFiles(job.Dir, []hdl.File{{Name: "codeblue.bin", Text: "old\n"}, {Name: areaFile, Text: "  SB_LUT4 1\n"},
			{Name: scriptFile, Text: "read_verilog -sv sources/old.sv\n"}}); err != nil {
			t.Fatal(err)
		}
		got, err := job.Build(t.Context(), designOf(t, "codeblue"), boards[0], Options{Seed: 1, MHz: 22.5})
		bitstream, _ := os.ReadFile(job.path("codeblue.bin"))
		if test.want == "" {
			echoed, _ := exec.Command("/bin/sh", "-c", "printf %s "+strings.TrimPrefix(got.Load, "iceprog ")).Output()
			if err != nil || got.Cells != 7000 || got.LUTs != 6000 || got.RoutedMHz != 23.45 || string(bitstream) != "new\n" || string(echoed) != got.Path {
				t.Errorf("got %+v, %v", got, err)
			}
		} else if err == nil || !strings.Contains(err.Error(), test.want) || string(bitstream) != "old\n" ||
			test.script != "" && !strings.Contains(err.Error(), job.log(test.tool)) {
			t.Errorf("got %v and the bitstream %q; want %q, the log, and the old bitstream", err, bitstream, test.want)
		}
	}
}

func TestTheRoutersProgressIsFollowed(t *testing.T) {
	var told []int
	w := routerWatch{tell: func(left, arcs int) { told = append(told, left, arcs) }}
	for _, part := range []string{"Info: Routing 96000 ar", "cs.\nInfo:    IterCnt |  w/ripup   wo/ripup |\n", "Info:       1000 |       12        987 |   12   987 |     95020|       0.05       0.05|\n"} {
		_, _ = w.Write([]byte(part))
	}
	if !slices.Equal(told, []int{96000, 96000, 95020, 96000}) {
		t.Errorf("got %v", told)
	}
}

func TestMissingECP5ToolsAreNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Job{Dir: t.TempDir()}.Build(t.Context(), designOf(t, "belle"), boards[1], Options{})
	if err == nil || !strings.Contains(err.Error(), "apt install yosys nextpnr-ecp5 fpga-trellis") || !strings.Contains(err.Error(), "Debian 13") {
		t.Errorf("got %v", err)
	}
}

func TestTheExportedLicenceIsTheProjects(t *testing.T) {
	want, err1 := os.ReadFile("../../../LICENSE")
	got, err2 := hdl.Files("LICENSE")
	if err1 != nil || err2 != nil || got[0].Text != string(want) {
		t.Errorf("rtl/LICENSE is not a copy of LICENSE (%v, %v)", err1, err2)
	}
}

func TestOnlyAnEarlierRunsFilesAreReplaced(t *testing.T) {
	tools := t.TempDir()
	if err := os.WriteFile(filepath.Join(tools, "yosys"), []byte("#!/bin/sh\necho '  SB_LUT4 1' >"+areaFile), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools)
	for name, refused := range map[string]bool{"notes.txt": false, ".lock": false, areaFile: true, scriptFile: true, "yosys.log": true, "sources/codeblue.sv": true} {
		job := Job{Dir: t.TempDir()}
		if err := writeFiles(job.Dir, []hdl.File{{Name: name, Text: "mine"}}); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			_, err := job.Synthesize(t.Context(), designOf(t, "codeblue"), ice40)
			if text, _ := os.ReadFile(job.path(name)); (err != nil) != refused || string(text) != "mine" {
				t.Errorf("%s: it has %q, error %v", name, text, err)
			}
		}
	}
}
