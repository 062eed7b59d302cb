package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gatechess/gatechess/internal/job/tune"
)

// A tuneWork is one round of a tuning. The client moves the values between rounds.
type tuneWork struct {
	Games   tune.Games
	Timeout time.Duration // of the Rules, which do not store it
	Batches [][]tune.Trial
}

func (w *tuneWork) do(ctx context.Context, permits *Permits, batch int) (outcomes []tune.Outcome, err error) {
	trials := w.Batches[batch]
	err = cmp.Or(permits.spec(&w.Games.Engine), permits.rules(w.Games.Rules))
	for _, t := range trials {
		err = cmp.Or(err, permits.options(slices.Concat(t.Plus, t.Minus)))
	}
	if err != nil {
		return nil, err
	}
	w.Games.Rules.Timeout = w.Timeout
	next := func() (t tune.Trial, more bool) {
		if len(trials) == 0 {
			return t, false
		}
		t, trials = trials[0], trials[1:]
		return t, true
	}
	err = tune.Here(1)(ctx, w.Games, next, func(o tune.Outcome) error { outcomes = append(outcomes, o); return nil })
	return outcomes, err
}

// Tune implements cli.Remote. Each round is a workflow of its own, so a tuning waits while its client is away.
func (c *Client) Tune(ctx context.Context, games tune.Games, next func() (tune.Trial, bool), done func(tune.Outcome) error) error {
	const batchesPerWorker = 4
	if err := c.connect(ctx); err != nil {
		return err
	}
	for size := (cmp.Or(c.Batch, 4) + 1) / 2; ; {
		workers, err := c.countWorkers(ctx)
		if err != nil {
			return err
		}
		var trials []tune.Trial
		for len(trials) < size*batchesPerWorker*workers {
			t, more := next()
			if !more {
				break
			}
			trials = append(trials, t)
		}
		if len(trials) == 0 {
			return nil
		}
		if err := c.playRound(ctx, &tuneWork{games, games.Rules.Timeout, slices.Collect(slices.Chunk(trials, size))}, done); err != nil {
			return err
		}
	}
}

func (c *Client) playRound(ctx context.Context, w *tuneWork, done func(tune.Outcome) error) error {
	round := "tune-" + strings.ToLower(rand.Text()[:12])
	f, _ := c.folderOf(round)
	defer func() { _ = os.RemoveAll(string(f)) }()
	if err := c.start(ctx, work{Tune: w}, progress{Job: round, Batches: len(w.Batches)}); err != nil {
		return err
	}
	defer c.enough(round)
	results := &reader{Client: c, id: round, from: f, batches: len(w.Batches)}
	for range w.Batches {
		r, err := results.must(ctx)
		for i := 0; err == nil && i < len(r.Outcomes); i++ {
			err = done(r.Outcomes[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
