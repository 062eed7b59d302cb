package search

import (
	"context"
	"math"
	"testing"
	"time"
)

const ms = time.Millisecond

// spend runs a search in simulated time that visits nodes until the timer stops
// it, and returns how long that took. A ponder hit comes after hitAfter.
func spend(limits Limits, perNode, hitAfter time.Duration) time.Duration {
	var elapsed time.Duration
	hit := make(chan struct{})
	if hitAfter > 0 {
		limits.PonderHit = hit
	}
	timer := PlainBudget.StartOn(context.Background(), &limits, func() time.Time { return time.Unix(0, 0).Add(elapsed) })
	for nodes := uint64(0); !timer.Expired(nodes); nodes++ {
		elapsed += perNode
		if elapsed == hitAfter {
			close(hit)
		}
	}
	return elapsed
}

func TestTimeSpent(t *testing.T) {
	for name, c := range map[string]struct {
		limits      Limits
		least, most time.Duration
	}{
		"flag fallen":           {Limits{Clock: &Clock{Left: -20 * ms}}, 0, 2 * ms},
		"no time":               {Limits{Clock: &Clock{Increment: 100 * ms}}, 0, 2 * ms},
		"one millisecond":       {Limits{Clock: &Clock{Left: ms, Increment: 2000 * ms}}, 0, 2 * ms},
		"all overhead":          {Limits{Clock: &Clock{Left: 90 * ms, Overhead: 100 * ms}}, 0, 2 * ms},
		"increment comes later": {Limits{Clock: &Clock{Left: 200 * ms, Increment: 5000 * ms}}, 50 * ms, 150 * ms},
		"last move":             {Limits{Clock: &Clock{Left: 300 * ms, MovesToGo: 1}}, 200 * ms, 270 * ms},
		"sudden death":          {Limits{Clock: &Clock{Left: 1000 * ms}}, 30 * ms, 200 * ms},
		"negative extras":       {Limits{Clock: &Clock{1000 * ms, -time.Hour, -3, -time.Hour}}, 30 * ms, 200 * ms},
		"at once":               {Limits{MoveTime: -1}, 0, 2 * ms},
		"move time":             {Limits{MoveTime: 70 * ms}, 70 * ms, 71 * ms},
		"the first limit":       {Limits{MoveTime: 70 * ms, Clock: &Clock{math.MaxInt64, math.MaxInt64, 1, 0}}, 70 * ms, 71 * ms},
	} {
		// From a fast processor to a chip behind a serial port.
		for _, perNode := range []time.Duration{100 * time.Nanosecond, 10 * time.Microsecond, ms} {
			if got := spend(c.limits, perNode, 0); got < c.least || got > c.most {
				t.Errorf("%s at %v a node: spent %v, want %v to %v", name, perNode, got, c.least, c.most)
			}
		}
	}
}

func TestClockStartsAtPonderHit(t *testing.T) {
	limits := Limits{Clock: &Clock{Left: 1000 * ms}}
	plain, pondered := spend(limits, ms, 0), spend(limits, ms, 1200*ms)
	if pondered != 1200*ms+plain {
		t.Errorf("spent %v, want 1.2s and then %v", pondered, plain)
	}
}

func TestNodeLimitIsExact(t *testing.T) {
	for _, nodes := range []uint64{1, 2, 1000, 12345} {
		if got := spend(Limits{Nodes: nodes}, time.Nanosecond, 0); got != time.Duration(nodes) {
			t.Errorf("%d nodes visited, want %d", got, nodes)
		}
	}
}

func TestNoIterationBeginsLate(t *testing.T) {
	now := time.Unix(0, 0)
	timer := PlainBudget.StartOn(context.Background(), &Limits{Clock: &Clock{Left: 1000 * ms}}, func() time.Time { return now })
	if !timer.Deepen(1) {
		t.Error("no iteration at the start")
	}
	now = now.Add(50 * ms)
	if timer.Deepen(2) || timer.Expired(1000) {
		t.Error("after its share, a move should finish its iteration and begin no other")
	}
}

func TestAGameNeverRunsOutOfTime(t *testing.T) {
	for _, clock := range []Clock{{Left: 500 * ms, Increment: 5 * ms}, {Left: time.Minute, MovesToGo: 40}} {
		for move := 1; move <= 200; move++ {
			_, hard := PlainBudget.limits(&clock)
			clock.Left -= max(hard, shortest)
			if clock.Left <= 0 {
				t.Fatalf("flag fell at move %d: %+v", move, clock)
			}
			clock.Left += clock.Increment
			clock.MovesToGo--
			if clock.MovesToGo == 0 {
				clock.Left, clock.MovesToGo = clock.Left+time.Minute, 40
			}
		}
	}
}
