package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/search/capture"
)

// An effort is the capture searches of one position's leaves.
type effort struct {
	nodes, caps float64
	values      []int // by leaf
}

func (e effort) searched() float64 { return e.nodes }
func (e effort) capped() float64   { return e.caps }
func (e effort) leaves() float64   { return float64(len(e.values)) }

// A captureJob is one way of searching leaves.
type captureJob struct {
	order  string
	limits capture.Limits
	stride int // it takes only every so many
}

func (r *run) searchLeaves(jobs []captureJob) ([][]effort, error) {
	leaves, err := r.leaves()
	if err != nil {
		return nil, err
	}
	leavesOf := map[*Position][]chess.Position{}
	for i := range leaves {
		leavesOf[&r.Set.Positions[i]] = leaves[i]
	}
	return grid(r, len(jobs), r.Set.Positions, func(ctx context.Context, i int, p *Position) (e effort, _ error) {
		order, err := capture.FindOrder(jobs[i].order)
		analyser := capture.NewThesis(order)
		for _, leaf := range every(jobs[i].stride, leavesOf[p]) {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				break
			}
			result := analyser.Search(ctx, &leaf, jobs[i].limits)
			e.nodes, e.values = e.nodes+float64(result.Nodes), append(e.values, result.Value)
			if result.Capped {
				e.caps++
			}
		}
		return e, err
	})
}

func captureOrder(r *run) error {
	usual, slow := strings.Fields("1 1a 2 4 5 6 B C"), strings.Fields("1 7 8 9 A 3 D")
	limits, stride := capture.Limits{Nodes: size[uint64](r, 200_000, 5000)}, size(r, 20, 4)
	var jobs []captureJob
	for i, order := range slices.Concat(usual, slow) {
		jobs = append(jobs, captureJob{order, limits, 1})
		if i >= len(usual) {
			jobs[i].stride = stride
		}
	}
	efforts, err := r.searchLeaves(jobs)
	if err != nil {
		return err
	}
	r.note("A search is capped at %d nodes, and a figure with a capped search is a lower bound. Orders %s take one leaf in %d, against order 1 on the same leaves.", limits.Nodes, strings.Join(slow[1:], ", "), stride)
	r.note("A node is the leaf, or a capture that is found, even if it is too small to make.")
	ratios, others := r.table("Nodes over those of order 1", Counted), r.table("The searches", Counted)
	others.over("order 1: nodes for a leaf", "", per(efforts[0], effort.searched, effort.leaves, 1))
	for i, job := range jobs {
		if i == len(usual) {
			continue // order 1 again, as the base of the slow orders
		}
		base := efforts[0]
		if i > len(usual) {
			base = efforts[len(usual)]
		}
		row := ratios.over("order "+job.order, "times", against(efforts[i], base, effort.searched, 1))
		capped := per(efforts[i], effort.capped, effort.leaves, 100)
		row.AtLeast = capped(scope{0, len(base)}) > 0
		if row.AtLeast {
			others.over("order "+job.order+": capped", "%", capped)
		}
	}
	slices.SortStableFunc(ratios.Rows, func(a, b *Row) int { return cmp.Compare(a.Value, b.Value) })
	names := namesOf(ratios.Rows)
	for i, row := range ratios.Rows {
		if row.AtLeast {
			names[i] += " (at least)"
		}
	}
	r.Charts = append(r.Charts, chart.Chart{
		Name: "capture-order", Title: "The cost of each order of captures", Categories: names,
		X:      chart.Axis{Label: "Nodes over those of order 1 (log scale)", Log: true, Marks: []chart.Mark{{At: 1}}},
		Series: []chart.Series{papersDots(ratios.Rows), dots(withRange, 0, ratios.Rows)},
	})
	return nil
}

func captureDepth(r *run) error {
	const reference, deepest = 16, 9
	limit := size[uint64](r, 1_000_000, 20_000) // only a board full of promoted pieces needs it
	jobs := []captureJob{{capture.DefaultOrder, capture.Limits{Depth: reference, Nodes: limit}, 1}}
	for depth := 1; depth <= deepest; depth++ {
		jobs = append(jobs, captureJob{capture.DefaultOrder, capture.Limits{Depth: depth, Nodes: limit}, 1})
	}
	efforts, err := r.searchLeaves(jobs)
	if err != nil {
		return err
	}
	r.note("Each depth is held against depth %d, in order %s. An error is any other value. The thesis used its chess program's own capture search here.", reference, capture.DefaultOrder)
	full := efforts[0]
	if capped := sum(scope{0, len(full)}, full, effort.capped); capped > 0 {
		r.note("%g searches were capped at %d nodes, so their values may be wrong too.", capped, limit)
	}
	errs, savings := r.table("Searches with a wrong value", Counted), r.table("Nodes saved", Counted)
	for depth := 1; depth <= deepest; depth++ {
		errs.over(fmt.Sprintf("depth %d: error", depth), "%", func(s scope) (wrong float64) {
			for p := s.from; p < s.to; p++ {
				for leaf, value := range efforts[depth][p].values {
					if value != full[p].values[leaf] {
						wrong++
					}
				}
			}
			return 100 * wrong / sum(s, full, effort.leaves)
		})
		savings.over(fmt.Sprintf("depth %d: savings", depth), "%", saved(efforts[depth], full, effort.searched))
	}
	r.Charts = append(r.Charts,
		againstDepth("capture-depth-error", "Errors of a shallow capture search", "Searches with a wrong value (%)", errs.Rows),
		againstDepth("capture-depth-savings", "Savings of a shallow capture search", "Nodes saved (%)", savings.Rows),
		oddAgainstEven(errs.Rows, savings.Rows))
	return nil
}

// againstDepth plots rows that start at depth 1.
func againstDepth(name, title, label string, rows []*Row) chart.Chart {
	ours, paper := chart.Series{Name: withRange}, papersDots(rows)
	for i, row := range rows {
		ours.Points = append(ours.Points, chart.Point{X: float64(i + 1), Y: row.Value, Low: row.Low, High: row.High})
	}
	for i, p := range paper.Points {
		paper.Points[i] = chart.Point{X: p.Y + 1, Y: p.X}
	}
	return chart.Chart{Name: name, Title: title, X: chart.Axis{Label: "Depth (captures)"}, Y: chart.Axis{Label: label}, Series: []chart.Series{ours, paper}}
}

func oddAgainstEven(errs, savings []*Row) chart.Chart {
	c := chart.Chart{
		Name: "capture-depth", Title: "Savings against error: up and to the left is better",
		X: chart.Axis{Label: "Searches with a wrong value (%, log scale)", Log: true}, Y: chart.Axis{Label: "Nodes saved (%)"},
	}
	for first, depths := range []string{"odd depths, from 1", "even depths, from 2"} {
		ours := chart.Series{Name: "Ours: " + depths + " at the top", Ink: first}
		paper := chart.Series{Name: "The paper: " + strings.Replace(depths, "1", "3", 1), Ink: first, Style: chart.Dashed}
		for i := first; i < len(errs); i += 2 {
			ours.Points = append(ours.Points, chart.Point{X: errs[i].Value, Y: savings[i].Value})
			if errs[i].Paper != nil {
				paper.Points = append(paper.Points, chart.Point{X: errs[i].Paper.Value, Y: savings[i].Paper.Value})
			}
		}
		c.Series = append(c.Series, ours, paper, chart.Series{Ink: first, Style: chart.Dots, Points: ours.Points}, chart.Series{Ink: first, Style: chart.Hollow, Points: paper.Points})
	}
	return c
}
