package codeblue

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// Model is the chip in Go. It gives the RTL's reply to every read, whatever came
// before, and counts the same cycles; only during a walk, which it runs in slices, is
// it at another point. It never returns an error.
type Model struct {
	identity chip.Identity
	arbiter  *array.Arbiter
	board    array.Board
	kings    [2]array.Square // where each was last put, plus NoKing if that no longer counts
	black    uint8           // 1 if Black is to move
	depth    uint8
	loaded   bool // the state has been written
	cycles   uint64
	stalls   uint32
	walk     treeWalk
	nodes    [256]node // the current one is at depth

	// Trace, if set, is told of each find and each make.
	Trace func(Event)
}

// NewModel returns a chip just out of reset.
func NewModel(c Config) *Model {
	m := &Model{identity: c.identity(), arbiter: array.Centre}
	if c.Raster {
		m.arbiter = array.Raster
	}
	return m
}

// Read implements chip.Bus.
func (m *Model) Read(addr uint32) (uint32, error) {
	if addr&command != 0 {
		m.walk.walking = false
		return uint32(m.run(addr, false, 0)), nil
	}
	switch addr & chip.AddressMask {
	case regState:
		return uint32(m.depth)<<stateDepthShift | uint32(m.black^1)*stateWhiteToMove | uint32(m.nodes[m.depth].rights(m.black)), nil
	case chip.RegIdentity:
		return m.identity.Word(), nil
	case chip.RegCyclesLow:
		return uint32(m.cycles), nil
	case chip.RegCyclesHigh:
		return uint32(m.cycles>>32) & 0xffff, nil
	case regStalls:
		return m.stalls, nil
	case regPerft:
		m.advance(cyclesPerPoll)
		return uint32(chip.Bit(m.walk.walking))*perftWalking | uint32(chip.Bit(m.walk.done))*perftDone, nil
	case regNodesLow:
		return uint32(m.walk.leaves), nil
	case regNodesHigh:
		return uint32(m.walk.leaves>>32) & 0xffff, nil
	}
	return 0, nil
}

// Write implements chip.Bus.
func (m *Model) Write(addr, value uint32) error {
	m.walk.walking = false
	if addr&command != 0 {
		m.run(addr, true, word(value))
		return nil
	}
	m.cycles += 2
	addr &= chip.AddressMask
	switch {
	case addr < regState:
		m.cycles += 7 // a square a cycle, from the h-file
		for i := range uint8(8) {
			m.loadSquare(63-8*uint8(addr)-i, uint8(value>>(4*i)))
		}
	case addr == regState:
		m.writeState(value)
	case addr == regPiece:
		m.loadSquare(word(value).to(), uint8(value))
	case addr == regStalls:
		m.stalls = value & 63
	case addr == regPerft:
		m.startWalk(uint8(value))
	}
	return nil
}

func (m *Model) loadSquare(s array.Square, nibble uint8) {
	m.board.Write(s, nibble>>3&1, array.KindOf(nibble))
	m.follow(s, nibble>>3&1, array.KindOf(nibble))
}

// follow notes a write through the port that is watched for kings.
func (m *Model) follow(s array.Square, black uint8, kind array.Kind) {
	if kind == array.King {
		m.kings[black&1] = s
	}
}

// king returns a side's king, as board_registers.sv follows it.
func (m *Model) king(black uint8) array.Square {
	if s := m.kings[black&1]; m.board.Holds(s, black, array.King) {
		return s
	}
	return array.NoKing
}

func (m *Model) writeState(value uint32) {
	if value&stateResetDepth != 0 {
		m.nodes[0], m.depth = m.nodes[m.depth], 0
	}
	n := &m.nodes[m.depth]
	if value&stateResetNode != 0 {
		n.reset()
	}
	if value&stateWrite != 0 {
		m.loaded = true
		m.black = chip.Bit(value&stateWhiteToMove == 0)
		n.enPassant, n.enPassantFile, n.castling = value&wordEnPassant != 0, uint8(value>>wordPasserShift)&7, uint8(value)&15
	}
}
