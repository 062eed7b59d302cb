//go:build unix

package fpga

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

type exportedFolder struct {
	t     *testing.T
	dir   string
	files []string
	*Design
}

func export(t *testing.T, name, config string) *exportedFolder {
	t.Helper()
	d, err := NewDesign(name, config, nil)
	e := &exportedFolder{t: t, dir: awkward(t), Design: d}
	if err == nil {
		e.files, err = Export(d, e.dir, false)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func (e *exportedFolder) read(name string) string {
	e.t.Helper()
	text, err := os.ReadFile(filepath.Join(e.dir, name))
	if err != nil {
		e.t.Fatal(err)
	}
	return string(text)
}

func (e *exportedFolder) write(name, text string) {
	e.t.Helper()
	if err := writeFiles(e.dir, []hdl.File{{Name: name, Text: text}}); err != nil {
		e.t.Fatal(err)
	}
}

func (e *exportedFolder) try(tool string, args ...string) (string, error) {
	cmd := exec.Command(testtool.Path(e.t, tool), args...)
	cmd.Dir = e.dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (e *exportedFolder) run(tool string, args ...string) string {
	e.t.Helper()
	out, err := e.try(tool, args...)
	if err != nil {
		e.t.Fatalf("%v, %s %v: %v\n%s", e.Design, tool, args, err, out)
	}
	return out
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryBoardsTopLints(t *testing.T) {
	for _, e := range []*exportedFolder{export(t, "codeblue", ""), export(t, "gatemaster", "quad-sdram")} {
		for _, b := range boards {
			if e.KHz(b) == 0 {
				continue
			}
			own, err1 := e.boardSources(b)
			shared, err2 := e.serialTop()
			if err := errors.Join(err1, err2); err != nil {
				t.Fatal(err)
			}
			e.run("verilator", slices.Concat([]string{"--lint-only", "-Wall", "--top-module", e.Top(b), "-f", e.Chip + ".f", "-f", "adaptors.f",
				testdata(t, "vendor_cells.sv")}, hdl.Names(inFolder("rtl", append(shared, own...))))...)
		}
	}
}

func TestTheREADMEsInstanceLints(t *testing.T) {
	for _, name := range chips.Names() {
		e := export(t, name, "")
		_, instance, _ := strings.Cut(e.read("README.md"), "```systemverilog\n")
		instance, _, _ = strings.Cut(instance, "```")
		e.write("mine.sv", `module mine #(parameter int LUT_RAM = 0) (input clk_i, rst_i, req_i, write_i, input [9:0] addr_i,
			input [31:0] wdata_i, output ack_o, irq_o, output [31:0] rdata_o);`+"\n"+instance+"endmodule\n")
		e.run("verilator", "--lint-only", "-Wall", "--top-module", "mine", "-f", name+".f", "mine.sv")
	}
}

func TestTheCoreFileIsWhole(t *testing.T) {
	for _, c := range chips.All() {
		for _, config := range c.ConfigNames() {
			e := export(t, c.Name(), config)
			core := e.read(c.Name() + ".core")
			for _, file := range e.files {
				if strings.HasPrefix(file, "rtl/") && !strings.Contains(core, "- "+file) {
					t.Errorf("%v lacks %s", e.Design, file)
				}
			}
			for _, m := range regexp.MustCompile(`parameter int (\w+)`).FindAllStringSubmatch(e.read("rtl/"+c.Name()+"/"+c.Name()+".sv"), -1) {
				if !strings.Contains(core, "\n  "+m[1]+":\n") {
					t.Errorf("%v lacks the parameter %s", e.Design, m[1])
				}
			}
			if offered := strings.Contains(core, "default_tool: icestorm"); offered != (c == chips.CodeBlue && config == "planes") {
				t.Errorf("%v has a target for the HX8K: %t", e.Design, offered)
			}
		}
	}
}

func TestMakeSim(t *testing.T) {
	testtool.Need(t, "iverilog", "verilator", "g++")
	for _, c := range []struct{ chip, config, simulator string }{
		{"belle", "full", "verilator"}, {"belle", "full", "icarus"}, {"belle", "small", "icarus"}, {"codeblue", "planes", "icarus"}, {"fifo", "full", "icarus"},
		{"gatemaster", "single", "verilator"}, {"gatemaster", "dual", "icarus"}, {"gatemaster", "quad-sdram", "verilator"}, {"gatemaster", "quad-sdram", "icarus"},
	} {
		t.Run(c.chip+"/"+c.config+"/"+c.simulator, func(t *testing.T) {
			if c.config == "quad-sdram" {
				testtool.Slow(t)
			}
			t.Parallel()
			e := export(t, c.chip, c.config)
			if out := e.run("make", "sim", "SIM="+c.simulator); !strings.Contains(out, "PASS: ") {
				t.Error(out)
			}
			if c.config != "small" {
				return
			}
			e.write("belle_weights.hex", strings.Repeat("00000000\n", strings.Count(e.read("belle_weights.hex"), "\n")))
			if out, err := e.try("make", "sim", "SIM="+c.simulator); err == nil || !strings.Contains(out, " holds ") {
				t.Errorf("with no weights: %v\n%s", err, out)
			}
		})
	}
}

// host runs testdata/host.c on a bus, and returns its last line.
func (e *exportedFolder) host(bus chip.Bus, args ...string) (last string) {
	e.t.Helper()
	cmd := exec.Command(filepath.Join(e.dir, "host"), args...)
	in, err1 := cmd.StdinPipe()
	out, err2 := cmd.StdoutPipe()
	if err := errors.Join(err1, err2, cmd.Start()); err != nil {
		e.t.Fatal(err)
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var kind string
		var addr, value uint32
		var err error
		last = lines.Text()
		_, _ = fmt.Sscan(last, &kind, &addr, &value)
		switch kind {
		case "write":
			err = bus.Write(addr, value)
		case "read":
			value, err = bus.Read(addr)
			err = errors.Join(err, bus.(chip.Idler).Idle(500))
			_, _ = fmt.Fprintln(in, value)
		}
		if err != nil {
			e.t.Fatal(err)
		}
	}
	if err := cmd.Wait(); err != nil {
		e.t.Fatal(err)
	}
	return last
}

func TestTheCDriversSearchAsTheGoOnesDo(t *testing.T) {
	t.Run("belle", func(t *testing.T) { testTheCDriver(t, "belle", 3, 30000) })
	t.Run("gatemaster", func(t *testing.T) { testTheCDriver(t, "gatemaster", 6, gatemaster.Mate) })
}

func testTheCDriver(t *testing.T, name string, depth, mate int) {
	e := export(t, name, "")
	e.run("gcc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-ffreestanding", "-fno-stack-protector", "-Os", "-c", name+"_driver.c")
	if needs := e.run("nm", "-u", name+"_driver.o"); needs != "" {
		t.Errorf("it is not freestanding: %s", needs)
	}
	e.run("gcc", "-I.", "-D"+strings.ToUpper(name), "-o", "host", testdata(t, "host.c"), name+"_driver.o")
	bus := rtltest.Simulate(t, verilator.Design{Top: name, Sources: e.sources, Parameters: e.config.Parameters})
	start := chess.StartPosition().String()
	for _, c := range []struct{ fen, moves string }{
		{start, "e2e4 a7a6 e4e5 h7h6 g1f3 h6h5 f1c4 g7g6 e1g1 f7f5"},
		{reference.Kiwipete, "e1c1 e8g8"},
		{"8/8/8/8/1k3p2/8/4P3/7K w - - 0 1", "e2e4"},
		{"8/5P1k/5K2/8/8/8/8/8 w - - 0 1", ""},
		{"8/5P1k/8/8/8/8/p7/7K w - - 0 1", "f7f8n"},
		{"6k1/8/8/8/8/8/8/QK6 w - - 3 40", "a1a2 g8h8 a2a1 h8g8 a1a2 g8h8 a2a1"},
		{"6k1/8/8/8/8/8/8/QK6 w - - 97 90", ""},
		{"1r3kr1/pppp1ppp/8/8/8/8/PPPP1PPP/1R3KR1 w GBgb - 0 1", "f1g1"},
		{"rk2r3/ppp5/8/8/8/8/PPP3PP/RK3R1R w FQkq - 0 1", "b1a1"},
	} {
		game, depthArgument := chess.NewGameFrom(reference.Position(c.fen)), depth
		if game.Position().IsChess960() && !e.chip.Chess960 {
			continue
		} else if game.Position().IsChess960() {
			depthArgument = -depth
		}
		for move := range strings.FieldsSeq(c.moves) {
			if err := game.PlayUCI(move); err != nil {
				t.Fatal(err)
			}
		}
		machine, err := engine.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		info, err := machine.Search(t.Context(), game, engine.Limits{Depth: depth}, nil)
		want := fmt.Sprintf("%d %d %v", info.Score.Centipawns, info.Nodes, info.PV)
		if info.Score.IsMate {
			want = fmt.Sprintf("%d %d %v", mate-len(info.PV), info.Nodes, info.PV)
		}
		if got := e.host(bus, append([]string{fmt.Sprint(depthArgument), c.fen}, strings.Fields(c.moves)...)...); got != want || err != nil {
			t.Errorf("%v gives %s, want %s (%v)", game, got, want, err)
		}
	}
	const badFEN, badMove = "error 2", "error 3"
	for _, c := range [][3]string{
		{"", "", badFEN}, {"8/8/8/8/8/8/8/8 w", "", badFEN}, {"k7/9/8/8/8/8/8/K7 w", "", badFEN}, {"k7/8/8/8/8/8/8/K7", "", badFEN},
		{"kP6/8/8/8/8/8/8/K7 w", "", badFEN}, {"k7/8/8/8/8/8/8/K7 w H", "", badFEN}, {start, "e7e5", badMove}, {start, "e2", badMove},
		{"k7/7P/8/8/8/8/8/K7 w", "h7h8", badMove},
	} {
		if got := e.host(e.config.NewModel(), "1", c[0], c[1]); got != c[2] {
			t.Errorf("%q gives %s", c, got)
		}
	}
}
