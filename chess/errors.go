package chess

import (
	"errors"
	"strconv"
)

// An error about a position, a move or a game wraps one of these, for [errors.Is].
// The rest of its text names the cause for a person, and may change.
var (
	// ErrInvalidPosition is a FEN or a Setup that cannot be read or played from.
	ErrInvalidPosition = errors.New("invalid position")
	// ErrMalformedMove is text that is not a move in the notation asked for.
	ErrMalformedMove = errors.New("malformed move")
	// ErrIllegalMove is a move that the position does not allow.
	ErrIllegalMove = errors.New("illegal move")
	// ErrAmbiguousMove is text that fits more than one legal move.
	ErrAmbiguousMove = errors.New("ambiguous move")
	// ErrGameOver is an action in a game that has already ended.
	ErrGameOver = errors.New("the game is over")
	// ErrNoClaim is the claim of a draw that the rules do not give.
	ErrNoClaim = errors.New("no draw can be claimed")
)

// quote makes a user's text short, and safe to print in an error.
func quote(text string) string {
	const limit = 40
	if len(text) > limit {
		return strconv.Quote(text[:limit]) + "..."
	}
	return strconv.Quote(text)
}
