// Package uciclient runs a UCI engine as a child process.
//
// A call writes and reads on the caller's goroutine. A watchdog kills an engine that
// is late, which also ends a read or a write that it has blocked. After any error the
// engine is gone, and must be started again. No engine, nor a process that it has
// started, outlives this program.
package uciclient

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gatechess/gatechess/internal/base/text"
)

// The ways in which an engine fails, for [errors.Is].
var (
	ErrCrash  = errors.New("crashed")
	ErrHang   = errors.New("hung")
	ErrOutput = errors.New("bad output")
)

const (
	maxLine        = 1 << 16
	maxName        = 100
	defaultTimeout = time.Minute
	quitTimeout    = time.Second
)

// Config says how to start an engine.
type Config struct {
	Path string
	Args []string
	Dir  string
	// Options are set in this order. The engine must declare each.
	Options []Option
	// Chess960 sets the option UCI_Chess960.
	Chess960 bool
	// Timeout bounds every wait that has no bound of its own. Zero is a minute.
	Timeout time.Duration
}

// An Engine is a running engine, for one goroutine at a time.
type Engine struct {
	ctx      context.Context
	unwatch  func() bool // parts the engine from ctx
	process  *process
	lines    *bufio.Reader
	watchdog *time.Timer
	timeout  time.Duration
	name     string
	command  []byte // reused by every search
	err      error  // why the engine is gone
}

// Start runs the engine, sets its options and waits until it is ready. When ctx ends
// the engine is killed, and its calls return the context's error.
func Start(ctx context.Context, c Config) (*Engine, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p, err := startProcess(c)
	if err != nil {
		return nil, err
	}
	e := &Engine{ctx: ctx, process: p, lines: bufio.NewReaderSize(p.out, maxLine), timeout: cmp.Or(c.Timeout, defaultTimeout)}
	e.watchdog = time.AfterFunc(time.Hour, p.kill)
	e.unwatch = context.AfterFunc(ctx, p.kill)
	if err := e.handshake(c); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

func (e *Engine) handshake(c Config) error {
	var declared declarations
	_, err := e.ask([]byte("uci\n"), "uciok", e.timeout, func(keyword, rest []byte) {
		if string(keyword) == "option" {
			declared.add(string(rest))
		} else if what, name := cutWord(rest); string(keyword) == "id" && string(what) == "name" {
			e.name = string(bytes.ToValidUTF8(name[:min(len(name), maxName)], []byte("?")))
		}
	})
	if err != nil {
		return err
	}
	commands, err := declared.commands(c)
	if err != nil {
		return err
	}
	var refusal error
	_, err = e.ask([]byte(commands+"isready\n"), "readyok", e.timeout, func(keyword, rest []byte) {
		if note := e.ownNote(keyword, rest); strings.Contains(note, " is unchanged: ") || strings.HasPrefix(note, "cannot open ") {
			refusal = cmp.Or(refusal, errors.New(note))
		}
	})
	return cmp.Or(err, refusal)
}

// ownNote returns the text of an info string, if the engine is gatechess. UCI has no way to
// refuse an option or a search, so gatechess says so there, and plays on as well as it can.
func (e *Engine) ownNote(keyword, rest []byte) string {
	if kind, message := cutWord(rest); string(keyword) == "info" && string(kind) == "string" && strings.HasPrefix(e.name, "gatechess ") {
		return text.Printable(string(message))
	}
	return ""
}

// Name returns what the engine calls itself, which may be empty or unfit to print.
func (e *Engine) Name() string { return e.name }

// NewGame announces a new game, and waits until the engine is ready for it.
func (e *Engine) NewGame() error {
	_, err := e.ask([]byte("ucinewgame\nisready\n"), "readyok", e.timeout, nil)
	return err
}

// Close asks the engine to quit, kills it if it does not, and waits for its end.
func (e *Engine) Close() {
	if e.err != nil {
		return
	}
	e.watchdog.Reset(quitTimeout)
	_, _ = e.process.in.WriteString("quit\n") // one that cannot hear it is killed
	_ = e.process.in.Close()
	<-e.process.ended
	e.release()
	e.err = errors.New("the engine is closed")
}

func (e *Engine) release() {
	e.watchdog.Stop()
	e.unwatch()
	e.process.kill()
	<-e.process.ended
}

// ask sends command, and returns the rest of the first line that starts with answer,
// valid until the next call. The lines before it go to other, if that is not nil.
func (e *Engine) ask(command []byte, answer string, timeout time.Duration, other func(keyword, rest []byte)) ([]byte, error) {
	if e.err != nil {
		return nil, e.err
	}
	e.watchdog.Reset(timeout)
	rest, err := e.exchange(command, answer, other)
	late := !e.watchdog.Stop()
	if err == nil && !late {
		return rest, nil
	}
	e.release()
	switch {
	case e.ctx.Err() != nil:
		e.err = e.ctx.Err()
	case late:
		e.err = fmt.Errorf("%w: no %s within %v", ErrHang, answer, timeout.Round(time.Millisecond))
	case errors.Is(err, bufio.ErrBufferFull):
		e.err = fmt.Errorf("%w: a line of more than %d bytes", ErrOutput, maxLine)
	default:
		e.err = fmt.Errorf("%w before %s: %s", ErrCrash, answer, e.process.exitCause())
	}
	return nil, e.err
}

func (e *Engine) exchange(command []byte, answer string, other func(keyword, rest []byte)) ([]byte, error) {
	if _, err := e.process.in.Write(command); err != nil {
		return nil, err
	}
	for {
		line, err := e.lines.ReadSlice('\n')
		if err != nil {
			return nil, err
		}
		keyword, rest := cutWord(line)
		if string(keyword) == answer {
			return rest, nil
		}
		if other != nil {
			other(keyword, rest)
		}
	}
}

// cutWord returns the first word of text and the rest, its inner spaces kept.
func cutWord(text []byte) (word, rest []byte) {
	text = bytes.TrimSpace(text)
	for i, c := range text {
		if c == ' ' || c == '\t' {
			return text[:i], bytes.TrimSpace(text[i:])
		}
	}
	return text, nil
}
