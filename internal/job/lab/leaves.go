package lab

import (
	"context"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
)

// A leafCollector is a generator that keeps the positions of one ply, if they have a capture.
type leafCollector struct {
	movegen.Generator
	ply, depth int
	fullWidth  [4]bool // by ply, of the current list
	seen       map[uint64]bool
	leaves     []chess.Position
}

func (c *leafCollector) Begin(r movegen.Request) {
	if c.ply < len(c.fullWidth) {
		c.fullWidth[c.ply] = r.Scope == movegen.All
	}
	c.Generator.Begin(r)
}

func (c *leafCollector) Next() chess.Move {
	m := c.Generator.Next()
	if m == chess.NoMove {
		return m
	}
	c.ply++
	if p := c.Position(); c.ply == c.depth && c.fullWidth[c.ply-1] && !c.seen[p.Hash()] {
		c.seen[p.Hash()] = true
		if slices.ContainsFunc(p.LegalMoves(), p.IsCapture) {
			c.leaves = append(c.leaves, *p)
		}
	}
	return m
}

func (c *leafCollector) Undo() {
	c.Generator.Undo()
	c.ply--
}

// leaves returns, for each position, the leaves of a 2-ply and of a 3-ply search that are not
// quiet. A quick run keeps only every so many.
func (r *run) leaves() ([][]chess.Position, error) {
	stride := size(r, 1, 25)
	all, err := parallel(r, len(r.Set.Positions), func(ctx context.Context, i int) ([]chess.Position, error) {
		c, p := &leafCollector{Generator: movelist.New(), seen: map[uint64]bool{}}, Position{Position: r.Set.Positions[i].Position}
		searcher := contender{generator: func() (movegen.Generator, error) { return c, nil }, settings: only("AB,P,Q,TT,K", "iterative-deepening=true", "hash=1")}
		for c.depth = 2; c.depth <= 3; c.depth++ {
			if _, err := searcher.search(ctx, nil, &p, c.depth, nil); err != nil {
				return nil, err
			}
		}
		return every(stride, c.leaves), nil
	})
	count := 0
	for _, leaves := range all {
		count += len(leaves)
	}
	r.note("The capture searches start from %d leaves of 2-ply and 3-ply alpha-beta searches, each with a capture to make.", count)
	return all, err
}

func every(stride int, positions []chess.Position) (some []chess.Position) {
	for i := 0; i < len(positions); i += stride {
		some = append(some, positions[i])
	}
	return some
}
