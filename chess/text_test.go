package chess_test

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func comesBack[T any](t *testing.T, value T) {
	t.Helper()
	var back T
	text, err := json.Marshal(value)
	if err = errors.Join(err, json.Unmarshal(text, &back)); err != nil || !reflect.DeepEqual(value, back) {
		t.Fatalf("%s comes back as %v: %v", text, back, err)
	}
}

func bothVariants(n int) []chess.Position {
	return reference.RandomPositions(1, n, slices.Concat(reference.Standard, reference.Chess960))
}

func TestValuesComeBackFromJSON(t *testing.T) {
	type all struct {
		Position chess.Position
		Game     chess.Game
		Pointer  *chess.Game
		Moves    map[chess.Move]bool
		Squares  []chess.Square
		Pieces   []chess.Piece
	}
	comesBack(t, all{Moves: map[chess.Move]bool{chess.NoMove: true}, Pointer: chess.NewGameFrom(chess.Position{})})
	for _, p := range bothVariants(1500) {
		v := all{Position: p, Game: *chess.NewGameFrom(p), Moves: map[chess.Move]bool{}, Squares: []chess.Square{p.PassedSquare()}}
		for _, m := range p.LegalMoves() {
			v.Moves[m], v.Squares, v.Pieces = true, append(v.Squares, m.To()), append(v.Pieces, p.PieceAt(m.To()))
		}
		comesBack(t, v)
	}
	for bits := range 1 << 16 {
		if _, err := chess.Move(bits).MarshalText(); err == nil {
			comesBack(t, chess.Move(bits))
		}
	}
}

func TestGamesComeBackWithTheirEndings(t *testing.T) {
	shuffled, _ := chess.StartPosition960(518)
	for _, start := range []chess.Position{chess.StartPosition(), shuffled, reference.Position("4k1n1/8/8/8/8/8/8/4K1NR w K - 0 9")} {
		for _, end := range []func(*chess.Game) error{
			func(*chess.Game) error { return nil }, (*chess.Game).AgreeDraw, (*chess.Game).ClaimDraw,
			func(g *chess.Game) error { return g.Resign(chess.Black) }, func(g *chess.Game) error { return g.RunOutOfTime(chess.White) },
		} {
			g := chess.NewGameFrom(start)
			for san := range strings.FieldsSeq("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8") {
				_ = g.PlaySAN(san)
			}
			if err := end(g); err != nil {
				t.Fatal(err)
			}
			if record, err := pgn.NewReader(strings.NewReader(g.String())).Read(); err != nil || record.Start != start || len(record.Moves) != 8 {
				t.Fatalf("%v is not read as PGN: %v", g, err)
			}
			for comesBack(t, g); g.Undo() != chess.NoMove; {
				comesBack(t, g)
			}
		}
	}
}

func TestBadTextChangesNothing(t *testing.T) {
	for _, c := range []struct {
		value encoding.TextUnmarshaler
		texts []string
	}{
		{new(chess.E4), []string{"", "e9", "28"}},
		{new(chess.NewPiece(chess.Black, chess.King)), []string{"", "?", "KK"}},
		{new(chess.NewMove(chess.E2, chess.E4)), []string{"", "e2", "e2e9", "e7e8k", "e1g1 "}},
		{new(chess.StartPosition()), []string{"8/8/8/8/8/8/8/8 w", "chess960"}},
		{chess.NewGameFrom(reference.Position(reference.Kiwipete)), []string{"", "1. e4", "1. e5 *", "1. e4 1-0", "{fifty-move rule} 1/2-1/2", `[FEN "x"] *`}},
	} {
		before, _ := json.Marshal(c.value)
		for _, text := range c.texts {
			err := c.value.UnmarshalText([]byte(text))
			if after, _ := json.Marshal(c.value); err == nil || string(after) != string(before) {
				t.Errorf("%q turns %s into %s: %v", text, before, after, err)
			}
		}
	}
	for _, bad := range []any{chess.NoSquare + 1, chess.Piece(8), chess.Piece(17), chess.Move(0xffff)} {
		if text, err := json.Marshal(bad); err == nil {
			t.Errorf("%d is written as %s", bad, text)
		}
	}
}
