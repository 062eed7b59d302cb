package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/backend"
)

type analyzeWork struct {
	annotate.Engine
	Depth, Mate int
	Nodes       uint64
	MoveTime    time.Duration
	SearchMoves []chess.Move `json:",omitzero"`
}

// A task is one search.
type task struct {
	Game   *chess.Game
	Depths bool `json:",omitzero"` // the result of each depth is wanted
}

type searched struct {
	Info   engine.Info
	Depths []engine.Info `json:",omitzero"`
	Err    string        `json:",omitzero"`
}

// A planner notes the searches, in units that share a transposition table, and stores each full batch.
type planner struct {
	client  *Client
	units   [][]task
	batches int
	err     error
}

func (p *planner) NewGame() {
	if len(p.units) == cmp.Or(p.client.Batch, 2) {
		p.flush()
	}
	p.units = append(p.units, nil)
}

func (p *planner) flush() {
	if p.err == nil && len(p.units) > 0 {
		p.err = p.client.folder().put(tasksFile(p.batches), p.units)
		p.batches++
	}
	p.units = nil
}

func (p *planner) Search(_ context.Context, game *chess.Game, _ engine.Limits, report func(engine.Info)) (engine.Info, error) {
	unit := &p.units[len(p.units)-1]
	*unit = append(*unit, task{game.Clone(), report != nil})
	return engine.Info{}, nil
}

func (w *analyzeWork) do(ctx context.Context, permits *Permits, f folder, batch int) (results [][]searched, err error) {
	var units [][]task
	if w.Spec != nil {
		err = permits.spec(w.Spec)
	}
	if err = cmp.Or(err, permits.choice(w.Choice), f.get(tasksFile(batch), &units)); err != nil {
		return nil, err
	}
	e, _, err := w.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	limits := engine.Limits{Depth: w.Depth, Mate: w.Mate, Nodes: w.Nodes, MoveTime: w.MoveTime, SearchMoves: w.SearchMoves}
	for _, unit := range units {
		e.NewGame()
		found := make([]searched, len(unit))
		for i, t := range unit {
			s := &found[i]
			if s.Info, err = e.Search(ctx, cmp.Or(t.Game, chess.NewGame()), limits, func(info engine.Info) {
				if t.Depths {
					s.Depths = append(s.Depths, info)
				}
			}); err != nil {
				s.Err = err.Error()
			}
		}
		results = append(results, found)
	}
	return results, nil
}

// Analyze implements cli.Remote.
func (c *Client) Analyze(ctx context.Context, e annotate.Engine, limits engine.Limits, plan, job func(...backend.Searcher) error) error {
	p := planner{client: c}
	err := plan(&p)
	p.flush()
	if err = cmp.Or(err, p.err); err != nil {
		return err
	}
	w := &analyzeWork{e, limits.Depth, limits.Mate, limits.Nodes, limits.MoveTime, limits.SearchMoves}
	results, err := c.begin(ctx, work{Analyze: w}, progress{Batches: p.batches})
	if err != nil {
		return err
	}
	return job(&searcher{results: results})
}

// A searcher answers from the results, in the order of the plan.
type searcher struct {
	results *reader
	units   [][]searched // what is left of the last batch
	unit    []searched
	fresh   bool // the next search begins a unit
}

func (s *searcher) NewGame() { s.fresh = true }

func (s *searcher) Search(ctx context.Context, _ *chess.Game, _ engine.Limits, report func(engine.Info)) (engine.Info, error) {
	for s.fresh {
		if len(s.units) > 0 {
			s.unit, s.units, s.fresh = s.units[0], s.units[1:], false
			continue
		}
		r, err := s.results.must(ctx)
		if err != nil {
			return engine.Info{}, err
		}
		s.units = r.Searches
	}
	if len(s.unit) == 0 {
		return engine.Info{}, errors.New("this search was not planned")
	}
	found := s.unit[0]
	s.unit = s.unit[1:]
	for i := 0; i < len(found.Depths) && report != nil; i++ {
		report(found.Depths[i])
	}
	if found.Err != "" {
		return found.Info, errors.New(found.Err)
	}
	return found.Info, nil
}
