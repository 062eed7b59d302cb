// Package perft counts the move sequences of a given length from a position.
// The counts are known for many positions, so they test a move generator.
//
// A [Counter] is the fast way. [Walk] makes every move on a given generator.
package perft

import (
	"fmt"

	"github.com/gatechess/gatechess/chess"
)

// MaxDepth is the greatest depth that can be asked for.
const MaxDepth = 64

// A Branch is a legal move at the root and the count of the sequences that start with it.
type Branch struct {
	Move  chess.Move
	Nodes uint64
}

// A Result is a count and its parts. At depth 0 it is one node and no branch.
type Result struct {
	Nodes    uint64
	Branches []Branch // one per legal move, in the order generated
}

func checkDepth(depth int) error {
	if depth < 0 || depth > MaxDepth {
		return fmt.Errorf("depth %d is not between 0 and %d", depth, MaxDepth)
	}
	return nil
}
