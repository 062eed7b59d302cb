package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// prune is step 6: the ways to guess a null-window node's result for less than a search.
func (w *worker) prune(n *node) (score int, pruned bool) {
	if isMate(n.beta) || n.defending() {
		return 0, false
	}

	// Step 6a. Reverse futility: so far above beta that a few plies will not bring it down.
	if n.depth <= reverseFutilityDepth && !n.ttPV && n.estimate >= n.beta &&
		n.estimate-reverseFutilityMargin*(n.depth-count(n.improving)) >= n.beta {
		return (n.estimate + n.beta) / 2, true
	}

	if score, pruned := w.nullMove(n); pruned {
		return score, true
	}
	return w.probCut(n)
}

// nullMove is step 6b: a position that holds beta even after a pass will hold it after
// a move. That is false in zugzwang, so it is not tried with only pawns or against a bare king, and
// far from the horizon a second search must confirm it.
func (w *worker) nullMove(n *node) (score int, pruned bool) {
	p := &n.position
	pieces := p.ByColor(p.Turn()) &^ (p.ByType(chess.Pawn) | p.ByType(chess.King))
	if n.depth < nullMoveDepth || n.estimate < n.beta || n.eval < n.beta-nullMoveEvalPerPly/2 || n.before.move == chess.NoMove ||
		n.ply < w.noNullPly || pieces == 0 || hasBareKing(p) {
		return 0, false
	}
	depth := n.depth - nullMoveReduction - n.depth/nullMoveDepthPerPly - min((n.estimate-n.beta)/nullMoveEvalPerPly, nullMoveMostByEval)
	if score = -w.search(w.play(n.frame, chess.NoMove), depth, -n.beta, 1-n.beta, !n.cutNode); score < n.beta || w.stopped {
		return 0, false
	}
	if isMate(score) {
		score = n.beta // a mate after a pass proves none
	}
	if n.depth < nullMoveVerifyDepth || w.noNullPly > 0 {
		return score, true
	}
	w.noNullPly = n.ply + 1 + 3*depth/4
	verified := w.search(n.frame, depth, n.alpha, n.beta, false)
	w.noNullPly = 0
	return score, verified >= n.beta
}

// probCut is step 6c: a capture that beats beta by a margin in a shallow search will
// beat beta in the full one.
func (w *worker) probCut(n *node) (score int, pruned bool) {
	const unitsPerExchangePoint = 2
	bar, depth := n.beta+probCutMargin, n.depth-probCutReduction
	if n.depth < probCutDepth || isMate(bar) || n.ttEntry.depth() >= depth && n.ttScore < bar {
		return 0, false
	}
	n.picker.startCaptures(&n.position, n.ttMove, (bar-n.eval)/unitsPerExchangePoint)
	for m := n.picker.next(w, n.frame); m != chess.NoMove && !w.stopped; m = n.picker.next(w, n.frame) {
		next := w.play(n.frame, m)
		if score = -w.quiesce(next, -bar, 1-bar); score >= bar {
			score = -w.search(next, depth, -bar, 1-bar, !n.cutNode)
		}
		if score >= bar && !w.stopped {
			w.table.store(n.key, n.ply, ttData{m, score, n.raw, depth + 1, search.Lower, n.ttPV})
			return score, true
		}
	}
	return 0, false
}

// pruneMove is step 8a: it reports whether a late move is not worth searching. The
// reduction is what the move would get, and the history how it has fared.
func (w *worker) pruneMove(n *node, m chess.Move, noisy bool, tried, reduction, history int) bool {
	if givesCheck(&n.position, m) {
		return false
	}
	if noisy {
		return n.picker.stage == stageBadCaptures && !seeGE(&n.position, m, -captureSEEMargin*n.depth)
	}
	depth := max(n.depth-(reduction-history*onePly/historyPerPly)/onePly, 0)
	if !n.position.InCheck() {
		// Late-move pruning and futility end the quiet moves, which come best first, but for checks.
		if tried >= (lateMoveBase+n.depth*n.depth)>>count(!n.improving) ||
			depth <= futilityDepth && n.eval+futilityBase+futilityMargin*depth <= n.alpha && !n.attacking && !hasBareKing(&n.position) {
			n.picker.skipQuiets = true
			return true
		}
	}
	if depth <= historyPruneDepth && history < -historyPruneMargin*n.depth {
		return true
	}
	return n.threats.Has(m.To()) && !seeGE(&n.position, m, -quietSEEMargin*depth*depth)
}
