package fifo

import (
	"errors"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A link takes a position to the chip and its list back. The chip knows only White, so for
// Black the board goes upside down, with the colours changed.
type link struct {
	bus       chip.Bus
	paper     bool
	transfers uint64
	tag       uint32

	addrs, words [mostMoves]uint32 // of the list's reads
	moves        [mostMoves]move
}

func newLink(bus chip.Bus) (link, error) {
	config, err := Identify(bus)
	l := link{bus: bus, paper: config.Paper}
	first := uint32(regPairs)
	if l.paper {
		first = regMoves
	}
	for i := range l.addrs {
		l.addrs[i] = first + uint32(i)
	}
	return l, err
}

func (l *link) write(addr, value uint32) error {
	l.transfers++
	return l.bus.Write(addr, value)
}

// load writes the flags first, so that a reset at any later time loses their tag.
func (l *link) load(p *chess.Position) error {
	black := uint32(p.Turn())
	l.tag = l.tag%255 + 1
	flags := l.tag<<flagsTagShift | flagsLegal | uint32(chip.CastlingRights(p))>>(2*black)&(flagsKingside|flagsQueenside)
	if s := p.EnPassant(); s != chess.NoSquare {
		flags |= flagsEnPassant | uint32(s.File())<<flagsPasserShift
	}
	err := l.write(regFlags, flags)
	for i, rank := range p.Packed() {
		if err == nil {
			err = l.write(regRanks+(uint32(i)^7*black), rank^black*0x88888888) // 8, too, is an empty square
		}
	}
	return err
}

var errLost = errors.New("the chip has lost the position, as after a reset")

// generate starts the chip, and returns the length of its list.
func (l *link) generate() (int, error) {
	if err := l.write(regControl, controlStart); err != nil {
		return 0, err
	}
	l.transfers++
	word, err := l.bus.Read(regCount)
	switch count := word &^ countTagMask; {
	case err != nil:
		return 0, err
	case word&countTagMask>>countTagShift != l.tag:
		return 0, errLost
	case count > mostMoves:
		return 0, fmt.Errorf("the chip is faulty: it counts %d moves", count)
	default:
		return int(count), nil
	}
}

// readBack returns the low 16 bits of each move.
func (l *link) readBack(count int) ([]move, error) {
	perWord := 2
	if l.paper {
		perWord = 1
	}
	reads := (count + perWord - 1) / perWord
	l.transfers += uint64(reads)
	err := chip.ReadBatch(l.bus, l.addrs[:reads], l.words[:reads])
	for i, word := range l.words[:reads] {
		l.moves[perWord*i] = move(word & 0xffff)
		if !l.paper {
			l.moves[2*i+1] = move(word >> 16)
		}
	}
	return l.moves[:count], err
}
