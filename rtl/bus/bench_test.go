// Package bus holds the tests of the bus adaptors. bench/ has the masters, which play scripts
// cycle by cycle and watch each protocol's rules; the scripts and what must come of them are here.
package bus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/hw/hdl"
)

// A protocol is a bus, by its number in bench/bus_bench.sv.
type protocol uint32

const (
	axi protocol = iota
	avalon
	pci
	wishbone
)

func (p protocol) String() string { return [...]string{"axi4lite", "avalon", "pci", "wishbone"}[p] }

// The registers of bench/bus_bench.sv.
const (
	regAddr = iota
	regData
	regJob
	regRun
	regSeed
	regSettings
	regResetAt
)

const (
	pageReplies = iota << 6
	pageOutcomes
	pageSeenAddrs
	pageSeenWords
	pageCounts
	regSeen
)

const maxJobs = 64

// A job is bench_pkg's job_t: one word for the master to move.
type job struct {
	addr, data uint32 // the address counts bytes
	follow     uint32 // jobs after it in its burst
	bytes      uint32
	command    uint32
	flags      uint32
}

const (
	writes = 1 << (16 + iota)
	idsel
	spoilAddr
	spoilData
	once
	neighbour
	fence
)

const wholeWord = 0b1111

// base is where the PCI tests map the chip. The other buses see only the low 12 bits.
const base = 0xd5a6_b000

func read(word uint32) job {
	return job{addr: base + 4*word, bytes: wholeWord, command: memoryRead}
}

func write(word, data uint32) job {
	return job{addr: base + 4*word, data: data, bytes: wholeWord, command: memoryWrite, flags: writes}
}

func (j job) with(flags uint32) job      { j.flags |= flags; return j }
func (j job) withBytes(bytes uint32) job { j.bytes = bytes; return j }
func (j job) writes() bool               { return j.flags&writes != 0 }

type outcome uint8

const (
	done outcome = iota + 1
	refused
	unclaimed
	retried
)

func (o outcome) String() string {
	return [...]string{"unanswered", "done", "refused", "unclaimed", "retried"}[o]
}

// A result is what the master got for a job, and in which cycle of the run.
type result struct {
	outcome outcome
	data    uint32
	cycle   int
}

// A transfer is one on the chip's bus.
type transfer struct {
	write      bool
	addr, data uint32
}

func (t transfer) String() string {
	if t.write {
		return fmt.Sprintf("%03x<-%08x", t.addr, t.data)
	}
	return fmt.Sprintf("%03x->%08x", t.addr, t.data)
}

type settings struct {
	standIn  bool   // in place of codeblue
	latency  uint32 // of the stand-in; 0 is random, up to 256
	laziness uint32 // eighths of the cycles in which the master pauses
}

// A bench is a simulator with one of its masters chosen. It keeps its first error, and
// from then on does nothing.
type bench struct {
	simulator *verilator.Simulator
	protocol  protocol
	fault     int
	err       error
}

func sourcesOf(t *testing.T, patterns ...string) (files []hdl.File) {
	t.Helper()
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, hdl.File{Name: filepath.ToSlash(name), Text: string(text)})
		}
	}
	return files
}

func benchSources(t *testing.T) []hdl.File {
	t.Helper()
	return sourcesOf(t, "bench/bench_pkg.sv", "bench/bus_bench.sv", "bench/a*_bench.sv", "bench/pci_bench.sv", "bench/wishbone_bench.sv",
		"axi4lite_*.sv", "avalon_*.sv", "pci_*.sv", "wishbone_*.sv")
}

// openBench returns a bench with the adaptors as they are, and codeblue behind them.
func openBench(t *testing.T, p protocol) *bench {
	t.Helper()
	return simulate(t, append(rtltest.Sources(t, "codeblue"), benchSources(t)...), p, 0)
}

func simulate(t *testing.T, sources []hdl.File, p protocol, fault int) *bench {
	t.Helper()
	s := rtltest.Simulate(t, verilator.Design{Top: "bus_bench", Sources: sources, Quick: true})
	b := &bench{simulator: s, protocol: p, fault: fault}
	b.poke(regSeed, 1)
	b.set(settings{standIn: true})
	b.run() // until the reset is over
	return b
}

func (b *bench) failf(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

func (b *bench) poke(register, value uint32) {
	if b.err == nil {
		b.err = b.simulator.Write(register, value)
	}
}

func (b *bench) peek(register int) (value uint32) {
	if b.err == nil {
		value, b.err = b.simulator.Read(uint32(register))
	}
	return value
}

func (b *bench) set(s settings) {
	word := s.latency<<16 | uint32(b.fault)<<8 | s.laziness<<4 | uint32(b.protocol)
	if s.standIn {
		word |= 1 << 2
	}
	b.poke(regSettings, word)
}

// idle lets the bus rest.
func (b *bench) idle(cycles uint32) { b.poke(regRun, cycles) }

// run plays the jobs, and returns a result for each and all that the chip saw.
func (b *bench) run(jobs ...job) ([]result, []transfer) {
	for _, j := range jobs {
		b.poke(regAddr, j.addr)
		b.poke(regData, j.data)
		b.poke(regJob, j.flags|j.command<<12|j.bytes<<8|j.follow)
	}
	b.poke(regRun, 2)
	results := make([]result, len(jobs))
	for i := range results {
		word := b.peek(pageOutcomes + i)
		results[i] = result{outcome(word), b.peek(pageReplies + i), int(word >> 8)}
	}
	seen := make([]transfer, min(b.peek(regSeen), maxJobs))
	for i := range seen {
		word := b.peek(pageSeenAddrs + i)
		seen[i] = transfer{word>>31 != 0, word & 0x3ff, b.peek(pageSeenWords + i)}
	}
	return results, seen
}

// events lists the names in bench_pkg's event_e.
var events = sync.OnceValue(func() (names []string) {
	text, _ := os.ReadFile("bench/bench_pkg.sv") // benchSources reports a missing file
	for _, match := range regexp.MustCompile(`(?m)^    ([A-Z_]+),?$`).FindAllSubmatch(text, -1) {
		names = append(names, string(match[1]))
	}
	return names
})

// counts returns how often each event has happened, even after an error.
func (b *bench) counts() map[string]uint32 {
	counts := map[string]uint32{}
	for i, name := range events() {
		count, err := b.simulator.Read(uint32(pageCounts + i))
		if err != nil {
			b.failf("%w", err)
		}
		counts[name] = count
	}
	return counts
}

// verdict returns the rules that were broken, and the first error.
func (b *bench) verdict() error {
	var broken []error
	counts := b.counts()
	for _, name := range events() {
		if strings.HasPrefix(name, "BAD_") && counts[name] > 0 {
			broken = append(broken, fmt.Errorf("%s, %d times", name, counts[name]))
		}
	}
	return errors.Join(append(broken, b.err)...)
}

// mustHaveSeen fails unless each event has happened.
func (b *bench) mustHaveSeen(names ...string) {
	counts := b.counts()
	for _, name := range names {
		if counts[name] == 0 {
			b.failf("%s never happened", name)
		}
	}
}
