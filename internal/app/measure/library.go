package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// libraryTable times the public packages on one core, beside the program in the folder peers.
func libraryTable(b *bench) error {
	dir, err := os.MkdirTemp("", "gatechess-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path, other := filepath.Join(dir, "games.pgn"), filepath.Join(dir, "peers")
	if out, err := exec.Command("go", "build", "-C", "peers", "-o", other).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	if _, err := writeGames(path, 5e6); err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var lines [][]chess.Move
	if _, err := eachGame(text, (*pgn.Reader).Read, func(g *pgn.Game) { lines = append(lines, g.MainLine()) }); err != nil {
		return err
	}
	kiwipete, err := chess.ParseFEN(reference.Kiwipete)
	if err != nil {
		return err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	readAll := func() (int, error) { return eachGame(text, (*pgn.Reader).Read, func(*pgn.Game) {}) }
	header("The library, one core", "corentings/chess, thousands/s", "gatechess, thousands/s", "Ratio")
	for _, job := range []struct {
		title, name, input string
		run                func() (int, error)
	}{
		{"Legal moves listed", "moves", reference.Kiwipete, func() (int, error) { return listMoves(&kiwipete, 4), nil }},
		{"Moves written in SAN, read and played", "san", path, func() (int, error) { return replaySAN(lines) }},
		{"Games read from PGN", "pgn", path, readAll},
	} {
		want, err := job.run()
		if err != nil {
			return err
		}
		rates, err := b.bestRates(func() (float64, error) { return peerRate(exec.Command(other, job.name, job.input), want) }, timed(job.run))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f | %.1f | %.1f |\n", job.title, rates[0]/1e3, rates[1]/1e3, rates[1]/rates[0])
	}
	rates, err := b.bestRates(timed(readAll), timed(func() (int, error) { return eachGame(text, (*pgn.Reader).ReadTags, func(*pgn.Game) {}) }))
	if err != nil {
		return err
	}
	header("`pgn.Reader`, one core", "Thousand games/s", "Ratio")
	fmt.Printf("| `Read` | %.0f | 1.0 |\n| `ReadTags` | %.0f | %.1f |\n", rates[0]/1e3, rates[1]/1e3, rates[1]/rates[0])
	return nil
}

func timed(run func() (int, error)) func() (float64, error) {
	return func() (float64, error) {
		start := time.Now()
		done, err := run()
		return float64(done) / time.Since(start).Seconds(), err
	}
}

// peerRate also checks that the peer has done the same work.
func peerRate(cmd *exec.Cmd, want int) (float64, error) {
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return 0, err
	}
	done, seconds := 0, 0.0
	if _, err := fmt.Sscan(string(out), &done, &seconds); err != nil || done != want {
		return 0, fmt.Errorf("the peer answers %q to a job of %d", out, want)
	}
	return float64(done) / seconds, nil
}

func listMoves(p *chess.Position, depth int) (leaves int) {
	var room [256]chess.Move
	moves := p.AppendLegalMoves(room[:0])
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		next := *p
		next.PlayUnchecked(m)
		leaves += listMoves(&next, depth-1)
	}
	return leaves
}

func replaySAN(lines [][]chess.Move) (moves int, err error) {
	for _, line := range lines {
		p := chess.StartPosition()
		for _, m := range line {
			if m, err = p.ParseSAN(p.SAN(m)); err != nil {
				return 0, err
			}
			p.PlayUnchecked(m)
			moves++
		}
	}
	return moves, nil
}

func eachGame(text []byte, read func(*pgn.Reader) (*pgn.Game, error), do func(*pgn.Game)) (games int, err error) {
	for reader := pgn.NewReader(bytes.NewReader(text)); ; games++ {
		g, err := read(reader)
		if errors.Is(err, io.EOF) {
			return games, nil
		} else if err != nil {
			return 0, err
		}
		do(g)
	}
}
