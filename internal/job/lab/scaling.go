package lab

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gatechess/gatechess/chess"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/search"
)

// variedStart returns one of the set's positions, two plies later. Each is one of the best few, by the seed.
func (r *run) variedStart(ctx context.Context, pair int) (chess.Position, error) {
	s, err := openGatemaster(gm.Single)
	if err != nil {
		return chess.Position{}, err
	}
	game, rng := chess.NewGameFrom(r.Set.Positions[pair%len(r.Set.Positions)].Position), rand.New(rand.NewPCG(uint64(r.Seed), uint64(pair)))
	err = s.Set("multipv", "5")
	for err == nil && game.Len() < 2 && !game.Outcome().Over() {
		var info search.Info
		if info, err = s.Search(ctx, game, search.Limits{Depth: 3}, nil); err == nil {
			err = game.Play(append(info.Others, search.Line{PV: info.PV})[rng.IntN(len(info.Others)+1)].PV[0])
		}
	}
	return *game.Position(), err
}

func scaling(r *run) error {
	games, cyclesAMove, depth := size(r, 100, 2), size(r, 250_000, 5000), size(r, 14, 7)
	names, configs := []string{"1 core"}, []gm.Config{gm.Single}
	for _, cores := range []int{2, 3, 4} {
		c := gm.Single
		c.Cores = cores
		names, configs = append(names, fmt.Sprint(cores, " cores")), append(configs, c)
	}
	for _, bits := range []int{6, 8, 10, 12, 18} {
		c := gm.Single
		c.HashBits = bits
		names, configs = append(names, fmt.Sprint(1<<bits, " entries")), append(configs, c)
	}
	points, err := parallel(r, games*len(configs[1:]), func(ctx context.Context, i int) (float64, error) {
		start, err := r.variedStart(ctx, i%games/2)
		if err != nil {
			return 0, err
		}
		return Duel{[2]gm.Config{configs[1+i/games], gm.Single}, cyclesAMove}.Play(ctx, start, chess.Color(i%2))
	})
	if err != nil {
		return err
	}
	searches, err := grid(r, len(configs), r.Set.Positions, func(ctx context.Context, i int, p *Position) (t trial, err error) {
		s, err := openGatemaster(configs[i])
		if err == nil {
			t.Info, err = s.Search(ctx, chess.NewGameFrom(p.Position), search.Limits{Depth: depth}, nil)
		}
		return t, err
	})
	if err != nil {
		return err
	}
	r.note("Each build of Gatemaster's model differs in one parameter from one core with a table of %d entries, and is compared with that in equal cycles.", 1<<gm.Single.HashBits)
	r.note("Each match is %d games at %d cycles a move, from the positions and two seeded plies. A game ends when both sides agree on its result.", games, cyclesAMove)

	elo, times := r.table("The lead over one core with the usual table", Counted), r.table(fmt.Sprintf("Cycles to depth %d, against the same", depth), Counted)
	for i, name := range names[1:] {
		addElo(elo, name+": lead", points[i*games:][:games])
		times.over(name+": cycles", "%", against(searches[i+1], searches[0], cycles, 100))
	}
	r.Charts = append(r.Charts, chart.Chart{
		Name: "scaling", Title: "What Gatemaster's cores and table are worth", Categories: names[1:], Series: []chart.Series{dots("", 0, elo.Rows)},
		X: chart.Axis{Label: "Elo over one core with 16,384 entries, and 95% interval", Marks: []chart.Mark{{At: 0}}},
	}, chart.Chart{
		Name: "scaling-depth", Title: fmt.Sprint("Gatemaster's time to depth ", depth), Categories: names[1:], Series: []chart.Series{dots("", 0, times.Rows)},
		X: chart.Axis{Label: "Cycles (%) against one core with 16,384 entries, and range", Log: true, Marks: []chart.Mark{{At: 100}}},
	})
	return nil
}
