package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
)

type analyzeWork struct {
	Choice   backend.Choice
	Depth    int
	Nodes    uint64
	MoveTime time.Duration
}

// A task is one search. It is of the game before it with one move more, or else starts at a FEN.
type task struct {
	FEN      string     `json:",omitzero"`
	Chess960 bool       `json:",omitzero"`
	Move     chess.Move `json:",omitzero"`
	Depths   bool       `json:",omitzero"` // the result of each depth is wanted
}

type searched struct {
	Info   engine.Info
	Depths []engine.Info `json:",omitzero"`
	Err    string        `json:",omitzero"`
}

// A planner notes the searches of each position or game, which share a transposition table.
type planner struct{ units [][]task }

func (p *planner) NewGame() { p.units = append(p.units, nil) }

func (p *planner) Search(_ context.Context, game *chess.Game, _ engine.Limits, report func(engine.Info)) (engine.Info, error) {
	t, unit := task{Depths: report != nil}, &p.units[len(p.units)-1]
	if game.Len() == 0 {
		t.FEN, t.Chess960 = game.Position().FEN(), game.Position().IsChess960()
	} else {
		t.Move = game.Moves()[game.Len()-1]
	}
	*unit = append(*unit, t)
	return engine.Info{}, nil
}

func (w *analyzeWork) do(ctx context.Context, permits *Permits, f folder, batch int) (results [][]searched, err error) {
	var units [][]task
	if err := cmp.Or(permits.choice(w.Choice), f.get(tasksFile(batch), &units)); err != nil {
		return nil, err
	}
	e, err := w.Choice.OpenEngine()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	for _, unit := range units {
		e.NewGame()
		game, found := chess.NewGame(), []searched{}
		for _, t := range unit {
			if game, err = t.follow(game); err != nil {
				return nil, err
			}
			var s searched
			if s.Info, err = e.Search(ctx, game, engine.Limits{Depth: w.Depth, Nodes: w.Nodes, MoveTime: w.MoveTime}, func(info engine.Info) {
				if t.Depths {
					s.Depths = append(s.Depths, info)
				}
			}); err != nil {
				s.Err = err.Error()
			}
			found = append(found, s)
		}
		results = append(results, found)
	}
	return results, nil
}

func (t task) follow(game *chess.Game) (*chess.Game, error) {
	if t.FEN == "" {
		return game, game.Play(t.Move)
	}
	start, err := records.ParsePosition(t.FEN, t.Chess960)
	return chess.NewGameFrom(start.Position), err
}

// Analyze implements cli.Remote.
func (c *Client) Analyze(ctx context.Context, choice backend.Choice, limits engine.Limits, plan, job func(backend.Searcher) error) error {
	var p planner
	if err := plan(&p); err != nil {
		return err
	}
	batches := 0
	for units := range slices.Chunk(p.units, cmp.Or(c.Batch, 2)) {
		if err := c.folder().put(tasksFile(batches), units); err != nil {
			return err
		}
		batches++
	}
	results, err := c.begin(ctx, work{Analyze: &analyzeWork{choice, limits.Depth, limits.Nodes, limits.MoveTime}}, progress{Batches: batches})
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
