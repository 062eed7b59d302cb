package chip

import "time"

// An Idler is a Bus to a chip whose clock runs only when it is told to: a model or a
// simulator.
type Idler interface {
	// Idle runs the clock for about so many cycles.
	Idle(cycles int) error
}

// A Waiter's pauses are in cycles, which for a real chip are taken to last cycleTime.
const (
	cycleTime = 50 * time.Nanosecond
	shortest  = 1 << 10
	longest   = 1 << 22 // 0.2 s, so that a dead board is soon noticed
	slice     = 1 << 12 // between looks at the time
)

// A Waiter paces the polls of a chip that works by itself. Each pause is an eighth of the
// job's time so far, so it takes few polls and little is lost after its end.
type Waiter struct {
	// Expected is the cycles that the job should at least take, or 0.
	Expected int64
	waited   int64
}

// Wait lets the chip work for one pause, or until expired says so.
func (w *Waiter) Wait(bus Bus, expired func() bool) error {
	idler, simulated := bus.(Idler)
	for left := min(max(w.waited/8, w.Expected/8, shortest), longest); left > 0 && !expired(); {
		cycles := min(left, slice)
		if simulated {
			if err := idler.Idle(int(cycles)); err != nil {
				return err
			}
		} else {
			began := time.Now()
			time.Sleep(time.Duration(cycles) * cycleTime)
			cycles = max(cycles, int64(time.Since(began)/cycleTime))
		}
		left, w.waited = left-cycles, w.waited+cycles
	}
	return nil
}
