package match

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

// maxRepeatedPairs is how many pairs in a row may add nothing to a test before it is given up.
const maxRepeatedPairs = 50

// ErrOnlyRepeats ends a sequential test that more games would not decide.
var ErrOnlyRepeats = fmt.Errorf("the test is given up, since the last %d pairs only repeated earlier games: "+
	"it needs more openings, from --openings or a larger --opening-plies", maxRepeatedPairs)

// keys identify a game by its players, its result and its moves: all of them, and those after
// the opening, which may have transposed. A game repeats any that shares a key with it.
type keys [2]uint64

// keys reads the PGN, which every state file has.
func (r *Record) keys(engines [2]int) (keys, error) {
	game, err := pgn.NewReader(strings.NewReader(r.PGN)).Read()
	if err != nil {
		return keys{}, err
	}
	key := func(from *chess.Position, moves []chess.Move) uint64 {
		text := fmt.Append(nil, engines, r.Result, from.Hash())
		for _, m := range moves {
			text = append(text, byte(m), byte(m>>8))
		}
		sum := fnv.New64a()
		sum.Write(text)
		return sum.Sum64()
	}
	pos, moves, book := game.Start, game.MainLine(), 0
	for ; book < len(moves) && slices.Contains(game.Moves[book].Comments, bookComment); book++ {
		if err := pos.Play(moves[book]); err != nil {
			return keys{}, err
		}
	}
	return keys{key(&game.Start, moves), key(&pos, moves[book:])}, nil
}

// A keySet holds the games that have entered a statistic.
type keySet map[uint64]bool

// admit adds the games and reports true, unless any of them is a repeat.
func (s keySet) admit(games ...keys) bool {
	if slices.ContainsFunc(games, func(k keys) bool { return s[k[0]] || s[k[1]] }) {
		return false
	}
	for _, k := range games {
		s[k[0]], s[k[1]] = true, true
	}
	return true
}
