package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/ending"
	"github.com/gatechess/gatechess/internal/search"
)

// A node is what the steps of one call of search share.
type node struct {
	*frame
	depth, alpha, beta int
	isPV               bool // the window is open, so the line matters
	cutNode            bool // it is expected to fail high
	improving          bool // the evaluation is better than two plies ago
	ttCapture          bool
	mating             bool // the evaluation says little of how near a mate is

	key      uint64
	ttEntry  entry
	ttMove   chess.Move
	ttScore  int
	raw      int // the evaluation before adjusting
	estimate int // the evaluation, or the TT score where that says more
	// The tablebases and a repetition can bound a PV node's score, and leave its line to the search.
	least, most int
}

// search is principal variation search. A score outside the window (alpha, beta) is a
// bound. One inside it is exact, and its line is in f.pv.
func (w *worker) search(f *frame, depth, alpha, beta int, cutNode bool) int {
	// Step 1. At the horizon, the quiescence search takes over.
	if depth <= 0 {
		return w.quiesce(f, alpha, beta)
	}
	n := node{frame: f, depth: min(depth, maxPly-1), alpha: alpha, beta: beta, isPV: beta-alpha > 1, cutNode: cutNode, least: -infinite, most: infinite}
	f.pv.length = 0

	if f.ply > 0 {
		// Step 2. End the line if the rules do, or if it is too long.
		if score, over := w.ruleScore(f); over {
			return score
		}
		// Step 3. Mate-distance pruning: nothing here outdoes a mate nearer the root. And a
		// side that can repeat a position has a draw at least.
		n.alpha, n.beta = max(alpha, f.ply-mate), min(beta, mate-f.ply-1)
		if n.alpha < draw && w.upcomingRepetition(f) {
			n.alpha, n.least = draw, draw
		}
		if n.alpha >= n.beta {
			return n.alpha
		}
	}

	// Step 4. Transposition table lookup, and then the tablebases. The table may not answer for
	// an open window, which needs its line.
	singular := f.excluded != chess.NoMove
	if !singular {
		w.probeTT(&n)
		if !n.isPV && w.ttCutoff(&n) {
			return n.ttScore
		}
		if score, cut := w.probeTablebases(&n); cut {
			return score
		}
		w.setHistoryContext(f)
	}

	// Step 5. Static evaluation.
	w.evaluateNode(&n)
	n.mating = f.position.Occupied().Count() <= endingMen && (f.kingIsStuck() || f.ply > 0 && f.before.kingIsStuck())
	f.after.killer, f.after.after.cutoffs = chess.NoMove, 0

	// Step 6. Try to end the node without searching its moves.
	if !n.isPV && f.ply > 0 && !singular && !w.exhaustive && !n.mating && !isDecisive(n.beta) {
		if score, pruned := w.prune(&n); pruned {
			return score
		}
	}

	// Step 7. Internal iterative reduction: with no TT move, the order will be poor, and the
	// node has mattered little so far.
	const iirDepth = 4
	if n.ttMove == chess.NoMove && n.depth >= iirDepth && (n.isPV || cutNode) && !singular && !w.exhaustive {
		n.depth--
	}

	// Step 8. Search the moves.
	best, bestMove := w.searchMoves(&n)
	if w.stopped || singular {
		return best
	}
	best = min(max(best, n.least), n.most)

	// Step 9. Store the result, and learn how far the evaluation was from it.
	bound := search.Upper
	if best >= n.beta {
		bound = search.Lower
	} else if bestMove != chess.NoMove {
		bound = search.Exact
	}
	if f.ply > 0 || w.rank == 0 && !w.restricted {
		w.table.store(n.key, f.ply, ttData{bestMove, best, n.raw, n.depth, bound, f.ttPV})
	}
	if f.eval != noScore && (bestMove == chess.NoMove || !isNoisy(&f.position, bestMove)) &&
		(bound&search.Lower != 0 && best > f.eval || bound&search.Upper != 0 && best < f.eval) {
		f.updateCorrections(best-f.eval, n.depth)
	}
	return best
}

