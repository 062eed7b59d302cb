package modern

import (
	"math"
	"slices"
	"time"

	"github.com/gatechess/gatechess/internal/eval/ending"
	"github.com/gatechess/gatechess/internal/search"
)

// keepQuickestMates works on the table of the root's ending, if it can have one, for up to
// half the move's time. Once the table has a mate, only its quickest moves are searched.
func (s *Searcher) keepQuickestMates(r *run, timer *search.Timer) {
	const stepTime, leastDepth, leastNodes = 10 * time.Millisecond, 10, 20_000
	men, ok := ending.Of(&r.position)
	orderRootByEval := r.limits.Depth > 0 && r.limits.Depth < leastDepth || r.limits.Nodes > 0 && r.limits.Nodes < leastNodes
	if !ok || orderRootByEval || r.mostNodes > 0 || s.values[settingMultiPV] > 1 {
		return
	}
	if s.ending == nil || s.ending.Men != men {
		s.ending = ending.New(men)
	}
	for !s.ending.Solved && timer.Deepen(0) && timer.Elapsed()+stepTime < timer.Most()/2 {
		s.ending.Step()
	}
	quickest := math.MaxInt
	for i := range r.rootMoves {
		if moves := s.ending.MateIn(r.position, r.rootMoves[i].move()); moves > 0 {
			quickest = min(quickest, moves)
		}
	}
	if quickest < math.MaxInt {
		r.rootMoves = slices.DeleteFunc(r.rootMoves, func(m rootMove) bool { return s.ending.MateIn(r.position, m.move()) != quickest })
	}
}
