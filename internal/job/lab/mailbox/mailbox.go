// Package mailbox is the 12×12 array board that Vučković's compact one replaced. The lab
// measures the two against each other. It knows only standard chess.
package mailbox

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

const (
	width = 12
	// wall is the code of the two rows of cells around the board.
	wall chess.Piece = 0xff
)

// Cells is a byte for each square, and for the walls.
type Cells [width * width]chess.Piece

// A Position is all that a move copies.
type Position struct {
	cells     Cells
	castling  chess.Bitboard // the rooks that may
	kings     [2]uint8
	enPassant uint8 // a cell, or 0
	turn      chess.Color
}

func cellOf(s chess.Square) int { return width*(s.Rank()+2) + s.File() + 2 }

var squares = func() (all [width * width]chess.Square) {
	for s := chess.A1; s <= chess.H8; s++ {
		all[cellOf(s)] = s
	}
	return all
}()

var (
	everyWay = []int{1, -1, width, -width, width + 1, width - 1, -width + 1, -width - 1}
	ways     = [8][]int{
		chess.Knight: {width + 2, width - 2, 2*width + 1, 2*width - 1, -width + 2, -width - 2, -2*width + 1, -2*width - 1},
		chess.Bishop: everyWay[4:], chess.Rook: everyWay[:4], chess.Queen: everyWay, chess.King: everyWay,
	}
	pawnCaptures = [2][]int{everyWay[4:6], everyWay[6:]}
)

func slides(t chess.PieceType) bool { return chess.Bishop <= t && t <= chess.Queen }

// New returns p on the array.
func New(p *chess.Position) Position {
	b := Position{castling: p.CastlingRooks(), turn: p.Turn(), kings: [2]uint8{uint8(cellOf(p.King(chess.White))), uint8(cellOf(p.King(chess.Black)))}}
	for i := range b.cells {
		b.cells[i] = wall
	}
	for s := chess.A1; s <= chess.H8; s++ {
		b.cells[cellOf(s)] = p.PieceAt(s)
	}
	if s := p.EnPassant(); s != chess.NoSquare {
		b.enPassant = uint8(cellOf(s))
	}
	return b
}

// Attacks marks each cell that the side to move attacks, with a bit for each type of man.
func (b *Position) Attacks(table *Cells) {
	*table = Cells{}
	for s := chess.A1; s <= chess.H8; s++ {
		from := cellOf(s)
		piece := b.cells[from]
		if piece == chess.NoPiece || piece.Color() != b.turn {
			continue
		}
		steps := ways[piece.Type()]
		if piece.Type() == chess.Pawn {
			steps = pawnCaptures[b.turn&1]
		}
		for _, step := range steps {
			for to := from + step; ; to += step {
				table[to] |= 1 << piece.Type()
				if b.cells[to] != chess.NoPiece || !slides(piece.Type()) {
					break
				}
			}
		}
	}
}

func (b *Position) attacked(cell int, by chess.Color) bool {
	for i, step := range everyWay {
		at := cell + step
		if b.cells[at] == chess.NewPiece(by, chess.King) || b.cells[cell+ways[chess.Knight][i]] == chess.NewPiece(by, chess.Knight) {
			return true
		}
		for b.cells[at] == chess.NoPiece {
			at += step
		}
		if piece := b.cells[at]; piece == chess.NewPiece(by, chess.Queen) || piece == chess.NewPiece(by, chess.Rook-chess.PieceType(i/4)) {
			return true
		}
	}
	pawn, steps := chess.NewPiece(by, chess.Pawn), pawnCaptures[by&1]
	return b.cells[cell-steps[0]] == pawn || b.cells[cell-steps[1]] == pawn
}

func (b *Position) holdsEnemy(cell int) bool {
	piece := b.cells[cell]
	return piece != chess.NoPiece && piece != wall && piece.Color() != b.turn
}

