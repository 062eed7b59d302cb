package main

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/gatechess/gatechess/internal/check/reference"
)

// perftTable times the vector kernels against Stockfish's `go perft`, start-up left out.
func perftTable(b *bench) error {
	const depth, nodes = "5", 193690690
	path, err := peer("stockfish")
	if err != nil {
		return err
	}
	stockfish, err := startTalk(exec.Command(path))
	if err != nil {
		return err
	}
	defer stockfish.close()
	name, err := stockfish.ask("uci", "id name")
	if err != nil {
		return err
	}

	names := []string{name}
	contenders := []func() (float64, error){func() (float64, error) {
		if _, err := stockfish.ask("position fen "+reference.Kiwipete+"\nisready", "readyok"); err != nil {
			return 0, err
		}
		start := time.Now()
		count, err := stockfish.ask("go perft "+depth, "Nodes searched:")
		if err == nil && count != fmt.Sprint(nodes) {
			err = fmt.Errorf("%s counts %s", name, count)
		}
		return nodes / time.Since(start).Seconds(), err
	}}
	for _, godebug := range []string{"", "cpu.avx512f=off", "cpu.all=off"} {
		version, err := b.command(godebug, "--version").Output()
		if err != nil {
			return err
		}
		words := strings.Fields(string(version))
		names = append(names, "gatechess, "+strings.Trim(words[len(words)-1], "()"))
		contenders = append(contenders, func() (float64, error) {
			r, err := lastResult[result](b, godebug, "perft", "--fen", reference.Kiwipete, "--depth", depth)
			if err == nil && r.Nodes != nodes {
				err = fmt.Errorf("gatechess counts %d", r.Nodes)
			}
			return r.rate(), err
		})
	}
	rates, err := b.bestRates(contenders...)
	if err != nil {
		return err
	}
	header("Perft of Kiwipete, depth "+depth, "Million nodes/s", "Ratio")
	for i, rate := range rates {
		fmt.Printf("| %s | %.0f | %.1f |\n", names[i], rate/1e6, rate/rates[0])
	}
	return nil
}
