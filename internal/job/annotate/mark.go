package annotate

import (
	"math"

	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/engine"
)

// A Mark says how bad a move is.
type Mark uint8

// The marks, from none to the worst.
const (
	Sound Mark = iota
	Inaccuracy
	Mistake
	Blunder
)

// The least loss in winning chances, which run from 0 to 1, that earns each mark.
const (
	inaccuracyLoss = 0.05
	mistakeLoss    = 0.10
	blunderLoss    = 0.15
)

// tenToOne is the lead in centipawns that counts as odds of ten to one.
const tenToOne = 600

var marks = [...]struct {
	sign string
	nag  pgn.NAG
}{Inaccuracy: {"?!", pgn.Dubious}, Mistake: {"?", pgn.Mistake}, Blunder: {"??", pgn.Blunder}}

// String returns "", "?!", "?" or "??".
func (m Mark) String() string { return marks[m].sign }

func markFor(loss float64) Mark {
	switch {
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	}
	return Sound
}

// chances returns the share of a point that the side to move can expect. Unlike the
// score, it hardly tells one won position from another.
func chances(s engine.Score) float64 {
	switch {
	case !s.IsMate:
		return 1 / (1 + math.Pow(10, -float64(s.Centipawns)/tenToOne))
	case s.Mate > 0:
		return 1
	}
	return 0
}
