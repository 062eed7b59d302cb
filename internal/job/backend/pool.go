package backend

import (
	"context"
	"sync"
)

// A Pool shares tasks among searchers. The tasks start in the order in which they were given.
type Pool struct {
	ctx  context.Context
	stop context.CancelFunc
	idle chan Searcher

	mu      sync.Mutex
	started chan struct{} // closed once the latest task has its searcher
	running sync.WaitGroup
}

// NewPool returns a pool whose tasks are cut short at the end of ctx.
func NewPool(ctx context.Context, searchers ...Searcher) *Pool {
	p := &Pool{idle: make(chan Searcher, len(searchers)), started: make(chan struct{})}
	p.ctx, p.stop = context.WithCancel(ctx)
	close(p.started)
	for _, s := range searchers {
		p.idle <- s
	}
	return p
}

// Ahead is how many records to begin ahead, so that a slow one leaves no searcher idle.
func (p *Pool) Ahead() int { return 4 * cap(p.idle) }

// Go queues a task, and returns at once. After Close it does nothing.
func (p *Pool) Go(task func(context.Context, Searcher)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.started == nil {
		return
	}
	earlier, started := p.started, make(chan struct{})
	p.started = started
	p.running.Go(func() {
		<-earlier
		s := <-p.idle
		close(started)
		task(p.ctx, s)
		p.idle <- s
	})
}

// Close cuts the tasks short, and waits for their end. The searchers stay open.
func (p *Pool) Close() {
	p.mu.Lock()
	p.started = nil
	p.mu.Unlock()
	p.stop()
	p.running.Wait()
}
