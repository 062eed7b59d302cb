package main

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"github.com/gatechess/gatechess/chess/uci"
	benchmark "github.com/gatechess/gatechess/internal/job/bench"
)

// startEngine starts a UCI program with the usual transposition table.
func startEngine(path string, threads int) (*uci.Engine, error) {
	return uci.Start(context.Background(), uci.Config{Path: path, Options: []uci.Option{
		{Name: "Threads", Value: strconv.Itoa(threads)}, {Name: "Hash", Value: strconv.Itoa(hashMegabytes)},
	}})
}

// engineTable compares the machine cpu with Stockfish, both driven as a GUI drives them.
func engineTable(b *bench) error {
	const moveTime = 300 * time.Millisecond
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	var contenders []func() (float64, error)
	var peerName string
	for _, c := range []struct {
		path    string
		threads int
	}{{stockfish, 1}, {b.gatechess, 1}, {b.gatechess, 2}} {
		e, err := startEngine(c.path, c.threads)
		if err != nil {
			return err
		}
		defer e.Close()
		if c.path == stockfish {
			peerName = e.Name()
		}
		contenders = append(contenders, func() (float64, error) { return searchRate(e, moveTime) })
	}
	rates, err := b.bestRates(contenders...)
	if err != nil {
		return err
	}
	header(fmt.Sprintf("Search of the `bench` positions, %v each, %d MB", moveTime, hashMegabytes), "Million nodes/s", "Ratio")
	fmt.Printf("| %s, one thread | %.2f | 1.00 |\n", peerName, rates[0]/1e6)
	fmt.Printf("| cpu, one thread | %.2f | %.2f |\n", rates[1]/1e6, rates[1]/rates[0])
	fmt.Printf("| cpu, two threads | %.2f | %.2f over one thread |\n", rates[2]/1e6, rates[2]/rates[1])
	return startTable([]string{peerName, "gatechess"}, []string{stockfish, b.gatechess})
}

// searchRate is the engine's own count of nodes over the time measured here.
func searchRate(e *uci.Engine, moveTime time.Duration) (float64, error) {
	var nodes int64
	var spent time.Duration
	for _, c := range benchmark.Cases() {
		game, err := c.Game()
		if err != nil {
			return 0, err
		}
		if err := e.NewGame(); err != nil {
			return 0, err
		}
		reply, err := e.Search(context.Background(), game, uci.Limits{MoveTime: moveTime}, nil)
		if err != nil {
			return 0, err
		}
		nodes, spent = nodes+reply.Nodes, spent+reply.Elapsed
	}
	return float64(nodes) / spent.Seconds(), nil
}

func startTable(names, paths []string) error {
	const starts = 11
	times := make([][]time.Duration, len(paths))
	for range starts {
		for i, path := range paths {
			d, err := timeToUCIOK(path)
			if err != nil {
				return err
			}
			times[i] = append(times[i], d)
		}
	}
	header("From start to `uciok`", fmt.Sprintf("Median of %d, ms", starts))
	for i, name := range names {
		slices.Sort(times[i])
		fmt.Printf("| %s | %.1f |\n", name, times[i][starts/2].Seconds()*1000)
	}
	return nil
}

func timeToUCIOK(path string) (time.Duration, error) {
	start := time.Now()
	t, err := startTalk(exec.Command(path))
	if err != nil {
		return 0, err
	}
	defer t.close()
	_, err = t.ask("uci", "uciok")
	return time.Since(start), err
}
