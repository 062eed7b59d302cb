package untimed

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// search is fail-soft principal variation search. At depth 0 and below it is the quiescence search.
func (s *Searcher) search(n *node) int {
	p := &n.position
	n.line, n.childKiller, n.raised = n.line[:0], 0, false
	if s.result.Stopped || s.request.Nodes != 0 && s.result.Nodes >= uint64(s.request.Nodes) {
		s.result.Stopped = true
		return 0
	}
	s.result.Nodes++
	s.result.SelDepth = max(s.result.SelDepth, n.ply)
	n.depth += count(n.reduced && p.InCheck())

	// Step 1. The evaluation, and the rules.
	s.evaluate(n)
	if !s.isAgain(n) {
		n.improving = n.ply < 2 || n.eval > n.evalBefore[1]
	}
	switch {
	case s.isDrawn(n):
		return 0
	case n.level == s.config.Depth-2:
		return n.eval
	case n.alpha >= mate-n.ply-1 && n.level > 0:
		return n.alpha
	}

	// Step 2. The transposition table.
	var tt entry
	if s.has(gm.Table) && !n.singular {
		tt = s.table.probe(n.key(), n.ply)
	}
	if !n.singular {
		n.ttMove = tt.move
	}
	if n.level == 0 && s.request.First != chess.NoMove {
		n.ttMove = gm.MoveOf(p, s.request.First)
	}
	const nearFiftyMoves = 88
	if !n.pv && tt.depth >= n.depth && tt.proves(n.beta) && n.clock < nearFiftyMoves {
		return tt.score
	}
	estimate := n.eval
	if !isDecisive(tt.score) && tt.proves(n.eval) {
		estimate = tt.score
	}

	// Step 3. Stand pat, or prune by reverse futility.
	mayPrune := !n.pv && !p.InCheck() && !n.singular && !isDecisive(n.beta)
	best := -infinite
	if n.depth <= 0 && !p.InCheck() {
		if estimate >= n.beta {
			return halfway(estimate, n.beta)
		}
		best, n.alpha = estimate, max(n.alpha, estimate)
	} else if mayPrune && s.has(gm.ReverseFutility) && n.depth <= s.margin(gm.MarginReverseFutilityDepth) &&
		estimate >= n.beta+s.margin(gm.MarginReverseFutilityBase)+s.margin(gm.MarginReverseFutilityPerPly)*(n.depth-count(n.improving)) {
		return halfway(estimate, n.beta)
	}

	// Step 4. Internal iterative reduction.
	const iirDepth = 4
	depth := n.depth
	n.depth -= count(s.has(gm.Reductions) && n.ttMove == 0 && n.depth >= iirDepth && (n.pv || n.cut) && n.level > 0)

	// Step 5. The null move.
	pieces := p.ByColor(p.Turn()) &^ (p.ByType(chess.Pawn) | p.ByType(chess.King))
	const nullDepth = 3
	if mayPrune && s.has(gm.NullMove) && n.cut && !n.noNull && n.depth >= nullDepth && pieces != 0 && estimate >= n.beta &&
		n.eval >= n.beta+s.margin(gm.MarginNullMoveBase)-8*depth {
		if score := s.nullMove(n); score >= n.beta || s.result.Stopped {
			return score
		}
	}

	// Step 6. The singular extension.
	extension := 0
	const depthSlack = 3
	if s.has(gm.Singular) && n.level > 0 && n.ply < 2*s.request.Depth && n.ttMove != 0 && n.depth >= s.margin(gm.MarginSingularDepth) &&
		n.depth >= nullDepth && tt.bound&lower != 0 && tt.depth+depthSlack >= n.depth && !isDecisive(tt.score) {
		bar := tt.score - n.depth*(s.margin(gm.MarginSingularPerPly))>>4 - 1
		c := s.again(n, bar)
		c.singular = true
		switch score := s.search(c); {
		case s.result.Stopped || score >= bar && score >= n.beta && !n.pv && !isDecisive(score):
			return score
		case score < bar:
			extension = 1 + count(!n.pv && score < bar-s.margin(gm.MarginDoubleExtension))
		case tt.score >= n.beta || n.cut:
			extension = -2
		}
	}
	return s.searchMoves(n, best, extension)
}

// halfway takes a score that was not searched for back toward beta.
func halfway(score, beta int) int {
	if isDecisive(beta) {
		return score
	}
	return (score + beta) >> 1
}

func (s *Searcher) evaluate(n *node) {
	p := &n.position
	us, them := p.Turn(), p.Turn().Other()
	raw := s.network.Score(&n.accumulators[us], &n.accumulators[them], network.MaterialIn(p, us), network.MaterialIn(p, them))
	// A lead that makes no progress fades, as the fifty-move rule comes nearer.
	n.eval = raw - raw*(n.clock>>3)>>5
	if s.has(gm.Correction) {
		n.eval += s.history.correction(n)
	}
}

