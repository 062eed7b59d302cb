// Package hdl picks from the embedded SystemVerilog the files that a tool is given.
package hdl

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/gatechess/gatechess/rtl"
)

// A File is one source file.
type File struct {
	Name string // with its folder, as in "array/array_pkg.sv"
	Text string
}

// Sources returns the files that a chip's sources.txt names, in an order that the tools
// accept: packages first. The top module has the chip's name.
func Sources(chip string) ([]File, error) {
	patterns, err := rtl.FS.ReadFile(chip + "/sources.txt")
	if err != nil {
		return nil, fmt.Errorf("there is no chip named %q", chip)
	}
	return Files(strings.Fields(string(patterns))...)
}

// Files returns the files that match the patterns, such as "bus/uart_*.sv", with
// the packages first. Each pattern must match some.
func Files(patterns ...string) ([]File, error) {
	var packages, others []File
	for _, pattern := range patterns {
		names, err := fs.Glob(rtl.FS, pattern)
		if err != nil || names == nil {
			return nil, fmt.Errorf("there is no source %s", pattern)
		}
		for _, name := range names {
			text, err := rtl.FS.ReadFile(name)
			if err != nil {
				return nil, err
			}
			if file := (File{name, string(text)}); strings.HasSuffix(name, "_pkg.sv") {
				packages = append(packages, file)
			} else {
				others = append(others, file)
			}
		}
	}
	return append(packages, others...), nil
}
