package codeblue

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/generatortest"
	"github.com/gatechess/gatechess/internal/movegen/perft"
)

func drive(t testing.TB, bus chip.Bus) *Driver {
	t.Helper()
	d, err := NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// onBoth runs a test on the model, and on the RTL with less work.
func onBoth(t *testing.T, test func(t *testing.T, open func() chip.Bus, scale int)) {
	t.Run("model", func(t *testing.T) { test(t, func() chip.Bus { return NewModel(Config{}) }, 10) })
	t.Run("rtl", func(t *testing.T) {
		rtltest.Simulate(t, design(t, Config{})) // skips here, if it must
		test(t, func() chip.Bus { return rtltest.Simulate(t, design(t, Config{})) }, 1)
	})
}

func TestGeneratorContract(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() chip.Bus, scale int) {
		generatortest.Run(t, func() movegen.Generator { return drive(t, open()) }, 300*scale)
	})
}

func TestPerft(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() chip.Bus, scale int) {
		d := drive(t, open())
		for _, c := range reference.Standard {
			p, depth := c.Position(), len(c.Counts)
			for c.Counts[depth-1] > 450_000*uint64(scale) {
				depth--
			}
			if got, err := perft.Walk(t.Context(), d, &p, depth); err != nil || got.Nodes != c.Counts[depth-1] {
				t.Errorf("%s at depth %d: %d nodes, want %d (error %v)", c.Name, depth, got.Nodes, c.Counts[depth-1], err)
			}
		}
	})
}

func TestAtMostEightCyclesPerPerftNode(t *testing.T) {
	for _, c := range reference.Standard[:2] {
		d, p := drive(t, NewModel(Config{})), c.Position()
		result, err := perft.Walk(t.Context(), d, &p, 3)
		usage, _ := d.Usage()
		if err != nil || usage.Cycles > 8*result.Nodes || usage.Cycles < 4*result.Nodes {
			t.Errorf("%s: %d cycles for %d nodes (error %v)", c.Name, usage.Cycles, result.Nodes, err)
		}
	}
}

func listMoves(t *testing.T, d *Driver, fen string, r movegen.Request) string {
	t.Helper()
	p := reference.Position(fen)
	moves, err := movegen.List(d, &p, r)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Trim(fmt.Sprint(moves), "[]")
}

func TestOrder(t *testing.T) {
	const allTakeD5 = "7k/8/8/R2n4/2K1P3/2N5/6p1/3Q3B w - - 0 1"
	for _, test := range []struct {
		name, fen string
		config    Config
		request   movegen.Request
		start     string
	}{
		{"most valuable aggressor", allTakeD5, Config{}, movegen.Request{}, "d1d5 a5d5 c3d5 e4d5 c4d5 h1g2 "},
		{"least valuable, the king first", allTakeD5, Config{}, movegen.Request{LeastValuable: true}, "c4d5 e4d5 c3d5 a5d5 d1d5 h1g2 "},
		{"ties to the centre", "k7/8/8/8/8/2N5/8/K7 w - - 0 1", Config{}, movegen.Request{}, "c3e4 c3d5 c3b5 c3e2 "},
		{"ties in raster order", "k7/8/8/8/8/2N5/8/K7 w - - 0 1", Config{Raster: true}, movegen.Request{}, "c3d5 c3b5 c3e4 c3a4 "},
		{"promotion before the rook's move to its square", "R7/4P3/8/8/8/8/p6k/K7 w - - 0 1", Config{}, movegen.Request{},
			"a8a2 a1a2 e7e8q e7e8r e7e8b e7e8n a1b2 a8a4 a8a5 a8d8 a8e8 "},
		{"direct checks, discovered checks, captures", "4k3/8/8/8/8/p7/P3N2R/1n2R2K w - - 0 1", Config{}, movegen.Request{ChecksFirst: true},
			"h2h8 e2d4 e2f4 e2c3 e2g3 e2c1 e2g1 e1b1 "},
	} {
		if got := listMoves(t, drive(t, NewModel(test.config)), test.fen, test.request); !strings.HasPrefix(got, test.start) {
			t.Errorf("%s: got %s, want it to start %s", test.name, got, test.start)
		}
	}
}

