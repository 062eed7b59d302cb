package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// A node is what the steps of one call of search share.
type node struct {
	*frame
	depth, alpha, beta int
	isPV               bool // the window is open, so the line matters
	cutNode            bool // it is expected to fail high
	attacking          bool // see danger.go
	improving          bool // the evaluation is better than two plies ago

	key      uint64
	ttEntry  entry
	ttMove   chess.Move
	ttScore  int
	raw      int // the evaluation before adjusting
	estimate int // the evaluation, or the TT score where that says more
}

// search is principal variation search. A score outside the window (alpha, beta) is a
// bound. One inside it is exact, and its line is in f.pv.
func (w *worker) search(f *frame, depth, alpha, beta int, cutNode bool) int {
	// Step 1. At the horizon, only captures go on.
	if depth <= 0 {
		return w.quiesce(f, alpha, beta)
	}
	n := node{frame: f, depth: min(depth, maxPly-1), alpha: alpha, beta: beta, isPV: beta-alpha > 1, cutNode: cutNode}
	f.pv.length = 0

	if f.ply > 0 {
		// Step 2. End the line if the rules do, or if it is too long.
		if score, over := w.ruleScore(f); over {
			return score
		}
		// Step 3. Mate-distance pruning: nothing here outdoes a mate nearer the root.
		n.alpha, n.beta = max(alpha, f.ply-mate), min(beta, mate-f.ply-1)
		if n.alpha >= n.beta {
			return n.alpha
		}
	}

	// Step 4. Transposition table lookup. It may not answer for an open window, which needs its line.
	singular := f.excluded != chess.NoMove
	if !singular {
		w.setHistoryContext(f)
		w.probeTT(&n)
		if !n.isPV && w.ttCutoff(&n) {
			return n.ttScore
		}
	}

	// Step 5. Evaluate.
	w.evaluateNode(&n)
	f.after.killer, f.after.after.cutoffs = chess.NoMove, 0

	// Step 6. Try to end the node without searching its moves.
	if !n.isPV && !singular && !f.position.InCheck() && !w.exhaustive {
		if score, pruned := w.prune(&n); pruned {
			return score
		}
	}

	// Step 7. Internal iterative reduction. With no TT move, the order will be poor, and the node has mattered little so far.
	if n.ttMove == chess.NoMove && n.depth >= iirDepth && (n.isPV || cutNode) && !singular && !w.exhaustive {
		n.depth--
	}

	// Step 8. Search the moves.
	n.attacking = n.isAttacking()
	best, bestMove := w.searchMoves(&n)
	if w.stopped || singular {
		return best
	}

	// Step 9. Remember the result, and how far the evaluation was from it.
	bound := search.Upper
	if best >= n.beta {
		bound = search.Lower
	} else if bestMove != chess.NoMove {
		bound = search.Exact
	}
	if f.ply > 0 || w.rank == 0 && len(w.limits.SearchMoves) == 0 {
		w.table.store(n.key, f.ply, ttData{bestMove, best, n.raw, n.depth, bound, f.ttPV})
	}
	if f.eval != noScore && (bestMove == chess.NoMove || !isNoisy(&f.position, bestMove)) &&
		(bound&search.Lower != 0 && best > f.eval || bound&search.Upper != 0 && best < f.eval) {
		f.correct(best-f.eval, n.depth)
	}
	return best
}

// ruleScore returns the score of a line that cannot go on.
func (w *worker) ruleScore(f *frame) (score int, over bool) {
	w.selDepth = max(w.selDepth, f.ply)
	switch {
	case w.stopped || w.isDraw(f):
		return draw, true
	case f.ply >= maxPly-1:
		return w.rawEval(f), true
	}
	return 0, false
}

// probeTT fills in what the transposition table knows.
func (w *worker) probeTT(n *node) {
	n.key = w.key(n.frame)
	n.ttEntry = w.table.probe(n.key)
	n.ttMove, n.ttScore = n.ttEntry.move(), n.ttEntry.score(n.ply)
	n.ttPV = n.isPV || n.ttEntry.ttPV()
	if n.ply == 0 {
		n.ttMove = w.roots[w.rank].pv.moves[0]
	}
}

// ttCutoff reports whether the TT entry makes the search needless.
func (w *worker) ttCutoff(n *node) bool {
	const nearFiftyMoves = 90
	if n.ttEntry.depth() < n.depth || !n.ttEntry.proves(n.ttScore, n.beta) || n.position.HalfmoveClock() >= nearFiftyMoves {
		return false
	}
	if m := n.ttMove; n.ttScore >= n.beta && m != chess.NoMove && !isNoisy(&n.position, m) {
		w.updateQuietHistories(n.frame, m, historyBonus(n.depth)/2)
	}
	return true
}

// evaluateNode sets the frame's evaluation, and the node's views of it.
func (w *worker) evaluateNode(n *node) {
	f := n.frame
	switch {
	case f.position.InCheck():
		f.eval, n.raw, n.estimate = noScore, noScore, noScore
		return
	case f.excluded != chess.NoMove: // the node is being searched again, and has its evaluation
	default:
		n.raw = w.evaluate(f, n.ttEntry)
		if n.ttEntry == 0 {
			w.table.store(n.key, f.ply, ttData{eval: n.raw, depth: depthEvalOnly, ttPV: f.ttPV})
		}
		w.applyEvalChange(n)
	}
	n.estimate = f.eval
	if !isMate(n.ttScore) && n.ttEntry.proves(n.ttScore, f.eval) {
		n.estimate = n.ttScore
	}
	earlier := f.before.before
	if earlier.eval == noScore {
		earlier = earlier.before.before
	}
	n.improving = earlier.eval == noScore || f.eval > earlier.eval
}

// applyEvalChange uses the change in evaluation that the opponent's quiet move has made.
func (w *worker) applyEvalChange(n *node) {
	const bonusPerUnit, most = 5, 900
	before := n.before
	if before.eval == noScore || before.move == chess.NoMove || before.noisy {
		return
	}
	gain := -n.eval - before.eval
	updateHistory(w.butterflyOf(before, before.move), min(max(bonusPerUnit*gain, -most), most)+most/4, mostHistory)
	if before.reduction >= hindsightReduction && gain >= 0 {
		n.depth++
	}
}
