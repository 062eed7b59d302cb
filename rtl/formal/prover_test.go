package formal

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// patience is many times what any one run of a tool needs.
const patience = 5 * time.Minute

// labels makes a wire of each assert and cover, so that ABC's outputs have their names.
const labels = `
module \$assert (input A, EN); (* keep, label *) wire claim = EN & ~A; endmodule
module \$cover (input A, EN); (* keep, label *) wire example = EN & A; endmodule
`

// A proof is a harness and the way to check it.
type proof struct {
	harness    string   // the top module
	modules    []string // of Gatemaster, which it needs; with none it is about CodeBlue
	parameters string   // as in "DEPTH=2 LUT_RAM=1"
	abstract   bool     // the outputs of the array and of the stack memories are free
	running    bool     // the chip is past its power-on reset, and so starts in any state
	// The SDRAM is past its start-up, which is too long to unroll.
	initialised bool
	// The harness runs for so many cycles, or once for each script, with a digit a
	// cycle on script_i. With neither it is combinational.
	cycles  int
	scripts []string
	// Claims that hold for so many cycles in a row hold in the next too, and so for all time.
	inductive bool
	// The examples may take so many cycles, where that is more than the claims need.
	exampleCycles int
}

const forEver = -1

// A fault is a change to the RTL that must break a claim.
type fault struct {
	name, file, right, wrong string
	claim                    string
}

// A circuit is a harness as an and-inverter graph, with an output for each label.
type circuit struct {
	proof
	dir     string
	outputs []string
}

func (c *circuit) run(t *testing.T, tool string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, testtool.Path(t, tool), args...)
	cmd.Dir = c.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, out)
	}
	return string(out)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// sources returns the chip's files and the harnesses, with the faults planted.
func (p proof) sources(t *testing.T, faults []fault) []hdl.File {
	t.Helper()
	files := rtltest.Sources(t, "codeblue")
	if p.modules != nil {
		files = slices.DeleteFunc(rtltest.Sources(t, "gatemaster"), func(f hdl.File) bool {
			return !f.IsHeader() && !slices.Contains(p.modules, strings.TrimSuffix(filepath.Base(f.Name), ".sv"))
		})
	}
	for _, f := range faults {
		rtltest.Replace(t, files, f.file, f.right, f.wrong)
	}
	harnesses, err := filepath.Glob("*.sv")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range harnesses {
		if (p.modules != nil) == strings.HasPrefix(name, "gatemaster_") {
			files = append(files, hdl.File{Name: name, Text: readFile(t, name)})
		}
	}
	return files
}

// yosysScript turns the harness into circuit.aig, and lists its ports in circuit.map.
func (p proof) yosysScript(files []hdl.File) string {
	var script []string
	for _, file := range files {
		if file.IsHeader() {
			continue
		}
		how := "-defer"
		if p.abstract && file.Name == "array/array_select.sv" {
			how = "-lib"
		} else if file.Name == p.harness+".sv" {
			how = ""
		}
		script = append(script, fmt.Sprintf("read_verilog -sv %s %s", how, filepath.Base(file.Name)))
	}
	for parameter := range strings.FieldsSeq(p.parameters) {
		script = append(script, fmt.Sprintf("chparam -set %s %s", strings.Replace(parameter, "=", " ", 1), p.harness))
	}
	// Nothing may be optimised before setundef, for that would choose a value for an 'x.
	script = append(script, "hierarchy -check -top "+p.harness, "proc -noopt -norom; memory_collect")
	if p.abstract {
		script = append(script, "cutpoint t:array_select *stack_ram*")
	}
	return strings.Join(append(script,
		"memory_map; setundef -anyseq",
		"flatten A:probes; techmap -map labels.v; expose a:label",
		"opt_expr -keepdc; opt_clean -purge; flatten; simplemap; techmap; setundef -anyseq; aigmap",
		"write_aiger -zinit -symbols -map circuit.map circuit.aig"), "; ")
}

