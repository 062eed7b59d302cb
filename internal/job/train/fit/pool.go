package fit

import (
	"runtime"
	"sync/atomic"
)

// A workerPool is threads that work in step. They meet every few milliseconds, and waking a
// sleeping core can take as long on a virtual machine, so they wait without sleeping.
type workerPool struct {
	size      int
	task      func(thread int) // nil sends them home
	round     atomic.Int64
	remaining atomic.Int64
}

func newWorkerPool(size int) *workerPool {
	c := &workerPool{size: size}
	for thread := 1; thread < size; thread++ {
		go c.serve(thread)
	}
	return c
}

// await spins, and now and then lets other goroutines run.
func await(counter *atomic.Int64, value int64) {
	for spins := 1; counter.Load() != value; spins++ {
		if spins%4096 == 0 {
			runtime.Gosched()
		}
	}
}

func (c *workerPool) serve(thread int) {
	for round := int64(1); ; round++ {
		await(&c.round, round)
		if c.task == nil {
			return
		}
		c.task(thread)
		c.remaining.Add(-1)
	}
}

// share splits n things evenly among the threads, the caller's included, and waits for them.
func (c *workerPool) share(n int, work func(thread, first, end int)) {
	c.task = func(thread int) { work(thread, n*thread/c.size, n*(thread+1)/c.size) }
	c.remaining.Store(int64(c.size - 1))
	c.round.Add(1)
	c.task(0)
	await(&c.remaining, 0)
}

func (c *workerPool) stop() {
	c.task = nil
	c.round.Add(1)
}
