// Package dataset reads, writes and shuffles files of labelled positions, and measures an
// evaluation against their labels. docs/training.md gives the format.
package dataset

import (
	"errors"
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// A Result is how a position's game ended, for the side to move.
type Result uint8

// The results. A position that is from no game, or from a file of version 1, has none.
const (
	Unknown Result = iota
	Lost
	Drawn
	Won
)

// A Record is a quiet position and what its teacher thought of it.
type Record struct {
	Board      chess.Packed
	Centipawns int16 // for the side to move
	Turn       chess.Color
	Result     Result
}

// key is a hash of the position.
func (r *Record) key() uint64 {
	key := uint64(r.Turn)
	for i := 0; i < len(r.Board); i += 2 {
		high, low := bits.Mul64(key^(uint64(r.Board[i])<<32|uint64(r.Board[i+1])), 0x9e3779b97f4a7c15)
		key = high ^ low
	}
	return key
}

// check wants only pieces on the board, at most 32, and a king a side. That is much quicker
// than making a Position, and is all that a network relies on.
func (r *Record) check() error {
	const low = 0x1111111111111111
	var men, whiteKings, blackKings int
	var strange uint64
	for i := 0; i < len(r.Board); i += 2 {
		x := uint64(r.Board[i])<<32 | uint64(r.Board[i+1])
		man, king, black := (x|x>>1|x>>2)&low, ^x&(x>>1)&(x>>2)&low, x>>3&low
		men += bits.OnesCount64(man)
		whiteKings += bits.OnesCount64(king &^ black)
		blackKings += bits.OnesCount64(king & black)
		strange |= x&(x>>1)&(x>>2)&low | black&^man
	}
	if men > 32 || whiteKings != 1 || blackKings != 1 || strange != 0 || r.Turn > chess.Black || r.Result > Won {
		return errors.New("it is no position")
	}
	return nil
}
