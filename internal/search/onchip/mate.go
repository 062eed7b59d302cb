package onchip

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/search"
)

// withWholeMate returns found with a line that reaches its mate, if it has one. If that
// cannot be had, it returns the mate of the iteration before, or else a score that is no mate.
func (r *run) withWholeMate(found, before belle.Result, depth int) belle.Result {
	score := search.Score(found.Score)
	if !score.IsMate() || len(found.Line) == 0 || len(found.Line) == score.MatePlies() {
		return found
	}
	line, stopped := r.extend(found.Line, score.MatePlies(), depth)
	found.Stopped = found.Stopped || stopped
	switch {
	case len(line) == score.MatePlies():
		found.Line = line
	case search.Score(before.Score).IsMate() && before.Score > 0 == (score > 0):
		found.Score, found.Line = before.Score, before.Line
	default:
		found.Score = min(max(found.Score, -evaluator.MaxScore), evaluator.MaxScore)
	}
	if len(r.limits.SearchMoves) == 0 {
		r.driver.Load(r.past)
	}
	return found
}

// extend searches on from the end of a line, toward a mate so many plies from the root.
// The chip keeps only 16 plies, and without null windows its table cuts lines short too.
func (r *run) extend(line []chess.Move, plies, depth int) (longer []chess.Move, stopped bool) {
	path := slices.Clone(r.past)
	for len(line) < plies {
		for _, m := range line[len(path)-len(r.past):] {
			next := *path[len(path)-1]
			next.PlayUnchecked(m)
			path = append(path, &next)
		}
		rest := r.findMate(path, plies-len(line), depth)
		if rest.Stopped || len(rest.Line) == 0 {
			return line, rest.Stopped
		}
		line = append(line, rest.Line...)
	}
	return line, false
}

// findMate deepens at the end of path until it finds a mate in just so many plies.
func (r *run) findMate(path []*chess.Position, plies, lastDepth int) belle.Result {
	want := search.MatedAt(plies)
	if plies%2 == 1 {
		want = search.MateAt(plies)
	}
	r.driver.Load(path)
	for depth := 1; depth <= lastDepth; depth++ {
		found := r.ask(path[len(path)-1], depth, chess.NoMove)
		score := search.Score(found.Score)
		if found.Stopped || score == want {
			return found
		}
		if score.IsMate() && score.MatePlies() < plies {
			break
		}
	}
	return belle.Result{}
}
