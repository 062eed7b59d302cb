package modern

import (
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/search"
)

// centipawns turns a score into the units that users see.
func centipawns(score int) search.Score {
	if isMate(score) {
		return search.Score(score)
	}
	return search.Score(score * nnue.CentipawnsPerLogit / nnue.ScorePerLogit)
}

// The chance of a win is a logistic curve of the score. docs/engine.md says how its two
// figures, in centipawns, were fitted.
const (
	evenWinScore = 105 // wins half the games
	winSpread    = 120
)

func chances(score search.Score, p *chess.Position) search.Chances {
	if p.IsStalemate() || p.IsInsufficientMaterial() {
		return search.Chances{Draw: 1000}
	}
	wins := func(score search.Score) int {
		return int(math.Round(1000 / (1 + math.Exp(float64(evenWinScore-score)/winSpread))))
	}
	return search.Chances{Win: wins(score), Draw: 1000 - wins(score) - wins(-score), Loss: wins(-score)}
}
