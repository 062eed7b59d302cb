package onchip_test

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/belle"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/search/onchip"
)

func searcherOn(t *testing.T, bus chip.Bus) *onchip.Searcher {
	t.Helper()
	s, err := onchip.New(bus)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestChipTime(t *testing.T) {
	find := func(mhz string, limits search.Limits) search.Info {
		s := searcherOn(t, belle.NewModel(belle.Full))
		if err := s.Set("chip-mhz", mhz); err != nil {
			t.Fatal(err)
		}
		info, err := s.Search(t.Context(), chess.NewGame(), limits, func(search.Info) { time.Sleep(5 * time.Millisecond) })
		if err != nil {
			t.Fatal(err)
		}
		return info
	}
	const cycles, late = 390_000, 6000
	info := find("19.5", search.Limits{MoveTime: 20 * time.Millisecond})
	if info.Cycles < cycles || info.Cycles > cycles+late || info.Time != time.Duration(float64(info.Cycles)*1e6/19500) {
		t.Errorf("20 ms at 19.5 MHz gives %d cycles in %v", info.Cycles, info.Time)
	}
	if slow := find("0.39", search.Limits{MoveTime: time.Second}); slow.Nodes != info.Nodes {
		t.Errorf("the same cycles give %d nodes and %d", info.Nodes, slow.Nodes)
	}
	clock := search.Limits{Clock: &search.Clock{Left: time.Second}}
	if a, b := find("18", clock), find("18", clock); !reflect.DeepEqual(a, b) || a.Time < 20*time.Millisecond {
		t.Errorf("two runs give\n%+v\n%+v", a, b)
	}
}

// A slowLink reaches a model that runs at 1 MHz in simulated time.
type slowLink struct {
	model  *belle.Model
	writes int
}

const roundTrip = 16 * time.Millisecond

func (l *slowLink) pass(d time.Duration) error {
	time.Sleep(d)
	return l.model.Idle(int(d.Microseconds()))
}

func (l *slowLink) RoundTrip() time.Duration { return roundTrip }
func (l *slowLink) Interrupts() bool         { return false }

func (l *slowLink) AwaitInterrupt(most time.Duration) (bool, error) { return false, l.pass(most) }

func (l *slowLink) Write(addr, value uint32) error {
	l.writes++
	return l.model.Write(addr, value)
}

func (l *slowLink) Read(addr uint32) (uint32, error) { return l.model.Read(addr) }

func (l *slowLink) ReadBatch(addrs, values []uint32) error {
	if err := chip.ReadBatch(l.model, addrs, values); err != nil {
		return err
	}
	return l.pass(roundTrip)
}

func TestASlowLinkIsCountedInTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := &slowLink{model: belle.NewModel(belle.Small)}
		s := searcherOn(t, link)
		took := func(limits search.Limits) (time.Duration, search.Info) {
			began, writes := time.Now(), link.writes
			info, err := s.Search(t.Context(), chess.NewGame(), limits.OverLink(roundTrip), nil)
			if err != nil || len(info.PV) == 0 || link.writes-writes > 100 {
				t.Fatalf("%+v after %d writes (%v)", info, link.writes-writes, err)
			}
			return time.Since(began), info
		}
		for _, allowed := range []time.Duration{100 * time.Millisecond, 150 * time.Millisecond, 333 * time.Millisecond} {
			if got, _ := took(search.Limits{MoveTime: allowed}); got > allowed {
				t.Errorf("a move time of %v takes %v", allowed, got)
			}
		}
		if got, _ := took(search.Limits{Clock: &search.Clock{Left: 30 * time.Millisecond}}); got > 0 {
			t.Errorf("with 30 ms left, a move takes %v", got)
		}
		left := 2500 * time.Millisecond
		for moves := 40; moves > 0; moves-- {
			got, info := took(search.Limits{Clock: &search.Clock{Left: left, MovesToGo: moves}})
			left -= got
			if left < 0 || info.Nodes == 0 {
				t.Fatalf("with %d moves to go, %d nodes leave %v", moves, info.Nodes, left)
			}
		}
	})
}
