// Package searchtest holds what the tests of the searches share.
package searchtest

import (
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
)

// Game returns the game that starts at fen and has the moves, in UCI notation.
func Game(t testing.TB, fen, moves string) *chess.Game {
	t.Helper()
	game := chess.NewGameFrom(reference.Position(fen))
	for m := range strings.FieldsSeq(moves) {
		if err := game.PlayUCI(m); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// CheckLine holds a reported line to what match runners demand of it.
func CheckLine(t testing.TB, game *chess.Game, score search.Score, pv []chess.Move) {
	t.Helper()
	root, line := game.Position(), game.Clone()
	if (len(pv) == 0) != (len(root.LegalMoves()) == 0) {
		t.Fatalf("%v: the line is %v", root, pv)
	}
	for i, m := range pv {
		if i > 0 && (line.Outcome().Over() || line.ClaimableDraw() != chess.NoReason) {
			t.Fatalf("%v: %v runs past the end of the game", root, pv)
		}
		if err := line.Play(m); err != nil {
			t.Fatalf("%v: %v: %v", root, pv, err)
		}
	}
	if score.IsMate() && (len(pv) != score.MatePlies() || !line.Position().IsCheckmate()) {
		t.Fatalf("%v: %v is no mate in %d plies", root, pv, score.MatePlies())
	}
}
