package gatemaster

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/search"
)

// A run is one call of Search.
type run struct {
	driver          *gm.Driver
	root            *chess.Position
	moves, excluded []chess.Move
	limits          search.Limits
	timer           search.Timer
	report          func(search.Info)

	lines             []search.Line // the latest that can be trusted, the best first
	cycles, transfers uint64        // before the search
	nodes             uint64
	selDepth          int
}

// withoutTheChip is the answer where there is no move, or the chip has given none.
func (r *run) withoutTheChip() search.Info {
	switch {
	case len(r.moves) > 0:
		return search.Info{Depth: 1, SelDepth: 1, PV: r.moves[:1:1]}
	case r.root.InCheck():
		return search.Info{Score: search.MatedAt(0)}
	}
	return search.Info{}
}

func (r *run) deepen(lines int) (last search.Info, err error) {
	lastDepth := min(cmp.Or(r.limits.Depth, gm.MaxDepth), gm.MaxDepth)
	if r.limits.Mate > 0 {
		lastDepth = min(lastDepth, 2*min(r.limits.Mate, lastDepth))
	}
	var clock timeManager
	last = r.withoutTheChip()
	for depth := 1; ; depth++ {
		stopped := r.iterate(depth, lines)
		if err := r.driver.Err(); err != nil {
			return last, err
		}
		last = r.publish(r.info())
		if stopped || depth == lastDepth || r.isSettled(depth) || !r.timer.DeepenStretched(r.nodes, clock.stretch(&r.lines[0])) {
			return last, nil
		}
	}
}

// iterate finds one line after another, each without the first moves of those before it.
func (r *run) iterate(depth, lines int) (stopped bool) {
	const aspirationDepth = 4
	var found []search.Line
	request := gm.Request{Depth: depth, Aspire: depth >= aspirationDepth, Excluded: slices.Clone(r.excluded)}
	for len(found) < lines && !stopped {
		// The old lines that have not been found again stay, behind the new ones.
		if len(r.lines) > 0 {
			request.First, request.Guess = r.lines[0].PV[0], chipScore(r.lines[0].Score)
		}
		result := r.ask(request, len(found) == 0 && depth == 1)
		line := search.Line{Depth: depth, Score: hostScore(result.Score), PV: result.Line}
		stopped = result.Stopped
		switch {
		case !stopped && line.PV == nil:
			r.driver.Fail(errors.New("the chip is faulty: it has lost the moves of the root position"))
			return true
		case line.PV != nil && slices.Contains(request.Excluded, line.PV[0]):
			r.driver.Fail(errors.New("the chip is faulty: it has chosen a move that it was to leave out"))
			return true
		case !stopped || len(found) == 0 && r.isNews(&line):
			found, request.Excluded = append(found, line), append(request.Excluded, line.PV[0])
			r.lines = slices.DeleteFunc(r.lines, func(old search.Line) bool { return old.PV[0] == line.PV[0] })
		}
	}
	slices.SortStableFunc(found, func(a, b search.Line) int { return int(b.Score - a.Score) })
	r.lines = append(found, r.lines...)
	r.lines = r.lines[:min(len(r.lines), lines)]
	return stopped
}

// isNews reports whether a line of an unfinished iteration is to be trusted more than the last one. It
// may be only a bound, which for a mate will not do.
func (r *run) isNews(line *search.Line) bool {
	if line.PV == nil || r.lines[0].Score.IsMate() && r.lines[0].Score > 0 {
		return false
	}
	if line.Score.IsMate() && (line.Score < 0 || len(line.PV) != line.Score.MatePlies()) {
		line.Score, line.PV = r.lines[0].Score, line.PV[:1]
		return line.PV[0] != r.lines[0].PV[0] && !line.Score.IsMate()
	}
	return true
}

// ask runs one search on the chip, within what is left of the limits. The very first has none, so that there is a move.
func (r *run) ask(request gm.Request, isFirst bool) gm.Result {
	expired := r.timer.IsUp
	switch {
	case isFirst:
		expired = func() bool { return false }
	case r.limits.Nodes > 0 && r.nodes >= r.limits.Nodes:
		return gm.Result{Stopped: true}
	case r.limits.Nodes > 0:
		request.Nodes = uint32(min(r.limits.Nodes-r.nodes, math.MaxUint32))
	}
	found := r.driver.Search(r.root, request, expired)
	r.nodes, r.selDepth = r.nodes+found.Nodes, max(r.selDepth, found.SelDepth)
	return found
}

const mateShift = int(search.Mate) - gm.Mate

func hostScore(score int) search.Score {
	if max(score, -score) >= gm.Decisive {
		score += mateShift * cmp.Compare(score, 0)
	}
	return search.Score(score)
}

func chipScore(score search.Score) int {
	if score.IsMate() {
		return int(score) - mateShift*cmp.Compare(score, 0)
	}
	return int(score)
}

// isSettled reports whether searching deeper would be of no use to the caller.
func (r *run) isSettled(depth int) bool {
	const forcedMoveDepth, confirmMate = 4, 8
	score := r.lines[0].Score
	switch {
	case r.limits.Clock != nil && len(r.moves) == 1:
		return depth >= forcedMoveDepth // enough for a score and a move to ponder on
	case !score.IsMate():
		return false
	case score > 0 && score.MateMoves() <= r.limits.Mate:
		return true
	}
	return r.limits.Depth == 0 && r.limits.Mate == 0 && len(r.lines) == 1 && depth >= 2*score.MatePlies()+confirmMate
}

func (r *run) info() search.Info {
	best := r.lines[0]
	cycles, transfers := r.driver.Usage()
	return search.Info{
		Depth: best.Depth, SelDepth: max(r.selDepth, len(best.PV)), Score: best.Score, PV: best.PV, Others: slices.Clone(r.lines[1:]),
		Nodes: r.nodes, Time: r.timer.Elapsed(), Cycles: cycles - r.cycles, Transfers: transfers - r.transfers,
	}
}

func (r *run) publish(info search.Info) search.Info {
	if r.report != nil {
		r.report(info.Clone()) // the callback may keep or change it
	}
	return info
}

// A timeManager follows the iterations, to spend more of the clock on a move that is in doubt.
type timeManager struct {
	move   chess.Move
	stable int // iterations for which the move has stayed
	score  search.Score
}

// stretch returns how many times the soft limit the move deserves, by its stability and by the fall of its score.
func (m *timeManager) stretch(best *search.Line) float64 {
	const stableAfter, stable, unstable, perCentipawn = 6, 1.0, 2.0, 0.02
	m.stable++
	if best.PV[0] != m.move {
		m.move, m.stable = best.PV[0], 0
	}
	fall := float64(m.score - best.Score)
	m.score = best.Score
	return (stable + (unstable-stable)*float64(max(stableAfter-m.stable, 0))/stableAfter) * min(max(1+perCentipawn*fall, 0.85), 1.5)
}
