package uciclient

import (
	"fmt"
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

type declaration struct {
	name, kind string
	details    string // what follows the kind, with a space before each word
}

type declarations []declaration

// add takes in what follows "option".
func (all *declarations) add(text string) {
	if len(*all) == maxDeclarations {
		return
	}
	text = strings.Join(strings.Fields(text[:min(len(text), maxDeclaration)]), " ")
	text, named := strings.CutPrefix(strings.Clone(text), "name ")
	if name, rest, typed := strings.Cut(text, " type "); named && typed {
		kind, _, _ := strings.Cut(rest, " ")
		*all = append(*all, declaration{name, kind, rest[len(kind):]})
	}
}

// commands returns the lines that set the options. They are checked here because an
// engine passes over a bad one in silence, and would play with its default.
func (all declarations) commands(c Config) (string, error) {
	options := c.Options
	if c.Chess960 {
		options = append(slices.Clone(options), Option{"UCI_Chess960", "true"})
	}
	var b strings.Builder
	for _, o := range options {
		i := slices.IndexFunc(all, func(d declaration) bool { return strings.EqualFold(d.name, o.Name) })
		if i < 0 {
			return "", fmt.Errorf("it has no option %s: it declares %s", text.Quote(o.Name), all.names())
		}
		value, wanted := all[i].accept(o.Value)
		if wanted != "" {
			return "", fmt.Errorf("option %s must be %s, not %s", all[i].name, wanted, text.Quote(o.Value))
		}
		b.WriteString("setoption name " + all[i].name)
		if all[i].kind != "button" {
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
		names = append(names, text.Quote(d.name))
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
func (d declaration) accept(value string) (spelt, wanted string) {
	if strings.ContainsFunc(value, unicode.IsControl) {
		return "", "free of control characters"
	}
	switch d.kind {
	case "check":
		return choose(value, []string{"true", "false"})
	case "combo":
		choices := strings.Split(d.details, " var ")[1:]
		for i := range choices {
			choices[i], _, _ = strings.Cut(choices[i], " default ")
		}
		return choose(value, choices)
	case "spin":
		n, err := strconv.ParseInt(value, 10, 64)
		least, hasLeast := d.number("min")
		most, hasMost := d.number("max")
		if hasLeast && hasMost && (err != nil || n < least || n > most) {
			return "", fmt.Sprintf("a whole number from %d to %d", least, most)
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

func (d declaration) number(keyword string) (int64, bool) {
	_, rest, _ := strings.Cut(d.details, " "+keyword+" ")
	word, _, _ := strings.Cut(rest, " ")
	n, err := strconv.ParseInt(word, 10, 64)
	return n, err == nil
}
