package gatemaster_test

import (
	"cmp"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

//go:embed testdata/traced.sv
var tracedTop string

// The words that testdata/traced.sv adds.
const (
	regEvents = 1016
	regFault  = 1023 // a write resets the chip, and chooses the fault
)

func traced(t testing.TB, c gm.Config) verilator.Design {
	t.Helper()
	sources := append(rtltest.Sources(t, "gatemaster_with_sdram"), hdl.File{Name: "traced.sv", Text: tracedTop})
	return verilator.Design{Top: "traced", Sources: sources, Parameters: c.Parameters(), Assertions: true}
}

// A pair is the model and the RTL, which are given the same transfers.
type pair struct {
	model   *gm.Model
	rtl     chip.Bus
	drivers [2]*gm.Driver
	events  [gm.MaxCores][]gm.Event
}

func newPair(t testing.TB, c gm.Config, rtl chip.Bus) *pair {
	t.Helper()
	model := gm.NewModel(c)
	p := &pair{model: model, rtl: rtl, drivers: [2]*gm.Driver{driverOf(t, model), driverOf(t, rtl)}}
	model.Trace = func(e gm.Event) { p.events[e.Core] = append(p.events[e.Core], e) }
	return p
}

func (p *pair) load(n *network.Network, rules gm.Rules, forget bool, past []*chess.Position) {
	for _, d := range p.drivers {
		d.Prepare(n, rules, forget)
		d.Load(past)
	}
}

func (p *pair) readEvents(core uint8) (events []gm.Event) {
	for {
		high, err1 := p.rtl.Read(regEvents + 2*uint32(core))
		low, err2 := p.rtl.Read(regEvents + 2*uint32(core) + 1)
		if high == 0 || err1 != nil || err2 != nil {
			return events
		}
		all := uint64(high)<<32 | uint64(low)
		events = append(events, gm.Event{
			Core: core, Leaving: all>>57&1 != 0, Level: uint8(all >> 51 & 63), Move: gm.Move(all >> 37 & 0x3fff),
			Depth: int8(all>>29) >> 1, Value: int16(all>>14) >> 2, Cycle: uint16(all),
		})
	}
}

// firstDifference names the first event in which a core's two traces differ, by the path to its node.
func (p *pair) firstDifference(core uint8) error {
	model, rtl := p.events[core], p.readEvents(core)
	p.events[core] = model[:0]
	var path [64]string
	var level uint8
	for i := range max(len(model), len(rtl)) {
		if i >= len(model) || i >= len(rtl) || model[i] != rtl[i] {
			from := max(i-2, 0)
			return fmt.Errorf("first difference at event %d of core %d, after the node %v:\nmodel %+v\nRTL   %+v",
				i, core, path[1:1+level], model[from:min(i+1, len(model))], rtl[from:min(i+1, len(rtl))])
		}
		level = model[i].Level
		if e := model[i]; !e.Leaving {
			path[e.Level] = chess.Square(e.Move>>6&63).String() + chess.Square(e.Move&63).String()
		}
	}
	return nil
}

// search compares every event of a search, cycle for cycle, and then its result. It is stopped
// at the host's nth look at the time, unless that is 0.
func (p *pair) search(root *chess.Position, r gm.Request, stop int) (gm.Result, error) {
	var found [2]gm.Result
	var cycles [2]uint64
	for i, d := range p.drivers {
		looks := 0
		found[i] = d.Search(root, r, func() bool { looks++; return stop > 0 && looks >= stop })
		cycles[i], _ = d.Usage()
	}
	err := cmp.Or(p.drivers[0].Err(), p.drivers[1].Err())
	for core := range uint8(p.drivers[0].Cores) {
		err = cmp.Or(err, p.firstDifference(core))
	}
	if err == nil && (!reflect.DeepEqual(found[0], found[1]) || cycles[0] != cycles[1]) {
		err = fmt.Errorf("model %+v at cycle %d\nRTL   %+v at cycle %d", found[0], cycles[0], found[1], cycles[1])
	}
	if err != nil {
		err = fmt.Errorf("%v, %+v: %w", root, r, err)
	}
	return found[0], err
}

// lockstep deepens on both chips in varied positions, the last of them with an outlandish network.
func lockstep(t *testing.T, c gm.Config, rtl chip.Bus, positions int, nodes uint32) error {
	t.Helper()
	p, rng, n := newPair(t, c, rtl), rand.New(rand.NewPCG(1, 1)), network.BuiltIn()
	for i, past := range games(1, positions) {
		if i == positions*9/10 {
			n = wild(rng)
		}
		root, rules := past[len(past)-1], someRules(rng, c.Cores)
		p.load(n, rules, rng.IntN(100) == 0, past)
		if err := deepen(rng, root, nodes, func(r gm.Request) (gm.Result, error) { return p.search(root, r, rng.IntN(30)) }); err != nil {
			return fmt.Errorf("position %d, %+v, %w", i, rules, err)
		}
	}
	return nil
}

func TestLockstep(t *testing.T) {
	t.Parallel()
	for _, c := range []gm.Config{gm.Single, gm.Dual, {Cores: 3, HashBits: 10, Depth: 40, SDRAMBits: 14}, gm.Quad, gm.QuadSDRAM} {
		t.Run(fmt.Sprint(c.Cores, " cores, SDRAM_BITS ", c.SDRAMBits), func(t *testing.T) {
			if c != gm.Single {
				testtool.Slow(t) // TestPlantedFaults compares four cores each time
			}
			t.Parallel()
			d := traced(t, c)
			if err := lockstep(t, c, rtltest.Simulate(t, d), 500, 400); err != nil {
				t.Fatal(err)
			}
			playGames(t, newPair(t, c, rtltest.Simulate(t, d)))
			stopAtEveryCycle(t, c, rtltest.Simulate(t, d))
		})
	}
}

func TestLockstepAsYosysReadsIt(t *testing.T) {
	testtool.Slow(t)
	t.Parallel()
	c := gm.Config{Cores: 2, HashBits: 8, Depth: 64, SDRAMBits: 13}
	d := rtltest.AsYosysReads(t, traced(t, c), "gatemaster")
	if err := lockstep(t, c, rtltest.Simulate(t, d), 100, 300); err != nil {
		t.Fatal(err)
	}
}

// playGames has both chips play ten games to their ends, with the table and the histories kept from move to move.
func playGames(t *testing.T, p *pair) {
	t.Helper()
	for i := range 10 {
		start, _ := chess.StartPosition960(518 + 40*i)
		game, past := chess.NewGameFrom(start), []*chess.Position{&start}
		for !game.Outcome().Over() && game.ClaimableDraw() == chess.NoReason {
			root := past[len(past)-1]
			p.load(network.BuiltIn(), gm.DefaultRules(), len(past) == 1, past[max(len(past)-1-root.HalfmoveClock(), 0):])
			found, err := p.search(root, gm.Request{Depth: 2 + len(past)%2}, 0)
			if err != nil || len(found.Line) == 0 || game.Play(found.Line[0]) != nil {
				t.Fatalf("game %d, ply %d: %+v, %v", i, len(past), found, err)
			}
			next := *game.Position()
			past = append(past, &next)
		}
	}
}

// lateStop is a bus on which each search runs for just so many cycles before it is stopped.
type lateStop struct {
	chip.Bus
	cycles *int
}

func (b lateStop) Write(addr, value uint32) error {
	const regSearch, regStop = 14, 19
	err := b.Bus.Write(addr, value)
	if addr == regSearch && *b.cycles >= 0 {
		err = cmp.Or(err, b.Idle(*b.cycles), b.Bus.Write(regStop, 0))
	}
	return err
}

func (b lateStop) Idle(cycles int) error { return b.Bus.(chip.Idler).Idle(cycles) }

// stopAtEveryCycle never loads the board again, so each search also shows that the stop before it has taken all its moves back.
func stopAtEveryCycle(t *testing.T, c gm.Config, rtl chip.Bus) {
	t.Helper()
	var cycles int
	p, root := newPair(t, c, rtl), reference.Position(reference.Kiwipete)
	p.drivers = [2]*gm.Driver{driverOf(t, lateStop{p.model, &cycles}), driverOf(t, lateStop{rtl, &cycles})}
	p.load(network.BuiltIn(), gm.DefaultRules(), true, []*chess.Position{&root})
	for cycles = 0; cycles < 700; cycles++ {
		if found, err := p.search(&root, gm.Request{Depth: 9}, 0); err != nil || !found.Stopped {
			t.Fatalf("stopped after %d cycles: %+v, %v", cycles, found, err)
		}
	}
	cycles = -1
	if found, err := p.search(&root, gm.Request{Depth: 3}, 0); err != nil || len(found.Line) == 0 {
		t.Errorf("after the stops: %+v, %v", found, err)
	}
}
