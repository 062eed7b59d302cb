package codeblue

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/device/verilator"
	"github.com/gatechess/gatechess/internal/movegen"
)

func design(t testing.TB, c Config) verilator.Design {
	t.Helper()
	return verilator.Design{Top: "codeblue", Sources: rtltest.Sources(t, "codeblue"), Parameters: c.Parameters()}
}

// A lockstep is a bus that sends each transfer to the model and to the RTL, and
// fails at the first reply or cycle count in which they differ.
type lockstep struct {
	model *Model
	rtl   chip.Bus
	step  int
	root  string // what the chips were last loaded with
}

func describe(w word) string {
	return fmt.Sprintf("%#08x (flag %t, special %d, %v to %v, piece %d, captured %d, promotion %d, rights %09b)",
		uint32(w), w.isMove(), w.special(), chess.Square(w.from()), chess.Square(w.to()), w.piece(), w.captured(), w.promotion(), uint32(w&0x1ff))
}

func (l *lockstep) differ(transfer string, addr uint32, field, model, rtl string) error {
	return fmt.Errorf("first difference at transfer %d (%s %#03x), model's cycle %d, depth %d below %s\n%s of the model: %s\n%s of the RTL:   %s",
		l.step, transfer, addr, l.model.cycles, l.model.depth, l.root, field, model, field, rtl)
}

func (l *lockstep) compareCycles(transfer string, addr uint32) error {
	cycles, err := l.rtl.Read(chip.RegCyclesLow)
	if err == nil && cycles != uint32(l.model.cycles) {
		return l.differ(transfer, addr, "cycles", fmt.Sprint(l.model.cycles), fmt.Sprint(cycles))
	}
	l.step++
	return err
}

func (l *lockstep) Read(addr uint32) (uint32, error) {
	want, _ := l.model.Read(addr)
	got, err := l.rtl.Read(addr)
	if err != nil {
		return 0, err
	}
	if got != want {
		return 0, l.differ("read", addr, "reply", describe(word(want)), describe(word(got)))
	}
	return got, l.compareCycles("read", addr)
}

func (l *lockstep) Write(addr, value uint32) error {
	_ = l.model.Write(addr, value)
	if err := l.rtl.Write(addr, value); err != nil {
		return err
	}
	return l.compareCycles("write", addr)
}

// walk runs a random list at this node, goes on below some of its moves, and
// sometimes leaves it unfinished, as a search does.
func walk(d *Driver, rng *rand.Rand, plies int, killer chess.Move) {
	r := movegen.Request{LeastValuable: rng.IntN(2) == 0, ChecksFirst: rng.IntN(2) == 0, Killer: killer}
	moves := d.Position().LegalMoves()
	switch choice := rng.IntN(8); {
	case choice == 0:
		r.Scope = movegen.Captures
	case choice == 1 && d.Ply() > 0:
		r.Scope = movegen.Recaptures
	case choice < 4 && len(moves) > 0:
		r.Hash, r.Killer = moves[rng.IntN(len(moves))], moves[rng.IntN(len(moves))]
	}
	d.Begin(r)
	for m := d.Next(); m != chess.NoMove; m = d.Next() {
		deeper := plies > 1 && d.Ply() < d.MaxPly() && rng.IntN(len(moves)+1) < 2
		if deeper {
			walk(d, rng, plies-1, killer)
		}
		d.Undo()
		if deeper && rng.IntN(4) == 0 {
			return
		}
	}
}

// notPerft keeps random writes from starting a walk, in which the two chips' clocks drift apart.
func notPerft(addr uint32) uint32 { return addr + uint32(chip.Bit(addr == regPerft)) }

// walkOnChip has each chip walk to the end, and then compares what they hold.
func (l *lockstep) walkOnChip(plies uint32) error {
	for _, bus := range []chip.Bus{l.model, l.rtl} {
		err := bus.Write(regPerft, plies)
		var waiter chip.Waiter
		for polls, status := 0, uint32(perftWalking); status == perftWalking && err == nil && polls < 1000; polls++ {
			if err = waiter.Wait(bus, func() bool { return false }); err == nil {
				status, err = bus.Read(regPerft)
			}
		}
		if err != nil {
			return err
		}
	}
	var values [4]uint32
	return chip.ReadBatch(l, []uint32{regPerft, regNodesLow, regState, command}, values[:])
}

