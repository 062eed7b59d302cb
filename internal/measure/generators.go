package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"unsafe"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/ccr"
	"github.com/gatechess/gatechess/internal/reference"
	"github.com/gatechess/gatechess/internal/rig"
)

// classicRigs run the classic search; the first is the peer of the others.
var classicRigs = []rig.Choice{
	{Machine: "mbchess"}, {Machine: "ccr"}, {Machine: "codeblue"}, {Machine: "fifo"},
	{Machine: "codeblue", Device: "rtl"}, {Machine: "fifo", Device: "rtl"},
}

// generatorsTable times every generator in this program and in a 32-bit build, which has no simulator.
func generatorsTable(b *bench) error {
	dir, err := os.MkdirTemp("", "measure")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	narrow := *b
	narrow.gatechess = filepath.Join(dir, "gatechess")
	build := exec.Command("go", "build", "-tags", "static", "-o", narrow.gatechess, "./cmd/gatechess")
	build.Env, build.Stderr = append(os.Environ(), "GOARCH=386", "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("building for 386: %w", err)
	}
	for _, program := range []struct {
		arch string
		*bench
	}{{runtime.GOARCH, b}, {"386", &narrow}} {
		var rigs []rig.Choice
		var contenders []func() (float64, error)
		for _, c := range classicRigs {
			perftDepth, searchDepth := "4", "6"
			if c.Device != "" {
				if program.bench == &narrow {
					continue
				}
				perftDepth, searchDepth = "3", "4"
			}
			rigs = append(rigs, c)
			for _, args := range [][]string{{"perft", "--on-host", "--fen", reference.Kiwipete, "--depth", perftDepth}, {"bench", "--depth", searchDepth}} {
				if m, _ := c.Check(); !m.Chip {
					args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--on-host" })
				}
				contenders = append(contenders, func() (float64, error) {
					r, err := program.json("", append(args, flagsOf(c)...)...)
					return r.rate(), err
				})
			}
		}
		rates, err := b.bestRates(contenders...)
		if err != nil {
			return err
		}
		header("On "+program.arch, "Perft, million nodes/s", "Ratio", "Search, million nodes/s", "Ratio", "Bytes per position")
		for i, c := range rigs {
			fmt.Printf("| %v | %.2f | %.2f | %.3f | %.2f | %s |\n", c, rates[2*i]/1e6, rates[2*i]/rates[0], rates[2*i+1]/1e6, rates[2*i+1]/rates[1], positionBytes(c))
		}
	}
	return nil
}

// positionBytes is what a move copies. No field of either board depends on the word size.
func positionBytes(c rig.Choice) string {
	if c.Machine == "ccr" {
		return fmt.Sprintf("%d, of which the board is %d", unsafe.Sizeof(ccr.Position{}), unsafe.Sizeof(ccr.Words{}))
	}
	if m, _ := c.Check(); m.Chip {
		return fmt.Sprintf("%d on the host; the chip's board is %d", unsafe.Sizeof(chess.Position{}), unsafe.Sizeof(chess.Packed{}))
	}
	return fmt.Sprint(unsafe.Sizeof(chess.Position{}))
}