func (b *Position) add(q *movegen.Queue, from, to int) {
	mover, victim := b.cells[from].Type(), b.cells[to].Type()
	if mover == chess.Pawn && squares[to].Rank()%7 == 0 {
		q.AddPromotions(squares[from], squares[to], victim)
	} else {
		q.Add(chess.NewMove(squares[from], squares[to]), mover, victim, false)
	}
}

func (b *Position) list(q *movegen.Queue) {
	for s := chess.A1; s <= chess.H8; s++ {
		from := cellOf(s)
		piece := b.cells[from]
		if piece == chess.NoPiece || piece.Color() != b.turn {
			continue
		}
		if piece.Type() == chess.Pawn {
			b.listPawn(q, from)
		}
		for _, step := range ways[piece.Type()] {
			for to := from + step; b.cells[to] == chess.NoPiece || b.holdsEnemy(to); to += step {
				b.add(q, from, to)
				if b.cells[to] != chess.NoPiece || !slides(piece.Type()) {
					break
				}
			}
		}
	}
	king, them := int(b.kings[b.turn&1]), b.turn.Other()
	for rooks := b.castling & (0xff << (56 * b.turn)); rooks != 0; rooks &= rooks - 1 {
		rook := cellOf(rooks.First())
		step := max(min(rook-king, 1), -1)
		if b.cells[king+step]|b.cells[king+2*step]|b.cells[rook-step] == chess.NoPiece && !b.attacked(king, them) && !b.attacked(king+step, them) {
			q.Add(chess.NewCastling(squares[king], squares[king+2*step]), chess.King, chess.NoPieceType, false)
		}
	}
}

func (b *Position) listPawn(q *movegen.Queue, from int) {
	forward := width - 2*width*int(b.turn)
	if b.cells[from+forward] == chess.NoPiece {
		b.add(q, from, from+forward)
		if squares[from].Rank() == 1+5*int(b.turn) && b.cells[from+2*forward] == chess.NoPiece {
			b.add(q, from, from+2*forward)
		}
	}
	for _, step := range pawnCaptures[b.turn&1] {
		if to := from + step; b.holdsEnemy(to) {
			b.add(q, from, to)
		} else if to == int(b.enPassant) {
			q.Add(chess.NewEnPassant(squares[from], squares[to]), chess.Pawn, chess.Pawn, false)
		}
	}
}

// play makes a pseudo-legal move, and reports whether it is legal.
func (b *Position) play(m chess.Move) bool {
	us, from, to := b.turn&1, cellOf(m.From()), cellOf(m.To())
	piece := b.cells[from]
	b.cells[from], b.cells[to], b.turn, b.enPassant = chess.NoPiece, piece, us.Other(), 0
	b.castling &^= m.From().Bitboard() | m.To().Bitboard()
	switch {
	case piece.Type() == chess.King:
		b.kings[us], b.castling = uint8(to), b.castling&^(0xff<<(56*us))
		if m.IsCastling() {
			corner := m.To()&^7 | m.To()>>2&1*7 // on the h-file if the king goes right
			b.cells[cellOf(corner)], b.cells[(from+to)/2] = chess.NoPiece, chess.NewPiece(us, chess.Rook)
		}
	case m.IsEnPassant():
		b.cells[cellOf(m.To()^8)] = chess.NoPiece
	case m.Promotion() != chess.NoPieceType:
		b.cells[to] = chess.NewPiece(us, m.Promotion())
	case piece.Type() == chess.Pawn && m.From()^m.To() == 16:
		b.enPassant = uint8((from + to) / 2)
	}
	return !b.attacked(int(b.kings[us]), b.turn)
}

// Perft counts the sequences of as many moves as there are queues. Like the machines, it
// puts each list in order and makes every move.
func (b *Position) Perft(queues []movegen.Queue) (nodes uint64) {
	if len(queues) == 0 {
		return 1
	}
	q := &queues[0]
	q.Begin(movegen.Request{}, chess.NoMove)
	b.list(q)
	for m := q.Take(); m != chess.NoMove; m = q.Take() {
		if after := *b; after.play(m) {
			nodes += after.Perft(queues[1:])
		}
	}
	return nodes
}
