package modern

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/search"
)

// A run is one call of Search: what its threads share.
type run struct {
	table      *transpositionTable
	workers    []*worker
	limits     search.Limits
	position   chess.Position
	gameKeys   []uint64         // back to the last irreversible move, the root's last
	repeated   []chess.Position // those of them that have come twice
	rootMoves  []rootMove
	restricted bool      // they are not all the legal ones, so the root's score is not the position's
	solved     *rootMove // the line to mate, if the ending is solved
	// Unless 0, the lines begin with so many of rootMoves in any order, and go on with the others in theirs.
	safeMoves  int
	tablebases tablebases
	handicap
	crowded bool // there are more threads than cores
	stop    atomic.Bool
}

func (r *run) setGame(game *chess.Game) {
	const longestLookBack = 100 // beyond it, the fifty-move rule has drawn the game
	r.position = *game.Position()
	for ply := max(game.Len()-min(r.position.HalfmoveClock(), longestLookBack), 0); ply <= game.Len(); ply++ {
		p := game.PositionAt(ply)
		if slices.Contains(r.gameKeys, p.Hash()) {
			r.repeated = append(r.repeated, *p)
		}
		r.gameKeys = append(r.gameKeys, p.Hash())
	}
	legal := r.position.LegalMoves()
	r.rootMoves = make([]rootMove, 0, len(legal))
	for _, m := range legal {
		if len(r.limits.SearchMoves) == 0 || slices.Contains(r.limits.SearchMoves, m) {
			r.rootMoves = append(r.rootMoves, rootMove{pv: line{length: 1, moves: [maxPly]chess.Move{m}}})
		}
	}
}

// A mainThread is the first thread. It keeps the clock, and its results are the search's.
type mainThread struct {
	*worker
	report func(search.Info)
	lines  []search.Line // the latest that can be trusted
}

func (r *run) search(timer *search.Timer, lines int, report func(search.Info)) search.Info {
	r.table.newSearch()
	l := &mainThread{worker: r.workers[0], report: report, lines: make([]search.Line, min(lines, len(r.rootMoves)))}
	r.restricted = len(r.rootMoves) < len(r.position.LegalMoves())
	l.prepare(r)
	if len(r.rootMoves) == 0 {
		l.timer, l.lines = timer, []search.Line{l.describe(&rootMove{score: -mate * count(r.position.InCheck())}, 0)}
		return l.publish()
	}
	l.orderRootByEval()
	l.timer = timer
	if r.solved != nil {
		l.lines[0] = l.describe(r.solved, r.solved.pv.length)
	} else {
		r.deepenTogether(l)
	}
	return l.publish()
}

// deepenTogether leaves no thread running, even if the caller's report panics.
func (r *run) deepenTogether(l *mainThread) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer r.stop.Store(true)
	for i, w := range r.workers[1:] {
		w.published.Store(0)
		helpers.Go(func() {
			w.prepare(r)
			w.help(i + 1)
		})
	}
	l.deepen()
}

// orderRootByEval orders the root moves by evaluation alone, so that however soon the search is
// stopped it has a move and a score.
func (l *mainThread) orderRootByEval() {
	for i := range l.roots {
		next := l.play(l.root(), l.roots[i].move())
		score, over := l.ruleScore(next)
		switch {
		case over:
		case next.position.IsCheckmate():
			score = next.ply - mate
		case next.position.IsStalemate():
			score = draw
		default:
			score = l.rawEval(next)
		}
		l.roots[i].score = -score
	}
	// What an earlier search found here is a better guess.
	known := l.table.probe(l.root().ttKey).move()
	for l.rank = 0; l.rank < len(l.lines); l.rank++ {
		l.promote()
		if i := slices.IndexFunc(l.roots, func(r rootMove) bool { return r.move() == known }); l.rank == 0 && i > 0 && i < l.candidates() {
			l.roots[0], l.roots[i] = l.roots[i], l.roots[0]
		}
		l.lines[l.rank] = l.describe(&l.roots[l.rank], 1)
	}
	l.nodes = 1
}

