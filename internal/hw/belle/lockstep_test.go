package belle

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

//go:embed testdata/traced.sv
var tracedTop string

// The words that testdata/traced.sv adds.
const (
	regEventHigh = 1022
	regEventLow  = 1023
	regReset     = 1023
	regFault     = 1023 // the data of a reset
)

// cramped has every part of the full chip, with a table and a stack that are soon full.
var cramped = Config{Slow: true, AllExtras: true, HashBits: 6, Depth: 6}

func traced(t testing.TB, c Config) verilator.Design {
	t.Helper()
	sources := rtltest.Sources(t, "belle")
	return verilator.Design{Top: "traced", Sources: append(sources, hdl.File{Name: "traced.sv", Text: tracedTop}), Parameters: c.Parameters()}
}

func driverOf(t testing.TB, bus chip.Bus) *Driver {
	t.Helper()
	d, err := NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func builtIn(t testing.TB) *evaluator.Set {
	t.Helper()
	set, err := evaluator.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// wild returns weights with random values, all of which the chip must cut to its own widths.
func wild(rng *rand.Rand, most int) *evaluator.Set {
	set := new(evaluator.Set)
	for i := range set.Full {
		set.Full[i] = evaluator.Weight{Base: int16(rng.IntN(2*most) - most), Extra: int16(rng.IntN(2*most) - most)}
	}
	set.FastOnly = set.Full
	return set
}

func never() bool { return false }

func readEvents(bus chip.Bus) (events []Event) {
	for {
		high, err1 := bus.Read(regEventHigh)
		low, err2 := bus.Read(regEventLow)
		if high == 0 || err1 != nil || err2 != nil {
			return events
		}
		events = append(events, Event{high>>26&1 != 0, uint8(high >> 18), uint16(high >> 6 & 0xfff), uint8(high & 63), int16(low >> 16), uint16(low)})
	}
}

// firstDifference names the first event in which two traces differ, by the path to its node.
func firstDifference(model, rtl []Event) error {
	var path []string
	for i := range max(len(model), len(rtl)) {
		if i >= len(model) || i >= len(rtl) || model[i] != rtl[i] {
			return fmt.Errorf("first difference at event %d, after the node %v:\nmodel %+v\nRTL   %+v", i, path, model[i:min(i+1, len(model))], rtl[i:min(i+1, len(rtl))])
		}
		if e := model[i]; !e.Leaving && e.Ply > 0 {
			path = append(path[:e.Ply-1], chess.Square(e.Move>>6).String()+chess.Square(e.Move&63).String())
		}
	}
	return nil
}

// oddities are rare in random games.
var oddities = []string{
	"QQQQQQQ1/QQ6/8/8/8/8/6pp/K5nk w - - 0 1",
	"8/8/8/1k6/3Pp3/8/8/4KQ2 b - d3 0 1",
	"7k/8/6K1/8/8/8/8/R7 w - - 98 80",
	"6k1/5ppp/8/8/8/8/r7/R3K3 w Q - 100 80",
	"7k/5K2/8/6Q1/8/8/8/8 w - - 0 1",
	"8/8/4k3/8/8/2b5/1P6/4K2N w - - 0 1",
	"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
	"8/1P6/8/4k3/2b5/8/1p6/3BKB2 w - - 0 1",
	"8/8/8/3bk3/2b5/4b3/3K4/3B4 w - - 0 1",
	"kb5b/pp4p1/1P4P1/8/8/8/8/7K w - - 0 1",
}

// games returns varied positions, each with a past in which pieces often go to and fro.
func games(seed uint64, n int) (pasts [][]*chess.Position) {
	rng := rand.New(rand.NewPCG(seed, 2))
	roots := reference.RandomPositions(seed, 9*n, reference.Standard)
	for i := range n {
		root := roots[9*i]
		switch i % 5 {
		case 0:
			root = reference.Standard[rng.IntN(len(reference.Standard))].Position()
		case 1:
			root = reference.Position(oddities[rng.IntN(len(oddities))])
		}
		past := []*chess.Position{&root}
		var played []chess.Move
		for ply := range rng.IntN(2) * rng.IntN(10) {
			next := *past[ply]
			moves := next.LegalMoves()
			if len(moves) == 0 {
				break
			}
			m := moves[rng.IntN(len(moves))]
			if ply >= 2 && next.IsLegal(chess.NewMove(played[ply-2].To(), played[ply-2].From())) {
				m = chess.NewMove(played[ply-2].To(), played[ply-2].From())
			}
			next.PlayUnchecked(m)
			past, played = append(past, &next), append(played, m)
		}
		pasts = append(pasts, past)
	}
	return pasts
}

// lockstep deepens on both chips, with the extras on, off and mixed in turn, and compares
// every event of the searches, cycle for cycle, and then their results.
func lockstep(t *testing.T, c Config, rtl chip.Bus, positions int, nodes uint32) error {
	t.Helper()
	model, rng := NewModel(c), rand.New(rand.NewPCG(1, 1))
	var events []Event
	model.Trace = func(e Event) { events = append(events, e) }
	drivers := []*Driver{driverOf(t, model), driverOf(t, rtl)}
	sets := []*evaluator.Set{builtIn(t), wild(rng, 40), builtIn(t), wild(rng, 1<<15)}
	for i, past := range games(1, positions) {
		root, set := past[len(past)-1], sets[i*len(sets)/positions]
		for _, extras := range []Extra{AllExtras, 0, Extra(rng.Uint32()) & AllExtras, controlCount}[:2+chip.Bit(i%4 == 0)+chip.Bit(i%12 == 0)] {
			rules, forget := Rules{extras, rng.IntN(8) == 0, rng.IntN(200)}, rng.IntN(40) == 0
			if extras == controlCount {
				rules = Rules{Extras: controlCount | Evasions*Extra(i/12%2), NoHash: true}
			}
			for _, d := range drivers {
				d.Prepare(set, rules, forget)
				d.Load(past)
			}
			first, left := chess.NoMove, nodes
			for depth := i % 2; depth < 12; depth++ {
				events = events[:0]
				want, got := drivers[0].Search(root, depth, first, left, never), drivers[1].Search(root, depth, first, left, never)
				err := firstDifference(events, readEvents(rtl))
				if err == nil && (drivers[0].Err() != nil || drivers[1].Err() != nil || !reflect.DeepEqual(got, want)) {
					err = fmt.Errorf("model %+v (%w)\nRTL   %+v (%w)", want, drivers[0].Err(), got, drivers[1].Err())
				}
				if err != nil {
					return fmt.Errorf("position %d, %v, depth %d, %+v: %w", i, root, depth, rules, err)
				}
				left -= uint32(want.Nodes)
				if left == 0 {
					break
				}
				if len(want.Line) > 0 {
					first = want.Line[0]
				}
			}
		}
	}
	return nil
}

func TestLockstep(t *testing.T) {
	for _, c := range []Config{Full, Small} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			t.Parallel()
			if err := lockstep(t, c, rtltest.Simulate(t, traced(t, c)), 500, 800); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestLockstepAsYosysReadsIt(t *testing.T) {
	testtool.Slow(t)
	d := rtltest.AsYosysReads(t, traced(t, Full), "belle")
	if err := lockstep(t, Full, rtltest.Simulate(t, d), 100, 800); err != nil {
		t.Fatal(err)
	}
}

func TestDeepLockstep(t *testing.T) {
	testtool.Slow(t)
	for _, c := range []Config{Full, Small} {
		if err := lockstep(t, c, rtltest.Simulate(t, traced(t, c)), 500, 12_000); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLockstepCatchesPlantedFaults(t *testing.T) {
	t.Parallel()
	faults := []struct{ name, file, right, wrong string }{
		{"a check costs a ply", "belle_node.sv", "!extends_line", "1'b1"},
		{"repetitions only four plies back", "belle_key.sv", "back_q + 7'd2 <= clock_i", "1'b0"},
		{"mates keep their distance from the root", "belle_table.sv", "shift_mate(entry.score, ply_i, 1'b1)", "entry.score"},
		{"no backward pawns", "belle_pawns.sv", "|backward", "1'b0"},
		{"the second killer comes twice", "belle_trials.sv", "move_i == killer2", "1'b0"},
		{"the stack has no end", "belle_judge.sv", "ply_i == 8'(DEPTH)", "1'b0"},
		{"a null move is not verified", "belle_control.sv", "!horizon_i", "1'b0"},
		{"bishops of one colour can mate", "belle_fast.sv", "(only_bishops[3:2] & only_bishops[1:0]) != '0", "1'b0"},
		{"an unmake mistakes a bishop's colour", "belle.sv", "top_victim[3] ^ top_victim[0]", "1'b0"},
	}
	// The first write chooses the fault, so one simulator serves for all.
	d := traced(t, cramped)
	for n, f := range faults {
		rtltest.Replace(t, d.Sources, "belle/"+f.file, f.right, fmt.Sprintf("(harness.u_chip.fault == %d ? %s : %s)", n, f.wrong, f.right))
	}
	for n := range len(faults) + 1 {
		bus := rtltest.Simulate(t, d)
		if err := bus.Write(regFault, uint32(n)); err != nil {
			t.Fatal(err)
		}
		err := lockstep(t, cramped, bus, 100, 800)
		if n == len(faults) && err != nil {
			t.Errorf("with no fault: %v", err)
		} else if n < len(faults) && (err == nil || !strings.Contains(err.Error(), "first difference at event")) {
			t.Errorf("%s was not caught: %v", faults[n].name, err)
		}
	}
}
