// Package uci drives any engine that speaks the Universal Chess Interface, as a child process.
//
// An engine that crashes, hangs or answers with an illegal move gives an error. It is then
// gone, and must be started again. No engine, nor a process that it has started, outlives
// this program.
package uci

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gatechess/gatechess/internal/base/text"
)

// The ways in which an engine fails, for [errors.Is].
var (
	ErrCrash = errors.New("crashed")
	ErrHang  = errors.New("hung")
	// ErrOutput is an answer that breaks the protocol. For a move it also wraps
	// [chess.ErrIllegalMove] or [chess.ErrMalformedMove].
	ErrOutput = errors.New("bad output")
)

const (
	chess960Option = "UCI_Chess960"
	maxLine        = 1 << 16
	maxName        = 100
	defaultTimeout = time.Minute
	quitTimeout    = time.Second
)

// Config says how to start an engine.
type Config struct {
	// Path is the program, which is looked for as by [exec.Command].
	Path string
	Args []string
	// Dir is its working folder, by default this program's.
	Dir string
	// Options are set in this order. The engine must declare each.
	Options []Option
	// Chess960 sets the option UCI_Chess960.
	Chess960 bool
	// Timeout is how long the engine may stay silent when it owes an answer. Zero is a minute.
	Timeout time.Duration
}

// An Engine is a running engine, for one goroutine at a time. A call reads on that goroutine,
// and a watchdog kills an engine that is late, which ends the read.
type Engine struct {
	ctx      context.Context
	unwatch  func() bool // parts the engine from ctx
	process  *process
	lines    *bufio.Reader
	watchdog *time.Timer
	timeout  time.Duration
	name     string
	declared declarations
	chess960 bool
	pings    atomic.Int32 // the readyok that are owed to a search, and answer nothing else
	hung     atomic.Bool
	err      error // why the engine is gone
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
	_, err = e.ask("uci\n", "uciok", e.timeout, func(keyword, rest []byte) {
		if string(keyword) == "option" {
			e.declared.add(string(rest))
		} else if what, name := cutWord(rest); string(keyword) == "id" && string(what) == "name" {
			e.name = string(bytes.ToValidUTF8(name[:min(len(name), maxName)], []byte("?")))
		}
	})
	if c.Chess960 {
		c.Options = append(slices.Clip(c.Options), Option{chess960Option, "true"})
	}
	if err == nil {
		err = e.Set(c.Options...)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Set changes options, and waits until the engine is ready. If one of them is not declared, or
// has a value that its declaration rules out, none is sent and the engine lives on.
func (e *Engine) Set(options ...Option) error {
	commands, err := e.declared.commands(options)
	if err != nil {
		return err
	}
	for _, o := range options {
		if strings.EqualFold(o.Name, chess960Option) {
			e.chess960 = strings.EqualFold(o.Value, "true")
		}
	}
	var refusal error
	_, err = e.ask(commands+"isready\n", "readyok", e.timeout, func(keyword, rest []byte) {
		if note := e.ownNote(keyword, rest); strings.Contains(note, " is unchanged: ") || strings.HasPrefix(note, "cannot open ") {
			refusal = cmp.Or(refusal, errors.New(note))
		}
	})
	return cmp.Or(err, refusal)
}

// Declarations returns the options that the engine has.
func (e *Engine) Declarations() []Declaration {
	list := slices.Clone(e.declared)
	for i := range list {
		list[i].Choices = slices.Clone(list[i].Choices)
	}
	return list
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
	_, err := e.ask("ucinewgame\nisready\n", "readyok", e.timeout, nil)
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

// fail ends an engine that has broken the protocol.
func (e *Engine) fail(err error) error {
	e.release()
	e.err = err
	return err
}

// ask sends command, and returns the rest of the first line that starts with answer,
// valid until the next call. The lines before it go to other, if that is not nil.
func (e *Engine) ask(command, answer string, timeout time.Duration, other func(keyword, rest []byte)) ([]byte, error) {
	if e.err != nil {
		return nil, e.err
	}
	e.watchdog.Reset(timeout)
	rest, err := e.exchange(command, answer, other)
	late := !e.watchdog.Stop()
	if err == nil && !late && !e.hung.Load() {
		return rest, nil
	}
	e.release()
	switch {
	case e.ctx.Err() != nil:
		e.err = e.ctx.Err()
	case e.hung.Load():
		e.err = fmt.Errorf("%w: no %s, and no sign of life", ErrHang, answer)
	case late:
		e.err = fmt.Errorf("%w: no %s within %v", ErrHang, answer, timeout.Round(time.Millisecond))
	case errors.Is(err, bufio.ErrBufferFull):
		e.err = fmt.Errorf("%w: a line of more than %d bytes", ErrOutput, maxLine)
	default:
		e.err = fmt.Errorf("%w before %s: %s", ErrCrash, answer, e.process.exitCause())
	}
	return nil, e.err
}

func (e *Engine) exchange(command, answer string, other func(keyword, rest []byte)) ([]byte, error) {
	if _, err := e.process.in.WriteString(command); err != nil && command != "" {
		return nil, err
	}
	for {
		line, err := e.lines.ReadSlice('\n')
		if err != nil {
			return nil, err
		}
		keyword, rest := cutWord(line)
		if string(keyword) == "readyok" && e.pings.Load() > 0 {
			e.pings.Add(-1)
		} else if string(keyword) == answer {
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
