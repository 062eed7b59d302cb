package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

func thousandths(n int) float64 { return float64(n) / 1000 }

func timeBudget() search.Budget {
	return search.Budget{Left: thousandths(clockPart), Increment: thousandths(incrementPart), Hard: thousandths(hardLimit)}
}

// A timeManager follows the iterations, to spend more of the clock on a move that is in doubt.
type timeManager struct {
	move   chess.Move
	stable int     // iterations for which the move has stayed
	score  float64 // the recent average
}

// stretch returns how many times the soft limit the move deserves: by the best move's stability,
// by its share of the nodes, and by the fall of the score.
func (m *timeManager) stretch(best *rootMove, depth int, nodes uint64) float64 {
	const settledDepth, stableAfter = 5, 6
	m.stable++
	if best.move() != m.move {
		m.move, m.stable = best.move(), 0
	}
	fall := m.score - float64(best.score)
	m.score -= fall / 2
	if depth < settledDepth { // all is still in flux
		m.score = float64(best.score)
		return thousandths(unstableStretch)
	}
	byStability := thousandths(stableStretch + (unstableStretch-stableStretch)*max(stableAfter-m.stable, 0)/stableAfter)
	byEffort := (thousandths(effortBase) - float64(best.nodes)/float64(nodes)) * thousandths(effortScale)
	return byStability * byEffort * min(max(1+thousandths(fallStretch)*fall, thousandths(leastByFall)), thousandths(mostByFall))
}
