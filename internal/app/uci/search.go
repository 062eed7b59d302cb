package uci

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// A job is a go command from its start to its answer. Only the goroutine that
// obeys commands touches it.
type job struct {
	cancel    context.CancelFunc
	ponderHit chan struct{}
	ended     chan func() // brings finish from the searching goroutine
	finish    func()      // gives the answer; nil while the search runs

	bounded, infinite, pondering, stopped bool
}

func (j *job) stop() {
	j.stopped = true
	j.cancel()
}

func (j *job) hit() {
	if j.pondering {
		j.pondering = false
		close(j.ponderHit)
	}
}

// held reports whether the protocol forbids an answer for now.
func (j *job) held() bool { return !j.stopped && (j.infinite || j.pondering) }

// endless reports whether only another command can bring the answer.
func (j *job) endless() bool { return j.held() || !j.stopped && !j.bounded }

// run starts work, which returns the function that gives its answer.
func (j *job) run(ctx context.Context, work func(context.Context) func()) {
	go func() { j.ended <- work(ctx) }()
}

func (s *server) start(c command) {
	// A GUI's clock runs from when it sent the line, but a script's go waits its turn for free.
	began := c.arrived
	if s.answered.After(began) {
		began = s.answered
	}
	r := parseRequest(c.arguments, s.game)
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel: cancel, ended: make(chan func(), 1), infinite: r.infinite, pondering: r.ponder, bounded: true}
	j.ponderHit = make(chan struct{})
	s.job = j
	if c.hit {
		j.hit()
	}
	if c.stopped {
		j.stop()
	}

	depth, isPerft := r.numbers["perft"]
	err := s.whyNot
	if err == nil && !isPerft {
		err = s.openEngine()
	}
	switch {
	case err != nil:
		r.problems = append(r.problems, err)
		j.finish = func() { s.out.line("bestmove (none)") }
		if s.whyNot == nil && s.failed && sameMachine(s.wanted(), s.opened) { // the game goes on, in case the device comes back
			j.finish = func() { s.answer(engine.Info{}, r.searchMoves) }
		}
		s.out.problem(errors.Join(r.problems...))
	case isPerft:
		s.out.problem(errors.Join(r.problems...))
		j.run(ctx, s.perft(s.game.Position(), int(min(depth, math.MaxInt32))))
	default:
		fromBook := s.consultBook(&r)
		var limits engine.Limits
		var spent time.Duration
		if !s.countsChipTime() {
			spent = time.Since(began)
		}
		limits, j.bounded = r.limits(s.game.Position().Turn(), &s.values, spent)
		s.tellIgnored(limits)
		if fromBook {
			limits.Depth, j.bounded = min(cmp.Or(limits.Depth, bookDepth), bookDepth), true
		}
		if r.ponder {
			limits.PonderHit = j.ponderHit
		}
		s.out.problem(errors.Join(r.problems...))
		j.run(ctx, s.search(limits))
	}
}

func (s *server) search(limits engine.Limits) func(context.Context) func() {
	e, game, showWDL := s.engine, s.game, s.showWDL
	limits.Progress = s.out.progress
	return func(ctx context.Context) func() {
		info, err := e.Search(ctx, game, limits, func(i engine.Info) { s.out.info(i, showWDL) })
		if err != nil {
			s.out.note("the search failed, so the move may be poor")
			s.out.problem(err)
		}
		return func() {
			s.failed = err != nil
			if s.failed {
				s.closeEngine() // the next search opens the device afresh
			}
			s.answer(info, limits.SearchMoves)
		}
	}
}

func (s *server) answer(info engine.Info, allowed []chess.Move) {
	if info.Cycles > 0 {
		s.out.note("cycles %d transfers %d", info.Cycles, info.Transfers)
	}
	if info.BestMove() == chess.NoMove && len(allowed) == 0 {
		allowed = s.game.Position().LegalMoves()
	}
	switch {
	case info.BestMove() == chess.NoMove && len(allowed) == 0:
		s.out.line("bestmove (none)")
	case info.BestMove() == chess.NoMove: // the device failed before any result
		s.out.line("bestmove %v", allowed[0])
	case info.PonderMove() == chess.NoMove:
		s.out.line("bestmove %v", info.BestMove())
	default:
		s.out.line("bestmove %v ponder %v", info.BestMove(), info.PonderMove())
	}
}

// perft answers in the form that tools for comparing engines expect.
func (s *server) perft(pos *chess.Position, depth int) func(context.Context) func() {
	if s.machine.IsChip {
		s.out.note("go perft counts on %s; to count on a chip, run gatechess perft", engine.DefaultMachine)
	}
	return func(ctx context.Context) func() {
		var result perft.Result
		counter, err := perft.NewCounter(perft.Options{})
		if err == nil {
			result, err = counter.Count(ctx, pos, depth)
		}
		return func() {
			if err != nil {
				s.out.note("perft did not finish: %v", err)
				return
			}
			for _, b := range result.Branches {
				s.out.line("%v: %d", b.Move, b.Nodes)
			}
			s.out.line("")
			s.out.line("Nodes searched: %d", result.Nodes)
		}
	}
}
