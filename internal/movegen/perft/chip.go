package perft

import (
	"context"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

// OnChip is Walk with one command to the chip or, to divide, one for each first move.
func OnChip(ctx context.Context, c movegen.Counter, pos *chess.Position, depth int, divide bool) (result Result, err error) {
	if err := checkStack(c.MaxPly(), depth); err != nil {
		return Result{}, err
	}
	if depth == 0 {
		return Result{Nodes: 1}, nil
	}
	if !divide {
		result.Nodes, err = c.Count(ctx, pos, depth)
		return result, err
	}
	moves, err := c.Moves(ctx, pos)
	if err != nil {
		return Result{}, err
	}
	for _, m := range moves {
		next, nodes := *pos, uint64(1)
		if err = next.Play(m); err == nil && depth > 1 {
			nodes, err = c.Count(ctx, &next, depth-1)
		}
		if err != nil {
			return Result{}, err
		}
		result.Nodes += nodes
		result.Branches = append(result.Branches, Branch{m, nodes})
	}
	return result, nil
}
