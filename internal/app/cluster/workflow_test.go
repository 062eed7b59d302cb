package cluster

import (
	"testing"
	"time"
)

func TestTheWindowFollowsTheWorkers(t *testing.T) {
	p := progress{Window: firstWindow}
	for _, c := range []struct {
		waited time.Duration
		want   int
	}{{time.Minute / 2, firstWindow}, {time.Second, mostWindow}, {2 * time.Minute, leastWindow}} {
		for range 2 * mostWindow {
			p.fit(receipt{Waited: c.waited, Worked: time.Minute})
		}
		if p.Window != c.want {
			t.Errorf("after waits of %v the window is %d, want %d", c.waited, p.Window, c.want)
		}
	}
}
