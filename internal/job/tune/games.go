package tune

import (
	"cmp"
	"context"
	"sync"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/internal/job/match"
)

// Games says how the trials are played.
type Games struct {
	Engine   match.Spec
	Rules    match.Rules
	Openings match.Openings
}

// Here returns the arena of this computer, which plays so many games at once.
func Here(concurrency int) Arena {
	return func(ctx context.Context, games Games, next func() (Trial, bool), done func(Outcome) error) (err error) {
		if err := games.Rules.Open(); err != nil {
			return err
		}
		type result struct {
			Outcome
			err error
		}
		ctx, cancel := context.WithCancel(ctx)
		trials, results := make(chan Trial), make(chan result, concurrency)
		var tables sync.WaitGroup
		defer tables.Wait()
		defer close(trials)
		defer cancel()
		for range concurrency {
			tables.Go(func() {
				t := table{Games: games}
				defer t.close()
				for trial := range trials {
					o, err := t.play(ctx, trial)
					results <- result{o, err}
				}
			})
		}
		for running := 0; err == nil; running-- {
			for ; running < concurrency; running++ {
				trial, more := next()
				if !more {
					break
				}
				trials <- trial
			}
			if running == 0 {
				break
			}
			r := <-results
			if err = cmp.Or(ctx.Err(), r.err); err == nil {
				err = done(r.Outcome)
			}
		}
		return err
	}
}

// A table has two processes of the engine.
type table struct {
	Games
	players []*match.Player
}

func (t *table) play(ctx context.Context, trial Trial) (Outcome, error) {
	o := Outcome{Number: trial.Number}
	for i, options := range [][]uci.Option{trial.Plus, trial.Minus} {
		if i == len(t.players) {
			p, err := match.NewPlayer(ctx, t.Engine, t.Rules)
			if err != nil {
				return o, err
			}
			t.players = append(t.players, p)
		}
		if err := t.players[i].Set(ctx, options); err != nil {
			return o, err
		}
	}
	for white := range 2 {
		game, err := match.Play(ctx, t.players[white], t.players[1-white], t.Openings.At(trial.Number, t.Rules.Chess960), t.Rules)
		if err != nil {
			return o, err
		}
		o.Lead += map[chess.Result]int{chess.WhiteWins: 1, chess.BlackWins: -1}[game.Result] * (1 - 2*white)
		if game.Fault != "" {
			o.Faults = append(o.Faults, game.Reason)
		}
	}
	return o, nil
}

func (t *table) close() {
	for _, p := range t.players {
		p.Close()
	}
}
