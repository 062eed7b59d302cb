package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/job/backend"
)

func memoryTable(b *bench) error {
	header("Search of Kiwipete, 1,000,000 nodes", "Allocations in all", "Per node", "Peak MB beyond the transposition table")
	for _, c := range append([]backend.Choice{{Machine: "cpu"}}, classicRigs[:len(classicRigs)-1]...) { // the last would take minutes
		allocations, nodes, err := countAllocations(c)
		if err != nil {
			return err
		}
		peak, err := searchPeak(b.command("", flagsOf(c)...))
		if err != nil {
			return err
		}
		fmt.Printf("| %v | %d | %.4f | %.1f |\n", c, allocations, float64(allocations)/float64(nodes), peak-hashMegabytes)
	}
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	peak, err := searchPeak(exec.Command(stockfish))
	if err == nil {
		fmt.Printf("| Stockfish 15.1 | | | %.1f |\n", peak-hashMegabytes)
	}
	return err
}

func countAllocations(c backend.Choice) (allocations, nodes uint64, err error) {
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

// searchPeak is a UCI engine's peak memory over a search that touches every page of the transposition table.
func searchPeak(cmd *exec.Cmd) (float64, error) {
	t, err := startTalk(cmd)
	if err != nil {
		return 0, err
	}
	defer t.close()
	search := fmt.Sprintf("setoption name Hash value %d\nposition fen %s\ngo nodes 1000000", hashMegabytes, reference.Kiwipete)
	if _, err := t.ask(search, "bestmove"); err != nil {
		return 0, err
	}
	return peakMegabytes(t.cmd)
}

// peakMegabytes is the highest resident memory of a running program, which Linux tells.
func peakMegabytes(cmd *exec.Cmd) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	if err != nil {
		return 0, err
	}
	var kilobytes float64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024, err
}
