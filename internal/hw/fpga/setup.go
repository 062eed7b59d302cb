package fpga

import (
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// setupHeader returns the writes that the chip needs after a reset, as C, or nothing if it needs none.
func (d *Design) setupHeader() ([]hdl.File, error) {
	if d.config.Setup == nil {
		return nil, nil
	}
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
	return []hdl.File{{Name: d.Chip + "_setup.h", Text: b.String()}}, err
}
