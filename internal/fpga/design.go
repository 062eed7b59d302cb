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
	"github.com/gatechess/gatechess/internal/machine"
	"github.com/gatechess/gatechess/internal/textfile"
	"github.com/gatechess/gatechess/rtl"
)

// A Design is a chip in one configuration.
type Design struct {
	Chip, Config string
	BoardConfig  string // the one that fits the board, if any does
	tight        bool   // on the board, so area comes before speed
	parameters   []chip.Parameter
	sources      []rtl.File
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
	sources, err := rtl.Sources(m.Name)
	return &Design{m.Name, config, m.BoardConfig, m.Tight, m.Parameters(config), sources}, err
}

func (d *Design) String() string { return fmt.Sprintf("%s (%s)", d.Chip, d.Config) }

// named finds an entry of a table, or lists the names that it has.
func named[T any](what, name string, table []T, nameOf func(T) string) (found T, err error) {
	var names []string
	for _, entry := range table {
		names = append(names, nameOf(entry))
	}
	i := slices.Index(names, name)
	if i < 0 {
		return found, fmt.Errorf("unknown %s %s (known: %s)", what, textfile.Quote(name), strings.Join(names, ", "))
	}
	return table[i], nil
}

// inFolder returns the files with their names under a folder.
func inFolder(folder string, files []rtl.File) []rtl.File {
	moved := slices.Clone(files)
	for i := range moved {
		moved[i].Name = folder + "/" + moved[i].Name
	}
	return moved
}

func writeFiles(dir string, files []rtl.File) error {
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return fmt.Errorf("cannot write to the folder %s: %w", dir, err)
		}
		err := atomicfile.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, file.Text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
