package tune

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A Parameter is an option to tune, as OpenBench describes one.
type Parameter struct {
	Name            string
	IsFloat         bool
	Start, Min, Max float64
	// Step is how far the last trials lie to each side (c_end), and Rate how many steps a
	// game that is won then moves the value (r_end).
	Step, Rate float64
}

const usualRate = 0.002

// String returns the parameter's line.
func (p Parameter) String() string {
	kind := "int"
	if p.IsFloat {
		kind = "float"
	}
	return fmt.Sprintf("%s, %s, %g, %g, %g, %g, %g", p.Name, kind, p.Start, p.Min, p.Max, p.Step, p.Rate)
}

// Margins returns the settings of a machine that are there to be tuned.
func Margins(m engine.Machine) (margins []Parameter) {
	for _, s := range m.Settings {
		if start, _ := s.Parse(s.Default); s.Step > 0 {
			margins = append(margins, Parameter{s.Key, false, float64(start), float64(s.Min), float64(s.Max), float64(s.Step), usualRate})
		}
	}
	return margins
}

var fromSpreadsheet = strings.NewReplacer(",\t", ",", "\t", ",", ";", ",")

// ReadParameters reads lines of "name, int or float, start, min, max, step, rate".
func ReadParameters(name string, r io.Reader) (all []Parameter, err error) {
	const longestLine, most = 4096, 4096
	for lines := text.NewLines(r, longestLine); len(all) <= most; {
		line, err := lines.Next()
		if line = strings.TrimSpace(line); !text.IsRemark(line) {
			line = strings.Trim(strings.Map(text.Plain, fromSpreadsheet.Replace(line)), ", ")
		}
		switch {
		case errors.Is(err, io.EOF) && len(all) > 0:
			return all, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%s holds no parameter", name)
		case err == nil && !text.IsRemark(line):
			var p Parameter
			p, err = parseParameter(line)
			if slices.ContainsFunc(all, func(q Parameter) bool { return strings.EqualFold(q.Name, p.Name) }) {
				err = fmt.Errorf("%s is there twice", text.Quote(p.Name))
			}
			all = append(all, p)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, lines.Number(), err)
		}
	}
	return nil, fmt.Errorf("%s has more than %d parameters", name, most)
}

func parseParameter(line string) (p Parameter, err error) {
	fields := strings.Split(line, ",")
	for i := range fields {
		fields[i] = strings.Trim(fields[i], ` "`)
	}
	numbers := []*float64{&p.Start, &p.Min, &p.Max, &p.Step, &p.Rate}
	if len(fields) != 2+len(numbers) || fields[0] == "" || !slices.Contains([]string{"int", "float"}, strings.ToLower(fields[1])) {
		return p, fmt.Errorf(`expected "name, int or float, start, min, max, step, rate" with commas between, not %s`, text.Quote(line))
	}
	p.Name, p.IsFloat = fields[0], strings.EqualFold(fields[1], "float")
	for i, n := range numbers {
		if *n, err = strconv.ParseFloat(fields[2+i], 64); err != nil || math.IsNaN(*n) || math.Abs(*n) > 1e15 {
			return p, fmt.Errorf("%s is not a number", text.Quote(fields[2+i]))
		}
	}
	switch {
	case p.Start < p.Min || p.Start > p.Max || p.Min == p.Max:
		err = fmt.Errorf("%s must start within a range from its min to its max", text.Quote(p.Name))
	case p.Step <= 0 || p.Rate <= 0:
		err = fmt.Errorf("the step and the rate of %s must be more than 0", text.Quote(p.Name))
	}
	return p, err
}
