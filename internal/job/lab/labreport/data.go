package labreport

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/lab"
)

// A figure is null in JSON, and empty in CSV, if it does not exist.
type figure float64

func (f figure) String() string {
	if !exists(float64(f)) {
		return ""
	}
	return strconv.FormatFloat(float64(f), 'g', 10, 64)
}

func (f figure) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(f.String(), "null")), nil }

type row struct {
	Name    string   `json:"name"`
	Value   figure   `json:"value"`
	Paper   figure   `json:"paper"`
	Unit    string   `json:"unit"`
	Kind    lab.Kind `json:"kind"`
	Table   string   `json:"table"`
	Source  string   `json:"source,omitzero"`
	AtLeast bool     `json:"at_least,omitzero"`
	Low     figure   `json:"low"`
	Median  figure   `json:"median"`
	High    figure   `json:"high"`
	LowAt   string   `json:"low_at,omitzero"`
	HighAt  string   `json:"high_at,omitzero"`
	Each    []figure `json:"each,omitzero"`
}

func rowsOf(r *lab.Report) (rows []row) {
	for _, t := range r.Tables {
		for _, in := range t.Rows {
			out := row{
				Name: in.Name, Value: figure(in.Value), Paper: figure(math.NaN()), Unit: in.Unit, Kind: t.Kind, Table: t.Title, AtLeast: in.AtLeast,
				Low: figure(in.Low), Median: figure(in.Median), High: figure(in.High), LowAt: in.LowAt, HighAt: in.HighAt,
			}
			if in.Paper != nil {
				out.Paper, out.Source = figure(in.Paper.Value), in.Paper.Source
			}
			for _, v := range in.Each {
				out.Each = append(out.Each, figure(v))
			}
			rows = append(rows, out)
		}
	}
	return rows
}

// JSON writes a report as one object on one line.
func JSON(w io.Writer, r *lab.Report) error {
	positions := []string{}
	for _, p := range r.Options.Set.Positions {
		positions = append(positions, p.Name)
	}
	return text.WriteJSON(w, struct {
		Experiment string   `json:"experiment"`
		Seed       int      `json:"seed"`
		Quick      bool     `json:"quick"`
		Positions  []string `json:"positions"`
		Rows       []row    `json:"rows"`
		Notes      []string `json:"notes"`
	}{r.Name, r.Options.Seed, r.Options.Quick, positions, rowsOf(r), r.Notes})
}

// cell keeps a spreadsheet from taking a user's text for a formula.
func cell(content string) string {
	if content = text.Printable(content); strings.IndexAny(strings.TrimSpace(content), "=+-@") == 0 {
		return "'" + content
	}
	return content
}

// CSV writes the rows of reports, under a line of headings if asked.
func CSV(w io.Writer, headings bool, reports ...*lab.Report) error {
	var lines [][]string
	if headings {
		lines = append(lines, strings.Fields("experiment name value paper unit kind table source at_least low median high low_at high_at"))
	}
	for _, r := range reports {
		for _, row := range rowsOf(r) {
			lines = append(lines, []string{
				r.Name, row.Name, row.Value.String(), row.Paper.String(), row.Unit, string(row.Kind), row.Table, row.Source, strconv.FormatBool(row.AtLeast),
				row.Low.String(), row.Median.String(), row.High.String(), cell(row.LowAt), cell(row.HighAt),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}
