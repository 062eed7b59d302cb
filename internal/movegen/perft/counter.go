package perft

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/memory"
	"github.com/gatechess/gatechess/internal/movegen/vector"
)

// The limits of [Options].
const (
	MaxThreads = 256
	MaxHashMB  = 1024 << (bits.UintSize / 64 * 6) // 64 GB; 1 GB on 32-bit systems
)

const (
	// tasksPerThread keeps a thread from waiting long for the last of the others.
	tasksPerThread = 16
	// minSplitDepth is the smallest task that is worth sharing out.
	minSplitDepth = 4
)

var errOverflow = errors.New("the count does not fit in 64 bits")

// Options set up a [Counter]. The zero value is one thread and no hash table.
type Options struct {
	Threads int
	HashMB  int
}

// A Counter counts on the vector path, with the last ply in bulk. It keeps its
// hash table from one count to the next. It runs one count at a time.
type Counter struct {
	workers []worker
}

// NewCounter checks the options and sets aside the hash table.
func NewCounter(o Options) (*Counter, error) {
	if o.Threads < 0 || o.Threads > MaxThreads {
		return nil, fmt.Errorf("perft runs on 1 to %d threads, not %d", MaxThreads, o.Threads)
	}
	if o.HashMB < 0 || o.HashMB > MaxHashMB {
		return nil, fmt.Errorf("perft's hash table has 0 to %d MB, not %d", MaxHashMB, o.HashMB)
	}
	if err := memory.Check(o.HashMB); err != nil {
		return nil, err
	}
	c, shared := &Counter{workers: make([]worker, max(o.Threads, 1))}, newTable(o.HashMB)
	for i := range c.workers {
		c.workers[i].table = shared
	}
	return c, nil
}

// Count counts the sequences of depth legal moves from pos. If ctx ends first, it
// returns the context's error. It also fails if the count passes 64 bits.
func (c *Counter) Count(ctx context.Context, pos *chess.Position, depth int) (Result, error) {
	if err := checkDepth(depth); err != nil {
		return Result{}, err
	}
	if depth == 0 {
		return Result{Nodes: 1}, nil
	}
	var result Result
	var tasks []task
	for i, m := range pos.LegalMoves() {
		child := *pos
		child.PlayUnchecked(m)
		result.Branches = append(result.Branches, Branch{Move: m})
		tasks = append(tasks, task{board: vector.NewBoard(&child), depth: depth - 1, branch: i})
	}
	tasks = c.split(tasks)
	if err := c.run(ctx, tasks); err != nil {
		return Result{}, err
	}
	for _, t := range tasks {
		var err error
		if result.Nodes, err = add(result.Nodes, t.nodes); err != nil {
			return Result{}, err
		}
		result.Branches[t.branch].Nodes += t.nodes
	}
	return result, nil
}

// A task is a subtree that one thread counts.
type task struct {
	board  vector.Board
	depth  int
	branch int // the root move that it comes from
	nodes  uint64
}

// split replaces the deepest tasks by their children until all threads have enough.
func (c *Counter) split(tasks []task) []task {
	enough := tasksPerThread * (len(c.workers) - 1)
	for len(tasks) > 0 && len(tasks) < enough && tasks[0].depth >= minSplitDepth {
		parent := tasks[0]
		tasks = tasks[1:]
		for _, child := range c.workers[0].children(&parent.board, parent.depth) {
			tasks = append(tasks, task{board: child, depth: parent.depth - 1, branch: parent.branch})
		}
	}
	return tasks
}

// run fills in the tasks' nodes. The first failure stops every thread.
func (c *Counter) run(ctx context.Context, tasks []task) error {
	shared, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var taken atomic.Int64
	var threads sync.WaitGroup
	for i := range min(len(c.workers), len(tasks)) {
		threads.Go(func() {
			for n := taken.Add(1); n <= int64(len(tasks)) && shared.Err() == nil; n = taken.Add(1) {
				t := &tasks[n-1]
				var err error
				if t.nodes, err = c.workers[i].count(shared, &t.board, t.depth); err != nil {
					stop(err)
				}
			}
		})
	}
	threads.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	return context.Cause(shared)
}

func add(a, b uint64) (uint64, error) {
	sum, carry := bits.Add64(a, b, 0)
	if carry != 0 {
		return 0, errOverflow
	}
	return sum, nil
}
