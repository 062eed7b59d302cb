package fifo

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
)

// papersWorstCase is its cycles in the squares, the columns and the top module.
const papersWorstCase = 9 + 80 + 528

func simulate(t *testing.T, c Config) chip.Bus {
	t.Helper()
	return rtltest.Simulate(t, verilator.Design{Top: "fifo", Sources: rtltest.Sources(t, "fifo"), Parameters: c.Parameters()})
}

// A lockstep is a bus that sends each transfer to the model and to the RTL, and fails at
// the first reply in which they differ.
type lockstep struct {
	model *Model
	rtl   chip.Bus
}

func (l lockstep) Read(addr uint32) (uint32, error) {
	want, _ := l.model.Read(addr)
	got, err := l.rtl.Read(addr)
	if err == nil && got != want {
		err = fmt.Errorf("word %d differs: %#o in the model, %#o in the RTL; board %08x, flags %#x", addr, want, got, l.model.ranks, l.model.flags)
	}
	return got, err
}

func (l lockstep) Write(addr, value uint32) error {
	return cmp.Or(l.model.Write(addr, value), l.rtl.Write(addr, value))
}

func TestLockstepOverGames(t *testing.T) {
	positions := reference.RandomPositions(1, 3000, reference.Standard)
	for _, c := range reference.Standard {
		positions = append(positions, c.Position())
	}
	for _, c := range configs {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			t.Parallel()
			bus := lockstep{NewModel(c), simulate(t, c)}
			var most Cost
			for _, p := range positions {
				cost, err := Measure(bus, &p)
				if err != nil || cost.Generate >= papersWorstCase {
					t.Fatalf("%v: %+v, %v", p, cost, err)
				}
				most.Moves, most.Generate = max(most.Moves, cost.Moves), max(most.Generate, cost.Generate)
			}
			t.Logf("at most %d moves and %d cycles", most.Moves, most.Generate)
			if most.Moves < 218 {
				t.Error("the longest list is missing")
			}
		})
	}
}

// randomBoard is any nibbles at all. Few kinds of them make long lists and rare cases likely.
func randomBoard(rng *rand.Rand) (ranks [8]uint32) {
	kinds := make([]uint32, 1+rng.IntN(6), 16)
	for i := range kinds {
		kinds[i] = rng.Uint32N(16)
	}
	kinds = append(kinds, make([]uint32, rng.IntN(10))...)
	for s := range 64 {
		ranks[s/8] = ranks[s/8]<<4 | kinds[rng.IntN(len(kinds))]
	}
	if rng.IntN(4) == 0 {
		ranks[7], ranks[3] = ranks[7]&rng.Uint32()&0x0fff0ff0|0x40006004, 0x19191919&rng.Uint32()|0x01010101<<(4*rng.IntN(2))
	}
	return ranks
}

// randomTraffic makes lists of random boards, and reads and writes anywhere meanwhile.
func randomTraffic(bus lockstep, lists int) (err error) {
	rng := rand.New(rand.NewPCG(1, 2))
	read := func(addr uint32) uint32 {
		value, readErr := bus.Read(addr)
		err = cmp.Or(err, readErr)
		return value
	}
	for range lists {
		for i, rank := range randomBoard(rng) {
			err = cmp.Or(err, bus.Write(regRanks+uint32(i), rank))
		}
		err = cmp.Or(err, bus.Write(regFlags, rng.Uint32()), bus.Write(regControl, controlStart))
		if bus.model.busy >= papersWorstCase {
			return fmt.Errorf("%08x takes %d cycles", bus.model.ranks, bus.model.busy)
		}
		for polls := rng.IntN(100); polls > 0; polls-- {
			read([]uint32{regControl, chip.RegIdentity, chip.RegCyclesLow, chip.RegCyclesHigh}[rng.IntN(4)])
		}
		if rng.IntN(4) == 0 {
			err = cmp.Or(err, bus.Write(rng.Uint32N(1024)>>rng.IntN(10), rng.Uint32()))
		}
		for i := range read(regCount)&countMovesMask + 2 {
			read(regMoves + i)
			read(regPairs + i/2)
		}
		read(rng.Uint32N(1024))
		read(chip.RegCyclesLow)
		if err != nil {
			break
		}
	}
	return err
}

func TestLockstepOverAnyBoard(t *testing.T) {
	for _, c := range configs {
		if err := randomTraffic(lockstep{NewModel(c), simulate(t, c)}, 1500); err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestLockstepAsYosysReadsIt(t *testing.T) {
	testtool.Slow(t)
	c := configs[0]
	d := rtltest.AsYosysReads(t, verilator.Design{Top: "fifo", Parameters: c.Parameters()}, "fifo")
	if err := randomTraffic(lockstep{NewModel(c), rtltest.Simulate(t, d)}, 100); err != nil {
		t.Error(err)
	}
}

func TestLockstepNoticesADifference(t *testing.T) {
	saved := slices.Clone(jumps[:])
	defer copy(jumps[:], saved)
	slices.Reverse(jumps[:]) // the same moves, in another order
	if err := randomTraffic(lockstep{NewModel(Config{}), simulate(t, Config{})}, 100); err == nil || !strings.Contains(err.Error(), "differs") {
		t.Errorf("got %v", err)
	}
}
