package lab

import (
	"cmp"
	"context"
	"time"

	"github.com/gatechess/gatechess/chess"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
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

// A duel is adjudicated once both sides have agreed on its result for so many plies.
const (
	resignLead, resignPlies        = 400, 6
	drawLead, drawPlies, drawAfter = 10, 12, 60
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
	var wins, losses, level int
	streak := func(plies *int, goesOn bool) int {
		*plies++
		if !goesOn {
			*plies = 0
		}
		return *plies
	}
	for !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
		side := game.Position().Turn() ^ first
		info, err := players[side].Search(ctx, game, search.Limits{MoveTime: time.Duration(d.Cycles) * time.Microsecond}, nil)
		if err = cmp.Or(ctx.Err(), err); err == nil {
			err = game.Play(info.PV[0])
		}
		switch lead := info.Score * (1 - 2*search.Score(side)); {
		case err != nil:
			return 0, err
		case streak(&wins, lead >= resignLead) == resignPlies:
			return 1, nil
		case streak(&losses, lead <= -resignLead) == resignPlies:
			return 0, nil
		case streak(&level, max(lead, -lead) <= drawLead && game.Len() > drawAfter) == drawPlies:
			return 0.5, nil
		}
	}
	if p := game.Position(); p.IsCheckmate() {
		return float64(p.Turn() ^ first), nil
	}
	return 0.5, nil
}
