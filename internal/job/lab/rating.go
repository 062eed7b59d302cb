package lab

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/rating"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// An outcome is a game, for the side with the chip.
type outcome struct {
	points   float64
	repeated bool
	lead     int // in material, at the end
}

// byTheThesis scores a repetition for the side ahead in material, and leaves other draws out.
func (o outcome) byTheThesis() (points float64, counts bool) {
	if o.points == 0.5 && o.repeated && o.lead != 0 {
		return float64(max(cmp.Compare(o.lead, 0), 0)), true
	}
	return o.points, o.points != 0.5
}

// opening returns where a pair of games starts: at a user's position, or as in the thesis.
func (r *run) opening(pair int) (*chess.Game, error) {
	if r.Set.isUsers {
		return chess.NewGameFrom(r.Set.Positions[pair%len(r.Set.Positions)].Position), nil
	}
	game, firstMoves := chess.NewGame(), []string{"e3", "e4", "d3", "d4", "c3", "c4"}
	if pair >= 8*len(firstMoves) {
		return game, nil
	}
	return game, game.PlaySAN(firstMoves[pair%len(firstMoves)])
}

// play plays a game between two searchers, of which the first has the colour ours.
func play(ctx context.Context, game *chess.Game, ours chess.Color, players [2]search.Searcher, budgets [2]uint64) (o outcome, err error) {
	for !game.Outcome().Over() && game.ClaimDraw() != nil {
		side := game.Position().Turn() ^ ours
		info, err := players[side].Search(ctx, game, search.Limits{Nodes: budgets[side]}, nil)
		if err = cmp.Or(ctx.Err(), err); err == nil {
			err = game.Play(info.PV[0])
		}
		if err != nil {
			return o, err
		}
	}
	o.points, o.repeated = 0.5, game.Outcome().Reason == chess.ThreefoldRepetition
	if p := game.Position(); p.IsCheckmate() {
		o.points = float64(p.Turn() ^ ours)
	}
	for t, value := range [...]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9} {
		o.lead += value * (game.Position().Pieces(ours, chess.PieceType(t)).Count() - game.Position().Pieces(ours.Other(), chess.PieceType(t)).Count())
	}
	return o, nil
}

func ratingMatches(r *run) error {
	games, shrink := size(r, 100, 12), size(r, 20.0, 600)
	budgetsOf := func(match int) [2]uint64 {
		speeds := table52[table56[match].speeds]
		software := thesisSeconds * 1000 * speeds.rate / shrink
		return [2]uint64{uint64(software * speeds.chipSpeedsUp), uint64(software)}
	}
	outcomes, err := parallel(r, games*len(table56), func(ctx context.Context, i int) (outcome, error) {
		game, err := r.opening(i % games / 2)
		var players [2]search.Searcher
		for side, name := range []string{machine.CodeBlue, machine.MBChess} {
			seed := (uint32(r.Seed)*1_000_003 + uint32(2*i+side)) & math.MaxInt32
			if err == nil {
				players[side], err = contender{machine: name, settings: only(table56[i/games].set, "hash=2", "random=true", fmt.Sprint("seed=", seed))}.open(nil)
			}
		}
		if err != nil {
			return outcome{}, err
		}
		return play(ctx, game, chess.Color(i%2), players, budgetsOf(i/games))
	})
	if err != nil {
		return err
	}
	r.note("Each match is %d games of codeblue against mbchess, with the random term. The budgets are the thesis' five seconds at its speeds, divided by %g; H3 takes the speeds of the same set without check extensions.", games, shrink)
	r.note("The thesis scores a repetition for the side ahead in material, and leaves level draws out. Ranges are the 95%% intervals of its equation 2.17.")
	if !r.Set.isUsers {
		r.Report.Options.Set = Set{Name: "the thesis' openings"}
	} else if len(r.Set.Positions) > games/2 {
		r.Report.Options.Set = Set{Name: fmt.Sprintf("the first %d of %s", games/2, r.Set.Name), Positions: r.Set.Positions[:games/2]}
	}

	budgets := r.table("Nodes for a move", Stated)
	modern, thesis, tally := r.table("The chip's lead, counting a draw as half", Counted), r.table("The chip's lead, as the thesis scores games", Counted), r.table("The chip's games", Counted)
	var histories []chart.Series
	var labels []string
	for i, match := range table56 {
		budgets.add(match.label+": codeblue's budget", "nodes", float64(budgetsOf(i)[0]))
		budgets.add(match.label+": mbchess' budget", "nodes", float64(budgetsOf(i)[1]))
		var all, counted []float64
		var results [3]float64
		for _, o := range outcomes[i*games:][:games] {
			all = append(all, o.points)
			results[int(2*o.points)]++
			if points, counts := o.byTheThesis(); counts {
				counted = append(counted, points)
			}
		}
		addElo(modern, match.label+": draws as half", all)
		addElo(thesis, match.label+": by the thesis' rules", counted)
		for result, name := range []string{"losses", "draws", "wins"} {
			tally.add(match.label+": "+name, "games", results[result])
		}
		labels = append(labels, fmt.Sprintf("%s {%s}", match.label, match.set))
		histories = append(histories, chart.Series{Name: labels[i], Ink: i, Points: rating.History(all)})
	}
	r.Charts = append(r.Charts, chart.Chart{
		Name: "rating", Title: "What the thesis' speed-ups are worth", Categories: labels,
		X:      chart.Axis{Label: "The chip's lead (Elo), with its 95% interval", Marks: []chart.Mark{{At: 0}}},
		Series: []chart.Series{papersDots(thesis.Rows), dots("Ours, scored as in the thesis", 0, thesis.Rows), dots("Ours, counting a draw as half", 1, modern.Rows)},
	}, chart.Chart{
		Name: "rating-games", Title: "The lead as the games are played", Series: histories,
		X: chart.Axis{Label: "Games played"}, Y: chart.Axis{Label: "The chip's lead (Elo), with its 95% interval", Marks: []chart.Mark{{At: 0}}},
	})
	return nil
}

func addElo(t *Table, name string, games []float64) {
	e := rating.WinRatio(sum(scope{0, len(games)}, games, func(points float64) float64 { return points }), len(games))
	row := t.add(name, "Elo", e.Elo)
	row.Low, row.High = e.Low, e.High
}
