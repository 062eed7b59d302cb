package fifo

import (
	"slices"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

// Model is the chip in Go. It gives the RTL's reply to every read and counts the same
// cycles, if each transfer follows the one before at once. It never returns an error.
type Model struct {
	config Config
	cycles uint64
	busy   int // the cycles until the list is whole
	done   bool
	flags  uint32
	ranks  [8]uint32
	list   []move
	units  units
}

// NewModel returns a chip just out of reset.
func NewModel(c Config) *Model { return &Model{config: c, list: make([]move, 0, mostMoves)} }

// wait counts a transfer that waits for the list.
func (m *Model) wait() { m.cycles, m.busy = m.cycles+uint64(m.busy)+1, 0 }

// Read implements chip.Bus.
func (m *Model) Read(addr uint32) (value uint32, _ error) {
	addr &= chip.AddressMask
	switch addr {
	case regControl:
		if m.busy > 0 {
			value = controlStart
		} else {
			m.cycles++
			if m.done {
				value = controlDone
			}
		}
	case chip.RegIdentity:
		value = m.config.identity().Word()
	case chip.RegCyclesLow:
		value = uint32(m.cycles)
	case chip.RegCyclesHigh:
		value = uint32(m.cycles>>32) & 0xffff
	default:
		m.wait()
		return m.readList(addr), nil
	}
	if m.busy > 0 {
		m.cycles, m.busy = m.cycles+1, m.busy-1
	}
	return value, nil
}

func (m *Model) readList(addr uint32) uint32 {
	switch {
	case addr == regCount:
		return m.flags&flagsTagMask | uint32(len(m.list))
	case addr < regPairs:
		return m.at(addr - regMoves)
	case m.config.Paper:
		return 0
	}
	return m.at(2*(addr-regPairs))&0xffff | m.at(2*(addr-regPairs)+1)<<16
}

func (m *Model) at(place uint32) uint32 {
	if place < uint32(len(m.list)) {
		return uint32(m.list[place])
	}
	return 0
}

// Write implements chip.Bus.
func (m *Model) Write(addr, value uint32) error {
	m.wait()
	addr &= chip.AddressMask
	switch {
	case addr == regControl && value&controlReset != 0:
		m.flags, m.ranks, m.list, m.done = 0, [8]uint32{}, m.list[:0], false
	case addr == regControl && value&controlStart != 0:
		m.list, m.busy = m.units.run(&m.ranks, m.flags, m.list[:0])
		m.done = true
		if m.flags&flagsLegal != 0 && !m.config.Paper {
			f := newFilter(&m.units.planes)
			m.list = slices.DeleteFunc(m.list, func(m move) bool { return !f.isLegal(m) })
		}
	case addr == regFlags:
		m.flags = value
	case addr-regRanks < 8:
		m.ranks[addr-regRanks] = value
	}
	return nil
}
