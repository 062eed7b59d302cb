// Package onchip is the host of a chip that searches by itself. It deepens, keeps the
// clock, and reads the result of each iteration.
package onchip

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/chip"
	"github.com/gatechess/gatechess/internal/chip/belle"
	"github.com/gatechess/gatechess/internal/chip/belle/evaluator"
	"github.com/gatechess/gatechess/internal/search"
)

// pruning is the extras that can hide a mate within the depth.
const pruning = belle.NullMove | belle.Reductions | belle.Futility

// A Searcher is a [search.Searcher] on a Belle chip.
type Searcher struct {
	driver  *belle.Driver
	options options
	forget  bool // the chip's table is to be emptied before the next search
	pruned  bool // it may hold scores of a search that pruned
}

// New returns a search with the default settings. It must be the bus's only user.
func New(bus chip.Bus) (*Searcher, error) {
	driver, err := belle.NewDriver(bus)
	if err != nil {
		return nil, err
	}
	weights, err := evaluator.Load("")
	rules := belle.Rules{Extras: belle.AllExtras, Margin: defaultMargin}
	return &Searcher{driver: driver, options: options{rules: rules, weights: weights}}, err
}

// Set changes one of the [Settings]. A change empties the hash table.
func (s *Searcher) Set(key, value string) error {
	o := s.options
	if err := o.set(key, value); err != nil {
		return err
	}
	s.forget = s.forget || o != s.options
	s.options = o
	return nil
}

// NewGame empties the hash table and the killers.
func (s *Searcher) NewGame() { s.forget = true }

// Search deepens until a limit is reached, and reports after each depth.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits search.Limits, report func(search.Info)) (search.Info, error) {
	if err := limits.Check(game); err != nil {
		return search.Info{}, err
	}
	if game.Position().IsChess960() {
		return search.Info{}, belle.ErrChess960
	}
	r := &run{driver: s.driver, weights: &s.options.weights.FastOnly, limits: limits, report: report, timer: search.StartTimer(ctx, &limits), root: game.Position()}
	for ply := max(game.Len()-r.root.HalfmoveClock(), 0); ply <= game.Len(); ply++ {
		r.past = append(r.past, game.PositionAt(ply))
	}
	rules := s.options.effectiveRules()
	if limits.Mate > 0 { // so that a mate is found at its own depth
		rules.Extras &^= pruning
		s.forget = s.forget || s.pruned
	}
	s.driver.Prepare(s.options.weights, rules, s.forget)
	s.forget, s.pruned = false, rules.Extras&pruning != 0
	r.cycles, r.transfers = s.driver.Usage()
	r.deepen()
	if moves := r.moves(); r.info.PV == nil && len(moves) > 0 { // the chip has failed at once
		best := r.glance(moves)
		r.info = search.Info{Depth: 1, Score: search.Score(best.Score), PV: best.Line}
	}
	return r.info, s.driver.Err()
}

// A run is one call of Search.
type run struct {
	driver  *belle.Driver
	weights *evaluator.Weights
	limits  search.Limits
	report  func(search.Info)
	timer   search.Timer
	root    *chess.Position
	past    []*chess.Position // up to the root

	cycles, transfers uint64 // before the search
	nodes             uint64
	reach             int
	info              search.Info // the last one reported
}

// moves returns those among which the search chooses.
func (r *run) moves() []chess.Move {
	if len(r.limits.SearchMoves) > 0 {
		return r.limits.SearchMoves
	}
	return r.root.LegalMoves()
}

// glance picks the move with the best static score, for when the chip has finished none.
func (r *run) glance(moves []chess.Move) (best belle.Result) {
	var p evaluator.Position
	for _, m := range moves {
		next := *r.root
		next.PlayUnchecked(m)
		board := next.Packed()
		p.Set(&board, next.Turn())
		score := -int(p.Evaluate(r.weights, false))
		if next.IsCheckmate() {
			score = int(search.MateAt(1))
		} else if r.isDrawn(&next) {
			score = int(search.Draw)
		}
		if best.Line == nil || score > best.Score {
			best = belle.Result{Score: score, Line: []chess.Move{m}}
		}
	}
	return best
}

