package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// quiesce is the quiescence search: captures until the position is quiet enough to evaluate,
// and the ways out of a check.
func (w *worker) quiesce(f *frame, alpha, beta int) int {
	// Step 1. The rules, and the transposition table.
	f.pv.length = 0
	if score, over := w.ruleScore(f); over {
		return score
	}
	p, isPV := &f.position, beta-alpha > 1
	least := -infinite
	if alpha < draw && w.upcomingRepetition(f) {
		alpha, least = draw, draw
		if beta <= draw {
			return draw
		}
	}
	ttEntry := w.table.probe(f.ttKey)
	ttScore := ttEntry.score(f.ply)
	if !isPV && ttEntry.proves(ttScore, beta) {
		return ttScore
	}
	found := ttData{score: -infinite, eval: noScore, bound: search.Upper, ttPV: ttEntry.ttPV()}

	// Step 2. Out of check, the side to move can stand pat.
	if p.InCheck() {
		f.eval = noScore
		w.setHistoryContext(f)
		f.picker.start(ttEntry.move(), chess.NoMove)
	} else {
		found.eval = w.evaluate(f, ttEntry)
		found.score = f.eval
		if !isDecisive(ttScore) && ttEntry.proves(ttScore, f.eval) {
			found.score = ttScore
		}
		if found.score >= beta {
			if ttEntry == 0 {
				w.table.store(f.ttKey, f.ply, ttData{eval: found.eval, depth: depthEvalOnly})
			}
			return failFirm(found.score, beta, standPatFirm)
		}
		alpha = max(alpha, found.score)
		// Far below alpha, an even exchange is of no use.
		threshold := -quiescenceSEE
		if f.eval+quiescenceFutility <= alpha {
			threshold = 1
		}
		f.picker.startCaptures(p, ttEntry.move(), threshold)
	}

	// Step 3. Search the moves: two, and recaptures.
	const lateMoves = 2
	f.tried = 0
	for m := f.picker.next(w, f); m != chess.NoMove; m = f.picker.next(w, f) {
		if found.score > -slowestWin && (f.picker.stage == stageBadCaptures || f.tried >= lateMoves && m.To() != f.before.move.To()) {
			continue
		}
		if w.oversight > 0 && w.overlooks(p, m, f.before.move, f.ply) {
			continue
		}
		// Delta pruning: even the victim for nothing would not reach alpha.
		if most := f.eval + quiescenceFutility + gainOf(p, m)*victimScale/256; most <= alpha && m.To() != f.before.move.To() && !p.GivesCheck(m) {
			found.score = max(found.score, most)
			continue
		}
		f.tried++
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
				found.score, found.bound = failFirm(score, beta, quiescenceFirm), search.Lower
				break
			}
		}
		// One way out of check is enough to rule out mate.
		f.picker.skipQuiets = found.score > -slowestWin
	}
	if found.score == -infinite {
		return f.ply - mate
	}
	found.score = max(found.score, least)
	w.table.store(f.ttKey, f.ply, found)
	return found.score
}
