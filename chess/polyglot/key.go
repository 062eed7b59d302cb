// Package polyglot reads, writes and probes opening books in the Polyglot format,
// which most engines and GUIs share.
//
// A book is a list of 16-byte entries, sorted by the [Key] of their position. A
// [Book] finds the moves of a position without loading the file. A [Reader] and a
// [Writer] go through the entries in order.
package polyglot

import "github.com/gatechess/gatechess/chess"

// Key returns the number under which a book files the position.
//
// En passant counts whenever a pawn stands beside the one that has just passed,
// even if it is pinned. [chess.Position.FEN] leaves such a square out, so a position
// read back from its FEN can have another key; see [Keys]. In Chess960, a castling
// right counts by the side of the king on which its rook stands.
func Key(pos *chess.Position) uint64 {
	var key uint64
	for s := range pos.Occupied().Squares() {
		piece := pos.PieceAt(s)
		kind := 2*int(piece.Type()-chess.Pawn) + int(piece.Color().Other()) // Black's comes first
		key ^= random[64*kind+int(s)]
	}
	for rook := range pos.CastlingRooks().Squares() {
		side := pos.PieceAt(rook).Color()
		right := castlingOffset + 2*int(side)
		if rook < pos.King(side) {
			right++
		}
		key ^= random[right]
	}
	us := pos.Turn()
	if passed := pos.PassedSquare(); passed != chess.NoSquare && chess.PawnAttacks(us.Other(), passed)&pos.Pieces(us, chess.Pawn) != 0 {
		key ^= random[enPassantOffset+passed.File()]
	}
	if us == chess.White {
		key ^= random[turnOffset]
	}
	return key
}

// Keys returns [Key], and then any other key that a book may have for the same position:
// a FEN need not say that a pawn has just passed, if capturing it en passant is illegal.
func Keys(pos *chess.Position) []uint64 {
	keys := []uint64{Key(pos)}
	if pos.PassedSquare() != chess.NoSquare {
		return keys
	}
	us, setup := pos.Turn(), pos.Setup()
	for file := range 8 {
		setup.PassedSquare = chess.NewSquare(file, [...]int{chess.White: 5, chess.Black: 2}[us])
		if chess.PawnAttacks(us.Other(), setup.PassedSquare)&pos.Pieces(us, chess.Pawn) == 0 {
			continue
		}
		if same, err := setup.Position(); err == nil && same.PassedSquare() != chess.NoSquare && same.EnPassant() == chess.NoSquare {
			keys = append(keys, Key(&same))
		}
	}
	return keys
}
