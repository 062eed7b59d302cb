// Package rtl embeds the SystemVerilog sources, so that the program can simulate the chips
// wherever it is installed. It is no part of the public API: it lies outside internal/ only
// because Go embeds nothing from a folder above. "gatechess fpga export" writes the sources out.
package rtl

import "embed"

// FS holds the sources.
//
//go:embed */*.sv */*.svh */sources.txt boards LICENSE
var FS embed.FS
