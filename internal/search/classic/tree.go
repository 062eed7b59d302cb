package classic

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/search"
)

// maxExtensions is the most plies that checks add to one line.
const maxExtensions = 2

// A line is a sequence of moves that needs no allocation.
type line struct {
	length int
	moves  [search.MaxPly]chess.Move
}

// join makes the line m followed by rest.
func (l *line) join(m chess.Move, rest *line) {
	l.moves[0] = m
	l.length = 1 + copy(l.moves[1:], rest.moves[:rest.length])
}

// A tree is the state of the walk below the root.
type tree struct {
	options
	generator movegen.Generator
	keeper    movegen.Keeper // the generator, if it has a board of its own
	survey    survey
	table     *search.Table
	timer     search.Timer
	history   history
	maxPly    int

	// Once stopped is set, by a limit or a failed generator, scores mean nothing.
	stopped         bool
	nodes           uint64
	quiescenceNodes uint64 // those of nodes that lie beyond the horizon
	selDepth        int

	killers [search.MaxPly + 1]chess.Move
	pv      [search.MaxPly + 1]line
}

// board is the generator's position.
func (t *tree) board() movegen.Board {
	if t.keeper != nil {
		return t.keeper.Board()
	}
	return t.generator.Position()
}

// evaluate returns the static score of the generator's position, which is p.
func (t *tree) evaluate(p movegen.Board) search.Score {
	if position, ok := p.(*chess.Position); ok {
		t.survey.take(position, t.positional)
	} else {
		t.keeper.Survey(&t.survey.Survey)
	}
	return t.score(&t.survey, p)
}

// node returns the score of the generator's position, searched depth plies deep.
// A score outside the window (alpha, beta) is a bound. One inside it is exact,
// and its line is in t.pv[ply].
func (t *tree) node(ply, depth, extensions int, alpha, beta search.Score) search.Score {
	// Step 1. Count the node, unless a limit has been reached.
	t.pv[ply].length = 0
	if !t.visit(ply) {
		return 0
	}
	p := t.board()

	// Step 2. End the line if the rules do, or if the generator's stack is full.
	if score, over := t.ruleScore(p, ply); over {
		return score
	}
	if ply >= t.maxPly {
		return t.evaluate(p)
	}

	// Step 3. Mate-distance pruning: leave if a mate nearer the root outdoes anything to be found here.
	if search.MateAt(ply+1) <= alpha {
		return alpha
	}
	if search.MatedAt(ply) >= beta {
		return beta
	}

	// Step 4. Check extension: a forced reply should not use up a ply.
	if t.checkExtensions && extensions > 0 && p.InCheck() {
		depth++
		extensions--
	}

	// Step 5. Transposition table lookup. It cuts off only in a null window, or the
	// principal variation would be cut short, and it does not know how near the
	// fifty-move rule is.
	var ttEntry search.Entry
	nearFifty := p.HalfmoveClock()+depth+extensions >= fiftyMoves
	if t.hashTable {
		ttEntry = t.table.Probe(p.Hash(), ply)
		if beta-alpha == 1 && ttEntry.CutsOff(depth, alpha, beta) && !nearFifty {
			return ttEntry.Score
		}
	}

	// Step 6. Search the moves, or at the horizon only the captures.
	found := search.Entry{Depth: depth}
	if depth > 0 {
		t.begin(p, ply, ttEntry.Move)
		found.Score, found.Move = t.searchMoves(p, ply, depth, extensions, alpha, beta)
	} else {
		found.Score = t.horizon(p, ply, alpha, beta)
	}

	// Step 7. Transposition table store: only the move, if the score hangs on the clock.
	if t.hashTable && !t.stopped {
		if found.Score > alpha && !nearFifty {
			found.Bound |= search.Lower
		}
		if found.Score < beta && !nearFifty {
			found.Bound |= search.Upper
		}
		t.table.Store(p.Hash(), ply, found)
	}
	return found.Score
}

