package web

import (
	"context"
	"strconv"
	"time"

	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/backend"
)

// A verdict is on one position of a game, and on the move that was played there.
type verdict struct {
	Ply    int        `json:"ply"`
	Score  score      `json:"score"`
	Mark   string     `json:"mark,omitzero"`
	Better []moveView `json:"better,omitzero"`
}

type accuracyView struct {
	Accuracy      float64 `json:"accuracy"`
	CentipawnLoss float64 `json:"centipawnLoss"`
}

// review judges a game as analyze does, with cpu and in the time of one search at most. It
// returns the accuracy of each side that has moved.
func (s *server) review(ctx context.Context, r *request, send func(any)) (any, error) {
	const nodes, betterPlies = 100_000, 8
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	limits := engine.Limits{Nodes: nodes, MoveTime: maxSearchTime / time.Duration(len(game.line)+1)}
	choice := backend.Choice{Settings: []backend.Setting{{Key: "hash", Value: strconv.Itoa(min(hashMegabytes, s.Hash))}, {Key: "syzygy-path", Value: s.SyzygyPath}}}
	accuracies := map[string]accuracyView{}
	return accuracies, s.withEngine(choice, func(e *backend.Engine) error {
		pool := backend.NewPool(ctx, e)
		defer pool.Close()
		return annotate.Analyst{Pool: pool, Limits: limits}.Line(game.start, game.line, func(step annotate.Step) error {
			v := verdict{Ply: step.Ply, Score: scoreOf(step.Info.Score, step.Position.Turn()), Mark: step.Mark.String()}
			if step.Mark != annotate.Sound {
				v.Better = viewOfLine(&step.Position, step.Info.PV[:min(len(step.Info.PV), betterPlies)])
			}
			send(v)
			for c, side := range sides {
				if step.Final && step.Players[c].Moves > 0 {
					accuracies[side] = accuracyView{step.Players[c].Accuracy(), step.Players[c].CentipawnLoss()}
				}
			}
			return nil
		})
	})
}
