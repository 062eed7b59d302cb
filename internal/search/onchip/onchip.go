// Package onchip is the host of Belle, a chip that searches by itself. It deepens, keeps the
// clock, and reads the result of each iteration. Gatemaster's host shares its clock.
package onchip

import (
	"context"
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/search"
)

// pruning is the extras that can hide a mate within the depth.
const pruning = belle.NullMove | belle.Reductions | belle.Futility

// A Searcher is a [search.Searcher] on a Belle chip.
type Searcher struct {
	bus     chip.Bus
	driver  *belle.Driver
	options options
	pruned  bool // the chip's table may hold scores of a search that pruned
}

// New returns a search with the default settings. It must be the bus's only user.
func New(bus chip.Bus) (*Searcher, error) {
	driver, err := belle.NewDriver(bus)
	if err != nil {
		return nil, err
	}
	weights, err := evaluator.Load("")
	if err != nil {
		return nil, err
	}
	s := &Searcher{bus: bus, driver: driver, options: options{rules: belle.Rules{Extras: belle.AllExtras, Margin: defaultMargin}, weights: weights}}
	s.NewGame()
	return s, driver.Err()
}

// Set changes one of the [Settings]. A change empties the transposition table.
func (s *Searcher) Set(key, value string) error {
	o := s.options
	if err := o.set(key, value); err != nil {
		return err
	}
	if o != s.options {
		s.options = o
		s.NewGame()
	}
	return nil
}

// NewGame empties the transposition table and the killers, and loads any new weights, so that
// neither costs a search its time. If the chip fails, the next search does both again.
func (s *Searcher) NewGame() {
	s.driver.Prepare(s.options.weights, s.options.effectiveRules(), true)
	s.pruned = false
}

// Search deepens until a limit is reached, and reports after each depth.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits search.Limits, report func(search.Info)) (search.Info, error) {
	if err := limits.Check(game); err != nil {
		return search.Info{}, err
	}
	if game.Position().IsChess960() {
		return search.Info{}, belle.ErrChess960
	}
	r := &run{driver: s.driver, weights: &s.options.weights.FastOnly, limits: limits, root: game.Position(), past: Past(game)}
	r.timer = search.StartTimer(ctx, &limits)
	if IsTooFar(s.bus, limits.Clock) && len(r.root.LegalMoves()) > 0 {
		return r.withoutTheChip(report), nil
	}
	rules := s.options.effectiveRules()
	if limits.Mate > 0 { // so that a mate is found at its own depth
		rules.Extras &^= pruning
	}
	s.driver.Prepare(s.options.weights, rules, limits.Mate > 0 && s.pruned)
	s.pruned = rules.Extras&pruning != 0
	r.cycles, r.transfers = s.driver.Usage()
	if IsSimulated(s.bus) && s.options.khz > 0 {
		r.timer = StartChipTimer(ctx, search.PlainBudget, &limits, s.driver.Host, s.options.khz)
	}
	if len(limits.SearchMoves) == 0 {
		s.driver.Load(r.past)
	}
	d := search.Deepener{
		Root: r.root, Limits: &limits, Timer: &r.timer, Report: report,
		First: 1, Last: belle.MaxDepth, Device: "the chip",
		MateMargin: 2, // reductions can hide a shorter mate, or a longer defence
		Iterate:    r.iterate, Fallback: r.bestByStaticScore, Effort: r.effort,
	}
	if limits.Mate > 0 {
		d.Last = min(d.Last, 2*min(limits.Mate, d.Last)) // a ply more, for a mate that the horizon's hash score hid
	}
	info, err := d.Run()
	if err != nil {
		s.driver.Fail(err)
	}
	if err != nil && info.PV == nil { // the chip has failed at once
		info = r.withoutTheChip(nil)
	}
	return info, err
}

func (r *run) withoutTheChip(report func(search.Info)) search.Info {
	best := r.bestByStaticScore()
	if report != nil {
		report(search.Info{Depth: best.Depth, Score: best.Score, PV: slices.Clone(best.PV)})
	}
	return search.Info{Depth: best.Depth, Score: best.Score, PV: best.PV}
}

// A run is one call of Search.
type run struct {
	driver  *belle.Driver
	weights *evaluator.Weights
	limits  search.Limits
	timer   search.Timer
	root    *chess.Position
	past    []*chess.Position // up to the root

	cycles, transfers uint64 // before the search
	nodes             uint64
	selDepth          int
}

// bestByStaticScore picks a move for when the chip has finished none.
func (r *run) bestByStaticScore() (best search.Line) {
	moves := r.limits.SearchMoves
	if len(moves) == 0 {
		moves = r.root.LegalMoves()
	}
	var p evaluator.Position
	for _, m := range moves {
		next := *r.root
		next.PlayUnchecked(m)
		board := next.Packed()
		p.Set(&board, next.Turn())
		score := -search.Score(p.Evaluate(r.weights, false))
		if next.IsCheckmate() {
			score = search.MateAt(1)
		} else if r.isDrawn(&next) {
			score = search.Draw
		}
		if best.PV == nil || score > best.Score {
			best = search.Line{Depth: 1, Score: score, PV: []chess.Move{m}}
		}
	}
	return best
}

func (r *run) iterate(depth int, best search.Line) (search.Line, bool, error) {
	found := r.withWholeMate(r.searchRoot(depth, best.PV), belle.Result{Score: int(best.Score), Line: best.PV}, depth)
	// The chip does not try a promotion first, so an unfinished iteration may not have reached it.
	if found.Stopped && best.PV != nil && best.PV[0].Promotion() != chess.NoPieceType {
		found.Line = nil
	}
	return search.Line{Score: search.Score(found.Score), PV: found.Line}, found.Stopped, r.driver.Err()
}

func (r *run) searchRoot(depth int, line []chess.Move) belle.Result {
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
	r.nodes, r.selDepth = r.nodes+found.Nodes, max(r.selDepth, found.SelDepth)
	return found
}

func (r *run) effort() (search.Info, error) {
	cycles, transfers := r.driver.Usage()
	return search.Info{SelDepth: r.selDepth, Nodes: r.nodes, Cycles: cycles - r.cycles, Transfers: transfers - r.transfers}, r.driver.Err()
}
