package gatemaster

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// The kinds of move, as in gatemaster_pkg.sv. That of a promotion is the kind of the new piece.
const (
	castling  = 1
	enPassant = 2
)

// A move is as a list has it. The null move is the zero value.
type move struct {
	from, to                 array.Square
	special, piece, captured array.Kind
}

func (m *move) promotes() bool     { return m.special >= array.Knight }
func (m *move) isNoisy() bool      { return m.captured != array.Empty || m.promotes() }
func (m *move) hasExtraStep() bool { return m.special == castling || m.special == enPassant }

func (m *move) word() Move {
	return Move(m.special&3*(m.special>>2))<<movePromotionShift | Move(m.from)<<moveFromShift | Move(m.to)
}

// A change is the men that a move puts down and takes up.
type change struct{ put, taken, secondPut, secondTaken network.Man }

func (m *move) men(black uint8) change {
	c := change{
		put: network.NewMan(black, m.piece, m.to), taken: network.NewMan(black, m.piece, m.from),
		secondTaken: network.NewMan(black^1, m.captured, m.to),
	}
	switch rank, wing := m.to&^7, chip.Bit(m.to > m.from); {
	case m.special == castling:
		c.put, c.secondPut = network.NewMan(black, array.King, rank+2+4*wing), network.NewMan(black, array.Rook, rank+3+2*wing)
		c.secondTaken = network.NewMan(black, array.Rook, m.to)
	case m.special == enPassant:
		c.secondTaken ^= 8
	case m.promotes():
		c.put = network.NewMan(black, m.special, m.to)
	}
	return c
}

// position is gatemaster_position.sv.
type position struct {
	board    array.Board
	menKey   Key
	partKeys [3]Key // of White's pieces, Black's, and all pawns
	material [2]network.Material
	men      uint8
	black    uint8
	rooks    [4]array.Square // that castle, in the order of the rights
}

func (p *position) toggle(m network.Man) {
	part := m >> 9 & 1
	if m.Kind() == array.Pawn {
		part = 2
	}
	p.menKey ^= KeyOf(m)
	p.partKeys[part] ^= KeyOf(m)
}

func (p *position) put(m network.Man) {
	if m.Kind() != array.Empty {
		p.board.Write(m.Square(), uint8(m>>9), m.Kind())
		p.toggle(m)
		p.material[m>>9&1] += network.MaterialOf(m.Kind())
		p.men++
	}
}

func (p *position) take(m network.Man) {
	if m.Kind() != array.Empty {
		p.board.Write(m.Square(), 0, array.Empty)
		p.toggle(m)
		p.material[m>>9&1] -= network.MaterialOf(m.Kind())
		p.men--
	}
}

func (p *position) make(c change) {
	p.take(c.taken)
	p.take(c.secondTaken)
	p.put(c.put)
	p.put(c.secondPut)
}

func (p *position) unmake(c change) { p.make(change{c.taken, c.put, c.secondTaken, c.secondPut}) }

func (p *position) loadRank(rank uint8, pieces uint32) {
	for file := range uint8(8) {
		piece := uint8(pieces >> (28 - 4*file))
		p.board.Write(8*rank+file, 0, array.Empty)
		p.put(network.NewMan(piece>>3&1, array.KindOf(piece), 8*rank+file))
	}
}

func (p *position) king(black uint8) array.Square { return p.board.King(black) & 63 }

func (p *position) rightsLost(m *move) (lost uint8) {
	for right, rook := range p.rooks {
		lost |= chip.Bit(m.from == rook || m.to == rook || m.piece == array.King && uint8(right>>1) == p.black) << right
	}
	return lost * chip.Bit(m.piece != array.Empty)
}

// epAfter returns 8 plus the file of a double step that ends beside an enemy pawn.
func (p *position) epAfter(m *move) uint8 {
	passed := uint64(1) << ((m.from + m.to) / 2)
	if m.piece == array.Pawn && m.from^m.to == 16 && array.PawnAttacks(passed, p.black)&p.board.Plane(p.black^1, array.Pawn) != 0 {
		return 8 | m.to&7
	}
	return 0
}

func (p *position) isInsufficient() bool {
	const darkSquares = 0xaa55aa55aa55aa55
	b := &p.board
	bishops := b.Kinds(array.Bishop)
	return b.Kinds(array.Pawn)|b.Kinds(array.Rook)|b.Kinds(array.Queen) == 0 &&
		(p.men <= 3 || b.Kinds(array.Knight) == 0 && (bishops&darkSquares == 0 || bishops&^darkSquares == 0))
}

func (p *position) hasPieces() bool {
	return p.board.Side(p.black)&^(p.board.Kinds(array.Pawn)|p.board.Kinds(array.King)) != 0
}
