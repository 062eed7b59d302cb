package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"gonum.org/v1/gonum/optimize"

	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/hw/chips"
	"github.com/gatechess/gatechess/internal/search/modern"
)

func limited(path string, elo, depth int) string {
	return fmt.Sprintf("%s,option.UCI_LimitStrength=true,option.UCI_Elo=%d,depth=%d", engineSpec(path), elo, depth)
}

// A limited Stockfish 17.1 chooses its move at these depths, so stopping it there is the same as giving it any amount of time.
var stockfishDepths = map[int]int{1320: 1, 1500: 2, 2000: 5, 2300: 6, 2500: 7, 2600: 8, 2800: 11}

// eloTable checks UCI_Elo. A level plays Stockfish at the same setting, or if it is below
// Stockfish's lowest, the level above it. At 3000 Stockfish would take a minute for each game.
func eloTable(b *bench) error {
	stockfish, err := peer(b.stockfish17)
	if err != nil {
		return err
	}
	const games, anyDepth = 100, 60
	header("`UCI_Elo`", "Opponent", "Games", "Elo expected", "Elo measured")
	for _, level := range []struct{ elo, against int }{{500, 900}, {900, 1320}, {1320, 1320}, {1500, 1500}, {2000, 2000}, {2500, 2500}, {3000, 2800}} {
		opponent, name := limited(stockfish, level.against, stockfishDepths[level.against]), "Stockfish 17.1"
		if level.against > level.elo {
			opponent, name = limited(b.gatechess, level.against, anyDepth), "gatechess"
		}
		s, err := b.match(fmt.Sprint("elo-", level.elo), games, limited(b.gatechess, level.elo, anyDepth), opponent)
		if err != nil {
			return err
		}
		fmt.Printf("| %d | %s at %d | %d | %+d | %s |\n", level.elo, name, level.against, s.Games, level.elo-level.against, s.rating())
	}
	return nil
}

// belleRatingTable plays each configuration's model at the clock of its bitstream.
func belleRatingTable(b *bench) error {
	stockfish, err := peer(b.stockfish17)
	if err != nil {
		return err
	}
	header("0.1 s of chip time a move", "MHz", "Stockfish's `UCI_Elo`", "Wins", "Losses", "Draws", "Elo")
	for _, row := range []struct {
		config, family string
		against        int
	}{{"full", "ecp5", 2600}, {"small", "ice40", 2300}} {
		config, err := chips.Belle.Config(row.config)
		if err != nil {
			return err
		}
		mhz := config.MHz[row.family]
		s, err := b.match("belle-"+row.config, 100, fmt.Sprintf("machine=belle,config=%s,option.ChipMHz=%g,movetime=100ms", row.config, mhz),
			limited(stockfish, row.against, stockfishDepths[row.against]), "--resign", "3,600", "--draw", "40,8,10")
		if err != nil {
			return err
		}
		fmt.Printf("| `%s` | %g | %d | %d | %d | %d | %s |\n", row.config, mhz, row.against, s.Wins, s.Losses, s.Draws, s.rating())
	}
	return nil
}

// An outcome is a move's score, and whether the mover then lost (0), drew or won (2).
type outcome struct {
	centipawns, result int
	phase              float64
}

func outcomesOf(g *pgn.Game) (seen []outcome) {
	white, ok := map[string]int{"0-1": 0, "1/2-1/2": 1, "1-0": 2}[g.Result.String()]
	p := g.Start
	for _, m := range g.Moves {
		var pawns float64
		if _, err := fmt.Sscanf(strings.Join(m.Comments, " "), "%f/", &pawns); err == nil && ok { // not a mate
			seen = append(seen, outcome{int(math.Round(100 * pawns)), [2]int{white, 2 - white}[p.Turn()], modern.Phase(&p)})
		}
		p.PlayUnchecked(m.Move)
	}
	return seen
}

func likeliestModel(seen []outcome) (modern.WinModel, error) {
	// The parameters are logarithms, which keeps the figures positive.
	model := func(x []float64) modern.WinModel {
		return modern.WinModel{Even: [2]float64{math.Exp(x[0]), math.Exp(x[1])}, Spread: [2]float64{math.Exp(x[2]), math.Exp(x[3])}}
	}
	found, err := optimize.Minimize(optimize.Problem{Func: func(x []float64) (surprise float64) {
		m := model(x)
		for _, o := range seen {
			loses, wins := m.Wins(-o.centipawns, o.phase), m.Wins(o.centipawns, o.phase)
			surprise -= math.Log(max([...]float64{loses, 1 - loses - wins, wins}[o.result], 1e-4))
		}
		return surprise / float64(len(seen))
	}}, []float64{5, 5, 4, 4}, nil, &optimize.NelderMead{})
	if err != nil {
		return modern.WinModel{}, err
	}
	return model(found.X), nil
}

// wdlTable fits the figures of UCI_ShowWDL to games of the engine against itself.
func wdlTable(b *bench) error {
	// Slightly different limits, or each pair would be one game twice.
	s, err := b.match("wdl", 400, engineSpec(b.gatechess)+",nodes=5000", engineSpec(b.gatechess)+",nodes=5100")
	if err != nil {
		return err
	}
	file, err := os.Open(b.gamesOf("wdl"))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var seen []outcome
	for games := pgn.NewReader(file); ; {
		g, err := games.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		seen = append(seen, outcomesOf(g)...)
	}
	m, err := likeliestModel(seen)
	if err != nil {
		return err
	}
	header(fmt.Sprint(s.Games, " games against itself at 5,000 nodes"), "Centipawns that win half the games", "Spread")
	for i, name := range []string{"No material", "The start's material"} {
		fmt.Printf("| %s | %.0f | %.0f |\n", name, m.Even[i], m.Spread[i])
	}
	return nil
}
