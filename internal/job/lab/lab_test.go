package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/search"
)

func counts(r *Report) (text string) {
	for _, table := range r.Tables {
		for _, row := range table.Rows {
			if table.Kind == Counted {
				text += fmt.Sprintln(row.Name, row.Value, row.Each)
			}
		}
	}
	return text
}

func TestEveryExperiment(t *testing.T) {
	for _, e := range Experiments() {
		t.Run(e.Name, func(t *testing.T) {
			set := builtIn()
			set.Positions = set.Positions[2:4]
			options := Options{Set: set, Seed: 3, Quick: true}
			first, err1 := e.Run(t.Context(), options)
			again, err2 := e.Run(t.Context(), options)
			if err := errors.Join(err1, err2); err != nil {
				t.Fatal(err)
			}
			if counts(first) == "" || counts(first) != counts(again) {
				t.Errorf("the counts are\n%s\nand then\n%s", counts(first), counts(again))
			}
			names := map[string]bool{}
			for _, table := range first.Tables {
				for _, row := range table.Rows {
					if names[row.Name] {
						t.Errorf("two rows are named %q", row.Name)
					}
					names[row.Name] = true
				}
			}
			for name := range papers[e.Name] {
				if !names[name] {
					t.Errorf("the paper's %q has no row", name)
				}
			}
			for _, c := range first.Charts {
				if err := c.WriteSVG(io.Discard); err != nil || c.X.Label == "" || c.Y.Label == "" && c.Categories == nil {
					t.Errorf("chart %s lacks a label, or fails: %v", c.Name, err)
				}
			}
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := e.Run(ctx, options); !errors.Is(err, context.Canceled) {
				t.Errorf("a cancelled run gives %v", err)
			}
		})
	}
}

func TestSpread(t *testing.T) {
	table := &Table{positions: []Position{{Name: "a"}, {Name: "b"}, {Name: "c"}}}
	trials := []trial{{Info: search.Info{Cycles: 30, Nodes: 10}}, {}, {Info: search.Info{Cycles: 10, Nodes: 10}}}
	if row := table.over("", "", per(trials, cycles, nodes, 1)); row.Value != 2 || row.Low != 1 || row.Median != 2 || row.High != 3 || row.LowAt+row.HighAt != "ca" || !math.IsNaN(row.Each[1]) {
		t.Errorf("got %+v", row)
	}
}

func TestProjection(t *testing.T) {
	trials := []trial{{Info: search.Info{Nodes: 100, Cycles: 1000}, roundTrips: 200, hostSeconds: 1e-4}}
	// A node is 1 µs of the host three times over, 10 cycles of 0.05 µs, and two round trips of 4 µs.
	if got := (projection{mhz: 20, latency: 4, slowness: 3}).microseconds(scope{0, 1}, trials); math.Abs(got-11.5) > 1e-9 {
		t.Errorf("got %v µs", got)
	}
}

func TestTheRoutedClocksAreTheBoards(t *testing.T) {
	for config, mhz := range map[*chips.Config]float64{&chips.CodeBlue.Configs[0]: codeBlueMHz, &chips.Belle.Configs[1]: belleMHz} {
		if got := config.MHz["ice40"]; got != mhz {
			t.Errorf("%s is built for %g MHz, and projected at %g", config.Name, got, mhz)
		}
	}
}

func TestTheThesisScoring(t *testing.T) {
	for o, want := range map[outcome]string{
		{1, false, -3}: "1 true", {0, false, 0}: "0 true", {0.5, true, 2}: "1 true", {0.5, true, -1}: "0 true", {0.5, true, 0}: "0.5 false", {0.5, false, 3}: "0.5 false",
	} {
		if got := fmt.Sprint(o.byTheThesis()); got != want {
			t.Errorf("%+v: %s, want %s", o, got, want)
		}
	}
}

func TestALargeFileIsSampledByTheSeed(t *testing.T) {
	sample := func(seed int) (names string) {
		f, err := records.File{Name: "f", Text: strings.NewReader(strings.Repeat("4k3/8/8/8/8/8/8/4K2R w K -\n", 500))}.Recognize()
		if err != nil {
			t.Fatal(err)
		}
		set, err := ReadSet(t.Context(), f, 5, seed)
		if err != nil || len(set.Positions) != 5 || set.Name != "5 of the 500 in f" {
			t.Fatalf("%+v, %v", set, err)
		}
		for _, p := range set.Positions {
			names += p.Name
		}
		return names
	}
	if first := sample(1); first != sample(1) || first == sample(2) {
		t.Errorf("seed 1 gives %s, and seed 2 %s", first, sample(2))
	}
}
