package lab

import (
	"context"

	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/search/machine"
)

func heuristics(r *run) error {
	depth := size(r, 6, 3)
	trials, err := grid(r, 2*len(table52), r.Set.Positions, func(ctx context.Context, i int, p *Position) (trial, error) {
		settings := only(table52[i/2].set, size(r, "hash=16", "hash=1"))
		if i%2 == 0 {
			return contender{machine: machine.MBChess, settings: settings}.search(ctx, nil, p, depth, nil)
		}
		return contender{machine: machine.CodeBlue, settings: settings}.searchOnChip(ctx, codeblue.NewModel(codeblue.Config{}), p, depth)
	})
	if err != nil {
		return err
	}
	r.note("Each position is searched to depth %d, without deepening. CF is checks first, AB alpha-beta, Q quiescence, P the positional terms, TT the transposition table and K the killer.", depth)
	r.note("A node with the chip takes the host's time, the chip's cycles at its clock, and a latency for each read. The host is timed on a recording of the chip's replies.")
	r.note("For the thesis' host, both of our host times are stretched until mbchess has the speed that the thesis gives for that set.")

	trees, costs, times := r.table("The trees", Counted), r.table("The chip's work for a node", Counted), r.table("Software on this computer", Timed)
	inputs := r.table("Inputs of the projection", Stated)
	inputs.add("codeblue: routed clock", "MHz", codeBlueMHz)
	inputs.add("PCI: latency", "µs", pciLatency)
	then, now := r.table("Nodes a second with the chip over those without, on a host as slow as the thesis'", Projected), r.table("The same on this computer", Projected)
	var sets []string
	for i, row := range table52 {
		set, software, chip := "{"+row.set+"}", trials[2*i], trials[2*i+1]
		sets = append(sets, set)
		trees.over(set+": mbchess nodes", "million", millions(software))
		trees.over(set+": codeblue nodes", "million", millions(chip))
		costs.over(set+": cycles", "", per(chip, cycles, nodes, 1))
		costs.over(set+": reads", "", per(chip, roundTrips, nodes, 1))
		speed := times.over(set+": mbchess speed", "million nodes/s", per(software, nodes, seconds, 1e-6))
		times.over(set+": the chip's host", "µs a node", per(chip, hostSeconds, nodes, 1e6))
		speedUp := func(slowness float64) formula {
			return func(s scope) float64 {
				return per(software, seconds, nodes, 1e6*slowness)(s) / projection{codeBlueMHz, pciLatency, slowness}.microseconds(s, chip)
			}
		}
		then.over(set+": speed-up on the thesis' host", "times", speedUp(1000*speed.Value/row.rate))
		now.over(set+": speed-up on this host", "times", speedUp(1))
	}
	r.Charts = append(r.Charts, chart.Chart{
		Name: "heuristics", Title: "What the CodeBlue chip does for the search's speed", Categories: sets,
		X: chart.Axis{Label: "Nodes a second with the chip, over those without (log scale)", Log: true, Marks: []chart.Mark{{At: 1}}},
		Series: []chart.Series{
			papersDots(then.Rows), dots("Projected for a host as slow as the thesis', with the range over the positions", 0, then.Rows), dots("Projected for this computer", 1, now.Rows),
		},
	})
	return nil
}
