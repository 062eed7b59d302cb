package console

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

const redraw = 200 * time.Millisecond

// ShowProgress shows a bar until end is called, if standard error is a terminal.
// Only then does it ask steps how many there will be. If steps is nil or gives 0,
// the bar is a spinner.
func (c *Console) ShowProgress(label string, steps func() int) (end func()) {
	if !isTerminal(c.errOut) {
		return func() {}
	}
	return c.showProgress(label, steps)
}

// ShowCount is like ShowProgress for work that knows how far it is, and may not start
// at the beginning. Calls of reach must not overlap, and the first one shows the bar.
func (c *Console) ShowCount(label string) (reach func(done, total int), end func()) {
	var endBar func()
	reach = func(done, total int) {
		if endBar == nil {
			endBar = c.ShowProgress(label, func() int { return total })
		}
		c.locked(func() {
			if c.bar != nil {
				_ = c.bar.Set(min(done, total))
			}
		})
	}
	return reach, func() {
		if endBar != nil {
			endBar()
		}
	}
}

// ShowReading is like ShowProgress for work that is measured by the bytes read from
// the named files, through [Console.Counted].
func (c *Console) ShowReading(label string, names ...string) (end func()) {
	if !isTerminal(c.errOut) {
		return func() {}
	}
	size := func() (total int) {
		for _, name := range names {
			info, err := os.Stat(name)
			if name == "-" || err != nil || !info.Mode().IsRegular() {
				return 0
			}
			total += int(info.Size())
		}
		return total
	}
	return c.showProgress(label, size, progressbar.OptionShowBytes(true), progressbar.OptionThrottle(redraw))
}

// Counted returns a reader that moves the bar on by a step for each byte.
func (c *Console) Counted(r io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		c.advance(n)
		return n, err
	})
}

func (c *Console) showProgress(label string, steps func() int, options ...progressbar.Option) (end func()) {
	total := 0
	if steps != nil {
		total = steps()
	}
	options = append(options,
		progressbar.OptionSetWriter(c.errOut), progressbar.OptionSetDescription(label), progressbar.OptionSetWidth(30),
		progressbar.OptionSetSpinnerChangeInterval(0), // its own ticker would draw between a clear and a result
		progressbar.OptionClearOnFinish(),
	)
	if total > 0 {
		options = append(options, progressbar.OptionShowCount())
	} else {
		total = -1
	}
	c.locked(func() { c.bar = progressbar.NewOptions(total, options...) })

	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(redraw); ; {
			select {
			case <-ticks:
				c.advance(0)
			case <-done:
				return
			}
		}
	}()
	return func() {
		close(done)
		c.locked(func() {
			c.clearBar()
			c.bar = nil
		})
	}
}

// Step moves the bar on, if one is shown.
func (c *Console) Step() { c.advance(1) }

// A bar that cannot be drawn is no reason to stop the work, so its errors are dropped.
func (c *Console) advance(steps int) {
	c.locked(func() {
		if c.bar != nil {
			_ = c.bar.Add(steps)
		}
	})
}

func (c *Console) clearBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
	}
}

func (c *Console) locked(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}
