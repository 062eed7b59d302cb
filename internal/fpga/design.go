// Package fpga takes a chip out of the program: as sources for another design, through
// Yosys for its area, or on through nextpnr and icepack to a bitstream.
//
// The tools run inside the output folder and see only names that are made here, so no
// path of the user's ever reaches a script.
package fpga

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/atomicfile"
	"github.com/gatechess/gatechess/internal/chip"
	"github.com/gatechess/gatechess/internal/hdl"
	"github.com/gatechess/gatechess/internal/machine"
	"github.com/gatechess/gatechess/internal/textfile"
)

// A Design is a chip in one configuration.
type Design struct {
	Chip, Config string
	BoardConfig  string // the one that fits the board, if any does
	tight        bool   // on the board, so area comes before speed
	parameters   []chip.Parameter
	sources      []hdl.File
	setup        func(config string) ([]chip.Write, error)
}

// NewDesign looks a chip up. With no config it takes the default one or, for a board,
// the one that fits.
func NewDesign(name, config string, forBoard bool) (*Design, error) {
	m, err := machine.Lookup(name)
	if err != nil || !m.Chip {
		return nil, fmt.Errorf("there is no chip named %s (chips: %s)", textfile.Quote(name), strings.Join(machine.ChipNames(), ", "))
	}
	if forBoard {
		config = cmp.Or(config, m.BoardConfig)
	}
	if config, err = m.Config(config); err != nil {
		return nil, err
	}
	sources, err := hdl.Sources(m.Name)
	return &Design{m.Name, config, m.BoardConfig, m.Tight, m.Parameters(config), sources, m.Setup}, err
}

func (d *Design) String() string { return fmt.Sprintf("%s (%s)", d.Chip, d.Config) }

// inFolder returns the files with their names under a folder.
func inFolder(folder string, files []hdl.File) []hdl.File {
	moved := slices.Clone(files)
	for i := range moved {
		moved[i].Name = folder + "/" + moved[i].Name
	}
	return moved
}

func writeFiles(dir string, files []hdl.File) error {
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return fmt.Errorf("cannot write to the folder %s: %w", dir, err)
		}
		err := atomicfile.Store(path, func(w io.Writer) error {
			_, err := io.WriteString(w, file.Text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
