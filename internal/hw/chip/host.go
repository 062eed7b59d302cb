package chip

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// SearchRegisters are the words through which a chip that searches by itself reports.
type SearchRegisters struct {
	Status, NodesLow, NodesHigh, Stop, Line uint32
	LineWords                               int
}

// The phases in the lowest bits of such a chip's status.
const (
	phaseReset = 0
	phaseBusy  = 1
	phaseMask  = 3
)

// A Host is what the drivers of those chips share. Its first failure stays, and makes all calls
// do nothing, until Restart.
type Host struct {
	bus       Bus
	name      string
	stop      uint32
	polled    []uint32 // the status first, so that what follows a status of rest is final
	err       error
	transfers uint64
	cycles    uint64 // at the last poll
	lastTook  int64  // the cycles of the search before
}

// NewHost returns the host of the chip of that name.
func NewHost(bus Bus, name string, r SearchRegisters) *Host {
	polled := []uint32{r.Status, RegCyclesHigh, RegCyclesLow, r.NodesHigh, r.NodesLow}
	for i := range uint32(r.LineWords) {
		polled = append(polled, r.Line+i)
	}
	return &Host{bus: bus, name: name, stop: r.Stop, polled: polled}
}

// Err returns the first failure since Restart.
func (h *Host) Err() error { return h.err }

// Fail records a failure.
func (h *Host) Fail(err error) {
	if h.err == nil && err != nil {
		h.err = fmt.Errorf("%s: %w", h.name, err)
	}
}

// Restart begins the search for a move. It forgets a failure, and reports whether there was one.
func (h *Host) Restart() (failed bool) {
	failed, h.err, h.lastTook = h.err != nil, nil, 0
	return failed
}

// Write is one transfer.
func (h *Host) Write(addr, value uint32) {
	if h.err == nil {
		h.transfers++
		h.Fail(h.bus.Write(addr, value))
	}
}

// Read is one transfer.
func (h *Host) Read(addr uint32) uint32 {
	var word [1]uint32
	h.read([]uint32{addr}, word[:])
	return word[0]
}

func (h *Host) read(addrs, words []uint32) {
	if h.err == nil {
		h.transfers += uint64(len(addrs))
		h.Fail(ReadBatch(h.bus, addrs, words))
	}
}

// A Poll is all that the chip has to tell. Only the status holds while it is busy.
type Poll struct {
	Status        uint32
	Nodes, Cycles uint64
	Line          []uint32
}

// Phase returns the lowest bits of the status.
func (p *Poll) Phase() uint32 { return p.Status & phaseMask }

const untilCycles, untilLine = 3, 5

// poll reads so many of the words, and gives zeros after a failure. On a link all come in one
// round trip. Elsewhere each costs, so a busy chip is asked only for its status.
func (h *Host) poll(wanted int) Poll {
	words := make([]uint32, len(h.polled))
	if h.isOnLink() {
		h.read(h.polled[:wanted], words[:wanted])
	} else if words[0] = h.Read(h.polled[0]); words[0]&phaseMask != phaseBusy {
		h.read(h.polled[1:wanted], words[1:wanted])
	}
	if h.err != nil {
		return Poll{}
	}
	p := Poll{words[0], uint64(words[3])<<32 | uint64(words[4]), uint64(words[1])<<32 | uint64(words[2]), words[untilLine:]}
	if end := slices.Index(p.Line, 0); end >= 0 {
		p.Line = p.Line[:end]
	}
	if p.Phase() != phaseBusy {
		h.cycles = p.Cycles
	}
	return p
}

func (h *Host) isOnLink() bool {
	_, is := h.bus.(Link)
	return is
}

// Usage returns the cycles since the chip's reset, as of the last call that read from it, and all
// the transfers of this host.
func (h *Host) Usage() (cycles, transfers uint64) { return h.cycles, h.transfers }

// Cycles reads the counter now, as a look at the clock that counts as no transfer.
func (h *Host) Cycles() uint64 {
	if h.err != nil {
		return h.cycles
	}
	cycles, err := ReadCycles(h.bus)
	h.Fail(err)
	return max(cycles, h.cycles)
}

// ErrReset is the failure of a chip that has been reset in the midst of its work.
var ErrReset = errors.New("the chip has been reset")

// HasBeenReset reports whether the chip has done nothing since a reset.
func (h *Host) HasBeenReset() bool {
	p := h.poll(untilCycles)
	return p.Phase() == phaseReset
}

// Await polls until the chip rests.
func (h *Host) Await() { h.await(func() bool { return false }) }

func (h *Host) await(expired func() bool) Poll {
	waiter := Waiter{Expected: h.lastTook}
	for stopped := false; ; {
		p := h.poll(len(h.polled))
		switch {
		case p.Phase() == phaseReset:
			h.Fail(ErrReset)
			return p
		case p.Phase() != phaseBusy:
			return p
		case stopped:
			h.Fail(errors.New("the chip does not stop"))
			return p
		}
		h.Fail(waiter.Wait(h.bus, expired))
		if stopped = expired(); stopped {
			h.Write(h.stop, 0)
		}
	}
}

// Run makes the writes that start a search, stops it when expired says so, and returns its last poll.
func (h *Host) Run(writes []Write, expired func() bool) Poll {
	// An earlier reset would be hidden by the search's own phase.
	if !h.isOnLink() && h.HasBeenReset() {
		h.Fail(ErrReset)
	}
	before := h.cycles
	for _, w := range writes {
		h.Write(w.Addr, w.Value)
	}
	end := h.await(expired)
	if h.lastTook = int64(end.Cycles - before); h.lastTook <= 0 {
		h.Fail(ErrReset)
	}
	return end
}

// Decode returns the moves of a line from root. A word that is no legal move is a failure of the chip.
func (h *Host) Decode(root *chess.Position, words []uint32, moveOf func(*chess.Position, uint32) (chess.Move, error)) (line []chess.Move) {
	p := *root
	for _, word := range words {
		m, err := moveOf(&p, word)
		if err != nil {
			h.Fail(fmt.Errorf("the chip is faulty: %w in %v", err, p))
			break
		}
		line = append(line, m)
		p.PlayUnchecked(m)
	}
	return line
}
