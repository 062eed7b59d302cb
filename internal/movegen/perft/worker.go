package perft

import (
	"context"

	"github.com/gatechess/gatechess/internal/movegen/vector"
)

// minHashDepth is the smallest subtree that goes in the hash table. Smaller ones
// fill too few lanes to be worth counting one by one.
const minHashDepth = 3

// A worker is one thread's memory. It goes depth first down to subtrees that the
// vector path counts whole.
type worker struct {
	table  table
	tree   *vector.Tree // made on first use
	boards [MaxDepth][]vector.Board
}

func (w *worker) vectorTree() *vector.Tree {
	if w.tree == nil {
		w.tree = vector.NewTree()
	}
	return w.tree
}

// children stay valid until the next call for the same depth.
func (w *worker) children(b *vector.Board, depth int) []vector.Board {
	w.boards[depth] = w.vectorTree().AppendChildren(w.boards[depth][:0], b)
	return w.boards[depth]
}

func (w *worker) count(ctx context.Context, b *vector.Board, depth int) (nodes uint64, err error) {
	if w.table == nil && depth <= vector.MaxDepth || depth < minHashDepth {
		return w.vectorTree().Count(b, depth), nil
	}
	if w.table == nil {
		return w.countChildren(ctx, b, depth)
	}
	key := b.Key()
	if known, found := w.table.get(key, depth); found {
		return known, nil
	}
	if depth == minHashDepth {
		nodes = w.vectorTree().Count(b, depth)
	} else if nodes, err = w.countChildren(ctx, b, depth); err != nil {
		return 0, err
	}
	w.table.put(key, depth, nodes)
	return nodes, nil
}

func (w *worker) countChildren(ctx context.Context, b *vector.Board, depth int) (total uint64, err error) {
	children := w.children(b, depth)
	for i := range children {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		nodes, err := w.count(ctx, &children[i], depth-1)
		if err == nil {
			total, err = add(total, nodes)
		}
		if err != nil {
			return 0, err
		}
	}
	return total, nil
}
