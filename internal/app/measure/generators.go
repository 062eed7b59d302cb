package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/movegen/ccr"
)

// classicRigs run the classic search; the first is the peer of the others.
var classicRigs = []backend.Choice{
	{Machine: "mbchess"}, {Machine: "ccr"}, {Machine: "codeblue"}, {Machine: "fifo"},
	{Machine: "codeblue", Device: "rtl"}, {Machine: "fifo", Device: "rtl"},
}

// generatorsTable times every generator in this program and in a 32-bit build, which has no simulator.
func generatorsTable(b *bench) error {
	if err := b.timeGenerators(runtime.GOARCH, classicRigs); err != nil {
		return err
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		fmt.Println("\nThe table for 386 needs Linux on amd64.")
		return nil
	}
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
	return narrow.timeGenerators("386", slices.DeleteFunc(slices.Clone(classicRigs), func(c backend.Choice) bool { return c.Device != "" }))
}

func (b *bench) timeGenerators(arch string, rigs []backend.Choice) error {
	var contenders []func() (float64, error)
	for _, c := range rigs {
		perft, search := []string{"perft", "--fen", reference.Kiwipete, "--depth", "4"}, []string{"bench", "--depth", "5"}
		if c.Device != "" {
			perft[len(perft)-1], search[len(search)-1] = "3", "3"
		}
		if m, _ := c.Check(); m.IsChip {
			perft = append(perft, "--on-host")
		}
		for _, args := range [][]string{perft, search} {
			contenders = append(contenders, func() (float64, error) {
				r, err := lastResult[result](b, "", append(args, flagsOf(c)...)...)
				return r.rate(), err
			})
		}
	}
	rates, err := b.bestRates(contenders...)
	if err != nil {
		return err
	}
	header("On "+arch, "Perft, million nodes/s", "Ratio", "Search, million nodes/s", "Ratio", "Bytes per position")
	for i, c := range rigs {
		// What a move copies on the host.
		position := reflect.TypeFor[chess.Position]()
		if c.Machine == "ccr" {
			position = reflect.TypeFor[ccr.Position]()
		}
		fmt.Printf("| %v | %.2f | %.2f | %.3f | %.2f | %d |\n", c, rates[2*i]/1e6, rates[2*i]/rates[0], rates[2*i+1]/1e6, rates[2*i+1]/rates[1], sizeOn(arch, position))
	}
	return nil
}

// sizeOn holds for a struct of fixed-size fields, the widest first: only its end is padded by the word size.
func sizeOn(arch string, t reflect.Type) uintptr {
	if last := t.Field(t.NumField() - 1); arch == "386" {
		return (last.Offset + last.Type.Size() + 3) &^ 3
	}
	return t.Size()
}
