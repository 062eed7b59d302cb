package ccr

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A Position is all that a move copies: the 32 bytes, and what they cannot show.
type Position struct {
	board     Words
	clock     int32
	rooks     [2]uint8 // by colour, a bit for the file of each rook that may castle
	kings     [2]chess.Square
	turn      chess.Color
	enPassant chess.Square // where a pawn can legally take; A1 for nowhere
	chess960  bool
}

// Pack returns p in the compact form.
func Pack(p *chess.Position) Position {
	rooks := p.CastlingRooks()
	return Position{
		board: Words(p.Packed()), clock: int32(p.HalfmoveClock()), rooks: [2]uint8{uint8(rooks), uint8(rooks >> 56)},
		kings: [2]chess.Square{p.King(chess.White), p.King(chess.Black)},
		turn:  p.Turn(), enPassant: p.EnPassant() % chess.NoSquare, chess960: p.IsChess960(),
	}
}

// Hash is the same for positions that repeat each other.
func (p *Position) Hash() uint64 {
	return p.board.hash(uint32(p.rooks[0]) | uint32(p.rooks[1])<<8 | uint32(p.enPassant)<<16 | uint32(p.turn)<<24)
}

// castlingEnds returns where king and rook end up, on the side of the square toward.
func castlingEnds(king, toward chess.Square) (kingTo, rookTo chess.Square) {
	if toward > king {
		return king&^7 + chess.G1, king&^7 + chess.F1
	}
	return king&^7 + chess.C1, king&^7 + chess.D1
}

// play makes a pseudo-legal move. It leaves en passant to the caller.
func (p *Position) play(m chess.Move) {
	us, b := p.turn&1, &p.board
	from, to := placeOf(m.From()), placeOf(m.To())
	piece := b.at(from)
	p.turn, p.enPassant = us.Other(), chess.A1
	p.clock++
	if piece.Type() == chess.Pawn || b.occupied(to) && !m.IsCastling() {
		p.clock = 0
	}
	b.put(from, chess.NoPiece)
	switch {
	case m.IsCastling():
		kingTo, rookTo := castlingEnds(m.From(), m.To())
		rook := m.To()
		if !p.chess960 {
			rook = rook&^7 | rook>>2&1*7
		}
		b.put(placeOf(rook), chess.NoPiece)
		b.put(placeOf(rookTo), chess.NewPiece(us, chess.Rook))
		to = placeOf(kingTo)
	case m.IsEnPassant():
		b.put(place{from.displacement, to.mask}, chess.NoPiece)
	case m.Promotion() != chess.NoPieceType:
		piece = chess.NewPiece(us, m.Promotion())
	}
	b.put(to, piece)
	if piece.Type() == chess.King {
		p.kings[us], p.rooks[us] = to.square(), 0
	}
	touched := m.From().Bitboard() | m.To().Bitboard()
	p.rooks[chess.White] &^= uint8(touched)
	p.rooks[chess.Black] &^= uint8(touched >> 56)
}

// A node is a position with its two attack tables. It is a [movegen.Board].
type node struct {
	Position
	attacks [2]Words
	known   [2]bool // which of them have been filled in
	scratch *frame  // for the questions that take a list or a trial move
}

func (n *node) attacksOf(c chess.Color) *Words {
	c &= 1
	if !n.known[c] {
		n.board.Attacks(c, &n.attacks[c])
		n.known[c] = true
	}
	return &n.attacks[c&1]
}

func (n *node) kingAttacked(c chess.Color) bool {
	return n.attacksOf(c.Other()).occupied(placeOf(n.kings[c&1]))
}

// try makes n the position after a pseudo-legal move, and reports whether that is legal.
func (n *node) try(before *Position, m chess.Move) bool {
	n.Position, n.known = *before, [2]bool{}
	n.play(m)
	return !n.kingAttacked(before.turn)
}

// follow is try for a node that will have moves of its own.
func (n *node) follow(before *Position, m chess.Move) bool {
	if !n.try(before, m) {
		return false
	}
	if m.From()^m.To() == 16 && n.board.at(placeOf(m.To())).Type() == chess.Pawn {
		n.allowEnPassant(m.To())
	}
	return true
}

// allowEnPassant notes a double step only if the pawn can be taken, since only then does
// the position differ from a later one with the same men.
func (n *node) allowEnPassant(pawn chess.Square) {
	for _, s := range straights[2:] {
		if p := placeOf(pawn).after(s); p.mask != 0 && n.board.at(p) == chess.NewPiece(n.turn, chess.Pawn) {
			if n.scratch.node.try(&n.Position, chess.NewEnPassant(p.square(), pawn^8)) {
				n.enPassant = pawn ^ 8
			}
		}
	}
}

func (n *node) InCheck() bool { return n.kingAttacked(n.turn) }

func (n *node) HalfmoveClock() int { return int(n.clock) }

// IsLegal generates only the moves of the man on the move's source.
func (n *node) IsLegal(m chess.Move) bool {
	from := placeOf(m.From())
	if piece := n.board.at(from); piece == chess.NoPiece || piece.Color() != n.turn {
		return false
	}
	l := &n.scratch.list
	l.begin(n, movegen.Request{Killer: m}, chess.NoMove)
	l.addMan(from)
	return l.Take() == m && m != chess.NoMove && n.scratch.node.try(&n.Position, m)
}

func (n *node) IsCheckmate() bool {
	if !n.InCheck() {
		return false
	}
	l := &n.scratch.list
	l.begin(n, movegen.Request{}, chess.NoMove)
	l.fill()
	for m := l.Take(); m != chess.NoMove; m = l.Take() {
		if n.scratch.node.try(&n.Position, m) {
			return false
		}
	}
	return true
}

// IsInsufficientMaterial is true of one knight, or bishops all on one colour, beside the kings.
func (n *node) IsInsufficientMaterial() bool {
	var knights int
	var bishops uint32 // on the files of rank 8 that have their colour
	for d, rank := range n.board {
		kinds := rank & (7 * ones)
		if filled(kinds)&^(kinds>>1) != 0 { // only pawns, rooks and queens lack bit 1
			return false
		}
		knights += bits.OnesCount32(ones &^ filled(kinds^uint32(chess.Knight)*ones))
		bishops |= bits.RotateLeft32(ones&^filled(kinds^uint32(chess.Bishop)*ones), 4*d)
	}
	const light, dark = 0x10101010, 0x01010101
	if bishops == 0 {
		return knights <= 1
	}
	return knights == 0 && (bishops&light == 0 || bishops&dark == 0)
}
