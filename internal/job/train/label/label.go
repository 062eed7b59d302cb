// Package label makes training data: a teacher looks at positions of fast games, and
// each line that it reports labels one quiet position.
package label

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
	"github.com/gatechess/gatechess/internal/search/modern"
)

// A Line is a legal sequence of at least one move, and its value for the side that starts it.
type Line struct {
	Moves      []chess.Move
	Centipawns int
	Mate       bool // one side mates, and only the sign of Centipawns counts
}

// A Teacher searches positions, for one goroutine.
type Teacher interface {
	// Name says who the teacher is and how far it searches.
	Name() string
	// Search returns at least one line, the best first. They are valid until the next call.
	Search(ctx context.Context, p *chess.Position) ([]Line, error)
	// IsStatic says that it is not to search, but to Evaluate.
	IsStatic() bool
	// Evaluate returns the centipawns of positions that are not in check, for the side to move.
	Evaluate(ctx context.Context, positions []chess.Position) ([]int, error)
	Close()
}

// A Job is a file to fill.
type Job struct {
	Path      string
	Positions int  // that the file is to have in all
	Skip      int  // plies, on average, that the own search plays between two that the teacher sees
	Odds      bool // also label each position that it sees with a man or two taken off
	Threads   int
	Seed      uint64
	Open      func(context.Context) (Teacher, error)
	// Progress is told the file's records, at the start and after each game.
	Progress func(records int)
}

// maxBarrenGames in a row without a record mean that the teacher will never give one.
const maxBarrenGames = 1000

// Run adds to the job's file until it is full or ctx ends, and returns what it has then.
func Run(ctx context.Context, job Job) (info dataset.Info, err error) {
	teachers, players := make([]Teacher, job.Threads), make([]*modern.Searcher, job.Threads)
	for i := range teachers {
		if players[i], err = newPlayer(); err != nil {
			return info, err
		}
		if teachers[i], err = job.Open(ctx); err != nil {
			return info, err
		}
		defer teachers[i].Close()
	}
	out, err := dataset.Append(job.Path, teachers[0].Name())
	if err != nil {
		return info, err
	}
	job.Progress(out.Records())

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s := &sink{job: job, out: out}
	var running sync.WaitGroup
	// The records so far are part of the seed, so that a resumed run plays new games.
	stream := uint64(out.Records()) << 16
	for i, teacher := range teachers {
		g := &game{teacher: teacher, skip: job.Skip, odds: job.Odds, player: players[i], rng: rand.New(rand.NewPCG(job.Seed, stream+uint64(i))), seen: map[uint64]bool{}}
		running.Go(func() { stop(s.fill(ctx, g)) })
	}
	running.Wait()
	if err = context.Cause(ctx); errors.Is(err, errFull) {
		err = nil
	}
	return dataset.Info{Teacher: teachers[0].Name(), Records: out.Records()}, errors.Join(err, out.Close())
}

// newPlayer has a table that stays in the cache.
func newPlayer() (*modern.Searcher, error) {
	s, err := modern.New()
	if err != nil {
		return nil, err
	}
	return s, s.Set("hash", "1")
}

var errFull = errors.New("the file is full")

// A sink is the file, shared by the games.
type sink struct {
	job Job
	mu  sync.Mutex
	out *dataset.Writer
}

// fill plays games until there is a reason to stop, and returns it.
func (s *sink) fill(ctx context.Context, g *game) error {
	for barren := 0; ctx.Err() == nil; {
		records, err := g.play(ctx)
		if err == nil {
			err = s.add(records)
		}
		if err != nil {
			return err
		}
		barren++
		if len(records) > 0 {
			barren = 0
		} else if barren == maxBarrenGames {
			return fmt.Errorf("the teacher has given no usable score in %d games", barren)
		}
	}
	return ctx.Err()
}

func (s *sink) add(records []dataset.Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := max(s.job.Positions-s.out.Records(), 0)
	if err := s.out.Write(records[:min(len(records), room)]); err != nil {
		return err
	}
	s.job.Progress(s.out.Records())
	if len(records) >= room {
		return errFull
	}
	return nil
}
