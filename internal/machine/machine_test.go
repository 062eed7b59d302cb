package machine

import (
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/generator"
	"github.com/gatechess/gatechess/internal/reference"
	"github.com/gatechess/gatechess/internal/search"
)

func TestEveryMachineIsAsDescribed(t *testing.T) {
	for _, m := range All() {
		for _, config := range append([]string{""}, m.Configs...) {
			g, err := m.OpenGenerator(config, nil)
			if _, metered := g.(generator.Meter); (err != nil) != (m.Name == CPU || m.Name == Belle) || metered != (m.Name == CodeBlue || m.Name == Fifo) {
				t.Errorf("%s %s: metered %v, error %v", m.Name, config, metered, err)
			}
		}
		s, err := m.OpenSearcher("", nil)
		if err != nil {
			t.Fatal(err)
		}
		before, err := s.Search(t.Context(), chess.NewGame(), search.Limits{Depth: 4}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, setting := range m.Settings {
			if err := s.Set(setting.Key, setting.Default); err != nil {
				t.Error(err)
			}
		}
		s.NewGame()
		if after, err := s.Search(t.Context(), chess.NewGame(), search.Limits{Depth: 4}, nil); err != nil || after.Nodes != before.Nodes {
			t.Errorf("%s: %d nodes, but %d with the listed defaults (%v)", m.Name, before.Nodes, after.Nodes, err)
		}
	}
}

func TestNoClassicMachineAllocatesPerNode(t *testing.T) {
	for _, m := range All() {
		if !m.HasGenerator() {
			continue
		}
		s, err := m.OpenSearcher("", nil)
		if err != nil {
			t.Fatal(err)
		}
		game := chess.NewGameFrom(reference.Position(reference.Kiwipete))
		allocations := testing.AllocsPerRun(1, func() {
			s.NewGame()
			_, err = s.Search(t.Context(), game, search.Limits{Nodes: 50_000}, nil)
		})
		if allocations > 40 || err != nil { // a few for each depth
			t.Errorf("%s: %v allocations (%v)", m.Name, allocations, err)
		}
	}
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{"": Default, "CodeBlue": CodeBlue, "cpu": CPU} {
		if m, err := Lookup(name); err != nil || m.Name != want {
			t.Errorf("%q is %q, want %q (%v)", name, m.Name, want, err)
		}
	}
	if _, err := Lookup("deep"); err == nil || !strings.Contains(err.Error(), strings.Join(Names(), ", ")) {
		t.Errorf("got %v, want the names", err)
	}
}
