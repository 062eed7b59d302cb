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

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// A Design is a chip in one configuration.
type Design struct {
	Chip, Config string
	chip         *chips.Chip
	config       chips.Config
	sources      []hdl.File
}

// NewDesign looks a chip up. With no config it takes the default one or, for a board,
// the one that fits.
func NewDesign(name, configName string, forBoard bool) (*Design, error) {
	c, err := chips.Lookup(name)
	if err != nil {
		return nil, err
	}
	if forBoard {
		configName = cmp.Or(configName, c.BoardConfig)
	}
	config, err := c.Config(configName)
	if err != nil {
		return nil, err
	}
	sources, err := hdl.Sources(c.Name())
	return &Design{c.Name(), config.Name, c, config, sources}, err
}

// BoardConfig is the configuration that fits the board, if any does.
func (d *Design) BoardConfig() string { return d.chip.BoardConfig }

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
	for _, source := range files {
		path := filepath.Join(dir, filepath.FromSlash(source.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return fmt.Errorf("cannot write to the folder %s: %w", dir, err)
		}
		err := file.Store(path, func(w io.Writer) error {
			_, err := io.WriteString(w, source.Text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