// With so few men, a king that cannot move is close to mate, stalemate or zugzwang.
const endingMen = 10

func (f *frame) kingIsStuck() bool {
	p := &f.position
	return chess.KingAttacks(p.King(p.Turn()))&^(p.ByColor(p.Turn())|f.threats.all) == 0
}

// ruleScore returns the score of a line that cannot go on, or has reached a known draw.
func (w *worker) ruleScore(f *frame) (score int, over bool) {
	w.selDepth = max(w.selDepth, f.ply)
	switch {
	case w.stopped || w.isDraw(f) || hasBareKing(&f.position) && ending.IsDrawn(&f.position):
		return draw, true
	case f.ply >= maxPly-1:
		return w.rawEval(f), true
	}
	return 0, false
}

func (w *worker) probeTT(n *node) {
	n.key = n.ttKey
	n.ttEntry = w.table.probe(n.key)
	n.ttMove, n.ttScore = n.ttEntry.move(), n.ttEntry.score(n.ply)
	n.ttPV = n.isPV || n.ttEntry.ttPV()
	if n.ply == 0 {
		n.ttMove = w.roots[w.rank].move()
	}
	n.ttCapture = n.ttMove != chess.NoMove && isNoisy(&n.position, n.ttMove)
}

// ttCutoff reports whether the TT entry makes the search needless. A shallow entry counts only
// if it agrees with what the node is expected to do.
func (w *worker) ttCutoff(n *node) bool {
	const nearFiftyMoves, trustedDepth, earlyMoves = 90, 5, 3
	failsHigh := n.ttScore >= n.beta
	if n.ttEntry.depth() < n.depth+count(failsHigh) || !n.ttEntry.proves(n.ttScore, n.beta) ||
		n.cutNode != failsHigh && n.depth <= trustedDepth || n.position.HalfmoveClock() >= nearFiftyMoves {
		return false
	}
	if !failsHigh || n.ttMove == chess.NoMove {
		return true
	}
	if !n.ttCapture {
		w.setHistoryContext(n.frame)
		w.updateQuietHistories(n.frame, n.ttMove, historyBonus(n.depth)*ttCutoffBonus/1024)
	}
	if before := n.before; before.madeQuietMove() && before.tried <= earlyMoves {
		before.updateContinuationHistories(before.pieceTo, -historyMalus(n.depth)*ttCutoffMalus/1024)
	}
	return true
}

// evaluateNode sets the frame's evaluation, and the node's views of it.
func (w *worker) evaluateNode(n *node) {
	f := n.frame
	switch {
	case f.position.InCheck():
		f.eval, f.correction, n.raw, n.estimate = noScore, 0, noScore, noScore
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
	if !isDecisive(n.ttScore) && n.ttEntry.proves(n.ttScore, f.eval) {
		n.estimate = n.ttScore
	}
	earlier := f.before.before
	if earlier.eval == noScore {
		earlier = earlier.before.before
	}
	n.improving = earlier.eval == noScore || f.eval > earlier.eval
}

// applyEvalChange judges the opponent's move by the change in evaluation that it has made: for
// its history, and in hindsight for its reduction.
func (w *worker) applyEvalChange(n *node) {
	before := n.before
	if before.eval == noScore || before.move == chess.NoMove {
		return
	}
	gain := -n.eval - before.eval
	if !before.noisy {
		bonus := min(max(gain*evalChangeBonus/16, -evalChangeMost), evalChangeMost) + evalChangeShift
		updateHistory(w.butterflyOf(before, before.move), bonus, mostHistory)
	}
	if before.reduction >= hindsightExtension && gain > 0 {
		n.depth++
	} else if before.reduction >= onePly && n.depth >= 2 && gain < -hindsightReduction {
		n.depth--
	}
}
