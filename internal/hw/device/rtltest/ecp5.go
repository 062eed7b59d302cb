package rtltest

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/hw/hdl"
)

//go:embed ecp5_blocks.sv
var ecp5Blocks string

var (
	ecp5Logic = regexp.MustCompile(`(?ms)^module (LUT2|LUT4|CCU2C|TRELLIS_FF)\(.*?^endmodule`)
	pinRange  = regexp.MustCompile(`(\w+)\[(\d+) (pins|parameters|values)\]`)
	formats   = map[string]string{"pins": "%s%d", "parameters": "%s%02X = 0", "values": "%s%02X"}
)

// ECP5Cells returns Yosys' models of that family's logic, and ours of its block RAM and its multiplier, of which Yosys has none.
func ECP5Cells(t testing.TB) hdl.File {
	t.Helper()
	blocks := pinRange.ReplaceAllStringFunc(ecp5Blocks, func(text string) string {
		m := pinRange.FindStringSubmatch(text)
		count, _ := strconv.Atoi(m[2])
		var pins []string
		for i := count - 1; i >= 0; i-- {
			pins = append(pins, fmt.Sprintf(formats[m[3]], m[1], i))
		}
		return strings.Join(pins, ", ")
	})
	return hdl.File{Name: "cells.v", Text: strings.Join(append(ecp5Logic.FindAllString(yosysCells(t, "ecp5"), -1), blocks), "\n")}
}
