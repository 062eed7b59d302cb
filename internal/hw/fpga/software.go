package fpga

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// software returns what a host needs: the registers, and for a chip that searches its weights and its driver.
func (d *Design) software() ([]hdl.File, error) {
	files := []hdl.File{{Name: d.Chip + ".h", Text: d.chip.Map.C()}}
	if d.Searches() {
		for _, name := range []string{d.Chip + "_driver.h", d.Chip + "_driver.c", "position.h"} {
			text, err := templateFiles.ReadFile("templates/" + name)
			if err != nil {
				return nil, err
			}
			files = append(files, hdl.File{Name: name, Text: string(text)})
		}
	}
	if !d.LoadsWeights() {
		return files, nil
	}
	setup, err1 := d.setupHeader()
	weights, err2 := d.config.Weights()
	var hex strings.Builder
	for _, word := range weights {
		fmt.Fprintf(&hex, "%08x\n", word)
	}
	files = append(files, hdl.File{Name: d.Chip + "_setup.h", Text: setup}, hdl.File{Name: d.Chip + "_weights.hex", Text: hex.String()})
	return files, errors.Join(err1, err2)
}

// setupHeader returns the writes that the chip needs after a reset, as C.
func (d *Design) setupHeader() (string, error) {
	writes, err := d.config.Setup()
	var b strings.Builder
	fmt.Fprintf(&b, "/* What to write to the gatechess chip %v after a reset, in this order, as\n", d)
	b.WriteString(" * {register, value}. SPDX-License-Identifier: MIT */\n")
	fmt.Fprintf(&b, "#ifndef GATECHESS_%s_SETUP_H\n#define GATECHESS_%[1]s_SETUP_H\n\n#include <stdint.h>\n\n", strings.ToUpper(d.Chip))
	fmt.Fprintf(&b, "static const uint32_t %s_setup[%d][2] = {", d.Chip, len(writes))
	for i, w := range writes {
		if i%6 == 0 {
			b.WriteString("\n ")
		}
		fmt.Fprintf(&b, " {%d, 0x%08x},", w.Addr, w.Value)
	}
	b.WriteString("\n};\n\n#endif\n")
	return b.String(), err
}
