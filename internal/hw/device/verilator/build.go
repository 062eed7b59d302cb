package verilator

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

//go:embed harness/harness.cpp
var harness string

//go:embed harness/harness.sv.in
var harnessTop string

// A Design is a chip to simulate. Its top module has the ports of rtl/codeblue.
type Design struct {
	Top        string
	Sources    []hdl.File
	Parameters []chip.Parameter
	// Quick asks for a simulator that is quick to build, not quick to run.
	Quick bool

	// Assertions makes a transfer fail once one of the RTL's has.
	Assertions bool

	traced bool
}

var (
	verilatorFlags = []string{"--cc", "--prefix", "Vchip", "-O3", "--x-assign", "0", "--x-initial", "0", "--noassert", "-Wno-fatal", "-Wno-lint"}
	compilerFlags  = []string{"-std=c++17", "-fPIC", "-fvisibility=hidden", "-pthread", "-w"}
)

const installHint = "install them with `sudo apt install verilator g++` (Debian, Ubuntu), " +
	"`sudo dnf install verilator gcc-c++` (Fedora) or `brew install verilator` (macOS), or use the device model"

// A builder works in a folder of its own, so any number can run at once.
type builder struct {
	verilator, compiler string
	cache               cache
	work                string
	include             string
}

func findTools() (b builder, err error) {
	var missing []string
	if b.verilator, err = exec.LookPath("verilator"); err != nil {
		missing = append(missing, "verilator")
	}
	for _, name := range []string{os.Getenv("CXX"), "g++", "clang++", "c++"} {
		if b.compiler, err = exec.LookPath(name); err == nil {
			break
		}
	}
	if err != nil {
		missing = append(missing, "g++ or clang++")
	}
	if missing != nil {
		return b, fmt.Errorf("device rtl needs Verilator 5 and a C++ compiler, and cannot find %s: %s", strings.Join(missing, ", nor "), installHint)
	}
	return b, nil
}

func (b *builder) run(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = b.work
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%.2000s", filepath.Base(program), err, complaints.String())
	}
	return strings.TrimSpace(string(out)), nil
}

func (b *builder) write(name, text string) error {
	path := filepath.Join(b.work, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// compile builds the files as one unit, so that the compiler can inline across them.
func (b *builder) compile(object, optimise string, files []string) error {
	var unit strings.Builder
	for _, file := range files {
		fmt.Fprintf(&unit, "#include \"%s\"\n", file)
	}
	if err := b.write(object+".cpp", unit.String()); err != nil {
		return err
	}
	args := []string{optimise, "-I", "obj_dir", "-I", b.include, "-I", filepath.Join(b.include, "vltstd"), "-c", object + ".cpp", "-o", object}
	_, err := b.run(b.compiler, append(args, compilerFlags...)...)
	return err
}

// support returns the object file of Verilator's own library, which all designs share.
func (b *builder) support() (string, error) {
	verilatorVersion, err1 := b.run(b.verilator, "--version")
	compilerVersion, err2 := b.run(b.compiler, "--version")
	if err := errors.Join(err1, err2); err != nil {
		return "", err
	}
	key := cacheKey("verilated", verilatorVersion, compilerVersion, compilerFlags)
	if path, ok := b.cache.find(key); ok {
		return path, nil
	}
	if err := b.compile("verilated.o", "-O1", []string{"verilated.cpp", "verilated_threads.cpp"}); err != nil {
		return "", err
	}
	return b.cache.put(key, filepath.Join(b.work, "verilated.o"))
}

// chip turns the design into chip.o.
func (b *builder) chip(d Design) error {
	args := append([]string{"--top-module", "harness"}, verilatorFlags...)
	if d.Assertions {
		args = append(args, "--assert")
	}
	if d.traced {
		args = append(args, "--trace")
	}
	var parameters []string
	for _, p := range d.Parameters {
		parameters = append(parameters, fmt.Sprintf(".%s(%d)", p.Name, p.Value))
	}
	top := strings.NewReplacer("CHIP", d.Top, "PARAMETERS", strings.Join(parameters, ", ")).Replace(harnessTop)
	files := append(slices.Clip(d.Sources), hdl.File{Name: "harness.sv", Text: top})
	for _, file := range files {
		if err := b.write(file.Name, file.Text); err != nil {
			return err
		}
	}
	if _, err := b.run(b.verilator, append(args, hdl.Names(files)...)...); err != nil {
		return err
	}
	if err := b.write("harness.cpp", harness); err != nil {
		return err
	}
	entries, err := os.ReadDir(filepath.Join(b.work, "obj_dir"))
	if err != nil {
		return err
	}
	units := []string{"harness.cpp"}
	if d.traced {
		units = []string{"traced.h", "verilated_vcd_c.cpp", "harness.cpp"}
		if err := b.write("traced.h", "#define TRACED\n"); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".cpp") {
			units = append(units, entry.Name())
		}
	}
	if d.Quick || d.traced {
		return b.compile("chip.o", "-O0", units)
	}
	return b.compile("chip.o", "-O2", units)
}

func (d Design) key() string {
	return cacheKey(d.Top, d, harness, harnessTop, verilatorFlags, compilerFlags)
}

// build puts the design's simulator, a shared library, into the cache, and returns its path.
func build(d Design, c cache) (string, error) {
	b, err := findTools()
	if err != nil {
		return "", err
	}
	b.cache = c
	path, err := b.library(d)
	if err != nil {
		return "", fmt.Errorf("building the simulator: %w", err)
	}
	return path, nil
}

func (b *builder) library(d Design) (path string, err error) {
	if b.work, err = b.cache.workFolder(); err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(b.work) }()
	root, err := b.run(b.verilator, "--getenv", "VERILATOR_ROOT")
	if err != nil {
		return "", err
	}
	b.include = filepath.Join(root, "include")

	chipDone := make(chan error)
	go func() { chipDone <- b.chip(d) }()
	support, err := b.support()
	if err = errors.Join(err, <-chipDone); err != nil {
		return "", err
	}
	if _, err = b.run(b.compiler, "-shared", "-pthread", "-o", "chip.so", "chip.o", support); err != nil {
		return "", err
	}
	return b.cache.put(d.key(), filepath.Join(b.work, "chip.so"))
}