func (r *run) deepen() {
	moves := r.moves()
	if len(r.limits.SearchMoves) == 0 {
		r.driver.Load(r.past)
	}
	last := belle.MaxDepth
	if r.limits.Depth > 0 {
		last = min(last, r.limits.Depth)
	}
	if r.limits.Mate > 0 {
		last = min(last, 2*min(r.limits.Mate, last)) // a ply more, for a mate that the horizon's hash score hid
	}
	var best belle.Result
	bestDepth := 0
	for depth := 1; ; depth++ {
		found := r.withWholeMate(r.iterate(depth, best.Line), best, depth)
		switch {
		case r.driver.Err() != nil:
			return
		case len(moves) == 0:
			r.publish(0, found)
			return
		case !found.Stopped && len(found.Line) == 0:
			r.driver.Fail(errors.New("the chip is faulty: it has lost the moves of the root position"))
			return
		case !found.Stopped || supersedes(found, best):
			best, bestDepth = found, depth
		case best.Line == nil:
			best, bestDepth = r.glance(moves), 1
		}
		r.publish(bestDepth, best)
		if found.Stopped || depth >= last || r.isSettled(depth, search.Score(best.Score), len(moves)) || !r.timer.Deepen(r.nodes) {
			return
		}
	}
}

// supersedes reports whether an unfinished iteration has found something better than
// best. It began with best's move, unless that is a promotion, so another move has beaten it.
func supersedes(found, best belle.Result) bool {
	if len(found.Line) == 0 || found.Score < 0 && search.Score(found.Score).IsMate() {
		return false // a move yet to be searched may escape the mate
	}
	return best.Line == nil || best.Line[0].Promotion() == chess.NoPieceType
}

// isSettled reports whether searching deeper would be of no use to the caller.
func (r *run) isSettled(depth int, score search.Score, moves int) bool {
	switch {
	case r.limits.Clock != nil && moves == 1:
		return true
	case !score.IsMate():
		return false
	case score > 0 && score.MateMoves() <= r.limits.Mate:
		return true
	}
	// Reductions can hide a shorter mate, or a longer defence, for some plies more.
	return r.limits.Depth == 0 && 2*score.MatePlies() <= depth
}

func (r *run) iterate(depth int, line []chess.Move) belle.Result {
	first := chess.NoMove
	if len(line) > 0 {
		first = line[0]
	}
	if len(r.limits.SearchMoves) == 0 {
		return r.ask(r.root, depth, first)
	}
	// The chip tries all the moves of its root, so each chosen move makes a root of its own.
	moves := slices.Clone(r.limits.SearchMoves)
	if i := slices.Index(moves, first); i > 0 {
		moves[0], moves[i] = moves[i], moves[0]
	}
	var best belle.Result
	for _, m := range moves {
		found := r.after(m, depth-1)
		if found.Stopped {
			best.Stopped = true
			break
		}
		if best.Line == nil || found.Score > best.Score {
			best = found
		}
	}
	return best
}

// after searches the position after a move, and returns the result as the root sees it.
func (r *run) after(m chess.Move, depth int) (found belle.Result) {
	next := *r.root
	next.PlayUnchecked(m)
	if !r.isDrawn(&next) {
		r.driver.Load(append(slices.Clip(r.past), &next))
		found = r.ask(&next, depth, chess.NoMove)
	}
	if found.Score = -found.Score; search.Score(found.Score).IsMate() {
		found.Score -= found.Score / max(found.Score, -found.Score) // a ply further off
	}
	found.Line = append([]chess.Move{m}, found.Line...)
	return found
}

// isDrawn reports whether the rules draw a position that is one move from the root.
func (r *run) isDrawn(next *chess.Position) bool {
	times := 0
	for _, p := range r.past {
		if p.Hash() == next.Hash() {
			times++
		}
	}
	return times >= 2 || next.HalfmoveClock() >= 100 && !next.IsCheckmate() || next.IsInsufficientMaterial() || next.IsStalemate()
}

// ask runs one search on the chip, within what is left of the limits.
func (r *run) ask(root *chess.Position, depth int, first chess.Move) belle.Result {
	var allowed uint64
	if r.limits.Nodes > 0 {
		if r.nodes >= r.limits.Nodes {
			return belle.Result{Stopped: true}
		}
		allowed = min(r.limits.Nodes-r.nodes, math.MaxUint32)
	}
	found := r.driver.Search(root, depth, first, uint32(allowed), r.timer.IsUp)
	r.nodes, r.reach = r.nodes+found.Nodes, max(r.reach, found.Reach)
	return found
}

func (r *run) publish(depth int, best belle.Result) {
	cycles, transfers := r.driver.Usage()
	if r.driver.Err() != nil {
		return
	}
	r.info = search.Info{
		Depth: depth, SelDepth: max(r.reach, len(best.Line)), Score: search.Score(best.Score), PV: best.Line,
		Nodes: r.nodes, Time: r.timer.Elapsed(), Cycles: cycles - r.cycles, Transfers: transfers - r.transfers,
	}
	if r.report != nil {
		info := r.info
		info.PV = slices.Clone(info.PV) // the callback may change its own
		r.report(info)
	}
}
