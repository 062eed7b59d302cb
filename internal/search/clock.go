package search

import (
	"context"
	"math"
	"time"
)

// Clock is the mover's clock. The engine package documents the fields.
type Clock struct {
	Left      time.Duration
	Increment time.Duration
	MovesToGo int
	Overhead  time.Duration
}

const (
	forever = time.Duration(math.MaxInt64)
	// longest keeps sums and multiples of a caller's times from overflowing.
	longest = 10000 * time.Hour
	// shortest is what "at once" gets: enough for one ply on most generators,
	// so that a player short of time does not have to move blindly.
	shortest = time.Millisecond
)

// A Budget is how a search spends its clock.
type Budget struct {
	// Left and Increment are the parts of those that make the soft limit, after which no iteration
	// is begun. Spending only some of the increment keeps some in hand, for a stall.
	Left, Increment float64
	// Hard is the multiple of that at which the iteration under way is given up.
	Hard float64
}

// PlainBudget is for a search whose every iteration takes longer than all before it.
var PlainBudget = Budget{Left: 0.024, Increment: 0.3, Hard: 5}

func (b Budget) limits(c *Clock) (soft, hard time.Duration) {
	const lastMovesPart = 0.6 // of an even share of the time until the control
	bounded := func(d time.Duration) time.Duration { return min(max(d, 0), longest) }
	usable := bounded(bounded(c.Left) - bounded(c.Overhead))
	if c.MovesToGo > 0 {
		b.Left = max(b.Left, lastMovesPart/float64(c.MovesToGo))
	}
	share := b.Left*float64(usable) + b.Increment*float64(bounded(c.Increment))

	// The increment comes after the move, so only the time left can be spent.
	ceiling := usable / 2
	if c.MovesToGo == 1 {
		ceiling = usable * 4 / 5
	}
	hard = min(time.Duration(share*b.Hard), ceiling)
	return min(time.Duration(share), hard), hard
}

// The Timer looks at the time about once per pollPeriod, however long a node takes.
const (
	pollPeriod = 100 * time.Microsecond
	maxStride  = 256
)

// A Timer tells a search when its time, its nodes or its context have run out.
type Timer struct {
	now        func() time.Time
	done       <-chan struct{}
	ponderHit  <-chan struct{} // nil once the clock runs
	start      time.Time
	clockStart time.Time
	soft, hard time.Duration
	maxNodes   uint64

	lastPoll time.Time
	nextPoll uint64 // a node count
	stride   uint64
}

// StartTimer starts timing a search.
func StartTimer(ctx context.Context, limits *Limits) Timer {
	return PlainBudget.Start(ctx, limits)
}

// Start is StartTimer for a search with its own budget.
func (b Budget) Start(ctx context.Context, limits *Limits) Timer {
	return b.StartOn(ctx, limits, time.Now)
}

// StartOn is Start with another clock than the wall's.
func (b Budget) StartOn(ctx context.Context, limits *Limits, now func() time.Time) Timer {
	start := now()
	t := Timer{
		now: now, done: ctx.Done(), ponderHit: limits.PonderHit,
		start: start, clockStart: start, lastPoll: start,
		soft: forever, hard: forever, maxNodes: math.MaxUint64, stride: 1,
	}
	if limits.Nodes > 0 {
		t.maxNodes = limits.Nodes
	}
	if limits.Clock != nil {
		t.soft, t.hard = b.limits(limits.Clock)
	}
	if limits.MoveTime != 0 {
		t.hard = min(t.hard, limits.MoveTime)
		if limits.MoveTime < 0 {
			t.soft = 0
		}
	}
	t.hard = max(t.hard, shortest)
	return t
}

// Elapsed is the time since the search began, pondering included.
func (t *Timer) Elapsed() time.Duration { return t.now().Sub(t.start) }

// Most is the longest that the search may take, once its clock runs.
func (t *Timer) Most() time.Duration { return t.hard }

// Expired reports whether a search that has visited that many nodes must stop
// before the next. It is cheap enough to ask at every node.
func (t *Timer) Expired(nodes uint64) bool { return nodes >= t.nextPoll && t.poll(nodes) }

// IsUp is Expired for a search that counts its nodes elsewhere. It always looks at the time.
func (t *Timer) IsUp() bool { return t.poll(0) }

// Deepen reports whether another iteration is worth beginning.
func (t *Timer) Deepen(nodes uint64) bool { return t.DeepenStretched(nodes, 1) }

// DeepenStretched is Deepen for a move that deserves stretch times the usual share of the clock.
func (t *Timer) DeepenStretched(nodes uint64, stretch float64) bool {
	return !t.poll(nodes) && (t.ponderHit != nil || float64(t.lastPoll.Sub(t.clockStart)) < float64(t.soft)*stretch)
}

func (t *Timer) poll(nodes uint64) (expired bool) {
	now := t.now()
	if now.Sub(t.lastPoll) < pollPeriod {
		t.stride = min(2*t.stride, maxStride)
	} else {
		t.stride = max(t.stride/4, 1)
	}
	t.lastPoll = now

	if isClosed(t.ponderHit) {
		t.ponderHit, t.clockStart = nil, now
	}
	if nodes >= t.maxNodes || isClosed(t.done) || t.ponderHit == nil && now.Sub(t.clockStart) >= t.hard {
		t.nextPoll = 0
		return true
	}
	t.nextPoll = min(nodes+t.stride, t.maxNodes)
	return false
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
