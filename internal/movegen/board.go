package movegen

import "github.com/gatechess/gatechess/chess"

// A Board is what the rules make a search ask of a position. A *chess.Position is one.
type Board interface {
	Hash() uint64
	InCheck() bool
	HalfmoveClock() int
	IsLegal(chess.Move) bool
	IsCheckmate() bool
	IsInsufficientMaterial() bool
}

// A Survey is what the evaluation needs to know of a position.
type Survey struct {
	Men           [16]chess.Bitboard // by chess.Piece; the codes of no man mean nothing
	CastlingRooks chess.Bitboard
	Turn          chess.Color
	// By colour: the squares that its pieces reach, and its attacks on the centre.
	Reach, Centre [2]int
}

// A Keeper is a Generator with a board of its own kind, which answers for Position.
type Keeper interface {
	// Board is the current position. It stays valid as long as Position would.
	Board() Board
	// Survey describes the current position.
	Survey(*Survey)
	// Key returns the Hash that a position of the game would have as a Board.
	Key(*chess.Position) uint64
}
