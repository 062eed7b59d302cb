package bench_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/bench"
)

func TestCountsArePinned(t *testing.T) {
	const path = "testdata/counts.txt"
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unpinned := backend.MachineNames()
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var name, config string
		var depth int
		var nodes, cycles uint64
		if _, err := fmt.Sscan(line, &name, &config, &depth, &nodes, &cycles); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		unpinned = slices.DeleteFunc(unpinned, func(other string) bool { return other == name })
		t.Run(name+" "+config, func(t *testing.T) {
			t.Parallel()
			e, err := engine.Open(name, engine.WithConfig(strings.Trim(config, "-")))
			if err != nil {
				t.Fatal(err)
			}
			got, err := bench.Run(t.Context(), e, depth, func(bench.Result) error { return nil })
			if err != nil || got.Nodes != nodes || got.Cycles != cycles {
				t.Errorf("the search has changed (%v). If that is meant, its line in %s is now\n%s %s %d %d %d", err, path, name, config, depth, got.Nodes, got.Cycles)
			}
		})
	}
	if len(unpinned) > 0 {
		t.Errorf("%s has no count for %v", path, unpinned)
	}
}
