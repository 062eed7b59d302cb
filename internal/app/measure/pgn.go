package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

// pgnTable times reading and checking games on one core, against pgn-extract.
func pgnTable(b *bench) error {
	extract, err := peer("pgn-extract")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "gatechess-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "games.pgn")

	header("PGN file, one core", "Games", "`pgn-extract -s -r`, s", "`convert --to fen`, s", "MB/s", "Ratio", "Peak MB")
	for _, megabytes := range []float64{10, 100} {
		games, err := writeGames(path, int64(megabytes*1e6))
		if err != nil {
			return err
		}
		convert := func() *exec.Cmd {
			cmd := b.command("", "convert", path, "--to", "fen")
			cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
			return cmd
		}
		peak, err := watchConvert(convert(), games)
		if err != nil {
			return err
		}
		rates, err := b.bestRates(
			func() (float64, error) { return timeRate(exec.Command(extract, "-s", "-r", path), megabytes) },
			func() (float64, error) { return timeRate(convert(), megabytes) })
		if err != nil {
			return err
		}
		fmt.Printf("| %.0f MB | %d | %.2f | %.2f | %.0f | %.1f | %.0f |\n",
			megabytes, games, megabytes/rates[0], megabytes/rates[1], rates[1], rates[1]/rates[0], peak)
	}
	return nil
}

func timeRate(cmd *exec.Cmd, amount float64) (float64, error) {
	start := time.Now()
	err := cmd.Run()
	return amount / time.Since(start).Seconds(), err
}

// watchConvert checks that every game gives a line, and returns the peak memory in
// megabytes. That is sampled, because the figure in rusage includes the parent's.
func watchConvert(cmd *exec.Cmd, games int) (peak float64, err error) {
	out, err := cmd.StdoutPipe()
	if err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	lines := 0
	for scanner := bufio.NewScanner(out); scanner.Scan(); lines++ {
		if lines%500 != 0 {
			continue
		}
		if megabytes, err := peakMegabytes(cmd); err == nil { // it may have ended
			peak = megabytes
		}
	}
	if err := cmd.Wait(); err != nil || lines == games {
		return peak, err
	}
	return 0, fmt.Errorf("%d games gave %d positions", games, lines)
}

// writeGames fills a file with seeded games, and returns their number.
func writeGames(path string, size int64) (games int, err error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	random, writer := rand.New(rand.NewPCG(1, 2)), pgn.NewWriter(file)
	for written := int64(0); written < size && err == nil; games++ {
		if err = writer.Write(randomGame(random, games)); err == nil {
			written, err = file.Seek(0, io.SeekCurrent)
		}
	}
	return games, errors.Join(err, file.Close())
}

// randomGame has the tags and length of a game from a server. One in four has clocks.
func randomGame(random *rand.Rand, number int) *pgn.Game {
	p, g := chess.StartPosition(), &pgn.Game{Result: chess.Result(1 + random.IntN(3))}
	legal := p.LegalMoves()
	for length := 40 + random.IntN(80); len(g.Moves) < length && len(legal) > 0; {
		m := pgn.Move{Move: legal[random.IntN(len(legal))]}
		if number%4 == 0 {
			m.SetClock(time.Duration(300-2*len(g.Moves)) * time.Second)
		}
		g.Moves = append(g.Moves, m)
		p.PlayUnchecked(m.Move)
		legal = p.AppendLegalMoves(legal[:0])
	}
	if len(legal) == 0 {
		g.Result = chess.NewGameFrom(p).Outcome().Result
	}
	g.SetTag("Event", "Rated blitz game")
	g.SetTag("Site", fmt.Sprintf("https://example.org/%08x", random.Uint32()))
	g.SetTag("Date", fmt.Sprintf("2024.%02d.%02d", 1+random.IntN(12), 1+random.IntN(28)))
	for _, side := range []string{"White", "Black"} {
		g.SetTag(side, fmt.Sprint("player", random.IntN(100000)))
		g.SetTag(side+"Elo", fmt.Sprint(1200+random.IntN(1400)))
	}
	g.SetTag("ECO", fmt.Sprintf("%c%02d", 'A'+random.IntN(5), random.IntN(100)))
	g.SetTag("TimeControl", "300+0")
	g.SetTag("Termination", "Normal")
	return g
}
