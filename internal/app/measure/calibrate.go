package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/gatechess/gatechess/chess/pgn"
)

// eloTable checks UCI_Elo. The low levels play Stockfish at the same setting, and each
// higher one the level below it.
func eloTable(b *bench) error {
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	limited := func(path string, elo, depth int) string {
		return fmt.Sprintf("%s,option.UCI_LimitStrength=true,option.UCI_Elo=%d,depth=%d", engineSpec(path), elo, depth)
	}
	const games, anyDepth, step = 100, 60, 300
	header("`UCI_Elo`", "Opponent", "Games", "Elo expected", "Elo measured")
	// A limited Stockfish chooses its move at a fixed depth, so stopping it there is the
	// same as giving it any amount of time.
	for _, level := range []struct{ elo, stockfishDepth int }{{1350, 1}, {1700, 4}, {2000, 7}, {2300, 0}, {2600, 0}} {
		opponent, name, expected := limited(stockfish, level.elo, level.stockfishDepth), fmt.Sprint("Stockfish at ", level.elo), 0
		if level.stockfishDepth == 0 {
			opponent, name, expected = limited(b.gatechess, level.elo-step, anyDepth), fmt.Sprint("gatechess at ", level.elo-step), step
		}
		s, err := b.match(fmt.Sprint("elo-", level.elo), games, limited(b.gatechess, level.elo, anyDepth), opponent)
		if err != nil {
			return err
		}
		fmt.Printf("| %d | %s | %d | %+d | %s |\n", level.elo, name, s.Games, expected, s.rating())
	}
	return nil
}

// outcomes counts, by the mover's score in centipawns, the games that the mover lost, drew and won.
type outcomes map[int][3]int

func (o outcomes) add(g *pgn.Game) {
	white, ok := map[string]int{"0-1": 0, "1/2-1/2": 1, "1-0": 2}[g.Result.String()]
	for ply, m := range g.Moves {
		var pawns float64
		if _, err := fmt.Sscanf(strings.Join(m.Comments, " "), "%f/", &pawns); err != nil || !ok {
			continue // a mate
		}
		result, score := white, int(math.Round(100*pawns))
		if (ply+int(g.Start.Turn()))%2 == 1 {
			result = 2 - white
		}
		counts := o[score]
		counts[result]++
		o[score] = counts
	}
}

// maximumLikelihood returns the score that wins half the games, and the logistic curve's spread.
func (o outcomes) maximumLikelihood() (even, spread int) {
	best := math.Inf(-1)
	for e := 5; e <= 400; e += 5 {
		for s := 5; s <= 300; s += 5 {
			wins := func(score int) float64 { return 1 / (1 + math.Exp(float64(e-score)/float64(s))) }
			sum := 0.0
			for score, counts := range o {
				for result, chance := range [...]float64{wins(-score), 1 - wins(score) - wins(-score), wins(score)} {
					sum += float64(counts[result]) * math.Log(max(chance, 1e-6))
				}
			}
			if sum > best {
				best, even, spread = sum, e, s
			}
		}
	}
	return even, spread
}

// wdlTable fits the two figures of UCI_ShowWDL to games of the engine against itself.
func wdlTable(b *bench) error {
	// Slightly different limits, or each pair would be one game twice.
	s, err := b.match("wdl", 200, engineSpec(b.gatechess)+",nodes=5000", engineSpec(b.gatechess)+",nodes=5100")
	if err != nil {
		return err
	}
	file, err := os.Open(b.gamesOf("wdl"))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	seen := outcomes{}
	for games := pgn.NewReader(file); ; {
		g, err := games.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		seen.add(g)
	}
	even, spread := seen.maximumLikelihood()
	header("Games against itself at 5,000 nodes", "Centipawns that win half the games", "Spread")
	fmt.Printf("| %d | %d | %d |\n", s.Games, even, spread)
	return nil
}
