package uci

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
)

// output writes whole lines from any goroutine, and keeps the first failure.
type output struct {
	broken chan struct{} // closed at that failure

	mu  sync.Mutex
	w   io.Writer
	err error
}

func newOutput(w io.Writer) *output { return &output{w: w, broken: make(chan struct{})} }

// line escapes control characters, so that no echoed text can pass for a reply.
func (o *output) line(format string, args ...any) {
	o.write([]byte(text.Printable(fmt.Sprintf(format, args...)) + "\n"))
}

func (o *output) write(lines []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return
	}
	if _, o.err = o.w.Write(lines); o.err != nil {
		close(o.broken)
	}
}

func (o *output) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

func (o *output) note(format string, args ...any) { o.line("info string "+format, args...) }

// problem reports err, unless it is nil.
func (o *output) problem(err error) {
	if err == nil {
		return
	}
	for line := range strings.Lines(err.Error()) {
		o.note("%s", strings.TrimSpace(line))
	}
}

// info sends all the lines of a depth in one write.
func (o *output) info(i engine.Info, showWDL bool) {
	if len(i.PV) == 0 {
		o.line("info depth 0 score %v", i.Score)
		return
	}
	perSecond := uint64(float64(i.Nodes) / max(i.Time, time.Microsecond).Seconds())
	text := make([]byte, 0, 256)
	add := func(rank int, l engine.Line) {
		text = fmt.Appendf(text, "info depth %d seldepth %d multipv %d score %v", l.Depth, i.SelDepth, rank, l.Score)
		if showWDL && l.Chances != (engine.Chances{}) {
			text = fmt.Appendf(text, " wdl %d %d %d", l.Chances.Win, l.Chances.Draw, l.Chances.Loss)
		}
		text = fmt.Appendf(text, " nodes %d nps %d hashfull %d", i.Nodes, perSecond, i.HashFull)
		if i.TBHits > 0 {
			text = fmt.Appendf(text, " tbhits %d", i.TBHits)
		}
		text = fmt.Appendf(text, " time %d pv", i.Time.Milliseconds())
		for _, m := range l.PV {
			text = append(append(text, ' '), m.String()...)
		}
		text = append(text, '\n')
	}
	add(1, engine.Line{Depth: i.Depth, Score: i.Score, PV: i.PV, Chances: i.Chances})
	for n, l := range i.Others {
		add(n+2, l)
	}
	o.write(text)
}

func (o *output) progress(p engine.Progress) {
	switch {
	case p.LowerBound:
		o.line("info depth %d score %v lowerbound pv %v", p.Depth, p.Score, p.Move)
	case p.UpperBound:
		o.line("info depth %d score %v upperbound pv %v", p.Depth, p.Score, p.Move)
	default:
		o.line("info depth %d currmove %v currmovenumber %d", p.Depth, p.Move, p.MoveNumber)
	}
}
