// Package place places a packed netlist on the ECP5-85F, by simulated annealing. nextpnr's own
// placers pack logic so tightly, and scatter the block RAMs so widely, that a chip of boards
// and accumulators routes slowly or not at all. This one leaves room in every tile, moves RAMs
// and multipliers along with the logic, and weights each connection by its slack.
package place

import (
	"context"
	"fmt"
)

// Options are the choices of a placement.
type Options struct {
	Seed uint64
	// Effort is the moves that are tried for each cell, in thousands.
	Effort int
	// Progress is told the part that is done, and the longest path so far in nanoseconds.
	Progress func(done, period float64)
}

// Place returns a site for each cell of nextpnr's packed netlist, by its name.
func Place(ctx context.Context, packed []byte, o Options) (map[string]string, error) {
	n, err := readNetlist(packed)
	if err != nil {
		return nil, fmt.Errorf("reading the packed netlist: %w", err)
	}
	a, err := newAnnealer(n, o.Seed)
	if err != nil {
		return nil, err
	}
	if err := a.run(ctx, o); err != nil {
		return nil, err
	}
	a.assignSites()
	sites := map[string]string{}
	for _, c := range n.cells {
		if c.site != "" {
			sites[c.name] = c.site
		}
	}
	return sites, nil
}