func (l *mainThread) deepen() {
	const mateSlack = 8 // plies beyond a mate's length in which the pruned search may find it
	last := maxPly - 1
	if l.limits.Depth > 0 {
		last = min(last, l.limits.Depth)
	}
	if l.limits.Mate > 0 {
		last = min(last, 2*min(l.limits.Mate, maxPly)+mateSlack)
	}
	var clock timeManager
	for depth := 1; ; depth++ {
		l.iterate(depth, len(l.lines))
		if l.stopped {
			l.usePartialIteration(depth)
			return
		}
		for i := range l.lines {
			l.lines[i] = l.describe(&l.roots[i], depth)
		}
		if l.isSettled(depth) || !l.timer.DeepenStretched(l.nodes+l.others, clock.stretch(&l.roots[0], depth, l.nodes)) {
			return
		}
		if depth == last {
			break
		}
		l.publish()
	}
	if l.limits.Mate > 0 && last != l.limits.Depth {
		l.publish()
		if l.proveMate(l.limits.Mate) {
			l.lead(l.describe(&l.roots[0], last))
		}
	}
}

// usePartialIteration takes from an unfinished iteration a move that has beaten the last choice.
func (l *mainThread) usePartialIteration(depth int) {
	best := l.roots[0]
	if best.move() == l.lines[0].PV[0] || depth == 1 && best.score == -infinite {
		return
	}
	line := l.describe(&best, depth)
	if best.score == -infinite || isMate(best.score) { // only a bound is known, or no longer even that
		line.Score, line.Chances, line.PV = l.lines[0].Score, l.lines[0].Chances, line.PV[:1]
	}
	if !l.lines[0].Score.IsMate() {
		l.lead(line)
	}
}

// lead puts a line first, in place of the one with the same move or else of the last.
func (l *mainThread) lead(line search.Line) {
	i := slices.IndexFunc(l.lines, func(old search.Line) bool { return old.PV[0] == line.PV[0] })
	if i < 0 {
		i = len(l.lines) - 1
	}
	copy(l.lines[1:i+1], l.lines[:i])
	l.lines[0] = line
}

// isSettled reports whether searching deeper would be of no use to the caller.
func (l *mainThread) isSettled(depth int) bool {
	const forcedMoveDepth, confirmMate = 4, 12
	score := l.lines[0].Score
	switch {
	case l.mostNodes > 0 && l.nodes >= l.mostNodes:
		return true
	case l.limits.Clock != nil && len(l.roots) == 1:
		return depth >= forcedMoveDepth // enough for a score and a move to ponder on
	case !score.IsMate():
		return false
	case score > 0 && score.MateMoves() <= l.limits.Mate:
		return true
	}
	return l.limits.Depth == 0 && l.limits.Mate == 0 && len(l.lines) == 1 && depth >= 2*score.MatePlies()+confirmMate
}

func (l *mainThread) describe(r *rootMove, depth int) search.Line {
	score := centipawns(r.score)
	if known, ok := l.tablebases.atRoot[r.move()]; ok && (!isMate(r.score) || !isDecisive(known)) {
		score = centipawns(known)
	}
	return search.Line{Depth: depth, Score: score, Chances: chances(score, &l.position), PV: slices.Clone(r.pv.moves[:r.pv.length])}
}

func (l *mainThread) publish() search.Info {
	l.shareNodes()
	best := l.lines[0]
	info := search.Info{
		Depth: best.Depth, SelDepth: max(l.selDepth, len(best.PV)), Score: best.Score, Chances: best.Chances, PV: best.PV,
		Others: l.lines[1:], Nodes: l.nodes + l.others, Time: l.timer.Elapsed(), HashFull: l.table.full(), TBHits: l.tablebases.hits.Load(),
	}
	if l.report != nil {
		l.report(info.Clone()) // the callback may keep or change it
	}
	return info
}