func build(t *testing.T, p proof, faults ...fault) *circuit {
	t.Helper()
	testtool.Need(t, "yosys", "yosys-abc")
	c := &circuit{proof: p, dir: t.TempDir()}
	files := p.sources(t, faults)
	if p.initialised {
		rtltest.Replace(t, files, "gatemaster/gatemaster_sdram.sv", "period_q = OFF", "period_q = RUNNING")
	}
	if p.running {
		rtltest.Replace(t, files, "codeblue/codeblue.sv", "started_q = 1'b0", "started_q = 1'b1")
	}
	for _, file := range append(files, hdl.File{Name: "labels.v", Text: labels}) {
		if err := os.WriteFile(filepath.Join(c.dir, filepath.Base(file.Name)), []byte(rtltest.WithHeaders(file.Text, files)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// A warning is an error: it is all that Yosys says of a probe that has lost its wire.
	c.run(t, "yosys", "-q", "-e", ".", "-p", p.yosysScript(files))

	ports := c.ports(t, "output")
	c.outputs = make([]string, len(ports))
	for _, port := range ports {
		if port.index >= len(ports) || c.outputs[port.index] != "" {
			t.Fatalf("%s shares its output with another label", port.name)
		}
		c.outputs[port.index] = port.name
	}
	return c
}

// A port is a line of circuit.map: one bit of a signal, and its place in the graph.
type port struct {
	kind, name string
	index, bit int
}

func (c *circuit) ports(t *testing.T, kinds ...string) (ports []port) {
	t.Helper()
	for line := range strings.Lines(readFile(t, filepath.Join(c.dir, "circuit.map"))) {
		var p port
		if _, err := fmt.Sscan(line, &p.kind, &p.index, &p.bit, &p.name); err != nil {
			t.Fatalf("circuit.map: %q: %v", line, err)
		}
		if slices.Contains(kinds, p.kind) {
			ports = append(ports, p)
		}
	}
	return ports
}

// labelled returns the outputs of one kind: ".claim" or ".example".
func (c *circuit) labelled(t *testing.T, kind string) []string {
	t.Helper()
	names := slices.DeleteFunc(slices.Clone(c.outputs), func(name string) bool { return !strings.HasSuffix(name, kind) })
	if len(names) == 0 {
		t.Fatalf("%s has no %s among %q", c.harness, kind, c.outputs)
	}
	return names
}

// withOnly has ABC read the circuit with its assumptions, and drop the other outputs.
func (c *circuit) withOnly(outputs []string) string {
	steps := []string{"read circuit.aig; fold"}
	for i, name := range c.outputs {
		if !slices.Contains(outputs, name) {
			steps = append(steps, fmt.Sprint("zeropo -N ", i))
		}
	}
	return strings.Join(steps, "; ")
}

// abcScript looks for inputs that meet the assumptions and raise one of the outputs.
func (c *circuit) abcScript(script string, outputs []string) string {
	steps := []string{c.withOnly(outputs)}
	switch {
	case c.cycles == forEver:
		return strings.Join(append(steps, "pdr"), "; ")
	case c.cycles > 0:
		return strings.Join(append(steps, fmt.Sprint("bmc3 -g -F ", c.cycles)), "; ")
	}
	// With the script's bits made constants, iprove can merge the wires that are equal.
	steps = append(steps, fmt.Sprintf("frames -i -F %d; logic", max(1, len(script))))
	for cycle, digit := range script {
		for bit := range 3 {
			steps = append(steps, fmt.Sprintf("cof script_i[%d]_%02d %d", bit, cycle, (digit-'0')>>bit&1))
		}
	}
	return strings.Join(append(steps, "strash; iprove"), "; ")
}

var (
	raised   = regexp.MustCompile(`(?m)^(?:SATISFIABLE \(output = |Output )(\d+)`)
	inputBit = regexp.MustCompile(`(?m)^(.+)@\d+=([01])$`)
)

// raise returns one of the outputs that can go high, or "" if it is proved that none can.
func (c *circuit) raise(t *testing.T, outputs ...string) string {
	t.Helper()
	scripts := c.scripts
	if scripts == nil {
		scripts = []string{""}
	}
	never := regexp.MustCompile(fmt.Sprintf(`(?m)^(UNSATISFIABLE|Property proved|No output asserted in %d frames)`, c.cycles))
	for _, script := range scripts {
		out := c.run(t, "yosys-abc", "-s", "-c", c.abcScript(script, outputs)+"; write_cex -n inputs.txt")
		if match := raised.FindStringSubmatch(out); match != nil {
			index, _ := strconv.Atoi(match[1])
			return c.outputs[index%len(c.outputs)]
		}
		if !never.MatchString(out) {
			t.Fatalf("ABC gave no verdict:\n%s", out)
		}
	}
	return ""
}

// shortestNames keeps one name for each bit, which has one in every module that it enters.
func shortestNames(ports []port) []port {
	slices.SortStableFunc(ports, func(a, b port) int { return cmp.Or(a.index-b.index, len(a.name)-len(b.name)) })
	return slices.CompactFunc(ports, func(a, b port) bool { return a.index == b.index })
}

// inputs lists the inputs and starting values, zeros apart, with which an output was last raised.
func (c *circuit) inputs(t *testing.T) string {
	t.Helper()
	// ABC gives the inputs in order, a cycle at a time, and Yosys has their names.
	var bits []byte
	for _, match := range inputBit.FindAllStringSubmatch(readFile(t, filepath.Join(c.dir, "inputs.txt")), -1) {
		if !strings.HasPrefix(match[1], "lo") || c.cycles == 0 { // the latches come first
			bits = append(bits, match[2][0])
		}
	}
	var count int
	if _, err := fmt.Sscanf(readFile(t, filepath.Join(c.dir, "circuit.aig")), "aig %d %d", new(int), &count); err != nil {
		t.Fatal(err)
	}
	values := map[string]*big.Int{}
	for _, port := range shortestNames(c.ports(t, "input", "init")) {
		for cycle := 0; cycle*count+port.index < len(bits) && (cycle == 0 || port.kind == "input"); cycle++ {
			if bits[cycle*count+port.index] == '1' {
				name := fmt.Sprintf("cycle %2d: %s", cycle, port.name)
				if values[name] == nil {
					values[name] = new(big.Int)
				}
				values[name].SetBit(values[name], port.bit, 1)
			}
		}
	}
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(&list, "%s = %#x\n", name, values[name])
	}
	return list.String()
}

// prove shows that every claim holds, and that the assumptions allow every example.
func prove(t *testing.T, p proof) {
	t.Helper()
	c := build(t, p)
	if claim := c.raise(t, c.labelled(t, ".claim")...); claim != "" {
		t.Fatalf("%s is false:\n%s", claim, c.inputs(t))
	}
	if p.inductive {
		// Registers that never change become constants first, or the step would begin with any value in them.
		out := c.run(t, "yosys-abc", "-s", "-c", c.withOnly(c.labelled(t, ".claim"))+fmt.Sprint("; scorr; orpos; ind -F ", p.cycles))
		if !strings.Contains(out, "Networks are equivalent") {
			t.Fatalf("the claims are not inductive:\n%s", out)
		}
	}
	c.cycles = cmp.Or(p.exampleCycles, p.cycles)
	for _, example := range c.labelled(t, ".example") {
		if c.raise(t, example) == "" {
			t.Errorf("the assumptions rule out %s", example)
		}
	}
}

// refute shows that the fault breaks its claim.
func refute(t *testing.T, p proof, f fault) {
	t.Helper()
	c := build(t, p, f)
	if c.raise(t, f.claim+".claim") == "" {
		t.Fatalf("the fault does not break %s, of %q", f.claim, c.labelled(t, ".claim"))
	}
}
