package lab

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/chip"
	"github.com/gatechess/gatechess/internal/generator"
	"github.com/gatechess/gatechess/internal/machine"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/classic"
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
	machine, config string
	generator       func() (generator.Generator, error) // in place of a machine
	settings        []string                            // each key=value
}

func (c contender) open(bus chip.Bus) (s search.Searcher, err error) {
	if c.generator != nil {
		var g generator.Generator
		if g, err = c.generator(); err == nil {
			s, err = classic.New(g)
		}
	} else {
		var m machine.Machine
		if m, err = machine.Lookup(c.machine); err == nil {
			s, err = m.OpenSearcher(c.config, bus)
		}
	}
	for _, setting := range c.settings {
		if key, value, _ := strings.Cut(setting, "="); err == nil {
			err = s.Set(key, value)
		}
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

// per is a formula for the ratio of two sums.
func per(trials []trial, of, by func(trial) float64, scale float64) func(scope) float64 {
	return func(s scope) float64 { return scale * sum(s, trials, of) / sum(s, trials, by) }
}

func millions(trials []trial) func(scope) float64 {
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
	if s.NewGame(); warm != nil {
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

// A tape is a bus that records a model's replies or, with no model, plays them back.
type tape struct {
	model      chip.Bus
	replies    []uint32
	roundTrips int
}

func (t *tape) Read(addr uint32) (value uint32, err error) {
	t.roundTrips++
	if t.model != nil {
		value, err = t.model.Read(addr)
		t.replies = append(t.replies, value)
		return value, err
	}
	if len(t.replies) == 0 {
		return 0, errors.New("the search did not go the same way twice")
	}
	value, t.replies = t.replies[0], t.replies[1:]
	return value, nil
}

func (t *tape) ReadBatch(addrs, values []uint32) (err error) {
	before := t.roundTrips
	for i := 0; i < len(addrs) && err == nil; i++ {
		values[i], err = t.Read(addrs[i])
	}
	t.roundTrips = min(t.roundTrips, before+1)
	return err
}

func (t *tape) Write(addr, value uint32) error {
	if t.model == nil {
		return nil
	}
	return t.model.Write(addr, value)
}

func (t *tape) Idle(cycles int) error {
	if idler, ok := t.model.(chip.Idler); ok {
		return idler.Idle(cycles)
	}
	return nil
}

// searchOnChip searches on a model, which counts the cycles, and again on a recording of its
// replies, which times the host alone. The model's own speed counts for nothing.
func (c contender) searchOnChip(ctx context.Context, model chip.Bus, p *Position, depth int) (trial, error) {
	recording := &tape{model: model}
	t, err := c.search(ctx, recording, p, depth, func() { recording.roundTrips = 0 })
	if err != nil {
		return t, err
	}
	again, err := c.search(ctx, &tape{replies: recording.replies}, p, depth, nil)
	t.Time, t.roundTrips, t.hostSeconds = 0, recording.roundTrips, again.Time.Seconds()
	return t, err
}

// A projection is a chip at a clock, behind a link, on a host that is so many times slower than this one.
type projection struct{ mhz, latency, slowness float64 } // the latency in microseconds

// microseconds returns the time of a node. The host waits while the chip works.
func (p projection) microseconds(s scope, trials []trial) float64 {
	return (1e6*p.slowness*sum(s, trials, hostSeconds) + sum(s, trials, cycles)/p.mhz + p.latency*sum(s, trials, roundTrips)) / sum(s, trials, nodes)
}

// The clocks of the bitstreams that fpga build routes on the HX8K.
const (
	codeBlueMHz = 22.5
	belleMHz    = 18
)

// links are round trips that are typical of each, in microseconds.
var links = []struct {
	name    string
	latency float64
}{{"on-chip", 0.05}, {"PCI", pciLatency}, {"PCIe", 1}, {"UART", 1000}}

const pciLatency = 0.3 // ten clocks at 33 MHz
