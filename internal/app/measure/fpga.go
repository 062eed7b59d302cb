package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/hw/device"
	"github.com/gatechess/gatechess/internal/hw/fifo"
	"github.com/gatechess/gatechess/internal/hw/fpga"
)

var fpgaSections = []section{
	{"routed", routed("hx8k", [2]string{"codeblue", "planes"}, [2]string{"belle", "small"})},
	{"area", areaTable}, {"chip", chipTable}, {"fifo", fifoTable}, {"belle", belleTable}, {"gatemaster", gatemasterCyclesTable},
}

// routed returns the table of the designs, each a chip and a configuration, on a board.
func routed(boardName string, designs ...[2]string) func(*bench) error {
	return func(b *bench) error {
		board, err := fpga.FindBoard(boardName)
		if err != nil {
			return err
		}
		header("Routed on the "+board.Title+" with its UART, seed 1", "Logic cells", "Block RAMs", "Routed MHz", "ns per cycle", "Clock, MHz")
		for _, names := range designs {
			d, err := fpga.NewDesign(names[0], names[1], &board)
			if err != nil {
				return err
			}
			s, err := b.job(d, board.Name).Build(context.Background(), d, board, fpga.Options{Seed: 1})
			if err != nil {
				return err
			}
			fmt.Printf("| %v | %d of %d | %g | %.2f | %.1f | %g |\n", d, s.Cells, s.PartCells, s.RAMs, s.RoutedMHz, 1000/s.RoutedMHz, s.ClockMHz)
		}
		return nil
	}
}

func areaTable(b *bench) error {
	header("Synthesised, the chip alone", "Target", "LUTs", "Of those, as RAM", "Flip-flops", "Block RAMs")
	for _, row := range []struct{ chip, config, target string }{
		{"codeblue", "planes", "ice40"}, {"codeblue", "squares", "ice40"}, {"codeblue", "planes", "ecp5"}, {"codeblue", "planes", "xc7"},
		{"fifo", "full", "xc7"}, {"fifo", "paper", "xc7"}, {"belle", "full", "xc7"}, {"gatemaster", "quad", "xc7"},
	} {
		d, err := fpga.NewDesign(row.chip, row.config, nil)
		if err != nil {
			return err
		}
		target, err := fpga.FindFamily(row.target)
		if err != nil {
			return err
		}
		a, err := b.job(d, target.Name).Synthesize(context.Background(), d, target)
		if err != nil {
			return err
		}
		fmt.Printf("| %v | %s | %d LUT%d | %d | %d | %g |\n", d, target.Name, a.LUTs, target.LUTSize, a.LUTsAsRAM, a.FlipFlops, a.RAMs)
	}
	return nil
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
		r, err := lastResult[result](b, "", append(job.args, "--machine", "codeblue", "--device", "rtl")...)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f | %.2f |\n", job.name, float64(r.Cycles)/float64(r.Nodes), float64(r.Transfers)/float64(r.Nodes))
	}
	return nil
}

// fifoTable reads the simulated chip's own counter, on the paper's six positions and the fullest known.
func fifoTable(*bench) error {
	header("fifo on rtl, cycles", "Moves", "Load", "Generate", "Read back", "Moves, `paper`", "Read back, `paper`")
	var buses [2]device.Device
	for i := range buses {
		bus, err := device.Spec{Kind: device.RTL}.Open(device.Simulation{Chip: chips.Fifo.Name(), Parameters: fifo.Config{Paper: i == 1}.Parameters()})
		if err != nil {
			return err
		}
		defer func() { _ = bus.Close() }()
		buses[i] = bus
	}
	for _, c := range append(slices.Clone(reference.Standard[:6]), reference.Standard[len(reference.Standard)-1]) {
		p := c.Position()
		full, err1 := fifo.Measure(buses[0], &p)
		paper, err2 := fifo.Measure(buses[1], &p)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %d | %d | %d | %d | %d |\n", c.Name, full.Moves, full.Load, full.Generate, full.ReadBack, paper.Moves, paper.ReadBack)
	}
	return nil
}

// belleTable reads the simulated chip's own counter.
func belleTable(b *bench) error {
	if b.tactics == "" {
		fmt.Println("\nBelle's cycles per node need POSITIONS=file.")
		return nil
	}
	header("belle on rtl, 100,000 nodes a position", "Cycles per node")
	for _, flags := range [][]string{{"--config", "full"}, {"--config", "small"}, {"--config", "full", "--set", "extras=false"}} {
		args := append([]string{"analyze", b.tactics, "--machine", "belle", "--device", "rtl", "--nodes", "100000"}, flags...)
		searches, err := results[result](b, "", args...)
		if err != nil {
			return err
		}
		var cycles, nodes float64
		for _, r := range searches {
			cycles, nodes = cycles+float64(r.Cycles), nodes+float64(r.Nodes)
		}
		fmt.Printf("| `%s` | %.2f |\n", strings.Join(flags, " "), cycles/nodes)
	}
	return nil
}

func (b *bench) job(d *fpga.Design, place string) fpga.Job {
	return fpga.Job{Dir: filepath.Join(b.fpga, d.Chip+"-"+d.Config+"-"+place)}
}
