// Package array models the 8×8 array of rtl/array on 64-bit planes: pieces
// transmit, squares receive, masks silence them, and the arbiter picks one.
// It shares no code with the chess package, which is its check.
package array

import "math/bits"

// A Square is rank × 8 + file: a1 is 0 and h8 is 63.
type Square = uint8

// A Kind is a kind of piece, and at the same time its priority.
type Kind = uint8

// The kinds.
const (
	Empty  Kind = 0
	King   Kind = 1
	Pawn   Kind = 3
	Knight Kind = 4
	Bishop Kind = 5
	Rook   Kind = 6
	Queen  Kind = 7
)

// The priorities below Pawn.
const (
	Nothing         = 0
	VictimEmpty     = 1
	VictimPromotion = 2
)

// Ways is the set of ways in which the target transmits.
type Ways uint8

// The ways.
const (
	AsKnight Ways = 1 << iota
	AsKing
	AsDiagonal
	AsStraight
	AsPush
	AsCapture
	AsEnPassant

	AsPieces = AsKnight | AsKing | AsDiagonal | AsStraight // all but the pawn's
)

// An Order is that in which aggressors are found.
type Order uint8

// The orders. In the first two, the king counts as the least valuable piece.
const (
	MostValuable Order = iota
	LeastValuable
	KingLast // otherwise as LeastValuable
)

// The bits of one side's castling rights.
const (
	kingside  = 1
	queenside = 2
)

// Board is the piece registers.
type Board struct {
	side  [2]uint64 // White's pieces, Black's
	kind  [8]uint64 // by Kind; the plane of Empty is not kept up
	piece [64]uint8 // black<<3 | kind
}

// Write puts a piece, or Empty, on a square; black is 0 or 1.
func (b *Board) Write(s Square, black uint8, kind Kind) {
	bit, old := uint64(1)<<(s&63), b.piece[s&63]
	b.side[old>>3&1] &^= bit
	b.kind[old&7] &^= bit
	b.piece[s&63] = black<<3 | kind
	if kind != Empty {
		b.side[black&1] |= bit
		b.kind[kind&7] |= bit
	}
}

// Side returns the plane of White's (0) or Black's (1) pieces.
func (b *Board) Side(black uint8) uint64 { return b.side[black&1] }

// Plane returns the plane of a side's pieces of one kind.
func (b *Board) Plane(black uint8, kind Kind) uint64 { return b.side[black&1] & b.kind[kind&7] }

// Kind returns what is on a square.
func (b *Board) Kind(s Square) Kind { return b.piece[s&63] & 7 }

// King returns the square of a side's king, or NoKing.
func (b *Board) King(black uint8) Square { return Square(bits.TrailingZeros64(b.Plane(black, King))) }

// Holds reports whether that piece is on the square.
func (b *Board) Holds(s Square, black uint8, kind Kind) bool { return b.piece[s&63] == black<<3|kind }

// NoKing stands for a king that does not transmit, and so does any greater number.
const NoKing Square = 64

// State is what the array must know beside the pieces.
type State struct {
	Black    uint8  // 1 if Black is to move
	Castling uint8  // the rights of the side to move
	EPPawn   uint64 // the square whose piece can be taken en passant, as a plane
}

// Masks is what a node has used up.
type Masks struct {
	Squares  uint64 // victims, and own pieces as aggressors
	Promoted uint8  // files on which the push to the last rank is done
}

// Winner is the arbiter's answer.
type Winner struct {
	Priority uint8
	Square   Square
}