func (s *Searcher) nullMove(n *node) int {
	const fewMen, verifiedDepth = 10, 12
	reduction := s.margin(gm.MarginNullMoveReduction) + n.depth>>2 + min(max(n.eval-n.beta, 0)>>6, 3)
	c := s.child(n, n.beta, max(n.depth-reduction, 0), 0)
	c.noNull = true
	s.play(n, c, chess.NoMove)
	score := -s.search(c)
	switch {
	case score < n.beta || s.result.Stopped:
		return score
	case n.position.Occupied().Count() <= fewMen || n.depth >= verifiedDepth: // zugzwang is likely, or dear
		return s.search(s.again(n, n.beta))
	case isDecisive(score):
		return n.beta
	}
	return score
}

// logarithms are natural ones, scaled so that a product of two is a reduction in 128ths of a ply.
var logarithms = func() (table [64]int) {
	for i, from := range []int{2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10, 12, 13, 15, 17, 20, 23, 26, 30, 34, 39, 45, 51, 59} {
		for x := from; x < len(table); x++ {
			table[x] = i + 1
		}
	}
	return table
}()

// A turn is a node's way through its moves.
type turn struct {
	*node
	best, tried int
	bestMove    *move
	quiets      bool // the second list has begun
	ttCapture   bool
	extension   int
}

func (t *turn) baseReduction() int {
	return logarithms[max(t.depth, 0)] * logarithms[min(t.tried+1, 63)] >> 3
}

// reducedDepth is what pruning goes by.
func (t *turn) reducedDepth() int { return max(t.depth-1-t.baseReduction()>>4, 0) }

// searchMoves is step 7.
func (s *Searcher) searchMoves(n *node, best, extension int) int {
	t := turn{node: n, best: best, extension: extension}
	var bestMove move
	for list := s.listCaptures(n); ; list, t.quiets = s.listQuiets(n), true {
		if n.listBase+len(list) > gm.ListSize {
			s.result.Overrun = true
			return n.eval
		}
		for i := range list {
			m := &list[i]
			if m.word == n.ttMove && n.depth > 0 && (t.quiets || m.class != tableMove || n.singular) || t.quiets && m.word == n.killer && n.depth > 0 {
				continue
			}
			if verdict := s.prune(&t, m); verdict == skipTheRest {
				return s.finish(&t)
			} else if verdict == skip {
				continue
			}
			score, legal := s.searchMove(&t, m, len(list))
			if s.result.Stopped {
				return 0
			}
			if !legal {
				continue
			}
			t.best = max(t.best, score)
			if score <= n.alpha {
				continue
			}
			bestMove = *m
			t.bestMove, n.alpha, n.raised = &bestMove, score, true
			if n.pv {
				n.line = append(append(n.line[:0], m.Move), s.nodes[n.level+1].line...)
				n.line = n.line[:min(len(n.line), max(gm.LinePlies-n.level, 0))]
			}
			if n.level == 0 {
				s.noteRootMove(n, score)
			}
			if score >= n.beta {
				s.learn(n, list[:i+1], t.tried)
				return s.finish(&t)
			}
		}
		if t.quiets || !s.wantsQuiets(&t) {
			return s.finish(&t)
		}
	}
}

func (s *Searcher) wantsQuiets(t *turn) bool {
	if t.depth <= 0 {
		return isLoss(t.best) && t.position.InCheck()
	}
	return !s.mayPrune(t) || !s.isLate(t) && !s.isFutile(t, 0)
}

// mayPrune holds once a move has shown that this side is not lost.
func (s *Searcher) mayPrune(t *turn) bool {
	return t.level > 0 && !isLoss(t.best) && (t.depth <= 0 || !t.position.InCheck())
}

func (s *Searcher) isLate(t *turn) bool {
	const deepest = 7
	return s.has(gm.LateMovePruning) && t.depth <= deepest && t.tried >= (s.margin(gm.MarginLateMoves)+t.depth*t.depth)>>count(!t.improving)
}

func (s *Searcher) isFutile(t *turn, history int) bool {
	depth := t.reducedDepth()
	return s.has(gm.Futility) && !isDecisive(t.alpha) && depth <= s.margin(gm.MarginFutilityDepth) &&
		t.eval+s.margin(gm.MarginFutilityBase)+s.margin(gm.MarginFutilityPerPly)*depth+history>>2 <= t.alpha
}

type verdict int

const (
	searchIt verdict = iota
	skip
	skipTheRest
)

func (s *Searcher) prune(t *turn, m *move) verdict {
	switch {
	case !s.mayPrune(t):
	case t.depth <= 0:
		return s.pruneInQuiescence(t, m)
	case !t.quiets:
		if s.has(gm.ExchangePruning) && m.class == losing && pawns[m.piece]-pawns[m.captured] > t.depth {
			return skip
		}
	case s.isLate(t) || m.class != check && s.isFutile(t, m.value):
		return skipTheRest
	case s.has(gm.ExchangePruning) && m.class == losing && t.reducedDepth() < s.margin(gm.MarginExchangeDepth):
		return skip
	}
	return searchIt
}

