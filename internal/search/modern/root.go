package modern

import (
	"slices"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// A rootMove is a first move, with the latest that is known of it.
type rootMove struct {
	pv      line
	score   int // in this pass; -infinite if it was no better than another
	average int // over the iterations, for the aspiration window
	nodes   uint64
}

func (r *rootMove) move() chess.Move { return r.pv.moves[0] }

func (r *rootMove) note(m chess.Move, score int, leads bool, rest *line, nodes uint64) {
	r.nodes += nodes
	if leads {
		r.score = score
		r.pv.join(m, rest)
	}
}

// candidates is the end of the root moves, from w.rank on, that the line being searched may start with.
func (w *worker) candidates() int {
	if w.safeMoves == 0 {
		return len(w.roots)
	}
	return max(w.safeMoves, w.rank+1)
}

// rootMove finds m among those.
func (w *worker) rootMove(m chess.Move) *rootMove {
	for i := w.rank; i < w.candidates(); i++ {
		if w.roots[i].move() == m {
			return &w.roots[i]
		}
	}
	return nil
}

// promote moves the best of the root moves from w.rank on to that rank.
func (w *worker) promote() {
	best := w.rank
	for i := w.rank + 1; i < w.candidates(); i++ {
		if w.roots[i].score > w.roots[best].score {
			best = i
		}
	}
	w.roots[w.rank], w.roots[best] = w.roots[best], w.roots[w.rank]
}

// searchRoot searches the root once, and leaves its best move at w.rank.
func (w *worker) searchRoot(depth, alpha, beta int) int {
	for i := w.rank; i < len(w.roots); i++ {
		w.roots[i].score = -infinite
	}
	score := w.search(w.root(), depth, alpha, beta, false)
	w.promote()
	return score
}

// aspirationSearch searches the line at w.rank in a narrow window around its last score, and
// widens the side on which it fails.
func (w *worker) aspirationSearch(depth int) {
	const aspirationDepth = 4
	alpha, beta, centre := -infinite, infinite, w.roots[w.rank].average
	width := aspirationWindow + centre*centre/16384
	if depth >= aspirationDepth && !isDecisive(centre) {
		alpha, beta = max(centre-width, -infinite), min(centre+width, infinite)
	}
	for failsHigh := 0; ; width += max(width*aspirationGrowth/1024, 1) {
		// A move that keeps failing high is already the choice, and needs no exact score at full depth.
		score := w.searchRoot(max(depth-min(failsHigh, 3), min(depth, 2)), alpha, beta)
		switch {
		case w.stopped:
			return
		case score <= alpha:
			w.tell(search.Progress{Move: w.roots[w.rank].move(), Bound: search.Upper, Score: centipawns(score)})
			alpha, beta, failsHigh = max(score-width, -infinite), max((alpha+beta)/2, score+2), 0
		case score >= beta:
			w.tell(search.Progress{Move: w.roots[w.rank].move(), Bound: search.Lower, Score: centipawns(score)})
			beta, failsHigh = min(score+width, infinite), failsHigh+count(!isDecisive(score))
		default:
			r := &w.roots[w.rank]
			r.average = (r.average + score) / 2
			if depth < aspirationDepth || isDecisive(score) || isDecisive(centre) || r.average < alpha || r.average > beta {
				r.average = score
			}
			return
		}
	}
}

// quietTime is how long a search must last for someone to be watching it. A test shortens it.
var quietTime = 3 * time.Second

// tell passes on news from the root.
func (w *worker) tell(p search.Progress) {
	if w.timer != nil && w.limits.Progress != nil && (p.Bound == 0 || w.rank == 0) && w.timer.Elapsed() >= quietTime {
		p.Depth = w.rootDepth
		w.limits.Progress(p)
	}
}

// iterate searches all the wanted lines to a depth, and sorts them.
func (w *worker) iterate(depth, lines int) {
	w.rootDepth, w.selDepth = depth, 0
	for w.rank = 0; w.rank < lines; w.rank++ {
		w.aspirationSearch(depth)
		if w.stopped {
			return
		}
	}
	w.rank = 0
	slices.SortStableFunc(w.roots[:min(lines, w.candidates())], func(a, b rootMove) int { return b.score - a.score })
}

// help is a thread other than the first. It searches the same root, and what it leaves
// in the transposition table speeds the first one up (Lazy SMP).
func (w *worker) help(index int) {
	for depth := 1 + index%2; !w.stopped; depth++ {
		w.iterate(min(depth, maxPly-1), 1)
		w.shareNodes()
	}
}

// proveMate searches every line, with no guesswork, for a mate in so many moves.
func (w *worker) proveMate(moves int) bool {
	plies := min(2*moves-1, maxPly-1)
	w.exhaustive, w.keySalt, w.rank = true, 0x6d617465<<32|0x6d617465, 0
	w.setRoot(&w.position)
	for depth := 1; depth <= plies && !w.stopped; depth += 2 {
		if w.searchRoot(depth, mate-plies-1, infinite) >= mate-plies && !w.stopped {
			return true
		}
	}
	return false
}
