package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// logarithms are natural ones times 1024, worked out in integers so that every
// processor searches the same tree.
var logarithms = func() (table [256]int) {
	sum := 0
	for i := 2; i < len(table); i++ {
		sum += 1 << 21 / (2*i - 1) // ln(i/(i-1)) is close to 2/(2i-1)
		table[i] = sum >> 10
	}
	return table
}()

func baseReduction(depth, tried int) int {
	return reductionBase + logarithms[depth&255]*logarithms[min(tried, 255)]>>10*reductionScale>>10
}

// searchMoves is step 8. It returns the best score, and its move if that beats alpha.
func (w *worker) searchMoves(n *node) (best int, bestMove chess.Move) {
	const remembered = 32
	var quietRoom, captureRoom [remembered]chess.Move
	quiets, captures := quietRoom[:0], captureRoom[:0]
	f, tried := n.frame, 0
	best = -infinite

	f.picker.start(n.ttMove, f.killer)
	for m := f.picker.next(w, f); m != chess.NoMove; m = f.picker.next(w, f) {
		if m == f.excluded || f.ply == 0 && w.rootMove(m) == nil {
			continue
		}
		noisy, history := isNoisy(&f.position, m), 0
		if noisy {
			history = int(*w.captureHistoryOf(&f.position, m))
		} else {
			history = w.quietHistory(f, m)
		}
		reduction := baseReduction(n.depth, tried+1)

		// Step 8a. Shallow-depth pruning: skip a hopeless move, once another has shown that this side is not mated.
		if f.ply > 0 && best > -slowestMate && !w.exhaustive && w.pruneMove(n, m, noisy, tried, reduction, history) {
			tried++
			continue
		}

		// Step 8b. Singular extension: extend the TT move if it is the only good one.
		depth := n.depth - 1
		if m == n.ttMove && w.maybeSingular(n) {
			extension, score, cut := w.singular(n, noisy)
			if cut {
				return score, m
			}
			depth += extension
		}

		// Step 8c. Search it: the first move in full, the others only to show that they are worse.
		tried++
		nodesBefore, next := w.nodes, w.play(f, m)
		if next.position.InCheck() && depth < n.depth && f.ply < 2*w.rootDepth && !w.exhaustive && !hasBareKing(&f.position) {
			depth++ // a check costs no ply, but against a bare king checks are endless
		}
		score := infinite
		if tried > 1 || !n.isPV {
			score, depth = w.searchReduced(n, next, depth, tried, reduction, history)
		}
		if n.isPV && score > n.alpha {
			score = -w.search(next, depth, -n.beta, -n.alpha, false)
		}
		if w.stopped {
			return draw, chess.NoMove
		}
		if f.ply == 0 {
			w.rootMove(m).note(m, score, tried == 1 || score > n.alpha, &next.pv, w.nodes-nodesBefore)
		}

		// Step 8d. Keep a better move, and stop at a refutation.
		best = max(best, score)
		if score > n.alpha {
			bestMove = m
			if n.isPV {
				f.pv.join(m, &next.pv)
			}
			if score >= n.beta {
				f.cutoffs++
				w.updateHistories(f, m, n.depth+count(score > n.beta+clearBetaWin), quiets, captures)
				return best, m
			}
			n.alpha = score
		} else if noisy && len(captures) < remembered {
			captures = append(captures, m)
		} else if !noisy && len(quiets) < remembered {
			quiets = append(quiets, m)
		}
	}
	return w.finishNode(n, best, bestMove, tried), bestMove
}

// finishNode is step 8e, for a node that nothing has refuted.
func (w *worker) finishNode(n *node, best int, bestMove chess.Move, tried int) int {
	switch before := n.before; {
	case tried > 0:
		// If no move reached alpha, the opponent's last one was good.
		if bestMove == chess.NoMove && n.excluded == chess.NoMove && before.move != chess.NoMove && !before.noisy && (n.cutNode || n.isPV) {
			w.updateQuietHistories(before, before.move, historyBonus(n.depth))
		}
		return best
	case n.excluded != chess.NoMove:
		return n.alpha
	case n.position.InCheck():
		return n.ply - mate
	}
	return draw
}

// searchReduced searches a move with a null window: a late one less deeply, and again if that
// surprises. It returns the score, and the depth that the move has turned out to deserve.
func (w *worker) searchReduced(n *node, next *frame, depth, tried, reduction, history int) (score, deserved int) {
	if n.depth < 2 || tried <= 1+count(n.ply == 0) || w.exhaustive {
		return -w.search(next, depth, -n.alpha-1, -n.alpha, !n.cutNode), depth
	}
	reduction += notPVPenalty*count(!n.isPV) - ttPVDiscount*count(n.ttPV) + cutNodePenalty*count(n.cutNode) +
		worseningPenalty*count(!n.improving) - checkDiscount*count(next.position.InCheck()) +
		refutedPenalty*count(next.cutoffs > 2) - history*onePly/historyPerPly - onePly
	if n.noisy {
		reduction -= captureDiscount
	} else {
		reduction += ttCapturePenalty*count(n.ttMove != chess.NoMove && isNoisy(&n.position, n.ttMove)) - killerDiscount*count(n.move == n.killer)
	}
	reduction -= attackDiscount*count(n.attacking) + rootDiscount*count(n.ply == 0)
	if n.noisy || next.position.InCheck() {
		reduction = min(reduction, mostForcingReduction)
	}
	reduced := min(max(depth-reduction/onePly, 1), depth+count(n.isPV))

	n.reduction = (depth - reduced) * onePly
	score = -w.search(next, reduced, -n.alpha-1, -n.alpha, true)
	n.reduction = 0
	if score <= n.alpha || reduced >= depth {
		return score, depth
	}
	depth += count(score > n.alpha+deeperMargin+2*depth) - count(score < n.alpha+shallowerMargin && n.isPV)
	if depth > reduced {
		score = -w.search(next, depth, -n.alpha-1, -n.alpha, !n.cutNode)
	}
	if !n.noisy && score >= n.beta {
		w.updateContinuationHistories(n.frame, n.pieceTo, historyBonus(depth))
	}
	return score, depth
}

func (w *worker) maybeSingular(n *node) bool {
	return n.depth >= singularDepth && n.ply > 0 && n.ply < 2*w.rootDepth && !w.exhaustive &&
		n.ttEntry.depth() >= n.depth-singularDepthSlack && n.ttEntry.bound()&search.Lower != 0 && !isMate(n.ttScore)
}

// singular searches the node without its TT move, to a bar just below that move's
// score. If all others fall short, the TT move is extended. If they too beat beta, the
// node is cut. In between, the TT move matters less.
func (w *worker) singular(n *node, noisy bool) (extension, score int, cut bool) {
	bar := n.ttScore - singularMargin*n.depth/16
	n.excluded = n.ttMove
	score = w.search(n.frame, (n.depth-1)/2, bar-1, bar, n.cutNode)
	n.excluded = chess.NoMove
	// That search has used up the frame's picker.
	n.picker.start(n.ttMove, n.killer)
	n.picker.stage = stageGenerateCaptures

	switch {
	case score < bar:
		return 1 + count(!n.isPV && score < bar-doubleExtensionBelow) + count(!n.isPV && !noisy && score < bar-tripleExtensionBelow), 0, false
	case score >= n.beta && !n.isPV && !isMate(score):
		return 0, score, true
	case n.ttScore >= n.beta || n.cutNode:
		return -2, 0, false
	}
	return 0, 0, false
}