// randomCommands sends whatever the bus can carry, sense or not. A wrong piece
// write or a made-up move leaves a board that no game could.
func randomCommands(bus chip.Bus, rng *rand.Rand, count int) (err error) {
	sometimes := func(oneIn int, bits uint32) uint32 { return uint32(chip.Bit(rng.IntN(oneIn) == 0)) * bits }
	for ; count > 0 && err == nil; count-- {
		steps := command | sometimes(3, doUnmake) | sometimes(10, doReset) | sometimes(3, doMake) | sometimes(4, doCheck) |
			sometimes(20, doSolo) | sometimes(2, leastValuable) | sometimes(2, rng.Uint32()&listMask)
		switch rng.IntN(40) {
		case 0:
			_, err = bus.Read(rng.Uint32N(20))
		case 1:
			err = bus.Write(notPerft(regState+rng.Uint32N(10)), rng.Uint32())
		case 2:
			err = bus.Write(notPerft(rng.Uint32()&chip.AddressMask), rng.Uint32())
		case 3:
			err = bus.Write(sometimes(4, rng.Uint32N(8))|sometimes(2, regPiece), rng.Uint32()&rng.Uint32())
		case 4, 5:
			err = bus.Write(steps|doMove, rng.Uint32())
		case 6, 7, 8:
			_, err = bus.Read(steps)
		default:
			_, err = bus.Read(steps | doMove)
		}
	}
	if err != nil {
		return err
	}
	return bus.Write(regStalls, 0)
}

// firstDifference takes the model and the RTL through the positions of random games,
// with a random tree and then random commands at each.
func firstDifference(c Config, rtl chip.Bus, seed uint64, positions int) error {
	pair := &lockstep{model: NewModel(c), rtl: rtl}
	d, err := NewDriver(pair)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(seed, 1))
	if err := cmp.Or(pair.Write(command|doMove|doMake, wordFlag|2<<wordPieceShift), pair.walkOnChip(1)); err != nil { // both are refused
		return err
	}
	roots := reference.RandomPositions(seed, 4*positions, reference.Standard)
	for i := range positions {
		root := roots[4*i]
		if i%4 == 0 { // the special moves are thickest where the games start
			root = reference.Standard[rng.IntN(len(reference.Standard))].Position()
		}
		pair.root = root.FEN()
		if err := d.Load(&root); err != nil {
			return err
		}
		if i%8 < 2 {
			if err := cmp.Or(pair.Write(regStalls, rng.Uint32()&rng.Uint32()), pair.walkOnChip(1+rng.Uint32N(2)), d.Load(&root)); err != nil {
				return err
			}
		}
		walk(d, rng, 6, chess.NewMove(chess.Square(rng.IntN(64)), chess.Square(rng.IntN(64))))
		if d.Err() != nil {
			return d.Err()
		}
		pair.root += " and random commands"
		if err := randomCommands(pair, rng, 200); err != nil {
			return err
		}
	}
	return nil
}

func TestLockstep(t *testing.T) {
	for _, test := range []struct {
		config    Config
		positions int
		lutRAM    int
	}{
		{Config{}, 3000, 0},
		{Config{Raster: true, Depth: 3}, 300, 1},
		{Config{Squares: true, Raster: true, Depth: 4}, 20, 0},
	} {
		t.Run(fmt.Sprintf("%+v", test.config), func(t *testing.T) {
			t.Parallel()
			d := design(t, test.config)
			d.Quick = test.config != Config{}
			if test.lutRAM != 0 {
				d.Parameters = append(d.Parameters, chip.Parameter{Name: "LUT_RAM", Value: test.lutRAM})
			}
			if err := firstDifference(test.config, rtltest.Simulate(t, d), 1, test.positions); err != nil {
				t.Fatal(err)
			}
		})
	}
}
