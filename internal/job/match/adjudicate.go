package match

import (
	"slices"

	"github.com/gatechess/gatechess/chess/uci"
)

// A DrawRule ends a game, from move number After on, when both engines have scored it
// within Score centipawns of 0 for Moves moves each. The zero value ends none.
type DrawRule struct {
	After int `json:"after"`
	Moves int `json:"moves"`
	Score int `json:"score"`
}

// Drawn reports whether the rule ends the game that has had these replies.
func (d DrawRule) Drawn(replies []uci.Result, moveNumber int) bool {
	return moveNumber >= d.After && lastMoves(replies, d.Moves, func(_ bool, cp int) bool { return max(cp, -cp) <= d.Score })
}

// A ResignRule ends a game when both engines have agreed, for Moves moves each, that one
// is at least Score centipawns behind. The zero value ends none.
type ResignRule struct {
	Moves int `json:"moves"`
	Score int `json:"score"`
}

// Lost reports whether the side that moved last has lost.
func (r ResignRule) Lost(replies []uci.Result) bool {
	return lastMoves(replies, r.Moves, func(lastMover bool, cp int) bool {
		return lastMover && cp <= -r.Score || !lastMover && cp >= r.Score
	})
}

// lastMoves reports whether each side's last n moves all have a score that passes the test.
func lastMoves(replies []uci.Result, n int, test func(lastMover bool, cp int) bool) bool {
	if n <= 0 || len(replies)/2 < n {
		return false
	}
	for i, r := range slices.Backward(replies[len(replies)-2*n:]) {
		if !r.Score.Known || !test(i%2 == 1, centipawns(r.Score)) {
			return false
		}
	}
	return true
}

func centipawns(s uci.Score) int {
	const mate = 1 << 30
	switch {
	case !s.Mate:
		return s.Value
	case s.Value > 0:
		return mate
	}
	return -mate
}
