package chess

import (
	"strings"
	"sync"
)

// Position is the board and all else that decides which moves are legal, with
// the two move counters. Make one with [StartPosition], [ParseFEN] or
// [Setup.Position]. The zero value is an empty board with no legal move.
//
// Positions are == if their [Setup] is. That takes in the counters and the passed
// square; to ask whether a position repeats, compare [Position.Hash].
type Position struct {
	byType   [8]Bitboard // by PieceType; the two spare slots save bounds checks
	byColor  [2]Bitboard
	castling Bitboard // rooks that may still castle
	checkers Bitboard
	hash     uint64
	board    [64]Piece
	halfmove int32
	fullmove int32
	turn     Color
	// The square that a double step passed over, and the same square only if it
	// can legally be captured on. In both, A1 stands for none.
	passed, enPassant Square
	chess960          bool
}

// StartPosition returns the position before the first move of standard chess.
func StartPosition() Position { return standardStart() }

var standardStart = sync.OnceValue(func() Position {
	p, _ := backRankSetup([8]PieceType{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook}).Position()
	return p
})

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn }

// PieceAt returns the piece on s, or NoPiece.
func (p *Position) PieceAt(s Square) Piece {
	if s >= NoSquare {
		return NoPiece
	}
	return p.board[s]
}

// Pieces returns the squares of c's pieces of type t.
func (p *Position) Pieces(c Color, t PieceType) Bitboard { return p.byColor[c&1] & p.byType[t&7] }

// ByColor returns the squares of all c's pieces.
func (p *Position) ByColor(c Color) Bitboard { return p.byColor[c&1] }

// ByType returns the squares of both sides' pieces of type t.
func (p *Position) ByType(t PieceType) Bitboard { return p.byType[t&7] }

// Occupied returns the squares of all pieces.
func (p *Position) Occupied() Bitboard { return p.byColor[White] | p.byColor[Black] }

// King returns the square of c's king, or NoSquare on the empty board.
func (p *Position) King(c Color) Square { return p.Pieces(c, King).First() }

// CastlingRooks returns the squares of the rooks that may still castle.
func (p *Position) CastlingRooks() Bitboard { return p.castling }

// EnPassant returns the square on which a pawn can legally capture en passant,
// or NoSquare. FEN, the hash and repetitions go by this square.
func (p *Position) EnPassant() Square { return orNoSquare(p.enPassant) }

// PassedSquare returns the square that a pawn has just passed with a double
// step, whether or not anything can capture there, or NoSquare.
func (p *Position) PassedSquare() Square { return orNoSquare(p.passed) }

func orNoSquare(s Square) Square {
	if s == A1 {
		return NoSquare
	}
	return s
}

// HalfmoveClock returns the plies since the last capture or pawn move.
func (p *Position) HalfmoveClock() int { return int(p.halfmove) }

// FullmoveNumber returns the number of the move to be played, from 1.
func (p *Position) FullmoveNumber() int { return int(p.fullmove) }

// IsChess960 reports whether castling follows the rules and notation of Chess960.
func (p *Position) IsChess960() bool { return p.chess960 }

// Hash returns a 64-bit Zobrist key of the pieces, the side to move, the
// castling rights and the legal en-passant square. It is the same on every run
// and every platform, but may change in a later release. Package polyglot has a
// key that is fit to store.
func (p *Position) Hash() uint64 { return p.hash }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// Checkers returns the squares of the pieces that give check.
func (p *Position) Checkers() Bitboard { return p.checkers }

// Attackers returns the pieces of both sides that attack s, as if only the
// squares in occupied stopped sliders. Pass [Position.Occupied] for the board
// as it is. A piece that occupied leaves out still attacks, and so does a pinned one.
func (p *Position) Attackers(s Square, occupied Bitboard) Bitboard {
	return p.attackersOf(s, White, occupied) | p.attackersOf(s, Black, occupied)
}

func (p *Position) attackersOf(s Square, by Color, occupied Bitboard) Bitboard {
	t := &p.byType
	return p.ByColor(by) & (PawnAttacks(by.Other(), s)&t[Pawn] |
		KnightAttacks(s)&t[Knight] |
		BishopAttacks(s, occupied)&(t[Bishop]|t[Queen]) |
		RookAttacks(s, occupied)&(t[Rook]|t[Queen]) |
		KingAttacks(s)&t[King])
}

// AttacksFrom returns the squares that the piece on s attacks or defends, even if it is pinned.
func (p *Position) AttacksFrom(s Square) Bitboard {
	piece := p.PieceAt(s)
	if piece.Type() == Pawn {
		return PawnAttacks(piece.Color(), s)
	}
	return PieceAttacks(piece.Type(), s, p.Occupied())
}

// IsCapture reports whether the legal move m takes a piece.
func (p *Position) IsCapture(m Move) bool {
	return p.ByColor(p.turn.Other())&m.To().bit() != 0 || m.IsEnPassant()
}

// Diagram draws the board as nine lines of text, with White at the bottom.
func (p *Position) Diagram() string {
	var b strings.Builder
	for rank := 7; rank >= 0; rank-- {
		b.WriteByte('1' + byte(rank))
		b.WriteByte(' ')
		for file := range 8 {
			b.WriteByte(' ')
			b.WriteByte(pieceLetters[p.board[NewSquare(file, rank)]])
		}
		b.WriteByte('\n')
	}
	return b.String() + "   a b c d e f g h\n"
}

// String returns the FEN.
func (p Position) String() string { return p.FEN() }
