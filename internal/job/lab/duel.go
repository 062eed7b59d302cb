package lab

import (
	"cmp"
	"context"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/job/match"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/onchip/gatemaster"
)

// A Duel is a game between two builds of Gatemaster's model, which need not be ones that have a name.
type Duel struct {
	Configs [2]gm.Config
	Cycles  int // for each move
}

// openGatemaster returns a search on which a cycle takes a microsecond.
func openGatemaster(c gm.Config) (*gatemaster.Searcher, error) {
	s, err := gatemaster.New(gm.NewModel(c))
	if err != nil {
		return nil, err
	}
	return s, s.Set("chip-mhz", "1")
}

var (
	resignRule = match.ResignRule{Moves: 3, Score: 400}
	drawRule   = match.DrawRule{After: 36, Moves: 6, Score: 10}
)

// Play returns the points of the first build, which has that colour.
func (d Duel) Play(ctx context.Context, start chess.Position, first chess.Color) (float64, error) {
	var players [2]*gatemaster.Searcher
	for i, c := range d.Configs {
		var err error
		if players[i], err = openGatemaster(c); err != nil {
			return 0, err
		}
	}
	game := chess.NewGameFrom(start)
	var replies []uci.Result
	for !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
		side := game.Position().Turn() ^ first
		info, err := players[side].Search(ctx, game, search.Limits{MoveTime: time.Duration(d.Cycles) * time.Microsecond}, nil)
		if err = cmp.Or(ctx.Err(), err); err == nil {
			err = game.Play(info.PV[0])
		}
		var reply uci.Result
		reply.Score = uci.Score{Known: true, Value: int(info.Score)}
		switch replies = append(replies, reply); {
		case err != nil:
			return 0, err
		case resignRule.Lost(replies):
			return float64(side), nil
		case drawRule.Drawn(replies, game.Len()/2):
			return 0.5, nil
		}
	}
	if p := game.Position(); p.IsCheckmate() {
		return float64(p.Turn() ^ first), nil
	}
	return 0.5, nil
}
