package bus

import (
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/device/rtltest"
	"github.com/gatechess/gatechess/internal/hw/fifo"
	"github.com/gatechess/gatechess/internal/movegen/generatortest"
)

// A burstBus reads runs of words in bursts.
type burstBus struct {
	driverBus
	bursts int
}

func (b *burstBus) ReadBatch(addrs, values []uint32) error {
	const longest = 8
	for len(addrs) > 0 && b.err == nil {
		var jobs []job
		for i := 0; i < min(len(addrs), longest) && addrs[i] == addrs[0]+uint32(i); i++ {
			jobs = append(jobs, read(addrs[i]))
		}
		for i := range jobs {
			jobs[i].follow = uint32(len(jobs) - 1 - i)
		}
		results, _ := b.play(jobs...)
		for i, r := range results {
			values[i] = r.data
		}
		addrs, values = addrs[len(jobs):], values[len(jobs):]
		if len(jobs) == longest {
			b.bursts++
		}
	}
	return b.err
}

func TestFifoBehindAvalon(t *testing.T) {
	sources := append(rtltest.Sources(t, "fifo"), benchSources(t)...)
	rtltest.Replace(t, sources, "bench/bus_bench.sv", "codeblue u_chip", "fifo u_chip")
	bus := &burstBus{driverBus: driverBus{bench: simulate(t, sources, avalon, 0)}}
	bus.set(settings{laziness: 3})
	driver, err := fifo.NewDriver(bus)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Standard {
		root := c.Position()
		if err := driver.Load(&root); err != nil {
			t.Fatal(err)
		}
		if got := generatortest.Count(driver, 2); got != c.Counts[1] || driver.Err() != nil {
			t.Errorf("%s: %d leaves, want %d (%v)", c.Name, got, c.Counts[1], driver.Err())
		}
	}
	if err := bus.verdict(); err != nil || bus.bursts == 0 {
		t.Errorf("%d full bursts, %v", bus.bursts, err)
	}
}