func TestStackIsNeverWrapped(t *testing.T) {
	m := NewModel(Config{Depth: 2})
	p := chess.StartPosition()
	if err := drive(t, m).Load(&p); err != nil {
		t.Fatal(err)
	}
	for _, steps := range []uint32{doMove | doMake, doUnmake} {
		for i := range 3 {
			reply, _ := m.Read(command | steps)
			if refused := !word(reply).isMove() && word(reply).special() == replyRefused; refused != (i == 2) {
				t.Fatalf("command %#x, time %d: reply %s", steps, i+1, describe(word(reply)))
			}
		}
	}
}

func TestRefusesChess960(t *testing.T) {
	p := reference.Chess960[0].Position()
	if err := drive(t, NewModel(Config{})).Load(&p); err == nil || !strings.Contains(err.Error(), "Chess960") {
		t.Errorf("got %v", err)
	}
}

// A brokenBus is a model whose reads are changed.
type brokenBus struct {
	*Model
	read func(addr, reply uint32) (uint32, error)
}

func (b brokenBus) Read(addr uint32) (uint32, error) {
	reply, _ := b.Model.Read(addr)
	return b.read(addr, reply)
}

func TestNamesTheWrongChip(t *testing.T) {
	for change, want := range map[uint32]string{1 << 24: "not a codeblue chip", 2 << 16: "has version 3"} {
		_, err := NewDriver(brokenBus{NewModel(Config{}), func(_, reply uint32) (uint32, error) { return reply ^ change, nil }})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBrokenBusEndsTheWalkWithAnError(t *testing.T) {
	for want, commandReply := range map[string]func() (uint32, error){
		"cable pulled": func() (uint32, error) { return 0, errors.New("cable pulled") },
		"does not end": func() (uint32, error) { return 0, nil },
		"refused":      func() (uint32, error) { return replyRefused << wordSpecialShift, nil },
	} {
		d := drive(t, brokenBus{NewModel(Config{}), func(addr, reply uint32) (uint32, error) {
			if addr&command != 0 {
				return commandReply()
			}
			return reply, nil
		}})
		p := chess.StartPosition()
		if _, err := perft.Walk(t.Context(), d, &p, 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoAllocationPerMove(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() chip.Bus, _ int) {
		d, p := drive(t, open()), reference.Position(reference.Kiwipete)
		if err := d.Load(&p); err != nil {
			t.Fatal(err)
		}
		allocations := testing.AllocsPerRun(100, func() {
			d.Begin(movegen.Request{ChecksFirst: true})
			for d.Next() != chess.NoMove {
				d.Position()
				d.Undo()
			}
		})
		if allocations != 0 {
			t.Errorf("%v allocations per list", allocations)
		}
	})
}

func benchmarkPerft(b *testing.B, bus chip.Bus) {
	d, p := drive(b, bus), reference.Position(reference.Kiwipete)
	var nodes uint64
	for b.Loop() {
		result, err := perft.Walk(b.Context(), d, &p, 3)
		if err != nil {
			b.Fatal(err)
		}
		nodes += result.Nodes
	}
	usage, _ := d.Usage()
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
	b.ReportMetric(float64(usage.Cycles)/b.Elapsed().Seconds(), "cycles/s")
	b.ReportMetric(float64(usage.Cycles)/float64(nodes), "cycles/node")
}

func BenchmarkModel(b *testing.B) { benchmarkPerft(b, NewModel(Config{})) }

func BenchmarkPlanes(b *testing.B) { benchmarkPerft(b, rtltest.Simulate(b, design(b, Config{}))) }

func BenchmarkSquares(b *testing.B) {
	benchmarkPerft(b, rtltest.Simulate(b, design(b, Config{Squares: true})))
}
