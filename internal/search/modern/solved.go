package modern

import (
	"slices"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/ending"
	"github.com/gatechess/gatechess/internal/search"
)

// solveEnding works on the table of the root's ending, if it can have one, for up to half the
// move's time. If that has a mate which comes before the fifty-move rule, there is nothing to search.
func (s *Searcher) solveEnding(r *run, timer *search.Timer) {
	const stepTime, leastDepth, leastNodes, fiftyMoves = 10 * time.Millisecond, 10, 20_000, 100
	men, ok := ending.Of(&r.position)
	tooShort := r.limits.Depth > 0 && r.limits.Depth < leastDepth || r.limits.Nodes > 0 && r.limits.Nodes < leastNodes
	if !ok || tooShort || r.mostNodes > 0 || s.values[settingMultiPV] > 1 {
		return
	}
	if s.ending == nil || s.ending.Men != men {
		s.ending = ending.New(men)
	}
	for !s.ending.Solved && timer.Deepen(0) && timer.Elapsed()+stepTime < timer.Most()/2 {
		s.ending.Step()
	}
	defends := r.position.ByColor(r.position.Turn()).Count() == 1
	var best *rootMove
	for i := range r.rootMoves {
		line := s.ending.Line(r.position, r.rootMoves[i].move())
		if line == nil || r.position.HalfmoveClock()+len(line) > fiftyMoves || r.repeats(line) {
			if defends {
				return
			}
			continue
		}
		m := &rootMove{score: mate - len(line)}
		if defends {
			m.score = -m.score
		}
		m.pv.length = copy(m.pv.moves[:], line)
		if best == nil || m.score > best.score {
			best = m
		}
	}
	r.solved = best
}

// repeats reports whether a line passes a position that the game has had twice.
func (r *run) repeats(line []chess.Move) bool {
	p := r.position
	for _, m := range line {
		p.PlayUnchecked(m)
		if first := slices.Index(r.gameKeys, p.Hash()); first >= 0 && slices.Contains(r.gameKeys[first+1:], p.Hash()) {
			return true
		}
	}
	return false
}
