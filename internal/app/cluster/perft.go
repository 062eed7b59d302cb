package cluster

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
	"github.com/gatechess/gatechess/internal/job/suite"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// A count is cut into the subtrees that begin Split plies down. Its batches take them in turns.
type count struct {
	FEN                   string
	Chess960              bool `json:",omitzero"`
	Depth, Split, Batches int
}

type perftWork struct {
	Choice  backend.Choice
	Options backend.PerftOptions
	Counts  []count
}

type perftResult struct {
	Nodes    uint64
	Branches map[chess.Move]uint64
	Usage    *movegen.Usage
}

func (r *perftResult) add(nodes uint64, usage *movegen.Usage) {
	r.Nodes += nodes
	if usage != nil {
		r.Usage = cmp.Or(r.Usage, new(movegen.Usage))
		r.Usage.Cycles, r.Usage.Transfers = r.Usage.Cycles+usage.Cycles, r.Usage.Transfers+usage.Transfers
	}
}

// walk visits the positions so many plies down, each with the first move on its way.
func walk(p *chess.Position, plies int, first chess.Move, visit func(*chess.Position, chess.Move)) {
	if plies == 0 {
		visit(p, first)
		return
	}
	for _, m := range p.LegalMoves() {
		after := *p
		after.PlayUnchecked(m)
		walk(&after, plies-1, cmp.Or(first, m), visit)
	}
}

// cut makes batches of about so many nodes, by the growth of the first plies.
func cut(p *chess.Position, depth int, nodes float64) count {
	const mostBatches, sampled = 20_000, 3
	leaves := func(plies int) (n float64) {
		walk(p, plies, chess.NoMove, func(*chess.Position, chess.Move) { n++ })
		return n
	}
	c := count{FEN: p.FEN(), Chess960: p.IsChess960(), Depth: depth, Batches: 1}
	if depth <= sampled {
		return c
	}
	c.Batches = int(min(max(math.Pow(leaves(sampled), float64(depth)/sampled)/nodes, 1), mostBatches))
	for c.Batches > 1 && c.Split < depth-1 && leaves(c.Split) < float64(4*c.Batches) {
		c.Split++
	}
	return c
}

func (w *perftWork) do(ctx context.Context, permits *Permits, batch int) (*perftResult, error) {
	counts := w.Counts
	for ; len(counts) > 0 && batch >= counts[0].Batches; counts = counts[1:] {
		batch -= counts[0].Batches
	}
	if len(counts) == 0 {
		return nil, errors.New("the job has no such batch")
	}
	c := counts[0]
	root, err := records.ParsePosition(c.FEN, c.Chess960 || w.Choice.Chess960)
	if err = cmp.Or(err, permits.choice(w.Choice)); err != nil {
		return nil, err
	}
	mover, err := w.Choice.OpenMover(w.Options)
	if err != nil {
		return nil, err
	}
	r, turn := &perftResult{Branches: map[chess.Move]uint64{}}, -1
	walk(&root.Position, c.Split, chess.NoMove, func(p *chess.Position, first chess.Move) {
		turn++
		if turn%c.Batches != batch || err != nil {
			return
		}
		var part backend.Count
		part, err = mover.Perft(ctx, p, c.Depth-c.Split)
		r.add(part.Nodes, part.Usage)
		if first != chess.NoMove {
			part.Branches = []perft.Branch{{Move: first, Nodes: part.Nodes}}
		}
		for _, b := range part.Branches {
			r.Branches[b.Move] += b.Nodes
		}
	})
	return r, errors.Join(err, mover.Close())
}

// Perft implements cli.Remote.
func (c *Client) Perft(ctx context.Context, choice backend.Choice, options backend.PerftOptions, plan func(func(*chess.Position, int)) error, job func(suite.Counter) error) error {
	nodes := 2e7 // a few seconds' worth
	if m, _ := choice.Check(); m.Search == engine.Modern {
		nodes = 4e9
	}
	w, batches := &perftWork{Choice: choice, Options: options}, 0
	err := plan(func(p *chess.Position, depth int) {
		w.Counts = append(w.Counts, cut(p, depth, cmp.Or(float64(c.Batch), nodes)))
		batches += w.Counts[len(w.Counts)-1].Batches
	})
	if err != nil {
		return err
	}
	results, err := c.begin(ctx, work{Perft: w}, progress{Batches: batches})
	if err != nil {
		return err
	}
	return job(&counter{results, w.Counts})
}

// A counter answers from the results. It is asked in the order of the plan, but not for all of it.
type counter struct {
	results *reader
	counts  []count
}

func (c *counter) Perft(ctx context.Context, p *chess.Position, depth int) (backend.Count, error) {
	for began := time.Now(); len(c.counts) > 0; {
		next, total := c.counts[0], perftResult{Branches: map[chess.Move]uint64{}}
		for range next.Batches {
			r, err := c.results.must(ctx)
			if err != nil {
				return backend.Count{}, err
			}
			total.add(r.Count.Nodes, r.Count.Usage)
			for m, nodes := range r.Count.Branches {
				total.Branches[m] += nodes
			}
		}
		c.counts = c.counts[1:]
		if next.FEN == p.FEN() && next.Depth == depth {
			whole := backend.Count{Result: perft.Result{Nodes: total.Nodes}, Depth: depth, Time: time.Since(began), Usage: total.Usage}
			for _, m := range p.LegalMoves() {
				if depth > 0 {
					whole.Branches = append(whole.Branches, perft.Branch{Move: m, Nodes: total.Branches[m]})
				}
			}
			return whole, nil
		}
	}
	return backend.Count{}, errors.New("this count was not planned")
}
