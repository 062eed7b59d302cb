package lab

import (
	"context"
	"fmt"
	"math"

	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/fifo"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// fastMHz is a clock that none of the chips has been routed for, to show what one would bring.
const fastMHz = 250

// busChips are in the configurations that have a clock.
var busChips = []struct {
	name, machine, clock string
	mhz                  float64
	model                func() chip.Bus
}{
	{"codeblue", machine.CodeBlue, "routed", codeBlueMHz, func() chip.Bus { return codeblue.NewModel(codeblue.Config{}) }},
	{"fifo", machine.Fifo, "the paper's", davisMHz, func() chip.Bus { return fifo.NewModel(fifo.Config{}) }},
	{"belle (small)", machine.Belle, "routed", belleMHz, func() chip.Bus { return belle.NewModel(belle.Small) }},
}

func busCosts(r *run) error {
	depth := size(r, 6, 3)
	trials, err := grid(r, 1+len(busChips), r.Set.Positions, func(ctx context.Context, i int, p *Position) (trial, error) {
		if i == len(busChips) {
			return contender{machine: machine.MBChess}.search(ctx, nil, p, depth, nil)
		}
		plies := depth
		if busChips[i].machine == machine.Belle {
			plies += size(r, 4, 2) // it prunes, so this makes a tree of about the same size
		}
		return contender{machine: busChips[i].machine}.searchOnChip(ctx, busChips[i].model(), p, plies)
	})
	if err != nil {
		return err
	}
	r.note("The classic machines search each position to depth %d, and Belle to a tree of about that size. Belle's nodes are those of another search, so only their rate can be compared.", depth)
	r.note("A node with a chip takes the host's time, the chip's cycles at its clock, and a latency for each round trip. Writes and the further words of a burst are taken to cost no more. The host is timed on a recording of the chip's replies.")
	r.note("A break-even latency is 0 where the chip loses even with no latency at all.")

	costs, times, inputs := r.table("The chips' work for a node", Counted), r.table("Software on this computer", Timed), r.table("Inputs of the projection", Stated)
	speeds, even := r.table("Speed behind each link", Projected), r.table("The latency at which a chip is as fast as mbchess", Projected)
	software := trials[len(busChips)]
	peer := times.over("mbchess", "million nodes/s", per(software, nodes, seconds, 1e-6))
	picture := chart.Chart{
		Name: "bus", Title: "At what link latency does each chip beat software? (projected)",
		X: chart.Axis{Label: "Latency of a round trip (µs, log scale)", Log: true},
		Y: chart.Axis{Label: "Million nodes a second (log scale)", Log: true},
	}
	for _, link := range links {
		inputs.add(link.name+": latency", "µs", link.latency)
		picture.X.Marks = append(picture.X.Marks, chart.Mark{At: link.latency, Label: link.name})
	}
	curve := func(speed func(latency float64) float64) (points []chart.Point) {
		for power := -2.0; power <= 4; power += 0.05 {
			points = append(points, chart.Point{X: math.Pow(10, power), Y: speed(math.Pow(10, power))})
		}
		return points
	}
	crossings := chart.Series{Name: "Where a chip falls behind software", Style: chart.Dots, Ink: chart.Black}
	for i, c := range busChips {
		t, all := trials[i], scope{0, len(software)}
		costs.over(c.name+": cycles", "", per(t, cycles, nodes, 1))
		costs.over(c.name+": transfers", "", per(t, transfers, nodes, 1))
		costs.over(c.name+": round trips", "", per(t, roundTrips, nodes, 1))
		times.over(c.name+": its host", "µs a node", per(t, hostSeconds, nodes, 1e6))
		inputs.add(c.name+": "+c.clock+" clock", "MHz", c.mhz)
		for _, link := range links {
			speeds.over(c.name+": "+link.name, "million nodes/s", func(s scope) float64 { return 1 / projection{c.mhz, link.latency, 1}.microseconds(s, t) })
		}
		for style, mhz := range []float64{chart.Solid: c.mhz, chart.Dashed: fastMHz} {
			latency := even.over(fmt.Sprintf("%s at %g MHz", c.name, mhz), "µs", func(s scope) float64 {
				spare := per(software, seconds, nodes, 1e6)(s) - projection{mhz, 0, 1}.microseconds(s, t)
				return max(spare, 0) / per(t, roundTrips, nodes, 1)(s)
			}).Value
			verdict := fmt.Sprintf("beats software below %.2g µs", latency)
			if latency == 0 {
				verdict = "never beats software"
			} else if latency >= 10 {
				verdict = fmt.Sprintf("beats software below %.0f µs", latency)
			}
			crossings.Points = append(crossings.Points, chart.Point{X: latency, Y: peer.Value})
			picture.Series = append(picture.Series, chart.Series{
				Name: fmt.Sprintf("%s at %g MHz (%s): %s", c.name, mhz, []string{c.clock, "supposed"}[style], verdict), Style: chart.Style(style), Ink: i,
				Points: curve(func(latency float64) float64 { return 1 / projection{mhz, latency, 1}.microseconds(all, t) }),
			})
		}
	}
	inputs.add("a supposed faster clock", "MHz", fastMHz)
	picture.Series = append(picture.Series, crossings, chart.Series{
		Name: "Software: mbchess, timed on this computer", Ink: chart.Black, Points: curve(func(float64) float64 { return peer.Value }),
	})
	r.Charts = append(r.Charts, picture)
	return davisTables(r)
}
