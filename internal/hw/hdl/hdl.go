// Package hdl picks from the embedded SystemVerilog the files that a tool is given.
package hdl

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/rtl"
)

// A File is one source file.
type File struct {
	Name string // with its folder, as in "array/array_pkg.sv"
	Text string
}

// IsHeader reports whether the file is only for others to include, by its Name.
func (f File) IsHeader() bool { return strings.HasSuffix(f.Name, ".svh") }

// Names returns the names of the files that a tool is to be given, which the headers are not.
func Names(files []File) (names []string) {
	for _, f := range files {
		if !f.IsHeader() {
			names = append(names, f.Name)
		}
	}
	return names
}

// Inline writes each header that only one file includes into that file, so that a chip with no other needs no include path.
func Inline(files []File) []File {
	files = slices.Clone(files)
	for _, header := range slices.Clone(files) {
		directive := "`include \"" + header.Name + "\""
		includes := func(f File) bool { return strings.Contains(f.Text, directive) }
		if i := slices.IndexFunc(files, includes); i >= 0 && !slices.ContainsFunc(files[i+1:], includes) {
			files[i].Text = strings.Replace(files[i].Text, directive, strings.ReplaceAll(strings.TrimSpace(header.Text), "\n", "\n  "), 1)
			files = slices.DeleteFunc(files, func(f File) bool { return f.Name == header.Name })
		}
	}
	return files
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
