package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/reference"
	"github.com/gatechess/gatechess/internal/rig"
)

func flagsOf(c rig.Choice) []string {
	if c.Device == "" {
		return []string{"--machine", c.Machine}
	}
	return []string{"--machine", c.Machine, "--device", c.Device}
}

// chipTable reads the simulated chip's own counter. These figures are exact.
func chipTable(b *bench) error {
	header("codeblue on rtl", "Cycles per node", "Bus transfers per node")
	for _, job := range []struct {
		name string
		args []string
	}{
		{"On-chip perft of the start position, depth 4", []string{"perft", "--depth", "4"}},
		{"On-chip perft of Kiwipete, depth 3", []string{"perft", "--depth", "3", "--fen", reference.Kiwipete}},
		{"Perft of the start position, depth 4, `--on-host`", []string{"perft", "--depth", "4", "--on-host"}},
		{"Classic search, `bench --depth 5`", []string{"bench", "--depth", "5"}},
	} {
		r, err := b.json("", append(job.args, "--machine", "codeblue", "--device", "rtl")...)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f | %.2f |\n", job.name, float64(r.Cycles)/float64(r.Nodes), float64(r.Transfers)/float64(r.Nodes))
	}
	return nil
}

const hashMegabytes = 16

func memoryTable(b *bench) error {
	header("Search of Kiwipete, 1,000,000 nodes", "Allocations in all", "Per node", "Peak MB beyond the hash table")
	for _, c := range append([]rig.Choice{{Machine: "cpu"}}, classicRigs[:len(classicRigs)-1]...) { // the last would take minutes
		allocations, nodes, err := countAllocations(c)
		if err != nil {
			return err
		}
		peak, err := b.peakMegabytes(c)
		if err != nil {
			return err
		}
		fmt.Printf("| %v | %d | %.4f | %.1f |\n", c, allocations, float64(allocations)/float64(nodes), peak-hashMegabytes)
	}
	return nil
}

func countAllocations(c rig.Choice) (allocations, nodes uint64, err error) {
	e, err := c.OpenEngine()
	if err != nil {
		return 0, 0, err
	}
	defer func() { _ = e.Close() }()
	game := chess.NewGameFrom(reference.Position(reference.Kiwipete))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	info, err := e.Search(context.Background(), game, engine.Limits{Nodes: 1_000_000}, nil)
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs, info.Nodes, err
}

// peakMegabytes is the program's highest resident memory, which Linux tells, over a
// search that touches every page of the hash table.
func (b *bench) peakMegabytes(c rig.Choice) (float64, error) {
	t, err := startTalk(b.command("", flagsOf(c)...))
	if err != nil {
		return 0, err
	}
	defer t.close()
	search := fmt.Sprintf("setoption name Hash value %d\nposition fen %s\ngo nodes 1000000", hashMegabytes, reference.Kiwipete)
	if _, err := t.ask(search, "bestmove"); err != nil {
		return 0, err
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", t.cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	var kilobytes float64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024, err
}
