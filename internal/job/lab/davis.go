package lab

import (
	"context"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/fifo"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// davisTables reruns the tables of Tsoi, Dano and Blim, on their six positions and their design.
func davisTables(r *run) error {
	var six []Position
	for i, c := range reference.Standard[:len(davis)] {
		six = append(six, Position{Name: fmt.Sprint("position ", i+1), Position: c.Position()})
	}
	config, depth := fifo.Config{Paper: true}, size(r, 5, 3)
	trials, err := grid(r, 2, six, func(ctx context.Context, i int, p *Position) (trial, error) {
		if i == 0 {
			return contender{machine: machine.MBChess}.search(ctx, nil, p, depth, nil)
		}
		return contender{machine: machine.Fifo}.searchOnChip(ctx, fifo.NewModel(config), p, depth)
	})
	if err != nil {
		return err
	}
	r.note("The last tables are of the paper's six positions, and of the chip without its extras, with no bursts. Its host is this one, slowed until mbchess has the speed of the paper's program.")
	lists, software, inputs := r.table("One list from fifo (paper)", Counted), r.table("One list in software", Timed), r.table("The paper's board", Stated)
	inputs.add("the paper's write", "µs", davisWrite)
	inputs.add("the paper's read", "µs", davisRead)
	inputs.add("the paper's program", "nodes/s", davisRate)
	projected := r.table("On the paper's board", Projected)
	projected.positions = six
	slowness := per(trials[0], nodes, seconds, 1.0/davisRate)(scope{0, len(six)})
	slower := func(s scope) float64 {
		const writes = 10 // for each list, which also takes two round trips: its count, and its moves
		lists := sum(s, trials[1], roundTrips) / 2
		link := davisWrite*writes*lists + davisRead*(sum(s, trials[1], transfers)-writes*lists)
		chip := projection{davisMHz, 0, slowness}.microseconds(s, trials[1]) + link/sum(s, trials[1], nodes)
		return chip / per(trials[0], seconds, nodes, 1e6*slowness)(s)
	}
	for i, p := range six {
		cost, err := fifo.Measure(fifo.NewModel(config), &p.Position)
		if err != nil {
			return err
		}
		lists.add(p.Name+": generation", "cycles", float64(cost.Generate))
		lists.add(p.Name+": transfers", "", float64(cost.Transfers))
		g := movelist.New()
		if err := g.Load(&p.Position); err != nil {
			return err
		}
		software.add(p.Name+": a list in software", "µs", nanoseconds(r, func() {
			g.Begin(movegen.Request{})
			if g.Next() != chess.NoMove {
				g.Undo()
			}
		})/1000)
		link := davisWrite*float64(cost.Load+1) + davisRead*float64(cost.ReadBack+1)
		whole := projected.add(p.Name+": a list from the chip", "µs", link+float64(cost.Generate)/davisMHz).Value
		projected.add(p.Name+": share of transfers", "%", 100*link/whole)
		projected.add(p.Name+": time of a search", "times software's", slower(scope{i, i + 1})*nodes(trials[1][i])/nodes(trials[0][i]))
	}
	projected.over("fifo (paper) against software", "% in nodes/s", func(s scope) float64 { return 100 * (1/slower(s) - 1) })
	return nil
}
