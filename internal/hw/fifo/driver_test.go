package fifo

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/generatortest"
)

var configs = []Config{{}, {Paper: true}}

func drive(t testing.TB, bus chip.Bus) *Driver {
	t.Helper()
	d, err := NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestConformance(t *testing.T) {
	for _, c := range configs {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			generatortest.Run(t, func() movegen.Generator { return drive(t, NewModel(c)) }, 200)
			generatortest.Perft(t, drive(t, NewModel(c)), reference.Standard, 3)
		})
	}
}

// A host that knows only the paper's Table 1 polls for the end, and reads whole moves.
func TestThePapersProtocol(t *testing.T) {
	m, p := NewModel(Config{}), reference.Position("4k3/1P6/8/3pP3/8/8/P7/4K2R w K d6")
	for i, rank := range p.Packed() {
		_ = m.Write(2+uint32(i), rank)
	}
	_, _ = m.Write(1, flagsKingside|flagsEnPassant|3<<flagsPasserShift), m.Write(0, 1)
	polls := 0
	for status, _ := m.Read(0); status != 2; status, _ = m.Read(0) {
		polls++
	}
	count, _ := m.Read(16)
	listed := map[uint32]bool{}
	for i := range count {
		word, _ := m.Read(17 + i)
		listed[word] = true
	}
	if want := len(p.LegalMoves()) - 3; len(listed) != want || polls < want {
		t.Errorf("%d moves after %d polls, want %d", len(listed), polls, want)
	}
	for name, word := range map[string]uint32{
		"a2a4": 0b1110000<<12 | 0o0103, "b7b8": 0b1011000<<12 | 0o1617, "e5d6": 0b1010101<<12 | 0o4435, "e1g1": 0b1000010<<12 | 0o4060, "h1h8": 0b1000000<<12 | 0o7077,
	} {
		if !listed[word] {
			t.Errorf("%s is not listed as %#o", name, word)
		}
	}
}

// meddled is a bus on which something happens before one of the transfers.
type meddled struct {
	*Model
	left   int
	meddle func(*Model) error
}

func (b *meddled) transfer() error {
	b.left--
	if b.left == 0 {
		return b.meddle(b.Model)
	}
	return nil
}

func (b *meddled) Read(addr uint32) (uint32, error) {
	err := b.transfer()
	value, _ := b.Model.Read(addr)
	return value, err
}

func (b *meddled) Write(addr, value uint32) error {
	return errors.Join(b.transfer(), b.Model.Write(addr, value))
}

func TestNoMishapGivesAWrongList(t *testing.T) {
	start := chess.StartPosition()
	for want, meddle := range map[string]func(*Model) error{
		"after a reset": func(m *Model) error { return m.Write(regControl, controlReset) },
		"unplugged":     func(*Model) error { return errors.New("unplugged") },
	} {
		const identityAndFlags, ranksAndStart, countAndPairs = 2, 9, 11
		for n := identityAndFlags + 1; n <= identityAndFlags+ranksAndStart+countAndPairs; n++ {
			d := drive(t, &meddled{NewModel(Config{}), n, meddle})
			if _, err := movegen.List(d, &start, movegen.Request{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("before transfer %d: got %v, want %q", n, err, want)
			}
			if moves, err := movegen.List(d, &start, movegen.Request{}); len(moves) != 20 || err != nil {
				t.Errorf("afterwards: %v, %v", moves, err)
			}
		}
	}
}

func BenchmarkPerft(b *testing.B) { generatortest.Benchmark(b, drive(b, NewModel(Config{}))) }
