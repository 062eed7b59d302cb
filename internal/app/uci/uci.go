// Package uci speaks the engine's side of the Universal Chess Interface.
//
// One goroutine obeys the commands, in order, and a search runs on another.
// Commands that come during a search wait in a queue, so that a whole script can
// be piped in. Only stop, ponderhit, quit and isready overtake them.
package uci

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
)

// An Engine is an open machine; see [engine.Engine].
type Engine interface {
	Search(ctx context.Context, game *chess.Game, limits engine.Limits, report func(engine.Info)) (engine.Info, error)
	Set(key, value string) error
	Evaluate(*chess.Position) (engine.Score, error)
	IgnoredSettings(limits engine.Limits) []engine.IgnoredSetting
	NewGame()
	io.Closer
}

// Config is what a conversation starts with.
type Config struct {
	Version string
	// Choice gives the options their defaults. It must pass its Check.
	Choice backend.Choice
	// Open opens a machine. If nil, it is [backend.Choice.OpenEngine].
	Open func(backend.Choice) (Engine, error)
}

type server struct {
	config  Config
	out     *output
	options []option
	values
	book ownBook
	told map[string]string // by option, the last remark that it has no effect

	engine Engine         // nil until it is needed, and after a failure
	opened backend.Choice // what engine is
	failed bool           // in its last search

	position string      // the arguments of the last position command
	game     *chess.Game // nil if they were bad
	whyNot   error       // and then the cause

	job   *job // the go under way, or nil
	queue []command
	// answered is when the last bestmove or readyok that commands waited for was sent.
	answered time.Time
}

func newServer(out io.Writer, config Config) *server {
	s := &server{config: config, out: newOutput(out), told: map[string]string{}, position: "startpos", game: chess.NewGame()}
	s.declareOptions()
	return s
}

// Serve obeys the commands from in until quit or the end of the input. It fails
// only if in or out does.
func Serve(in io.Reader, out io.Writer, config Config) error {
	s := newServer(out, config)
	defer s.closeEngine()
	defer s.book.close()

	done := make(chan struct{})
	defer close(done)
	commands := make(chan command)
	var readErr error
	go func() {
		defer close(commands)
		readErr = readCommands(in, commands, done)
	}()

	if exhausted := s.loop(commands); exhausted && readErr != nil {
		return fmt.Errorf("reading commands: %w", readErr)
	}
	return s.out.failure()
}

// loop runs until nothing is left to do, and reports whether commands was closed.
func (s *server) loop(commands <-chan command) (exhausted bool) {
	broken := s.out.broken
	for {
		s.advance(commands == nil)
		if commands == nil && s.job == nil {
			return exhausted
		}
		var ended <-chan func()
		if s.job != nil {
			ended = s.job.ended
		}
		select {
		case c, ok := <-commands:
			if exhausted = !ok; exhausted || c.name == "quit" {
				commands = nil
			}
			s.accept(c)
		case finish := <-ended:
			s.job.finish = finish
		case <-broken: // nobody is listening
			commands, broken, s.queue = nil, nil, nil
			s.accept(command{name: "stop"})
		}
	}
}

// accept queues a command, or passes it on to the searches that it is meant for.
func (s *server) accept(c command) {
	switch c.name {
	case "":
	case "stop", "quit":
		if s.job != nil {
			s.job.stop()
		}
		for i := range s.queue {
			s.queue[i].stopped = true
		}
	case "ponderhit":
		if i := s.lastQueuedGo(); i >= 0 {
			s.queue[i].hit = true
		} else if s.job != nil {
			s.job.hit()
		}
	default:
		s.queue = append(s.queue, c)
	}
}

func (s *server) lastQueuedGo() int {
	for i, c := range slices.Backward(s.queue) {
		if c.name == "go" {
			return i
		}
	}
	return -1
}

// advance does all that can be done without waiting.
func (s *server) advance(inputOver bool) {
	for {
		if j := s.job; j != nil {
			// No stop can be meant for this search any more, and it would never end.
			if j.endless() && (inputOver || s.lastQueuedGo() >= 0) {
				j.stop()
			}
			if j.finish == nil || j.held() {
				s.answerPings()
				return
			}
			j.stop()
			s.job = nil
			j.finish()
			s.answered = time.Now()
		}
		if len(s.queue) == 0 {
			return
		}
		c := s.queue[0]
		s.queue = s.queue[1:]
		s.obey(c)
	}
}

// answerPings answers isready during a search, and leaves the rest of its work in the queue.
// After stop it waits its turn, because the GUI then asks whether all is done.
func (s *server) answerPings() {
	for i, c := range s.queue {
		if c.name == "isready" && !s.job.stopped {
			s.queue[i].name = getReady
			s.out.line("readyok")
		}
	}
	// A GUI may ping all through an endless search.
	s.queue = slices.CompactFunc(s.queue, func(a, b command) bool { return a.name == getReady && b.name == getReady })
}

func (s *server) obey(c command) {
	switch c.name {
	case "uci":
		s.out.line("id name gatechess %s", s.config.Version)
		s.out.line("id author the gatechess authors")
		s.listOptions()
		s.out.line("uciok")
	case "isready", getReady:
		if err := s.openEngine(); err != nil {
			s.out.problem(err)
		} else {
			s.tellIgnored(engine.Limits{Depth: 1}) // what depends on the limits waits for go
		}
		if c.name == "isready" {
			s.out.line("readyok")
		}
		s.answered = time.Now()
	case "ucinewgame":
		s.clearHash()
		s.out.problem(s.openEngine())
	case "setoption":
		s.out.problem(s.setOption(c.arguments))
	case "position":
		s.setPosition(c.arguments)
		s.out.problem(s.whyNot)
	case "go":
		s.start(c)
	case "d":
		s.display()
	case "eval":
		s.out.problem(s.evaluate())
	case "genfens":
		s.out.problem(s.generateOpenings(c.arguments))
	case tooLong:
		// It was most likely a position, so the one before it must not be searched.
		s.position, s.game = "", nil
		s.whyNot = fmt.Errorf("a line of more than %d bytes was dropped", maxLine)
		s.out.problem(s.whyNot)
	case unknown:
		s.out.note("unknown command %s", text.Quote(c.arguments))
	}
}
