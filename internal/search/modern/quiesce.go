package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// quiesce searches captures until the position is quiet enough to evaluate, and every
// way out of a check.
func (w *worker) quiesce(f *frame, alpha, beta int) int {
	// Step 1. The rules, and the transposition table.
	f.pv.length = 0
	if score, over := w.ruleScore(f); over {
		return score
	}
	p, isPV, key := &f.position, beta-alpha > 1, w.key(f)
	ttEntry := w.table.probe(key)
	ttScore := ttEntry.score(f.ply)
	if !isPV && ttEntry.proves(ttScore, beta) {
		return ttScore
	}
	found := ttData{score: -infinite, eval: noScore, bound: search.Upper, ttPV: ttEntry.ttPV()}

	// Step 2. Out of check, the side to move can stand on its evaluation.
	if p.InCheck() {
		f.eval = noScore
		w.setHistoryContext(f)
		f.picker.start(ttEntry.move(), chess.NoMove)
	} else {
		found.eval = w.evaluate(f, ttEntry)
		found.score = f.eval
		if !isMate(ttScore) && ttEntry.proves(ttScore, f.eval) {
			found.score = ttScore
		}
		if found.score >= beta {
			if ttEntry == 0 {
				w.table.store(key, f.ply, ttData{eval: found.eval, depth: depthEvalOnly})
			}
			return found.score
		}
		alpha = max(alpha, found.score)
		// Far below alpha, an even exchange is of no use.
		f.picker.startCaptures(p, ttEntry.move(), count(f.eval+standPatMargin <= alpha))
	}

	// Step 3. Search the moves.
	for tried, m := 0, f.picker.next(w, f); m != chess.NoMove; m = f.picker.next(w, f) {
		late := tried >= lateCaptures && m.To() != f.before.move.To()
		if found.score > -slowestMate && (late || f.picker.stage == stageBadCaptures) {
			continue
		}
		tried++
		next := w.play(f, m)
		score := -w.quiesce(next, -beta, -alpha)
		if w.stopped {
			return draw
		}
		found.score = max(found.score, score)
		if score > alpha {
			found.move, alpha = m, score
			if isPV {
				f.pv.join(m, &next.pv)
			}
			if score >= beta {
				found.bound = search.Lower
				break
			}
		}
		// One way out of check is enough to rule out mate.
		f.picker.skipQuiets = found.score > -slowestMate
	}
	if found.score == -infinite {
		return f.ply - mate
	}
	w.table.store(key, f.ply, found)
	return found.score
}
