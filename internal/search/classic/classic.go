// Package classic is the search of MBChess, the program in chapter 2 of Boulé,
// "An FPGA Move Generator for the Game of Chess" (2002), with a switch for each
// heuristic. Every move that it plays comes from a [movegen.Generator].
package classic

import (
	"context"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/search"
)

// A Searcher is a [search.Searcher] over one generator.
type Searcher struct {
	generator movegen.Generator
	options   options
	table     *search.Table
}

// New returns a search with the default settings. It must be g's only user.
func New(g movegen.Generator) (*Searcher, error) {
	o, err := defaultOptions()
	if err != nil {
		return nil, err
	}
	table, err := search.NewTable(o.megabytes)
	if err != nil {
		return nil, err
	}
	return &Searcher{generator: g, options: o, table: table}, nil
}

// Set changes one of the [Settings]. A change empties the transposition table, whose
// scores were found under other rules.
func (s *Searcher) Set(key, value string) error {
	o := s.options
	if err := o.set(key, value); err != nil {
		return err
	}
	if o.megabytes != s.options.megabytes {
		table, err := search.NewTable(o.megabytes)
		if err != nil {
			return err
		}
		s.table = table
	} else if o != s.options {
		s.table.Clear()
	}
	s.options = o
	return nil
}

// NewGame empties the transposition table. Nothing else outlives a search.
func (s *Searcher) NewGame() { s.table.Clear() }

// Search deepens until a limit is reached, and reports after each depth.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits search.Limits, report func(search.Info)) (search.Info, error) {
	if err := limits.Check(game); err != nil {
		return search.Info{}, err
	}
	r := &run{rootMoves: limits.SearchMoves}
	r.tree = tree{
		options: s.options, generator: s.generator, table: s.table,
		timer:  search.StartTimer(ctx, &limits),
		maxPly: min(s.generator.MaxPly(), search.MaxPly),
	}
	key := (*chess.Position).Hash
	if keeper, ok := s.generator.(movegen.Keeper); ok {
		r.keeper, key = keeper, keeper.Key
	}
	r.history = newHistory(game, key)
	// A table would make the size of a min-max tree depend on the order of the moves.
	r.hashTable = r.hashTable && r.alphaBeta
	s.table.NewSearch()

	var err error
	if r.before, err = r.usage(); err != nil {
		return search.Info{}, err
	}
	if err := s.generator.Load(game.Position()); err != nil {
		return search.Info{}, err
	}
	d := search.Deepener{
		Root: game.Position(), Limits: &limits, Timer: &r.timer, Report: report,
		First: 1, Last: r.maxPly, MateMargin: 1, Device: "the move generator",
		Iterate: r.searchRoot, Fallback: func() search.Line { return r.fallback }, Effort: r.effort,
	}
	if limits.Mate > 0 {
		// There is no forward pruning, so a mate not found by then does not exist.
		d.Last = min(d.Last, 2*min(limits.Mate, d.Last)-1)
	}
	if !r.iterativeDeepening && (limits.Depth > 0 || limits.Mate > 0) {
		d.First = d.Last
	}
	info, err := d.Run()
	if err != nil {
		s.table.Clear() // the generator may have gone wrong long before it showed
	}
	return info, err
}

// A run is one call of Search.
type run struct {
	tree
	rootMoves []chess.Move // those to choose from, unless empty
	before    movegen.Usage
	fallback  search.Line // the first move, with its static score
}

// searchRoot is node for ply 0, which is never a draw and never cut off. It returns the best
// of the moves searched to the end.
func (r *run) searchRoot(depth int, previous search.Line) (best search.Line, stopped bool, err error) {
	r.nodes++
	first := chess.NoMove
	if previous.PV != nil {
		first = previous.PV[0]
	} else if r.hashTable {
		first = r.table.Probe(r.board().Hash(), 0).Move
	}
	r.begin(r.board(), 0, first)

	pv, alpha := &r.pv[0], -search.Infinite
	pv.length, best.Score = 0, -search.Infinite
	for !r.stopped {
		m := r.next()
		if m == chess.NoMove {
			break
		}
		if len(r.rootMoves) > 0 && !slices.Contains(r.rootMoves, m) {
			r.generator.Undo()
			continue
		}
		if r.fallback.PV == nil {
			r.fallback = search.Line{Depth: 1, Score: -r.staticScore(), PV: []chess.Move{m}}
		}
		score := r.child(1, depth-1, maxExtensions, alpha, search.Infinite, pv.length == 0)
		r.generator.Undo()
		if score > best.Score && !r.stopped {
			best.Score = score
			pv.join(m, &r.pv[1])
			alpha = r.raise(alpha, score)
		}
	}
	// An unfinished iteration began with the previous move, so only another one is news.
	if pv.length > 0 && (!r.stopped || previous.PV == nil || pv.moves[0] != first) {
		best.PV = slices.Clone(pv.moves[:pv.length])
	}
	return best, r.stopped, r.generator.Err()
}

// staticScore scores the position at ply 1 without searching it.
func (r *run) staticScore() search.Score {
	p := r.board()
	if score, over := r.ruleScore(p, 1); over {
		return score
	}
	return r.evaluate(p)
}

func (r *run) effort() (search.Info, error) {
	usage, err := r.usage()
	return search.Info{
		SelDepth: r.selDepth, Nodes: r.nodes, QuiescenceNodes: r.quiescenceNodes, HashFull: r.table.Full(),
		Cycles: usage.Cycles - r.before.Cycles, Transfers: usage.Transfers - r.before.Transfers,
	}, err
}

func (r *run) usage() (movegen.Usage, error) {
	if meter, ok := r.generator.(movegen.Meter); ok {
		return meter.Usage()
	}
	return movegen.Usage{}, nil
}