// Below this depth, a node tries only one recapture.
const recaptureDepth = -5

func (s *Searcher) pruneInQuiescence(t *turn, m *move) verdict {
	if t.quiets || m.class == losing {
		return skipTheRest
	}
	forcing := m.word&63 == gm.Move(t.before[0]&63) || m.Promotion() != chess.NoPieceType
	if t.tried >= s.margin(gm.MarginQuiescenceMoves)*count(t.depth > recaptureDepth)+count(forcing) {
		return skip
	}
	const pawn = 96
	if most := t.eval + s.margin(gm.MarginDeltaMargin) + pawn*pawns[m.captured]*count(m.wins); s.has(gm.Futility) && most <= t.alpha && !forcing && !t.position.InCheck() {
		t.best = max(t.best, most)
		return skip
	}
	return searchIt
}

// searchMove searches a late move less deeply (LMR) and any but the first with a null window, and
// again if that surprises.
func (s *Searcher) searchMove(t *turn, m *move, listed int) (score int, legal bool) {
	n, first := t.node, t.best == -infinite || t.depth <= 0
	depth, reduction := max(n.depth-1, recaptureDepth), s.reduction(t, m)
	if !t.quiets && m.class == tableMove {
		depth, t.ttCapture = min(depth+t.extension, gm.MaxDepth), !m.isQuiet()
	}
	t.tried = min(t.tried+1, 62)
	if !n.position.IsLegal(m.Move) || n.level == 0 && slices.Contains(s.request.Excluded, m.Move) {
		return 0, false
	}
	attempt := func(depth int, pv, reduced bool) int {
		c := s.child(n, n.alpha+1, depth, listed)
		c.cut, c.reduced = (reduced || !n.cut) && !pv, reduced
		if pv {
			c.pv, c.alpha = true, -n.beta
		}
		s.play(n, c, m.Move)
		return -s.search(c)
	}
	score = infinite
	if !first && depth > 1 && reduction > 0 {
		score = attempt(max(depth-reduction, 1), false, true)
	}
	if score > n.alpha && (!first || !n.pv) && !s.result.Stopped {
		score = attempt(depth, false, false)
	}
	if score > n.alpha && n.pv && !s.result.Stopped {
		score = attempt(depth, true, false)
	}
	return score, true
}

func (s *Searcher) reduction(t *turn, m *move) int {
	if !s.has(gm.Reductions) {
		return 0
	}
	by := func(index int, condition bool) int { return s.margin(index) * count(condition) }
	r := t.baseReduction() + by(gm.MarginReductionBase, true) - by(gm.MarginPvDiscount, t.pv) + by(gm.MarginCutNodePenalty, t.cut) +
		by(gm.MarginWorseningPenalty, !t.improving) - by(gm.MarginCaptureDiscount, !t.quiets)
	if m.isQuiet() {
		r += by(gm.MarginTtCapturePenalty, t.ttCapture) - m.value>>3*(s.margin(gm.MarginHistoryScale))>>3
	}
	return r >> 4
}

// learn rewards the last of the moves if it is quiet, and punishes the quiet ones before it.
func (s *Searcher) learn(n *node, moves []move, tried int) {
	last := len(moves) - 1
	if n.depth <= 0 || !moves[last].isQuiet() {
		return
	}
	if n.level > 0 && !s.isAgain(n) && s.has(gm.Killers) {
		s.nodes[n.level-1].childKiller = moves[last].word
	}
	const easyDepth = 3 // up to which a first move's cut-off says little
	if tried <= 1 && n.depth <= easyDepth {
		return
	}
	for i := range moves {
		if moves[i].isQuiet() && s.has(gm.History) {
			s.history.update(n, &moves[i], i == last)
		}
	}
}

// finish is step 8: it stores the result, and learns how far the evaluation was from it.
func (s *Searcher) finish(t *turn) int {
	n, inCheck := t.node, t.position.InCheck()
	switch {
	case t.best > -infinite:
	case n.singular:
		t.best = n.alpha
	case inCheck:
		t.best = n.ply - mate
	default:
		t.best = 0
	}
	if n.singular {
		return t.best
	}
	e := entry{score: t.best, depth: max(n.depth, 0), bound: upper}
	if t.best >= n.beta {
		e.bound = lower
	} else if t.bestMove != nil {
		e.bound = exact
	}
	if t.bestMove != nil {
		e.move = t.bestMove.word
	}
	if s.has(gm.Table) && n.level > 0 {
		s.table.store(n.key(), n.ply, e)
	}
	if s.has(gm.Correction) && n.depth > 0 && !inCheck && (t.bestMove == nil || t.bestMove.isQuiet()) &&
		(e.bound&lower != 0 && t.best > n.eval || e.bound&upper != 0 && t.best < n.eval) {
		s.history.correct(n, t.best-n.eval)
	}
	return t.best
}
