package labreport

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/lab"
)

func TestNumber(t *testing.T) {
	for _, c := range []struct {
		value float64
		want  string
	}{
		{math.Copysign(0, -1), "0"}, {7, "7"}, {1.2345, "1.23"}, {-0.00012345, "-0.000123"}, {4258.4, "4258"},
		{math.NaN(), "none"}, {math.Inf(-1), "-∞"},
	} {
		if got := number(c.value); got != c.want {
			t.Errorf("%v is written %s, want %s", c.value, got, c.want)
		}
	}
}

func TestTheFolderGrowsByEachReport(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "report")
	if err := Prepare(dir); err != nil {
		t.Fatal(err)
	}
	var reports []*lab.Report
	for _, name := range []string{"first", "second"} {
		reports = append(reports, &lab.Report{Experiment: lab.Experiment{Name: name}, Charts: []chart.Chart{{Name: name}}})
		if err := Folder(dir, reports); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := []string{"first.svg", "report.csv", Page, "second.svg"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("the folder has %q (%v), want %q", names, err, want)
	}
	page, err := os.ReadFile(filepath.Join(dir, Page))
	if pictures := strings.Count(string(page), `<img src="data:`); err != nil || pictures != 2 {
		t.Errorf("the page has %d pictures (%v), want 2", pictures, err)
	}
}
