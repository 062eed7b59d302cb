package syzygy

import (
	"cmp"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// A Choice is a legal move with what the tables say of it, for the side that makes it.
type Choice struct {
	Move chess.Move
	// Result takes the game's halfmove clock and its repetitions into account.
	Result WDL
	// DTZ is that of the position if this were its only move.
	DTZ int
	// Safe says that the move keeps the best result, even if it is not the quickest way.
	// Whoever always plays one of the safe moves gets that result.
	Safe bool
}

// Moves returns the legal moves of the game's position, the best first: the quickest win,
// or the longest defence.
func (tb *Tablebase) Moves(game *chess.Game) ([]Choice, error) {
	p := game.Position()
	if err := tb.covers(p); err != nil {
		return nil, err
	}
	var choices []Choice
	line := game.Clone()
	for _, m := range p.LegalMoves() {
		dtz, err := tb.distanceBy(p, m)
		if err != nil {
			return nil, err
		}
		c := Choice{Move: m, DTZ: dtz, Result: WDL(2 * sign(dtz))}
		if pliesWithoutProgress(p, c) > fiftyMoves {
			c.Result /= 2
		}
		if line.Play(m) == nil {
			if line.Repetitions() >= 3 {
				c.Result = Draw
			}
			line.Undo()
		}
		choices = append(choices, c)
	}
	slices.SortStableFunc(choices, func(a, b Choice) int {
		return cmp.Or(cmp.Compare(b.Result, a.Result), cmp.Compare(a.DTZ, b.DTZ), count(isZeroing(p, a.Move))-count(isZeroing(p, b.Move))) // a mate before a capture
	})
	markSafe(game, choices)
	return choices, nil
}

// pliesWithoutProgress is what the halfmove clock comes to, the zeroing move included.
func pliesWithoutProgress(p *chess.Position, c Choice) int {
	plies := max(c.DTZ, -c.DTZ)
	if isZeroing(p, c.Move) {
		return plies
	}
	return p.HalfmoveClock() + plies
}

func markSafe(game *chess.Game, sorted []Choice) {
	p, repeated := game.Position(), hasRepeated(game)
	for i := range sorted {
		c, best := &sorted[i], sorted[0]
		switch {
		case c.Result != best.Result:
		case c.Result == Draw, c.DTZ == best.DTZ:
			c.Safe = true
		case c.Result == Win: // with a ply in hand for a file that rounds, and not going round in circles
			c.Safe = pliesWithoutProgress(p, *c) < fiftyMoves && !repeated
		case c.Result == Loss: // any defence will do, until the rule comes within reach
			c.Safe = 2*pliesWithoutProgress(p, best) < fiftyMoves
		}
	}
}

// hasRepeated reports whether a position has stood twice since the last zeroing move.
func hasRepeated(game *chess.Game) bool {
	seen := map[uint64]bool{}
	for ply := max(game.Len()-game.Position().HalfmoveClock(), 0); ply <= game.Len(); ply++ {
		key := game.PositionAt(ply).Hash()
		if seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}
