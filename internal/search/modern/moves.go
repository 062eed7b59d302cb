package modern

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// logarithms are natural ones times 1024, worked out in integers so that every
// processor searches the same tree.
var logarithms = func() (table [256]int32) {
	sum := 0
	for i := 2; i < len(table); i++ {
		sum += 1 << 21 / (2*i - 1) // ln(i/(i-1)) is close to 2/(2i-1)
		table[i] = int32(sum >> 10)
	}
	return table
}()

func baseReduction(depth, tried int) int {
	return reductionBase + int(logarithms[depth&255]*logarithms[tried&255])>>10*reductionScale>>10
}

// searchMoves is step 8. It returns the best score, and its move if that beats alpha.
func (w *worker) searchMoves(n *node) (best int, bestMove chess.Move) {
	const remembered = 32
	var quietRoom, captureRoom [remembered]chess.Move
	quiets, captures := quietRoom[:0], captureRoom[:0]
	f, overlooked := n.frame, false
	best, f.tried = -infinite, 0

	f.picker.start(n.ttMove, f.killer)
	for m := f.picker.next(w, f); m != chess.NoMove; m = f.picker.next(w, f) {
		if m == f.excluded || f.ply == 0 && w.rootMove(m) == nil {
			continue
		}
		if w.oversight > 0 && f.ply > 0 && w.overlooks(&f.position, m, f.before.move, f.ply) {
			overlooked = true
			continue
		}
		noisy, history := isNoisy(&f.position, m), 0
		if noisy {
			history = int(*w.captureHistoryOf(&f.position, m))
		} else {
			history = w.quietHistory(f, m)
		}
		reduction := baseReduction(n.depth, f.tried+1)

		// Step 8a. Shallow-depth pruning, once a move has shown that this side is not lost.
		if f.ply > 0 && best > -slowestWin && !w.exhaustive && w.pruneMove(n, m, noisy, reduction, history) {
			f.tried++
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
		f.tried++
		if f.ply == 0 {
			w.tell(search.Progress{Move: m, MoveNumber: w.rank + f.tried})
		}
		nodesBefore, next := w.nodes, w.play(f, m)
		score := infinite
		if f.tried > 1 || !n.isPV {
			score, depth = w.searchReduced(n, depth, reduction, history, best)
		}
		if n.isPV && score > n.alpha {
			score = -w.search(next, depth, -n.beta, -n.alpha, false)
		}
		if w.stopped {
			return draw, chess.NoMove
		}
		if f.ply == 0 {
			w.rootMove(m).note(m, score, f.tried == 1 || score > n.alpha, &next.pv, w.nodes-nodesBefore)
		}

		// Step 8d. Keep a better move, and stop at a refutation.
		best = max(best, score)
		switch {
		case score > n.alpha:
			bestMove = m
			if n.isPV {
				f.pv.join(m, &next.pv)
			}
			if score >= n.beta {
				f.cutoffs++
				w.updateHistories(f, m, n.depth+count(score > n.beta+clearBetaWin), quiets, captures)
				if f.ply > 0 {
					best = failFirm(best, n.beta, 1024/(n.depth+1))
				}
				return best, m
			}
			n.alpha = score
			// With one good move in hand, the others need less proof.
			const leastDepth, mostDepth = 3, 12
			n.depth -= count(n.depth >= leastDepth && n.depth <= mostDepth && !isDecisive(score) && !w.exhaustive && f.ply > 0)
		case noisy && len(captures) < remembered:
			captures = append(captures, m)
		case !noisy && len(quiets) < remembered:
			quiets = append(quiets, m)
		}
	}
	if overlooked && best <= -slowestWin { // there may be a way out, so no mate is claimed
		f.pv.length = 0
		return f.eval, chess.NoMove
	}
	if bestMove != chess.NoMove {
		w.updateHistories(f, bestMove, n.depth, quiets, captures)
		return best, bestMove
	}
	return w.failLow(n, best), chess.NoMove
}

// failLow is step 8e, for a node in which no move has reached alpha.
func (w *worker) failLow(n *node, best int) int {
	const surprise = 100
	switch before := n.before; {
	case n.excluded != chess.NoMove && n.tried == 0:
		return n.alpha
	case n.excluded != chess.NoMove:
		return best
	case n.tried == 0 && n.position.InCheck():
		return n.ply - mate
	case n.tried == 0:
		return draw
	case before.madeQuietMove():
		// The opponent's move was good, and the more so the less that was expected.
		weight := failLowBonus*count(n.cutNode || n.isPV) + failLowSurprise*count(n.eval != noScore && best <= n.eval-surprise)
		w.updateQuietHistories(before, before.move, historyBonus(n.depth)*weight/1024)
	}
	n.ttPV = n.ttPV || n.before.ttPV && n.depth > 3
	return best
}

// searchReduced searches the move just made with a null window: a late one less deeply (LMR), and
// again if that surprises. It returns the score, and the depth that the move turns out to deserve.
func (w *worker) searchReduced(n *node, depth, reduction, history, best int) (score, deserved int) {
	next := n.after
	if n.depth < 2 || n.tried <= 1+count(n.ply == 0) || w.exhaustive {
		return -w.search(next, depth, -n.alpha-1, -n.alpha, !n.cutNode), depth
	}
	reduction += notPVPenalty*count(!n.isPV) + cutNodePenalty*count(n.cutNode) + worseningPenalty*count(!n.improving) +
		refutedPenalty*count(next.cutoffs > 2) - checkDiscount*count(next.position.InCheck()) -
		correctionDiscount*abs(n.correction) - reductionOffset
	if n.ttPV {
		reduction += ttPVFailLowPenalty*count(n.ttEntry.bound() != 0 && n.ttScore <= n.alpha) -
			ttDepthDiscount*count(n.ttEntry.depth() >= n.depth) - ttPVDiscount
	}
	if n.noisy {
		reduction -= captureDiscount + history*noisyHistoryScale/1024
	} else {
		reduction += ttCapturePenalty*count(n.ttCapture) - killerDiscount*count(n.move == n.killer) - history*quietHistoryScale/1024
	}
	reduced := min(max(depth-reduction/onePly, 1), depth+count(n.isPV))

	n.reduction = reduction * count(reduced < depth)
	score = -w.search(next, reduced, -n.alpha-1, -n.alpha, true)
	n.reduction = 0
	if score <= n.alpha || reduced >= depth {
		return score, depth
	}
	depth += count(score > best+deeperMargin+2*depth) - count(score < best+shallowerMargin && n.ply > 0)
	if depth > reduced {
		score = -w.search(next, depth, -n.alpha-1, -n.alpha, !n.cutNode)
	}
	if !n.noisy && score >= n.beta {
		n.updateContinuationHistories(n.pieceTo, historyBonus(depth))
	}
	return score, depth
}

func (w *worker) maybeSingular(n *node) bool {
	return n.ply > 0 && n.ply < 2*w.rootDepth && !w.exhaustive && n.ttEntry.bound()&search.Lower != 0 && !isDecisive(n.ttScore)
}

// singular searches the node without its TT move, to a bar just below that move's
// score. If all others fall short, the TT move is extended. If they too beat beta, the
// node is cut (multi-cut). In between, the TT move matters less.
func (w *worker) singular(n *node, noisy bool) (extension, score int, cut bool) {
	const depthSlack = 3
	if n.depth < singularDepth {
		// Too shallow for the test. A move that has failed high from a poor evaluation is likely the only one.
		return count(n.cutNode && n.eval != noScore && n.eval <= n.alpha-lowDepthSingular && n.ttEntry.bound() == search.Lower), 0, false
	}
	if n.ttEntry.depth() < n.depth-depthSlack {
		return 0, 0, false
	}
	bar := n.ttScore - (singularMargin+singularTTPVMargin*count(n.ttPV && !n.isPV))*n.depth/64
	n.excluded = n.ttMove
	score = w.search(n.frame, (n.depth-1)/2, bar-1, bar, n.cutNode)
	n.excluded = chess.NoMove
	// That search has used up the frame's picker.
	n.picker.start(n.ttMove, n.killer)
	n.picker.stage, n.tried = stageGenerateCaptures, 0

	switch {
	case score < bar:
		return 1 + count(!n.isPV && score < bar-doubleExtensionBelow) + count(!n.isPV && !noisy && score < bar-tripleExtensionBelow), 0, false
	case score >= n.beta && !n.isPV && !isDecisive(score):
		return 0, score, true
	case n.ttScore >= n.beta:
		return -3 + count(n.isPV), 0, false
	}
	return -2 * count(n.cutNode), 0, false
}
