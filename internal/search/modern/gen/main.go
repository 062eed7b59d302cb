// Command gen turns the table in margins.go into the variables of the tuning build. Given the
// file that gatechess tune has written, it first puts those values into the table.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"log"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// row matches a name, its value, and its comment's range and step.
var row = regexp.MustCompile(`(?m)^\t(\w+) += (-?\d+)( +// (-?\d+) to (-?\d+) by (\d+))`)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(results []string) error {
	table, err := os.ReadFile("margins.go")
	for i := 0; err == nil && i < len(results); i++ {
		table, err = apply(table, results[i])
	}
	if err != nil {
		return err
	}
	var variables, rows bytes.Buffer
	for _, m := range row.FindAllSubmatch(table, -1) {
		fmt.Fprintf(&variables, "%s = %s\n", m[1], m[2])
		fmt.Fprintf(&rows, "{%q, &%[1]s, %s, %s, %s},\n", m[1], m[4], m[5], m[6])
	}
	tune := fmt.Appendf(nil, "// Code generated from margins.go by package gen. DO NOT EDIT.\n\n//go:build tune\n\npackage modern\n\n"+
		"var (\n%s)\n\nvar margins = []margin{\n%s}\n", &variables, &rows)
	return errors.Join(write("margins.go", table), write("margins_tune.go", tune))
}

func write(path string, source []byte) error {
	source, err := format.Source(source)
	if err != nil {
		return err
	}
	return os.WriteFile(path, source, 0o644)
}

// apply takes lines of "name, value".
func apply(table []byte, path string) ([]byte, error) {
	results, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(results)) {
		name, text, _ := strings.Cut(line, ",")
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		old := regexp.MustCompile(`(?m)^\t` + regexp.QuoteMeta(name) + ` += -?\d+`)
		if err != nil || !old.Match(table) {
			return nil, fmt.Errorf("%s: %q is not a margin and its value", path, line)
		}
		table = old.ReplaceAllLiteral(table, fmt.Appendf(nil, "\t%s = %d", name, int(math.Round(value))))
	}
	return table, nil
}