// searchMoves goes through the list that has been begun. It returns the best
// score, and its move if that is better than alpha.
func (t *tree) searchMoves(p movegen.Board, ply, depth, extensions int, alpha, beta search.Score) (search.Score, chess.Move) {
	best, bestMove := -search.Infinite, chess.NoMove
	for m := t.next(); m != chess.NoMove; m = t.next() {
		// Step 6a. Search the move, which the generator has already made.
		score := t.child(ply+1, depth-1, extensions, alpha, beta, best == -search.Infinite)
		t.generator.Undo()
		if t.stopped {
			return 0, chess.NoMove
		}
		if score <= best {
			continue
		}
		best = score

		// Step 6b. Beta cut-off. The move becomes the killer of the node's siblings.
		if score >= beta {
			if t.killer {
				t.killers[ply] = m
			}
			return best, m
		}

		// Step 6c. A score inside the window is a new principal variation.
		if score > alpha {
			bestMove, alpha = m, t.raise(alpha, score)
			t.pv[ply].join(m, &t.pv[ply+1])
		}
	}

	// Step 6d. A list without a move is mate or stalemate.
	switch {
	case best > -search.Infinite:
		return best, bestMove
	case p.InCheck():
		return search.MatedAt(ply), chess.NoMove
	}
	return search.Draw, chess.NoMove
}

// child scores the move just made, for the side that made it. This is NegaScout:
// a move after the first is expected to be worse, which a null window proves
// cheaply, and is searched again only if it is not.
func (t *tree) child(ply, depth, extensions int, alpha, beta search.Score, first bool) search.Score {
	if t.alphaBeta && !first {
		score := -t.node(ply, depth, extensions, -alpha-1, -alpha)
		if score <= alpha || score >= beta || t.stopped {
			return score
		}
	}
	return -t.node(ply, depth, extensions, -beta, -alpha)
}

// raise returns alpha after a move has scored. Min-max is the same search with a
// window that never narrows, so that nothing is ever cut off.
func (t *tree) raise(alpha, score search.Score) search.Score {
	if t.alphaBeta {
		return max(alpha, score)
	}
	return alpha
}

// horizon scores a position where the full-width search ends.
func (t *tree) horizon(p movegen.Board, ply int, alpha, beta search.Score) search.Score {
	// A check that was not extended may still be mate, which one move disproves.
	if p.InCheck() {
		t.generator.Begin(movegen.Request{LeastValuable: true})
		if t.next() == chess.NoMove {
			return search.MatedAt(ply)
		}
		t.generator.Undo()
	}
	if !t.quiescence {
		return t.evaluate(p)
	}
	return t.quiesce(p, ply, movegen.Captures, alpha, beta)
}

// quiesce is the one-square quiescence search: any capture or promotion at its
// first ply, and after that only captures on the square where that one landed.
func (t *tree) quiesce(p movegen.Board, ply int, scope movegen.Scope, alpha, beta search.Score) search.Score {
	// Stand pat: the side to move need not capture, so it has at least the present score.
	best := t.evaluate(p)
	if best >= beta || ply >= t.maxPly {
		return best
	}
	t.generator.Begin(movegen.Request{Scope: scope, LeastValuable: t.quiescenceLeastValuable})
	for best < beta && !t.stopped && t.next() != chess.NoMove {
		if t.visit(ply + 1) {
			t.quiescenceNodes++
			score := search.Draw
			if after := t.board(); !after.IsInsufficientMaterial() {
				score = -t.quiesce(after, ply+1, movegen.Recaptures, -beta, -t.raise(alpha, best))
			}
			best = max(best, score)
		}
		t.generator.Undo()
	}
	return best
}

// begin starts the full-width list of p.
func (t *tree) begin(p movegen.Board, ply int, hashMove chess.Move) {
	// Two positions can share a key, and the generator takes this move on trust.
	if hashMove != chess.NoMove && !p.IsLegal(hashMove) {
		hashMove = chess.NoMove
	}
	t.killers[ply+1] = chess.NoMove // a killer passes only between siblings
	t.generator.Begin(movegen.Request{
		LeastValuable: t.leastValuable, ChecksFirst: t.checksFirst, Hash: hashMove, Killer: t.killers[ply],
	})
}

// next makes the list's next move. It stops the search if the list has ended
// because the generator failed.
func (t *tree) next() chess.Move {
	m := t.generator.Next()
	if m == chess.NoMove && t.generator.Err() != nil {
		t.stopped = true
	}
	return m
}

// visit counts a node, or stops the search and returns false.
func (t *tree) visit(ply int) bool {
	if t.timer.Expired(t.nodes) {
		t.stopped = true
		return false
	}
	t.nodes++
	t.selDepth = max(t.selDepth, ply)
	return true
}
