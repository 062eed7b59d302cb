package serial

import (
	"fmt"
	"time"
)

// RoundTrip implements chip.Link.
func (b *Bus) RoundTrip() time.Duration { return b.roundTrip }

// Interrupts implements chip.Link.
func (b *Bus) Interrupts() bool { return b.interrupts }

// AwaitInterrupt implements chip.Link. The board sends a lone flag for it.
func (b *Bus) AwaitInterrupt(most time.Duration) (bool, error) {
	if b.err == nil && b.frames.loneFlags == 0 {
		n, err := 0, b.line.SetReadTimeout(max(most, time.Millisecond)) // Windows counts no finer
		if err == nil {
			n, err = b.line.Read(b.input[:])
		}
		if err != nil {
			b.err = fmt.Errorf("serial port %s: the port has gone: %w", b.name, err)
		}
		for _, c := range b.input[:max(n, 0)] {
			b.frames.take(c)
		}
	}
	come := b.frames.loneFlags > 0
	b.interrupts = b.interrupts || come && len(b.frames.frame) == 0
	return come, b.err
}
