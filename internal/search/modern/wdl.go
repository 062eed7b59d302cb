package modern

import (
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/search"
)

// centipawns turns a score into the units that users see.
func centipawns(score int) search.Score {
	const shownWin = 20000 // as other engines show a win by the tablebases
	switch {
	case isMate(score):
		return search.Score(score)
	case score >= slowestWin:
		return search.Score(score - tablebaseWin + shownWin)
	case score <= -slowestWin:
		return search.Score(score + tablebaseWin - shownWin)
	}
	return search.Score(score * nnue.CentipawnsPerLogit / nnue.ScorePerLogit)
}

// A WinModel gives the chance of a win as a logistic curve of the score. Its two figures, in
// centipawns, go in a straight line from bare kings to the start's material.
type WinModel struct {
	Even   [2]float64 // the score that wins half the games
	Spread [2]float64
}

// winModel was fitted by `make strength ONLY=wdl`.
var winModel = WinModel{Even: [2]float64{134, 79}, Spread: [2]float64{31, 101}}

// Phase is a position's material, as a part of the start's.
func Phase(p *chess.Position) float64 {
	material, atStart := 0, 0
	for t, men := range [...]int{chess.Pawn: 16, chess.Knight: 4, chess.Bishop: 4, chess.Rook: 4, chess.Queen: 2} {
		if piece := chess.PieceType(t); men > 0 {
			material, atStart = material+piece.Value()*p.ByType(piece).Count(), atStart+piece.Value()*men
		}
	}
	return min(float64(material)/float64(atStart), 1)
}

// Wins returns the chance of a win.
func (m WinModel) Wins(centipawns int, phase float64) float64 {
	at := func(ends [2]float64) float64 { return ends[0] + (ends[1]-ends[0])*phase }
	return 1 / (1 + math.Exp((at(m.Even)-float64(centipawns))/at(m.Spread)))
}

func chances(score search.Score, p *chess.Position) search.Chances {
	if p.IsStalemate() || p.IsInsufficientMaterial() || hasBareKing(p) && score == draw {
		return search.Chances{Draw: 1000}
	}
	wins := func(score search.Score) int { return int(math.Round(1000 * winModel.Wins(int(score), Phase(p)))) }
	return search.Chances{Win: wins(score), Draw: 1000 - wins(score) - wins(-score), Loss: wins(-score)}
}
