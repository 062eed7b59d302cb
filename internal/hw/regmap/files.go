package regmap

import (
	"fmt"
	"io/fs"
	"strings"
)

// The lines of a datasheet between which its tables are written.
const (
	tablesBegin = "<!-- Written by internal/hw/regmap from here -->\n"
	tablesEnd   = "<!-- to here -->\n"
)

// Markdown returns the tables of the datasheet.
func (m *Map) Markdown() string {
	var b strings.Builder
	b.WriteString("| Word | Name | Access | Content |\n|---|---|---|---|\n")
	for _, r := range m.Registers {
		words := fmt.Sprint(r.Word)
		if r.Words > 1 {
			words += fmt.Sprintf(" to %d", r.Word+r.Words-1)
		}
		fmt.Fprintf(&b, "| %s | `%s` | %s | %s |\n", words, r.Name, r.Access, r.Doc)
	}
	for _, l := range m.Layouts {
		fmt.Fprintf(&b, "\n### %s\n\n| Bits | Name | Meaning |\n|---|---|---|\n", l.Title)
		for _, f := range l.Fields {
			bits := fmt.Sprint(f.Low)
			if f.Width > 1 {
				bits = fmt.Sprintf("%d–%d", f.Low+f.Width-1, f.Low)
			}
			fmt.Fprintf(&b, "| %s | `%s` | %s |\n", bits, l.name(f), f.Doc)
			for _, v := range f.Values {
				fmt.Fprintf(&b, "| | %d `%s` | %s |\n", v.Number, v.Name, v.Doc)
			}
		}
	}
	if m.Margins != nil {
		b.WriteString("\n### `MARGINS`\n\n| Word | Setting | After a reset | Range | Meaning |\n|---|---|---|---|---|\n")
	}
	for i, margin := range m.Margins {
		fmt.Fprintf(&b, "| %d | `%s` | %d | %d to %d | %s |\n", i, margin.Key(), margin.Default, margin.Min, margin.Max, margin.Doc)
	}
	return b.String()
}

// Files returns what the repository's files must hold for this map, by their paths.
func (m *Map) Files(repository fs.FS) (map[string]string, error) {
	constants, err := m.goConstants()
	if err != nil {
		return nil, err
	}
	datasheet := "docs/" + m.Chip + ".md"
	text, err := fs.ReadFile(repository, datasheet)
	if err != nil {
		return nil, err
	}
	before, rest, _ := strings.Cut(string(text), tablesBegin)
	_, after, found := strings.Cut(rest, tablesEnd)
	if !found {
		return nil, fmt.Errorf("%s lacks the lines %q and %q", datasheet, tablesBegin, tablesEnd)
	}
	return map[string]string{
		"internal/hw/" + m.Chip + "/map.go":            constants,
		"rtl/" + m.Chip + "/" + m.Chip + "_map_pkg.sv": m.systemVerilog(),
		datasheet: before + tablesBegin + "\n" + m.Markdown() + "\n" + tablesEnd + after,
	}, nil
}
