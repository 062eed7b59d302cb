package modern

import "github.com/gatechess/gatechess/chess"

// A timeManager follows the iterations, to spend more of the clock on a move that is in doubt.
type timeManager struct {
	move   chess.Move
	stable int // iterations for which the move has stayed
	score  float64
}

// stretch returns how many times the usual share of the clock the move deserves.
func (p *timeManager) stretch(best *rootMove, depth int, nodes uint64) float64 {
	const (
		settledDepth = 5 // before it, all is in flux
		// By iterations without a change of mind: from unstable down to steady.
		unstable, steady, stableAfter = 1.7, 0.9, 6
		// By the share of the nodes that went to the best move: a clear best needs little.
		effortBase, effortScale = 1.55, 1.4
		// By the fall of the score below its recent average.
		fallPerUnit, leastByFall, mostByFall = 0.008, 0.85, 1.5
	)
	p.stable++
	if best.move() != p.move {
		p.move, p.stable = best.move(), 0
	}
	fall := p.score - float64(best.score)
	p.score -= fall / 2
	if depth < settledDepth {
		p.score = float64(best.score)
		return unstable
	}
	byStability := steady + (unstable-steady)*float64(max(stableAfter-p.stable, 0))/stableAfter
	byEffort := (effortBase - float64(best.nodes)/float64(nodes)) * effortScale
	return byStability * byEffort * min(max(1+fallPerUnit*fall, leastByFall), mostByFall)
}
