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
	"text/template"

	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/hdl"
	"github.com/gatechess/gatechess/internal/hw/regmap"
)

//go:embed templates
var templateFiles embed.FS

// A folder is what the templates are told.
type folder struct {
	*Design
	Map                   *regmap.Map
	Parameters            []chip.Parameter
	Core, Buses, BoardTop []hdl.File
	Top, Pins             string
}

// FitsPlainly reports whether FuseSoC's usual synthesis gets the design onto the board.
// A tight one needs Build's recipe for area.
func (f folder) FitsPlainly() bool { return f.Config == f.chip.BoardConfig && !f.chip.Tight }

// NeedsSetup reports whether the folder has a header of writes to begin with.
func (f folder) NeedsSetup() bool { return f.config.Setup != nil }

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
	board := boards[0]
	buses, err2 := hdl.Files("bus/*.sv")
	licence, err3 := hdl.Files("LICENSE")
	var top, pins []hdl.File
	var err4, err5 error
	if d.chip.BoardConfig != "" {
		top, err4 = board.sources(d)
		pins, err5 = hdl.Files(board.pins())
	}
	setup, err6 := d.setupHeader()
	if err := errors.Join(err2, err3, err4, err5, err6); err != nil {
		return nil, err
	}
	f := folder{d, d.chip.Map, d.config.Parameters, inFolder("rtl", d.sources), inFolder("rtl", buses), inFolder("rtl", top), board.top(d), "rtl/" + board.pins()}
	files := slices.Concat(f.Core, f.Buses, f.BoardTop, inFolder("rtl", pins), licence, setup, []hdl.File{{Name: d.Chip + ".h", Text: d.chip.Map.C()}})

	templates, err := fs.Glob(templateFiles, "templates/*")
	for _, name := range templates {
		var text strings.Builder
		t, parseErr := template.ParseFS(templateFiles, name)
		if parseErr != nil {
			return nil, parseErr
		}
		err = errors.Join(err, t.Execute(&text, f))
		files = append(files, hdl.File{Name: strings.ReplaceAll(strings.TrimSuffix(t.Name(), ".tmpl"), "CHIP", d.Chip), Text: text.String()})
	}
	return files, err
}
