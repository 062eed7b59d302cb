package lab

// A projection is a chip at a clock, behind a link, on a host that is so many times slower than this one.
type projection struct{ mhz, latency, slowness float64 } // the latency in microseconds

// microseconds returns the time of a node. The host waits while the chip works.
func (p projection) microseconds(s scope, trials []trial) float64 {
	return (1e6*p.slowness*sum(s, trials, hostSeconds) + sum(s, trials, cycles)/p.mhz + p.latency*sum(s, trials, roundTrips)) / sum(s, trials, nodes)
}

// The clocks of the bitstreams that fpga build routes on the HX8K.
const (
	codeBlueMHz = 22.5
	belleMHz    = 18
)

// links are round trips that are typical of each, in microseconds.
var links = []struct {
	name    string
	latency float64
}{{"on-chip", 0.05}, {"PCI", pciLatency}, {"PCIe", 1}, {"UART", 1000}}

const pciLatency = 0.3 // ten clocks at 33 MHz
