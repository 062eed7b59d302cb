package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// prune is step 6: the ways to guess a null-window node's result for less than a search.
func (w *worker) prune(n *node) (score int, pruned bool) {
	const razorDepth, ttProbCutSlack = 4, 4

	// Step 6a. ProbCut by the table: a slightly shallower search has beaten beta by far.
	if bar := n.beta + ttProbCutMargin; n.ttScore >= bar && !isDecisive(n.ttScore) && n.ttEntry.bound()&search.Lower != 0 &&
		n.ttEntry.depth() >= max(n.depth-ttProbCutSlack, 1) {
		return bar, true
	}
	if n.position.InCheck() {
		return 0, false
	}

	// Step 6b. Razoring: so far below alpha that only a capture can help.
	if n.depth <= razorDepth && n.estimate+razorBase+razorMargin*n.depth*n.depth <= n.alpha && !hasBareKing(&n.position) {
		if score := w.quiesce(n.frame, n.alpha, n.beta); score <= n.alpha {
			return score, true
		}
	}

	// Step 6c. Reverse futility: so far above beta that a few plies will not bring it down.
	if n.depth <= reverseFutilityDepth && !n.ttPV && n.estimate >= n.beta {
		worsening := n.before.eval != noScore && n.eval > -n.before.eval
		margin := reverseFutilityMargin*n.depth - reverseFutilityImproving*count(n.improving) - reverseFutilityWorsening*count(worsening) +
			abs(n.correction)*reverseFutilityCorrection/1024
		if n.estimate-max(margin, reverseFutilityLeast) >= n.beta {
			return failFirm(n.estimate, n.beta, reverseFutilityFirm), true
		}
	}

	if score, pruned := w.nullMove(n); pruned {
		return score, true
	}
	return w.probCut(n)
}

// nullMove is step 6d: a position that holds beta even after a pass will hold it after a move.
// That is false in zugzwang, so it is not tried with only pawns or against a bare king, and a
// second search must confirm it far from the horizon, or with a single piece.
func (w *worker) nullMove(n *node) (score int, pruned bool) {
	const leastDepth, verifyDepth, mostByEval = 3, 14, 4
	p := &n.position
	pieces := p.ByColor(p.Turn()) &^ (p.ByType(chess.Pawn) | p.ByType(chess.King))
	// A root move gets a real reply, or a quiet threat of mate would go unseen until a great depth.
	if !n.cutNode || n.ply == 1 || n.depth < leastDepth || n.estimate < n.beta || n.eval < n.beta+nullMoveBase-nullMoveMargin*n.depth ||
		n.before.move == chess.NoMove || n.ply < w.noNullPly || pieces == 0 || hasBareKing(p) {
		return 0, false
	}
	depth := n.depth - (nullMoveReduction+nullMovePerPly*n.depth)/onePly - min((n.estimate-n.beta)/nullMoveEvalPerPly, mostByEval)
	score = -w.search(w.play(n.frame, chess.NoMove), depth, -n.beta, 1-n.beta, false)
	if score < n.beta || w.stopped {
		return 0, false
	}
	if isDecisive(score) {
		score = n.beta // a win after a pass proves none
	}
	if n.depth < verifyDepth && pieces&(pieces-1) != 0 || depth <= 0 || w.noNullPly > 0 {
		return score, true
	}
	w.noNullPly = n.ply + 1 + 3*depth/4
	verified := w.search(n.frame, depth, n.alpha, n.beta, false)
	w.noNullPly = 0
	return score, verified >= n.beta
}

// probCut is step 6e: a capture that beats beta by a margin in a shallow search will
// beat beta in the full one.
func (w *worker) probCut(n *node) (score int, pruned bool) {
	const reduction = 4
	bar, depth := n.beta+probCutMargin-probCutImproving*count(n.improving), n.depth-reduction
	if depth < 0 || isDecisive(bar) || n.ttEntry.bound() != 0 && n.ttScore < bar {
		return 0, false
	}
	n.picker.startCaptures(&n.position, n.ttMove, (bar-n.eval)*probCutExchange/1024)
	for m := n.picker.next(w, n.frame); m != chess.NoMove && !w.stopped; m = n.picker.next(w, n.frame) {
		next := w.play(n.frame, m)
		score = -w.quiesce(next, -bar, 1-bar)
		if score >= bar && depth > 0 {
			score = -w.search(next, depth, -bar, 1-bar, !n.cutNode)
		}
		if score >= bar && !w.stopped {
			w.table.store(n.key, n.ply, ttData{m, score, n.raw, depth + 1, search.Lower, n.ttPV})
			if !isDecisive(score) {
				score -= bar - n.beta
			}
			return score, true
		}
	}
	return 0, false
}

// pruneMove is step 8a: it reports whether a late move is not worth searching. The
// reduction is what the move would get, and the history how it has fared.
func (w *worker) pruneMove(n *node, m chess.Move, noisy bool, reduction, history int) bool {
	const historyPruneDepth, captureFutilityDepth = 5, 6
	p := &n.position
	// Only a quicker mate can beat a mate, and that ends in checks.
	seeksMate := n.alpha >= slowestWin
	if seeksMate && p.GivesCheck(m) {
		return false
	}
	if noisy {
		depth := max(n.depth-reduction/onePly, 0)
		margin := captureFutilityBase + captureFutilityMargin*depth + history*captureFutilityHistory/1024
		if depth <= captureFutilityDepth && !p.InCheck() && n.eval+margin+gainOf(p, m)*victimScale/256 <= n.alpha && !p.GivesCheck(m) {
			return true
		}
		return n.picker.stage == stageBadCaptures && !p.SEEAtLeast(m, -captureSEEMargin*n.depth-history*captureSEEBonus/1024)
	}

	// Late-move pruning and futility end the quiet moves, which come best first.
	most := lateMoveBase + lateMoveScale*n.depth*n.depth
	if n.improving || n.eval >= n.beta {
		most = lateMoveBaseImproving + lateMoveImproving*n.depth*n.depth
	}
	depth := max(n.depth-(reduction-history*pruningHistory/1024)/onePly, 0)
	if !p.InCheck() && (n.tried >= most/1024 ||
		depth <= futilityDepth && n.eval+futilityBase+futilityMargin*depth <= n.alpha && !n.mating && !hasBareKing(p) && !p.GivesCheck(m)) {
		n.picker.skipQuiets = !seeksMate
		return true
	}
	if depth <= historyPruneDepth && history < -historyPruneMargin*n.depth {
		return true
	}
	return n.threats.all.Has(m.To()) && !p.SEEAtLeast(m, -quietSEEMargin*depth*depth)
}
