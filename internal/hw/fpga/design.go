// Package fpga takes a chip out of the program: as sources for another design, through
// Yosys for its area, or on through nextpnr to a bitstream.
//
// The tools run inside the output folder and see only names that are made here, so no
// path of the user's ever reaches a script.
package fpga

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// NewDesign looks a chip up. With no config it takes the strongest that has room on the board, if
// there is one, and otherwise the default.
func NewDesign(name, configName string, board *Board) (*Design, error) {
	c, err := chips.Lookup(name)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Concat(c.ForBoards, c.ConfigNames()) {
		if config, _ := c.Config(name); configName == "" && board != nil && board.usualMHz(config) > 0 {
			configName = name
		}
	}
	config, err := c.Config(configName)
	if err != nil {
		return nil, err
	}
	sources, err := hdl.Sources(c.Name())
	return &Design{c.Name(), config.Name, c, config, hdl.Inline(sources)}, err
}

// KHz is the design's usual clock on a board, or 0 if it has no room there.
func (d *Design) KHz(b Board) int { return int(b.usualMHz(d.config) * 1000) }

// UsesSDRAM reports whether the design needs a board that has one.
func (d *Design) UsesSDRAM() bool { return d.config.UsesSDRAM() }

// Top is the name of the design's top module on a board.
func (d *Design) Top(b Board) string {
	if d.UsesSDRAM() {
		return b.fileName() + "_sdram"
	}
	return b.fileName()
}

// boardSources returns what a board adds to the chip and its UART.
func (d *Design) boardSources(b Board) ([]hdl.File, error) {
	names := strings.Fields(b.Family.pll)
	if d.UsesSDRAM() {
		names = append(names, "boards/"+b.Family.Name+"_sdram_pads.sv")
	}
	return hdl.Files(append(names, "boards/"+d.Top(b)+".sv")...)
}

// ForSimulation returns the design with less SDRAM, if it has any.
func (d *Design) ForSimulation() *Design {
	smaller := *d
	smaller.config = d.config.WithLittleSDRAM()
	return &smaller
}

func (d *Design) boards() (names []string) {
	for _, b := range boards {
		if d.KHz(b) > 0 {
			names = append(names, b.Name)
		}
	}
	return names
}

// serialTop returns what puts the chip behind its UART, without the two.
func (d *Design) serialTop() ([]hdl.File, error) {
	top, err1 := hdl.Files("boards/serial_top.sv")
	wrapper, err2 := render("configured_chip.sv", d.describe())
	if d.UsesSDRAM() {
		top = nil // the board's own top has the UART
	}
	return append([]hdl.File{{Name: "boards/configured_chip.sv", Text: wrapper}}, top...), errors.Join(err1, err2)
}

// OnBoard returns all the sources of the design on a board.
func (d *Design) OnBoard(b Board) ([]hdl.File, error) {
	uart, err1 := hdl.Files("bus/uart_*.sv")
	top, err2 := d.serialTop()
	own, err3 := d.boardSources(b)
	return slices.Concat(d.sources, uart, top, own), errors.Join(err1, err2, err3)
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
