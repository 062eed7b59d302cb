package lab

import (
	"fmt"
	"math"
	"slices"

	"github.com/gatechess/gatechess/internal/job/chart"
)

// A Report is what an experiment found.
type Report struct {
	Experiment
	Options Options
	Tables  []*Table
	Charts  []chart.Chart
	Notes   []string // on the method
}

// A Kind says where a figure comes from. A table has figures of one kind only.
type Kind string

// The kinds.
const (
	Counted   Kind = "counted"   // exact, and the same on every run
	Timed     Kind = "timed"     // software on this computer
	Stated    Kind = "stated"    // an input that this run has not measured
	Projected Kind = "projected" // worked out from the other three
)

// A Table is rows that belong together.
type Table struct {
	Title string
	Kind  Kind
	Rows  []*Row

	experiment string
	positions  []Position
}

// A Row is one figure. One that does not exist is NaN.
type Row struct {
	Name, Unit string
	Value      float64
	AtLeast    bool // searches were capped, so the true figure is higher
	Paper      *Figure

	// Low and High are the extremes over the positions, which LowAt and HighAt name, or
	// else a 95% interval.
	Low, Median, High float64
	LowAt, HighAt     string
	Each              []float64 // by position
}

func (r *run) table(title string, kind Kind) *Table {
	t := &Table{Title: title, Kind: kind, experiment: r.Name, positions: r.Set.Positions}
	r.Tables = append(r.Tables, t)
	return t
}

func (r *run) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// add appends a figure that has no spread.
func (t *Table) add(name, unit string, value float64) *Row {
	row := &Row{Name: name, Unit: unit, Value: value, Low: math.NaN(), Median: math.NaN(), High: math.NaN()}
	if figure, ok := papers[t.experiment][name]; ok {
		row.Paper = &figure
	}
	t.Rows = append(t.Rows, row)
	return row
}

// over appends a figure of all the positions together, with its spread over them.
func (t *Table) over(name, unit string, f formula) *Row {
	row := t.add(name, unit, f(scope{0, len(t.positions)}))
	var finite []float64
	for i, p := range t.positions {
		value := f(scope{i, i + 1})
		row.Each = append(row.Each, value)
		if math.IsNaN(value) || math.IsInf(value, 0) {
			continue
		}
		finite = append(finite, value)
		if len(finite) == 1 || value < row.Low {
			row.Low, row.LowAt = value, p.Name
		}
		if len(finite) == 1 || value > row.High {
			row.High, row.HighAt = value, p.Name
		}
	}
	slices.Sort(finite)
	if len(finite) > 0 {
		row.Median = (finite[len(finite)/2] + finite[(len(finite)-1)/2]) / 2
	}
	return row
}

// dots returns rows as a series for a chart of categories.
func dots(name string, ink int, rows []*Row) chart.Series {
	s := chart.Series{Name: name, Style: chart.Dots, Ink: ink}
	for i, row := range rows {
		s.Points = append(s.Points, chart.Point{X: row.Value, Y: float64(i), Low: row.Low, High: row.High})
	}
	return s
}

// papersDots is dots for the paper's figures.
func papersDots(rows []*Row) chart.Series {
	s := chart.Series{Name: "The paper", Style: chart.Hollow, Ink: chart.Black}
	for i, row := range rows {
		if row.Paper != nil {
			s.Points = append(s.Points, chart.Point{X: row.Paper.Value, Y: float64(i)})
		}
	}
	return s
}

func namesOf(rows []*Row) (names []string) {
	for _, row := range rows {
		names = append(names, row.Name)
	}
	return names
}

const withRange = "Ours, with the range over the positions"
