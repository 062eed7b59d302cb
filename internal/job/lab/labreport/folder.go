package labreport

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/lab"
)

// Page is the name of the report in its folder.
const Page = "report.html"

const table = "report.csv"

var (
	pageKind  = file.Marked("a report of the lab", "<title>gatechess lab</title>")
	tableKind = file.Marked("a table of the lab", "experiment,name,value,paper,")
)

//go:embed page.html.tmpl
var pageText string

// picture returns a chart as a URL that holds it, so that the page stands alone.
func picture(c chart.Chart) (template.URL, error) {
	var svg bytes.Buffer
	err := c.WriteSVG(&svg)
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes())), err
}

// Prepare makes the folder, and fails if it cannot be written to: better now than after the work.
func Prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("cannot write to the folder %s: %w", dir, err)
	}
	return cmp.Or(file.Check(filepath.Join(dir, Page), pageKind), file.Check(filepath.Join(dir, table), tableKind))
}

// Folder brings dir up to date after each experiment. It writes the page and report.csv for all
// the reports so far, and the charts of the last one as SVG.
func Folder(dir string, reports []*lab.Report) error {
	page, err := template.New(Page).Funcs(template.FuncMap{
		"ours": ours, "paper": paper, "spread": spread, "conditions": conditions, "picture": picture, "printable": text.Printable,
	}).Parse(pageText)
	write := func(name string, kind file.Kind, fill func(io.Writer) error) {
		if err == nil {
			err = file.Write(filepath.Join(dir, name), kind, fill)
		}
	}
	write(Page, pageKind, func(w io.Writer) error { return page.Execute(w, reports) })
	write(table, tableKind, func(w io.Writer) error { return CSV(w, true, reports...) })
	for _, c := range reports[len(reports)-1].Charts {
		write(c.Name+".svg", chart.Kind, c.WriteSVG)
	}
	return err
}
