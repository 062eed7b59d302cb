package perft

import (
	"context"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

// Walk counts through g, making and undoing every move, the last ply's too.
// If ctx ends first, it returns the context's error.
func Walk(ctx context.Context, g movegen.Generator, pos *chess.Position, depth int) (Result, error) {
	if err := checkStack(g.MaxPly(), depth); err != nil {
		return Result{}, err
	}
	if err := g.Load(pos); err != nil {
		return Result{}, err
	}
	result := Result{Nodes: 1}
	if depth > 0 {
		result = divide(ctx, g, depth)
	}
	if err := g.Err(); err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return result, nil
}

func checkStack(plies, depth int) error {
	if depth > plies {
		return fmt.Errorf("depth %d is more than the generator's stack of %d plies holds", depth, plies)
	}
	return checkDepth(depth)
}

func divide(ctx context.Context, g movegen.Generator, depth int) (result Result) {
	g.Begin(movegen.Request{})
	for m := g.Next(); m != chess.NoMove; m = g.Next() {
		nodes := walk(ctx, g, depth-1)
		g.Undo()
		result.Nodes += nodes
		result.Branches = append(result.Branches, Branch{m, nodes})
	}
	return result
}

// walk stops short once ctx has ended. It looks at every list, because a move
// can take milliseconds on a slow bus.
func walk(ctx context.Context, g movegen.Generator, depth int) (nodes uint64) {
	if depth == 0 {
		return 1
	}
	if ctx.Err() != nil {
		return 0
	}
	g.Begin(movegen.Request{})
	for g.Next() != chess.NoMove {
		nodes += walk(ctx, g, depth-1)
		g.Undo()
	}
	return nodes
}
