// Package lab reruns the papers' experiments on this project's machines, and sets each
// figure beside the paper's.
package lab

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/gatechess/gatechess/internal/base/text"
)

// An Experiment reruns one part of a paper.
type Experiment struct {
	Name   string
	Reruns string
	Claim  string // what the paper found
	run    func(*run) error
}

// Experiments returns them all.
func Experiments() []Experiment {
	return []Experiment{
		{"heuristics", boule + ", Table 5.2", "The chip makes the search 1.5 to 6.3 times as fast, by the heuristics in use.", heuristics},
		{"ordering", boule + ", Tables 5.3 to 5.5", "The most valuable aggressor first, the centre first, the least valuable aggressor in quiescence and checks first each make the tree smaller.", moveOrdering},
		{"rating", boule + ", Table 5.6 and Figures 5.1 and 5.2", "The chip's speed is worth 147 to 346 Elo.", ratingMatches},
		{"generators", boule + ", chapter 3", "It describes the move orders of earlier machines, and gives no figures.", generators},
		{"scaling", boule + ", section 6.2", "It pictures a four-way chess chip, and gives no figures.", scaling},
		{"bus", tsoi + ", Tables 3 to 7", "Transfers take three quarters of the chip's time, and it loses to software by 19%.", busCosts},
		{"lazy-eval", condon, "The fast score can cut off “quite often” without the slow one.", lazyEvaluation},
		{"boards", vuckovic, "The compact board is smaller and faster than an array, and than bitboards on 32 bits. It gives no figures.", boards},
		{"capture-order", bettadapur + ", appendix A1, Table 5.3 and Figure 5.3", "Taking the biggest victim first is best; ordering by aggressor costs 70 times the nodes.", captureOrder},
		{"capture-depth", bettadapur + ", appendix A2 and Figures 5.4 to 5.7", "Four plies save 35% of the nodes and are wrong in 5.5% of cases; odd depths do better than even ones.", captureDepth},
	}
}

// Find returns the experiment of that name.
func Find(name string) (Experiment, error) {
	return text.Find("experiment", name, Experiments(), func(e Experiment) string { return e.Name })
}

// Options say how an experiment is run.
type Options struct {
	Set   Set // the zero value is the built-in one
	Seed  int
	Quick bool // smaller searches, for a first look
	// Progress, if set, is called for each stage. Calls of reach do not overlap.
	Progress func(label string) (reach func(done, total int), end func())
}

// A run is an experiment under way.
type run struct {
	Options
	*Report
	ctx context.Context
}

// Run does the experiment, on all cores. Its counts depend only on the options.
func (e Experiment) Run(ctx context.Context, o Options) (*Report, error) {
	if o.Set.Positions == nil {
		o.Set = builtIn()
	}
	r := &run{o, &Report{Experiment: e, Options: o}, ctx}
	if err := e.run(r); err != nil {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	return r.Report, nil
}

// size picks a figure for a full run or a quick one.
func size[T any](r *run, full, quick T) T {
	if r.Quick {
		return quick
	}
	return full
}

// parallel does so many jobs on all cores, and returns their results in order.
func parallel[T any](r *run, jobs int, job func(ctx context.Context, i int) (T, error)) ([]T, error) {
	reach, end := func(int, int) {}, func() {}
	if r.Progress != nil {
		reach, end = r.Progress(r.Name)
	}
	defer end()
	reach(0, jobs)
	results, done := make([]T, jobs), 0
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(r.ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < jobs && ctx.Err() == nil; i++ {
		group.Go(func() (err error) {
			results[i], err = job(ctx, i)
			mu.Lock()
			defer mu.Unlock()
			done++
			reach(done, jobs)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, r.ctx.Err()
}

// grid does a job for each of so many variants on each position, and returns the results
// by variant. The variants of a position run close together in time.
func grid[T any](r *run, variants int, positions []Position, job func(ctx context.Context, variant int, p *Position) (T, error)) ([][]T, error) {
	flat, err := parallel(r, variants*len(positions), func(ctx context.Context, i int) (T, error) {
		return job(ctx, i%variants, &positions[i/variants])
	})
	results := make([][]T, variants)
	for row := range slices.Chunk(flat, variants) {
		for variant, result := range row {
			results[variant] = append(results[variant], result)
		}
	}
	return results, err
}
