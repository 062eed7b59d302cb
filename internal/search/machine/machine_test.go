package machine

import (
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
)

func open(t *testing.T, m *Machine) search.Searcher {
	t.Helper()
	bus, err := m.Bus("", nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := m.Open(bus)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryMachineIsAsDescribed(t *testing.T) {
	for _, m := range All() {
		if (m.NewGenerator != nil) != (m.Kind == "classic") || m.Chip != nil && m.Chip.Name() != m.Name {
			t.Errorf("%+v", m)
		}
		for i := 0; m.Chip != nil && i < len(m.Chip.Configs); i++ {
			config := m.Chip.Configs[i]
			if found, err := m.Chip.Identify(config.NewModel()); err != nil || found.Name != config.Name {
				t.Errorf("%s %s is identified as %s (%v)", m.Name, config.Name, found.Name, err)
			}
		}
		s := open(t, m)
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
		if m.NewGenerator == nil {
			continue
		}
		var err error
		s := open(t, m)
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
	for name, want := range map[string]string{"": CPU, "CodeBlue": CodeBlue, "cpu": CPU} {
		if m, err := Lookup(name); err != nil || m.Name != want {
			t.Errorf("%q is %q, want %q (%v)", name, m.Name, want, err)
		}
	}
	if _, err := Lookup("deep"); err == nil || !strings.Contains(err.Error(), "cpu, mbchess, ccr, codeblue, fifo, belle") {
		t.Errorf("got %v, want the names", err)
	}
}
