// Package classic is the search of MBChess, the program in chapter 2 of Boulé,
// "An FPGA Move Generator for the Game of Chess" (2002), with a switch for each
// heuristic. Every move that it plays comes from a [generator.Generator].
package classic

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/generator"
	"github.com/gatechess/gatechess/internal/search"
)

// A Searcher is a [search.Searcher] over one generator.
type Searcher struct {
	generator generator.Generator
	options   options
	table     *search.Table
}

// New returns a search with the default settings. It must be g's only user.
func New(g generator.Generator) (*Searcher, error) {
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

// Set changes one of the [Settings]. A change empties the hash table, whose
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

// NewGame empties the hash table. Nothing else outlives a search.
func (s *Searcher) NewGame() { s.table.Clear() }

// Search deepens until a limit is reached, and reports after each depth.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits search.Limits, report func(search.Info)) (search.Info, error) {
	if err := limits.Check(game); err != nil {
		return search.Info{}, err
	}
	r := &run{limits: limits, report: report, root: game.Position()}
	r.tree = tree{
		options: s.options, generator: s.generator, table: s.table,
		timer:  search.StartTimer(ctx, &limits),
		maxPly: min(s.generator.MaxPly(), search.MaxPly),
	}
	key := (*chess.Position).Hash
	if keeper, ok := s.generator.(generator.Keeper); ok {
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
	if err := s.generator.Load(r.root); err != nil {
		return search.Info{}, err
	}
	if err = r.deepen(); err != nil {
		s.table.Clear() // the generator may have gone wrong long before it showed
	}
	return r.info, err
}

// A run is one call of Search.
type run struct {
	tree
	limits search.Limits
	report func(search.Info)
	root   *chess.Position
	before generator.Usage
	info   search.Info // the last one reported
}

// A result is the best that an iteration has found.
type result struct {
	depth int
	score search.Score
	pv    line
}

func (r *run) deepen() error {
	first, last := r.depths()
	var best result
	for depth := first; ; depth++ {
		found, moves := r.searchRoot(depth, &best)
		switch {
		case r.generator.Err() != nil:
			return r.generator.Err()
		case moves == 0:
			return r.publishGameOver()
		case !r.stopped || supersedes(&found, &best, depth == first):
			best = found
		}
		if err := r.publish(&best); err != nil {
			return err
		}
		if r.stopped || depth >= last || r.isSettled(&best, moves) || !r.timer.Deepen(r.nodes) {
			return nil
		}
	}
}

// depths returns the first and the last depth to search.
func (r *run) depths() (first, last int) {
	last = r.maxPly
	if r.limits.Depth > 0 {
		last = min(last, r.limits.Depth)
	}
	if r.limits.Mate > 0 {
		// Nothing is pruned by guesswork, so a mate not found by then does not exist.
		last = min(last, 2*min(r.limits.Mate, last)-1)
	}
	if !r.iterativeDeepening && (r.limits.Depth > 0 || r.limits.Mate > 0) {
		return last, last
	}
	return 1, last
}

// supersedes reports whether an unfinished iteration has found something better
// than best. It began with best's move, so another move is one that has beaten it.
func supersedes(found, best *result, firstIteration bool) bool {
	switch {
	case found.pv.length == 0:
		return false
	case found.score < 0 && found.score.IsMate():
		return false // a move yet to be searched may escape the mate
	}
	return firstIteration || found.pv.moves[0] != best.pv.moves[0]
}

// isSettled reports whether searching deeper would be of no use to the caller.
func (r *run) isSettled(best *result, rootMoves int) bool {
	switch {
	case r.limits.Clock != nil && rootMoves == 1:
		return true
	case !best.score.IsMate():
		return false
	case best.score > 0 && best.score.MateMoves() <= r.limits.Mate:
		return true
	}
	return r.limits.Depth == 0 && best.score.MatePlies() <= best.depth
}

// searchRoot is node for ply 0, which is never a draw and never cut off. It tries
// previous's move first, and returns the best of the moves searched to the end
// and the number begun. If previous has no move it is given one.
func (r *run) searchRoot(depth int, previous *result) (best result, moves int) {
	r.nodes++
	first := previous.pv.moves[0]
	if first == chess.NoMove && r.hashTable {
		first = r.table.Probe(r.board().Hash(), 0).Move
	}
	r.begin(r.board(), 0, first)

	best = result{depth: depth, score: -search.Infinite}
	alpha := -search.Infinite
	for !r.stopped {
		m := r.next()
		if m == chess.NoMove {
			break
		}
		if len(r.limits.SearchMoves) > 0 && !slices.Contains(r.limits.SearchMoves, m) {
			r.generator.Undo()
			continue
		}
		if previous.pv.length == 0 {
			// However soon the search is stopped, it has a move and a score.
			*previous = result{depth: 1, score: -r.glance()}
			previous.pv.join(m, &line{})
		}
		score := r.child(1, depth-1, maxExtensions, alpha, search.Infinite, moves == 0)
		r.generator.Undo()
		moves++
		if score > best.score && !r.stopped {
			best.score = score
			best.pv.join(m, &r.pv[1])
			alpha = r.raise(alpha, score)
		}
	}
	return best, moves
}

// glance scores the position at ply 1 without searching it.
func (r *run) glance() search.Score {
	p := r.board()
	if score, over := r.ruleScore(p, 1); over {
		return score
	}
	return r.evaluate(p)
}

func (r *run) publishGameOver() error {
	switch {
	case r.root.IsCheckmate():
		return r.publish(&result{score: search.MatedAt(0)})
	case r.root.IsStalemate():
		return r.publish(&result{score: search.Draw})
	}
	return errors.New("the move generator is faulty: it has lost the moves of the root position")
}

// publish reports a result, once it is sure that no faulty device made it up.
func (r *run) publish(best *result) error {
	pv := slices.Clone(best.pv.moves[:best.pv.length])
	p := *r.root
	for _, m := range pv {
		if err := p.Play(m); err != nil {
			return fmt.Errorf("the move generator is faulty: %w in %v", err, p)
		}
	}
	usage, err := r.usage()
	if err != nil {
		return err
	}
	r.info = search.Info{
		Depth: best.depth, SelDepth: max(r.selDepth, len(pv)), Score: best.score, PV: pv,
		Nodes: r.nodes, QuiescenceNodes: r.quiescenceNodes, Time: r.timer.Elapsed(), HashFull: r.table.Full(),
		Cycles: usage.Cycles - r.before.Cycles, Transfers: usage.Transfers - r.before.Transfers,
	}
	if r.report != nil {
		info := r.info
		info.PV = slices.Clone(pv) // the callback may change its own
		r.report(info)
	}
	return nil
}

func (r *run) usage() (generator.Usage, error) {
	if meter, ok := r.generator.(generator.Meter); ok {
		return meter.Usage()
	}
	return generator.Usage{}, nil
}
