package lab

import (
	"context"
	"fmt"

	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// A lazyTrial is a search on Belle, with how its evaluations went.
type lazyTrial struct {
	trial
	belle.Tally
}

func (t lazyTrial) visited() float64 { return nodes(t.trial) }
func (t lazyTrial) worked() float64  { return cycles(t.trial) }
func (t lazyTrial) horizon() float64 { return float64(t.Horizon) }
func (t lazyTrial) cut() float64     { return float64(t.FastCutOffs) }

func lazyEvaluation(r *run) error {
	const usual = 80
	margins := []int{belle.MaxMargin, 320, 160, usual, 40, 0} // the first never spares the slow score
	depth, deeper := size(r, 5, 3), size(r, 10, 5)
	variants := [][]string{{"extras=false", "hash-table=false"}, {"hash-table=false"}, {}}
	const noTable, modernNoTable, modern, first1980 = 0, 1, 2, 3
	for _, margin := range margins {
		variants = append(variants, []string{"extras=false", fmt.Sprint("lazy-margin=", margin)})
	}
	t, err := grid(r, len(variants), r.Set.Positions, func(ctx context.Context, i int, p *Position) (result lazyTrial, err error) {
		model, plies := belle.NewModel(belle.Full), depth
		if i == modern || i == modernNoTable {
			plies = deeper
		}
		result.trial, err = contender{machine: machine.Belle, settings: variants[i]}.search(ctx, model, p, plies, func() { model.Tally = belle.Tally{} })
		result.Tally = model.Tally
		return result, err
	})
	if err != nil {
		return err
	}
	r.note("The machine of 1980 searches each position to depth %d, and the one with its extras to depth %d. A horizon node is one that stands on the evaluation.", depth, deeper)
	r.note("The fast score cuts off if it is the margin above beta. The usual margin is %d centipawns. The table has 16,384 entries, an eighth of the paper's.", usual)

	shares, costs := r.table("Cut off by the fast score alone, in the machine of 1980", Counted), r.table("Against a search that always waits for the slow score", Counted)
	eager, names := t[first1980], []string{}
	var ofHorizon, ofCycles []*Row
	var usual1980 []lazyTrial
	for i, margin := range margins[1:] {
		lazy, name := t[first1980+1+i], fmt.Sprint("margin ", margin)
		names = append(names, name)
		if margin == usual {
			usual1980 = lazy
		}
		ofHorizon = append(ofHorizon, shares.over(name+": of horizon nodes", "%", per(lazy, lazyTrial.cut, lazyTrial.horizon, 100)))
		shares.over(name+": of all nodes", "%", per(lazy, lazyTrial.cut, lazyTrial.visited, 100))
		ofCycles = append(ofCycles, costs.over(name+": cycles", "%", against(lazy, eager, lazyTrial.worked, 100)))
		same := 0
		for p := range lazy {
			if lazy[p].Score == eager[p].Score {
				same++
			}
		}
		costs.add(name+": searches with the same score", "%", 100*float64(same)/float64(len(lazy)))
	}
	table := r.table("Nodes with the transposition table, against none", Counted)
	table.over("the machine of 1980", "%", against(usual1980, t[noTable], lazyTrial.visited, 100))
	table.over("with the extras", "%", against(t[modern], t[modernNoTable], lazyTrial.visited, 100))
	r.Charts = append(r.Charts, chart.Chart{
		Name: "lazy-eval", Title: "Belle's lazy evaluation, by its margin in centipawns", Categories: names,
		X: chart.Axis{Label: "Share (%), with the range over the positions", Marks: []chart.Mark{{At: 0}, {At: 100}}},
		Series: []chart.Series{
			dots("Horizon nodes that the fast score cuts off", 0, ofHorizon), dots("Cycles, against always waiting for the slow score", 1, ofCycles),
		},
	})
	return nil
}
