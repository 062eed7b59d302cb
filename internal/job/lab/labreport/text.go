// Package labreport writes the lab's reports: as text, JSON, CSV, and a folder with a page.
package labreport

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/lab"
)

func exists(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// number has three significant digits, or all of a whole part that is longer.
func number(v float64) string {
	switch {
	case math.IsNaN(v):
		return "none"
	case math.IsInf(v, 0):
		return strings.Replace(fmt.Sprint(v), "Inf", "∞", 1)
	case v == math.Trunc(v):
		return strconv.FormatFloat(v+0, 'f', 0, 64) // adding 0 turns -0 into 0
	}
	return strconv.FormatFloat(v, 'f', max(2-int(math.Floor(math.Log10(math.Abs(v)))), 0), 64)
}

func ours(row *lab.Row) string {
	if row.AtLeast {
		return "≥ " + number(row.Value)
	}
	return number(row.Value)
}

func paper(row *lab.Row) string {
	if row.Paper == nil {
		return ""
	}
	return number(row.Paper.Value)
}

func spread(row *lab.Row) string {
	if math.IsNaN(row.Low) || row.Low == row.High {
		return ""
	}
	return number(row.Low) + " to " + number(row.High)
}

func conditions(r *lab.Report) string {
	text := fmt.Sprintf("Positions: %s. Seed %d.", text.Printable(r.Options.Set.Name), r.Options.Seed)
	if r.Options.Quick {
		text += " A quick run: its searches are far smaller than the paper's."
	}
	return text
}

// Text writes a report for a terminal.
func Text(w io.Writer, r *lab.Report) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\nThe paper: %s\n%s\n", r.Name, r.Reruns, r.Claim, conditions(r))
	for _, table := range r.Tables {
		fmt.Fprintf(&text, "\n%s (%s)\n", table.Title, table.Kind)
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(columns, "\t\tours\tpaper\tunit\trange")
		for _, row := range table.Rows {
			_, _ = fmt.Fprintf(columns, "\t%s\t%s\t%s\t%s\t%s\n", row.Name, ours(row), paper(row), row.Unit, spread(row))
		}
		_ = columns.Flush() // a strings.Builder cannot fail
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n\n", &text, strings.Join(r.Notes, "\n"))
	return err
}
