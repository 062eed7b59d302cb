package uci

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gatechess/gatechess/internal/base/text"
)

// An Option is a value for one of an engine's options. A button has none.
type Option struct{ Name, Value string }

// These bound the memory that an engine can make us use.
const (
	maxDeclarations = 4096
	maxDeclaration  = 4096
)

// A Declaration is an option as the engine describes it.
type Declaration struct {
	Name string
	// Type is check, spin, combo, button or string.
	Type    string
	Default string
	// Min and Max bound a spin. Both are 0 unless the engine gives both.
	Min, Max int64
	Choices  []string // of a combo
}

type declarations []Declaration

var keyword = regexp.MustCompile(` (default|min|max|var)\b`)

// add takes in what follows "option".
func (all *declarations) add(line string) {
	line = strings.Join(strings.Fields(line[:min(len(line), maxDeclaration)]), " ")
	line, named := strings.CutPrefix(strings.Clone(line), "name ")
	name, rest, typed := strings.Cut(line, " type ")
	if !named || !typed || len(*all) == maxDeclarations {
		return
	}
	values := keyword.Split(rest, -1)
	d, bounds := Declaration{Name: name, Type: values[0]}, map[string]int64{}
	for i, word := range keyword.FindAllString(rest, -1) {
		value := strings.TrimSpace(values[i+1])
		switch n, err := strconv.ParseInt(value, 10, 64); {
		case word == " default":
			d.Default = strings.TrimSuffix(value, "<empty>")
		case word == " var":
			d.Choices = append(d.Choices, value)
		case err == nil:
			bounds[word] = n
		}
	}
	if len(bounds) == 2 {
		d.Min, d.Max = bounds[" min"], bounds[" max"]
	}
	*all = append(*all, d)
}

// commands returns the lines that set the options. They are checked here because an
// engine passes over a bad one in silence, and would play with its default.
func (all declarations) commands(options []Option) (string, error) {
	var b strings.Builder
	for _, o := range options {
		i := slices.IndexFunc(all, func(d Declaration) bool { return strings.EqualFold(d.Name, o.Name) })
		if i < 0 {
			return "", fmt.Errorf("it has no option %s: it declares %s", text.Quote(o.Name), all.names())
		}
		value, wanted := all[i].accept(o.Value)
		if wanted != "" {
			return "", fmt.Errorf("option %s must be %s, not %s", all[i].Name, wanted, text.Quote(o.Value))
		}
		b.WriteString("setoption name " + all[i].Name)
		if all[i].Type != "button" {
			b.WriteString(" value " + value)
		}
		b.WriteString("\n")
	}
	return b.String(), nil
}

func (all declarations) names() string {
	const most = 50
	var names []string
	for _, d := range all[:min(len(all), most)] {
		names = append(names, text.Quote(d.Name))
	}
	switch {
	case len(all) == 0:
		return "none"
	case len(all) > most:
		names = append(names, "and more")
	}
	return strings.Join(names, ", ")
}

// accept returns the value as the engine spells it, or else what is wanted instead.
func (d Declaration) accept(value string) (spelt, wanted string) {
	if strings.ContainsFunc(value, unicode.IsControl) {
		return "", "free of control characters"
	}
	switch d.Type {
	case "check":
		return choose(value, []string{"true", "false"})
	case "combo":
		return choose(value, d.Choices)
	case "spin":
		n, err := strconv.ParseInt(value, 10, 64)
		if (d.Min != 0 || d.Max != 0) && (err != nil || n < d.Min || n > d.Max) {
			return "", fmt.Sprintf("a whole number from %d to %d", d.Min, d.Max)
		}
	}
	return value, ""
}

func choose(value string, choices []string) (spelt, wanted string) {
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, ""
		}
	}
	return "", "one of " + strings.Join(choices, ", ")
}
