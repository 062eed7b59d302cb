package fpga

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(templateFiles, "templates/*.tmpl"))
})

func render(name string, f *folder) (string, error) {
	var text strings.Builder
	err := templates().ExecuteTemplate(&text, name+".tmpl", f)
	return text.String(), err
}

// A folder is what the templates are told.
type folder struct {
	*Design
	Facts                  *chips.Chip
	Parameters             []chip.Parameter // of the configuration
	Core, Buses, SerialTop []hdl.File
	Simulated              []hdl.File // what the bench puts beside the chip
	Boards                 []exportedBoard
	Trial                  trial
}

type exportedBoard struct {
	Board
	Sources               []hdl.File
	Top, Pins, Part, Load string
	KHz                   int
}

// PinType is FuseSoC's name for the format of the pins.
func (b exportedBoard) PinType() string {
	return strings.Replace(strings.ToUpper(b.Family.pinFormat), "XDC", "xdc", 1)
}

func (d *Design) describe() *folder {
	return &folder{Design: d, Facts: d.chip, Parameters: d.config.Parameters, Core: inFolder("rtl", d.sources)}
}

// AllParameters are those of the top module.
func (f *folder) AllParameters() []chip.Parameter {
	return slices.Concat(f.Parameters, f.chip.Parameters)
}

// FitsPlainly reports whether FuseSoC's usual synthesis gets the design onto the iCE40 board.
// A tight one needs Build's recipe for area.
func (f *folder) FitsPlainly() bool { return f.config.MHz[ice40.Name] > 0 && !f.chip.Tight }

// Searches reports whether the folder has a driver.
func (d *Design) Searches() bool { return d.chip.NewCounter != nil }

// LoadsWeights reports whether the chip has none until a host writes them.
func (d *Design) LoadsWeights() bool { return d.config.Setup != nil }

// HasLUTRAM reports whether the chip has the parameter LUT_RAM.
func (d *Design) HasLUTRAM() bool {
	return slices.ContainsFunc(d.chip.Parameters, func(p chip.Parameter) bool { return p.Name == "LUT_RAM" })
}

// HasHeaders reports whether the chip's sources need an include path.
func (d *Design) HasHeaders() bool { return slices.ContainsFunc(d.sources, hdl.File.IsHeader) }

// Cores is the number of the chip's trace ports.
func (d *Design) Cores() int { return max(d.config.Parameter("CORES"), 1) }

// Export writes a folder with all that another design needs to use the chip, and returns
// the names of its files. Unless force is set, it changes no file that is already there.
func Export(d *Design, dir string, force bool) ([]string, error) {
	files, err := exported(d)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if old, err := os.ReadFile(path); !force && (err == nil && string(old) != file.Text || errors.Is(err, fs.ErrPermission)) {
			return nil, fmt.Errorf("%s is there already, and differs: choose another --out, or give --force", path)
		}
	}
	return names, writeFiles(dir, files)
}

func exported(d *Design) ([]hdl.File, error) {
	f := d.describe()
	buses, err1 := hdl.Files("bus/*.sv")
	licence, err2 := hdl.Files("LICENSE")
	top, err3 := d.serialTop()
	software, err4 := d.software()
	onBoards, err5 := f.addBoards()
	var simulated []hdl.File
	var err6 error
	if d.UsesSDRAM() {
		simulated, err6 = hdl.Files(d.chip.Simulated(d.config) + "/*.sv")
	}
	if err := errors.Join(err1, err2, err3, err4, err5, err6, f.Trial.run(d.ForSimulation())); err != nil {
		return nil, err
	}
	f.Buses, f.SerialTop, f.Simulated = inFolder("rtl", buses), inFolder("rtl", top), inFolder("rtl", simulated)
	files := slices.Concat(f.Core, f.Buses, f.SerialTop, f.Simulated, onBoards, licence, software)
	for _, name := range []string{"CHIP.f", "adaptors.f", "CHIP.core", "CHIP_bench.sv", "Makefile", "arty_a7.tcl", "README.md"} {
		text, err := render(name, f)
		if err != nil {
			return nil, err
		}
		files = append(files, hdl.File{Name: strings.Replace(name, "CHIP", d.Chip, 1), Text: text})
	}
	return files, nil
}

// addBoards lists the boards that have room, and returns their files.
func (f *folder) addBoards() (files []hdl.File, err error) {
	for _, b := range boards {
		if f.KHz(b) == 0 {
			continue
		}
		own, err1 := f.boardSources(b)
		pins, err2 := hdl.Files(b.pins())
		if err := errors.Join(err1, err2); err != nil {
			return nil, err
		}
		f.Boards = append(f.Boards, exportedBoard{b, inFolder("rtl", own), f.Top(b), "rtl/" + b.pins(), strings.Join(b.part, " "), b.loader, f.KHz(b)})
		for _, file := range inFolder("rtl", append(own, pins...)) {
			if !slices.Contains(files, file) { // a family's boards share its PLL
				files = append(files, file)
			}
		}
	}
	return files, nil
}
