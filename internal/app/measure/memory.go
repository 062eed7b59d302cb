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
		peak, err := searchPeak(b.command("", flagsOf(c)...), fillTable)
		if err != nil {
			return err
		}
		fmt.Printf("| %v | %d | %.4f | %.1f |\n", c, allocations, float64(allocations)/float64(nodes), peak)
	}
	return longUseTable(b)
}

func longUseTable(b *bench) error {
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	searches := []string{fillTable}
	for _, e := range endings {
		searches = append(searches, fmt.Sprintf("position fen %s\ngo movetime 2000", e.starts[0]))
	}
	for _, p := range reference.RandomPositions(1, 10_000, []reference.Case{{FEN: reference.Kiwipete}}) {
		searches = append(searches, fmt.Sprintf("position fen %s\ngo depth 5", p.FEN()))
	}
	theirs, err := searchPeak(exec.Command(stockfish), searches...)
	if err != nil {
		return err
	}
	ours, err := searchPeak(b.command(""), searches...)
	if err != nil {
		return err
	}
	header("That search, the endings above and 10,000 short searches", "Peak MB beyond the transposition table", "Ratio")
	fmt.Printf("| Stockfish 15.1 | %.1f | 1.00 |\n| cpu | %.1f | %.2f |\n", theirs, ours, ours/theirs)
	return nil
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

// fillTable is a search that touches every page of the transposition table.
var fillTable = fmt.Sprintf("setoption name Hash value %d\nposition fen %s\ngo nodes 1000000", hashMegabytes, reference.Kiwipete)

// searchPeak is a UCI engine's peak memory over those searches, less the transposition table.
func searchPeak(cmd *exec.Cmd, searches ...string) (float64, error) {
	t, err := startTalk(cmd)
	if err != nil {
		return 0, err
	}
	defer t.close()
	for _, search := range searches {
		if _, err := t.ask(search, "bestmove"); err != nil {
			return 0, err
		}
	}
	peak, err := peakMegabytes(t.cmd)
	return peak - hashMegabytes, err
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
