package lab

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/classic"
	"github.com/gatechess/gatechess/internal/search/machine"
)

// only returns the settings of the classic search with just those heuristics on, which are
// named as in the thesis' Table 5.1. As there, it does not deepen.
func only(set string, more ...string) []string {
	settings := []string{"iterative-deepening=false"}
	for _, h := range [][2]string{
		{"CF", "checks-first"}, {"AB", "alpha-beta"}, {"Q", "quiescence"}, {"P", "positional"}, {"TT", "hash-table"}, {"K", "killer"}, {"CE", "check-extensions"},
	} {
		settings = append(settings, h[1]+"="+strconv.FormatBool(slices.Contains(strings.Split(set, ","), h[0])))
	}
	return append(settings, more...)
}

// A contender is a searcher, yet to be opened.
type contender struct {
	machine   string
	generator func() (movegen.Generator, error) // in place of a machine
	settings  []string                          // each key=value
}

// searcher opens the machine on bus, or the classic search on the generator.
func (c contender) searcher(bus chip.Bus) (search.Searcher, error) {
	if c.generator != nil {
		g, err := c.generator()
		if err != nil {
			return nil, err
		}
		return classic.New(g)
	}
	m, err := machine.Lookup(c.machine)
	if err != nil {
		return nil, err
	}
	if bus, err = m.Bus("", bus); err != nil {
		return nil, err
	}
	return m.Open(bus)
}

func (c contender) open(bus chip.Bus) (search.Searcher, error) {
	s, err := c.searcher(bus)
	for i := 0; err == nil && i < len(c.settings); i++ {
		key, value, _ := strings.Cut(c.settings[i], "=")
		err = s.Set(key, value)
	}
	return s, err
}

// A trial is what one search cost.
type trial struct {
	search.Info
	roundTrips  int
	hostSeconds float64 // all but the chip's part
}

func nodes(t trial) float64       { return float64(t.Nodes) }
func seconds(t trial) float64     { return t.Time.Seconds() }
func cycles(t trial) float64      { return float64(t.Cycles) }
func transfers(t trial) float64   { return float64(t.Transfers) }
func roundTrips(t trial) float64  { return float64(t.roundTrips) }
func hostSeconds(t trial) float64 { return t.hostSeconds }

func millions(trials []trial) formula {
	return func(s scope) float64 { return sum(s, trials, nodes) / 1e6 }
}

// search searches p to a depth, on bus if that is not nil. A search of one ply comes first,
// to load a chip and to touch the memory; then warm is called.
func (c contender) search(ctx context.Context, bus chip.Bus, p *Position, depth int, warm func()) (trial, error) {
	s, err := c.open(bus)
	if err != nil {
		return trial{}, err
	}
	game := chess.NewGameFrom(p.Position)
	if _, err := s.Search(ctx, game, search.Limits{Depth: 1}, nil); err != nil {
		return trial{}, err
	}
	s.NewGame()
	if warm != nil {
		warm()
	}
	info, err := s.Search(ctx, game, search.Limits{Depth: depth + p.extraPlies}, nil)
	return trial{Info: info}, cmp.Or(ctx.Err(), err)
}

// searchAll has each contender search each position.
func (r *run) searchAll(contenders []contender, depth int) ([][]trial, error) {
	return grid(r, len(contenders), r.Set.Positions, func(ctx context.Context, i int, p *Position) (trial, error) {
		return contenders[i].search(ctx, nil, p, depth, nil)
	})
}
