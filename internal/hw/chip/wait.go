package chip

import "time"

// An Idler is a Bus to a chip whose clock runs only when it is told to: a model or a
// simulator.
type Idler interface {
	// Idle runs the clock for about so many cycles.
	Idle(cycles int) error
}

// A Link is a Bus to a real chip, on which each read waits for a reply that is slow to come.
// It fails by itself once the chip has been reset.
type Link interface {
	// RoundTrip is how long a reply has lately taken.
	RoundTrip() time.Duration
	// AwaitInterrupt waits for the chip's interrupt for about so long, and reports whether it has come since the last read.
	AwaitInterrupt(most time.Duration) (bool, error)
	// Interrupts reports whether one has ever come.
	Interrupts() bool
}

// RoundTrip returns that of a Link, and 0 for any other bus.
func RoundTrip(bus Bus) time.Duration {
	if link, ok := bus.(Link); ok {
		return link.RoundTrip()
	}
	return 0
}

// A Waiter's pauses are in cycles, which for a real chip are taken to last cycleTime.
const (
	cycleTime = 50 * time.Nanosecond
	shortest  = 1 << 10
	longest   = 1 << 22 // 0.2 s, so that a dead board is soon noticed
	slice     = 1 << 12 // between looks at the time
	// With an interrupt to end it, a pause only has to notice a dead board.
	interruptible = int64(time.Second / cycleTime)
)

// A Waiter paces the polls of a chip that works by itself. Each pause is an eighth of the
// job's time so far, so it takes few polls and little is lost after its end.
type Waiter struct {
	// Expected is the cycles that the job should at least take, or 0.
	Expected int64
	waited   int64
}

// Wait lets the chip work for one pause, or until it interrupts or expired says so.
func (w *Waiter) Wait(bus Bus, expired func() bool) error {
	left := min(max(w.waited/8, w.Expected/8, shortest), longest)
	if link, ok := bus.(Link); ok && link.Interrupts() {
		left = interruptible
	}
	for left > 0 && !expired() {
		cycles, interrupted, err := pause(bus, min(left, slice))
		if err != nil || interrupted {
			return err
		}
		left, w.waited = left-cycles, w.waited+cycles
	}
	return nil
}

func pause(bus Bus, cycles int64) (passed int64, interrupted bool, err error) {
	began := time.Now()
	switch b := bus.(type) {
	case Idler:
		return cycles, false, b.Idle(int(cycles))
	case Link:
		interrupted, err = b.AwaitInterrupt(time.Duration(cycles) * cycleTime)
	default:
		time.Sleep(time.Duration(cycles) * cycleTime)
	}
	return max(cycles, int64(time.Since(began)/cycleTime)), interrupted, err
}
