// Package gatemaster is the host of the Gatemaster chip. It deepens, keeps the clock and
// reads the lines. It evaluates and orders nothing.
package gatemaster

import (
	"context"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/onchip"
)

// A Searcher is a [search.Searcher] on a Gatemaster chip.
type Searcher struct {
	bus     chip.Bus
	driver  *gm.Driver
	options options
	pruned  bool // the chip's table may hold scores of a search that pruned
}

// New returns a search with the default settings. It must be the bus's only user.
func New(bus chip.Bus) (*Searcher, error) {
	driver, err := gm.NewDriver(bus)
	if err != nil {
		return nil, err
	}
	s := &Searcher{bus: bus, driver: driver, options: options{rules: gm.DefaultRules(), lines: 1, network: network.BuiltIn()}}
	s.NewGame()
	return s, driver.Err()
}

// Set changes one of the [Settings]. A change of the network or of a heuristic empties the transposition table.
func (s *Searcher) Set(key, value string) error {
	o := s.options
	if err := o.set(key, value); err != nil {
		return err
	}
	forget := o.network != s.options.network || o.rules.Heuristics != s.options.rules.Heuristics
	s.options = o
	if forget {
		s.NewGame()
	}
	return nil
}

// NewGame empties the transposition table and the histories, and loads any new network, so that
// neither costs a search its time. If the chip fails, the next search does both again.
func (s *Searcher) NewGame() {
	s.driver.Prepare(s.options.network, s.options.rules, true)
	s.pruned = false
}

// An unfinished iteration is of use, so the chip spends more of its clock than a search that wastes one.
var budget = search.Budget{Left: 0.036, Increment: 0.6, Hard: 4.5}

// Search deepens until a limit is reached, and reports after each depth.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits search.Limits, report func(search.Info)) (search.Info, error) {
	if err := limits.Check(game); err != nil {
		return search.Info{}, err
	}
	r := &run{driver: s.driver, root: game.Position(), limits: limits, report: report, timer: budget.Start(ctx, &limits)}
	for _, m := range r.root.LegalMoves() {
		if len(limits.SearchMoves) == 0 || slices.Contains(limits.SearchMoves, m) {
			r.moves = append(r.moves, m)
		} else {
			r.excluded = append(r.excluded, m)
		}
	}
	if len(r.moves) == 0 || onchip.IsTooFar(s.bus, limits.Clock) {
		return r.publish(r.withoutTheChip()), nil
	}
	rules := s.options.rules
	if limits.Mate > 0 { // so that a mate is found at its own depth
		rules.Heuristics &^= gm.Pruning
	}
	s.driver.Prepare(s.options.network, rules, limits.Mate > 0 && s.pruned)
	s.pruned = rules.Heuristics&gm.Pruning != 0
	r.cycles, r.transfers = s.driver.Usage()
	if onchip.IsSimulated(s.bus) && s.options.khz > 0 {
		r.timer = onchip.StartChipTimer(ctx, budget, &limits, s.driver.Host, s.options.khz)
	}
	s.driver.Load(onchip.Past(game))
	return r.deepen(min(s.options.lines, len(r.moves)))
}
