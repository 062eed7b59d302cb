package fpga

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// deafToWeights keeps the driver from loading its own.
type deafToWeights struct{ chip.Bus }

func (b deafToWeights) Write(addr, value uint32) error {
	const weight = 22
	if addr == weight {
		return nil
	}
	return b.Bus.Write(addr, value)
}

func TestBellePlaysWithTheExportedSetup(t *testing.T) {
	const program = `#include <stdio.h>
#include "belle_setup.h"
int main() { for (auto &w : belle_setup) printf("%u %u\n", w[0], w[1]); }`
	for name, config := range map[string]belle.Config{"full": belle.Full, "small": belle.Small} {
		dir := t.TempDir()
		d, err := NewDesign("belle", name, false)
		if err == nil {
			_, err = Export(d, dir, false)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, "main.cc"), []byte(program), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		if said := testtool.Complaints(t, "g++", "-Wall", "-o", filepath.Join(dir, "main"), filepath.Join(dir, "main.cc")); said != "" {
			t.Fatal(said)
		}
		writes, err := exec.Command(filepath.Join(dir, "main")).Output()
		model := belle.NewModel(config)
		for line := range strings.Lines(string(writes)) {
			var addr, value uint32
			if _, err = fmt.Sscan(line, &addr, &value); err == nil {
				err = model.Write(addr, value)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		search := func(bus chip.Bus) string {
			e, err := engine.Open("belle", engine.WithBus(bus))
			if err != nil {
				t.Fatal(err)
			}
			info, err := e.Search(t.Context(), chess.NewGame(), engine.Limits{Depth: 5}, nil)
			return fmt.Sprint(info.Score, info.Nodes, info.PV, err)
		}
		got, want, bare := search(deafToWeights{model}), search(belle.NewModel(config)), search(deafToWeights{belle.NewModel(config)})
		if got != want || got == bare {
			t.Errorf("%s gives %s, want %s; with no weights, %s", name, got, want, bare)
		}
	}
}
