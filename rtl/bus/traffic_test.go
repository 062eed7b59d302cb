package bus

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

// A scenario is a test that runs on the stand-in chip, so that it can also be run on planted faults.
type scenario struct {
	name string
	play func(*bench)
}

var scenarios = map[protocol][]scenario{
	axi:      {{"traffic", traffic}, {"reset", resetAnywhere}, {"latency", latency}, {"turns", takeTurns}},
	avalon:   {{"traffic", traffic}, {"reset", resetAnywhere}, {"latency", latency}},
	wishbone: {{"traffic", traffic}, {"reset", resetAnywhere}, {"latency", latency}, {"abort", abort}},
	pci: {
		{"traffic", traffic}, {"reset", resetAnywhere}, {"latency", latency}, {"configuration", configuration},
		{"decoding", decoding}, {"parity", parity}, {"delayed", delayedRead}, {"discard", discardTimer},
	},
}

var protocols = []protocol{axi, avalon, pci, wishbone}

func TestScenarios(t *testing.T) {
	for _, p := range protocols {
		for _, s := range scenarios[p] {
			t.Run(fmt.Sprintf("%v/%s", p, s.name), func(t *testing.T) {
				b := openBench(t, p)
				s.play(b)
				if err := b.verdict(); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// reachesChip says whether a job in the chip's window must be passed on.
func (b *bench) reachesChip(j job) bool {
	if j.writes() {
		return j.bytes == wholeWord && j.flags&neighbour == 0
	}
	return j.bytes != 0 || b.protocol == axi || b.protocol == wishbone
}

// play runs jobs that must all be answered, and checks that the chip saw just the right
// ones, once each and in order, and that the master got the chip's replies.
func (b *bench) play(jobs ...job) ([]result, []transfer) {
	results, seen := b.run(jobs...)
	var want []transfer
	for i, j := range jobs {
		expected := done
		if b.reachesChip(j) {
			t := transfer{j.writes(), j.addr >> 2 & 0x3ff, results[i].data}
			if t.write {
				t.data = j.data
			}
			want = append(want, t)
		} else if b.protocol == axi || b.protocol == wishbone {
			expected = refused
		}
		if results[i].outcome != expected {
			b.failf("wrong outcome: job %d, %x, was %v and not %v", i, j, results[i].outcome, expected)
		}
	}
	got := seen
	if b.protocol == axi && slices.ContainsFunc(jobs, func(j job) bool { return j.flags&fence == 0 }) {
		got, want = writesFirst(got), writesFirst(want) // AXI does not order a read against a write
	}
	if !slices.Equal(got, want) {
		b.failf("wrong transfers: the chip saw\n%v\nand the master\n%v", got, want)
	}
	return results, seen
}

func writesFirst(transfers []transfer) (sorted []transfer) {
	for _, write := range []bool{true, false} {
		for _, t := range transfers {
			if t.write == write {
				sorted = append(sorted, t)
			}
		}
	}
	return sorted
}

// randomBurst returns one to eight jobs at consecutive addresses.
func randomBurst(p protocol, rng *rand.Rand) []job {
	length := uint32(1)
	if p != axi && rng.IntN(3) == 0 {
		length += rng.Uint32N(8)
	}
	word := rng.Uint32N(1024 - length + 1)
	first := read(word)
	first.command = []uint32{memoryRead, readLine, readMultiple}[rng.IntN(3)]
	if rng.IntN(2) == 0 {
		first = write(word, 0)
		first.command = []uint32{memoryWrite, writeInvalidate}[rng.IntN(2)]
	}
	if p == pci && first.writes() && rng.IntN(4) == 0 {
		first.addr, first.flags = first.addr^1<<(12+rng.IntN(20)), first.flags|neighbour
	}
	someBytes := func() uint32 { return []uint32{wholeWord, wholeWord, wholeWord, 0, rng.Uint32N(16)}[rng.IntN(5)] }
	first.bytes = someBytes()

	jobs := make([]job, length)
	for i := range length {
		j := first
		j.addr, j.data, j.follow = first.addr+4*i, rng.Uint32(), length-1-i
		if j.writes() {
			j.bytes = someBytes()
		}
		if j.flags&neighbour != 0 { // a data phase that would pass for the target's address phase
			j.data, j.bytes = base, ^uint32(memoryRead)&wholeWord
		}
		jobs[i] = j
	}
	return jobs
}

func randomJobs(p protocol, rng *rand.Rand, count int) (jobs []job) {
	for len(jobs) < count {
		jobs = append(jobs, randomBurst(p, rng)...)
	}
	return jobs
}

// traffic sends random transfers at every pace, which must bring about each of the bus's events.
func traffic(b *bench) {
	rng := rand.New(rand.NewPCG(1, uint64(b.protocol)))
	b.enumerate()
	for round := range uint32(64) {
		b.set(settings{standIn: true, laziness: round % 8, latency: []uint32{0, 0, 1}[round%3]})
		b.play(randomJobs(b.protocol, rng, 32)...)
	}
	prefix := map[protocol]string{axi: "AXI_", avalon: "AVALON_", pci: "PCI_", wishbone: "WISHBONE_"}[b.protocol]
	for _, name := range events() {
		if strings.HasPrefix(name, prefix) && !strings.HasSuffix(name, "ERR") { // parity has those
			b.mustHaveSeen(name)
		}
	}
}

// resetAnywhere cuts a script short in each of its first cycles. Nothing of it may be left.
func resetAnywhere(b *bench) {
	rng := rand.New(rand.NewPCG(2, uint64(b.protocol)))
	b.set(settings{standIn: true, laziness: 4})
	b.enumerate()
	for cycle := range uint32(60) {
		b.poke(regResetAt, 1+cycle)
		b.run(randomJobs(b.protocol, rng, 40)...)
		if b.protocol == pci {
			b.expectConfig(configCommand, statusFixed)
			b.expectConfig(configBAR, 0)
			b.enumerate()
		}
		b.play(randomJobs(b.protocol, rng, 3)...)
	}
}

// latency holds the figures of docs/buses.md: the cycles from a read's first cycle on the
// bus, which is cycle 1 of a run, to its data.
func latency(b *bench) {
	added := map[protocol]int{axi: 2, avalon: 2, pci: 3, wishbone: 2}[b.protocol]
	b.enumerate()
	for chip := 1; chip <= 12; chip++ {
		b.set(settings{standIn: true, latency: uint32(chip)})
		if results, _ := b.play(read(1)); results[0].cycle-1 != chip+added {
			b.failf("wrong latency: %d cycles with a chip that takes %d", results[0].cycle-1, chip)
		}
	}
}

// takeTurns keeps all of AXI's channels full.
func takeTurns(b *bench) {
	var jobs []job
	for i := range uint32(16) {
		jobs = append(jobs, write(i, i), read(i))
	}
	_, seen := b.play(jobs...)
	for i := 1; i < len(seen); i++ {
		if seen[i].write == seen[i-1].write {
			b.failf("starved: transfers %d and %d go the same way", i-1, i)
		}
	}
}

// abort gives a Wishbone cycle up. Its reply must not pass for that of the next.
func abort(b *bench) {
	for chip := range uint32(12) {
		b.set(settings{standIn: true, latency: 1 + chip})
		results, seen := b.run(read(1).with(once), read(2))
		if len(seen) != 2 || results[0].outcome != 0 || results[1].outcome != done || results[1].data != seen[1].data {
			b.failf("a stale reply: the master got %v, and the chip saw %v", results, seen)
		}
	}
}

// A driverBus is a chip.Bus through a bench. Writes wait for the next read, so that they
// follow each other as closely as the protocol allows.
type driverBus struct {
	*bench
	queue []job
}

func (d *driverBus) Write(addr, value uint32) error {
	d.queue = append(d.queue, write(addr, value).with(fence))
	if len(d.queue) == maxJobs-1 {
		d.flush()
	}
	return d.err
}

func (d *driverBus) Read(addr uint32) (uint32, error) {
	d.queue = append(d.queue, read(addr).with(fence))
	last := d.flush()
	return last.data, d.err
}

func (d *driverBus) flush() result {
	results, _ := d.play(d.queue...)
	d.queue = d.queue[:0]
	return results[len(results)-1]
}

func TestPerftThroughEachAdaptor(t *testing.T) {
	const regStalls = 13
	waits := map[protocol][]string{
		axi:      {"AXI_AW_FIRST", "AXI_W_FIRST", "AXI_B_WAITED", "AXI_R_WAITED"},
		avalon:   {"AVALON_WAITED"},
		wishbone: {"WISHBONE_CLASSIC", "WISHBONE_STALLED"},
		pci:      {"PCI_READ_RETRIED", "PCI_MASTER_WAITED", "PCI_BACK_TO_BACK"},
	}
	for _, p := range protocols {
		for _, stalls := range []uint32{0, 0b11_11_11} {
			t.Run(fmt.Sprintf("%v/stalls=%d", p, stalls), func(t *testing.T) {
				bus := &driverBus{bench: openBench(t, p)}
				bus.set(settings{laziness: 3})
				bus.enumerate()
				bus.play(write(regStalls, stalls))
				walkStandardPositions(t, bus)
				if stalls != 0 {
					bus.mustHaveSeen(append(waits[p], "CHIP_STALLED")...)
				}
				if err := bus.verdict(); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// walkStandardPositions counts each position as deep as a few hundred leaves allow.
func walkStandardPositions(t *testing.T, bus *driverBus) {
	t.Helper()
	const mostLeaves = 900
	driver, err := codeblue.NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Standard {
		depth := slices.IndexFunc(c.Counts, func(count uint64) bool { return count > mostLeaves })
		position := c.Position()
		got, err := perft.Walk(t.Context(), driver, &position, depth)
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		if got.Nodes != c.Counts[depth-1] {
			t.Errorf("%s: %d leaves at depth %d, want %d", c.Name, got.Nodes, depth, c.Counts[depth-1])
		}
	}
}
