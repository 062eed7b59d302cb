package chess_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

const (
	start   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	shuffle = "g1f3 g8f6 f3g1 f6g8 "
)

func play(t *testing.T, fen, moves string) *chess.Game {
	t.Helper()
	g := chess.NewGameFrom(reference.Position(fen))
	for _, m := range strings.Fields(moves) {
		if err := g.PlayUCI(m); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestEndings(t *testing.T) {
	const dance = " b1c3 a8b8 c3b1 b8a8 b1c3 a8b8 c3b1 b8a8"
	for _, test := range []struct {
		name, fen, moves, outcome string
		claim                     chess.Reason
	}{
		{"mate", start, "f2f3 e7e5 g2g4 d8h4", "0-1 (checkmate)", chess.NoReason},
		{"stalemate", "7k/5Q2/6K1/8/8/8/8/8 b", "", "1/2-1/2 (stalemate)", chess.NoReason},
		{"mate on the fiftieth move", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "a1a8", "1-0 (checkmate)", chess.NoReason},
		{"mate on the seventy-fifth", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 149 90", "a1a8", "1-0 (checkmate)", chess.NoReason},
		{"forty-nine and a half", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 98 90", "a1a7", "*", chess.NoReason},
		{"fifty", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "a1a7", "*", chess.FiftyMoves},
		{"seventy-five", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 149 90", "a1a7", "1/2-1/2 (seventy-five-move rule)", chess.NoReason},
		{"twice", start, shuffle, "*", chess.NoReason},
		{"three times", start, strings.Repeat(shuffle, 2), "*", chess.ThreefoldRepetition},
		{"five times", start, strings.Repeat(shuffle, 4), "1/2-1/2 (fivefold repetition)", chess.NoReason},
		{"en passant was never legal", "k3r3/3p4/8/4P3/8/8/8/1N2K3 b", "d7d5" + dance, "*", chess.ThreefoldRepetition},
		{"en passant was legal once", "k4r2/3p4/8/4P3/8/8/8/1N2K3 b", "d7d5" + dance, "*", chess.NoReason},
		{"castling was possible once", "k7/8/8/8/8/8/8/4K2R w K", "h1h2 a8b8 h2h1 b8a8 h1h2 a8b8 h2h1 b8a8", "*", chess.NoReason},
		{"a knight", "k7/8/8/8/8/8/8/KN6 w", "", "1/2-1/2 (insufficient material)", chess.NoReason},
		{"bishops on one colour", "k1b5/8/8/8/8/8/8/KB1B4 w", "", "1/2-1/2 (insufficient material)", chess.NoReason},
		{"bishops on both", "kb6/8/8/8/8/8/8/KB6 w", "", "*", chess.NoReason},
		{"two knights", "k7/8/8/8/8/8/8/KNN5 w", "", "*", chess.NoReason},
		{"knight against bishop", "kb6/8/8/8/8/8/8/KN6 w", "", "*", chess.NoReason},
	} {
		g := play(t, test.fen, test.moves)
		if g.Outcome().String() != test.outcome || g.ClaimableDraw() != test.claim {
			t.Errorf("%s: outcome %v, claim %v", test.name, g.Outcome(), g.ClaimableDraw())
		}
		if err := g.ClaimDraw(); (err == nil) != (test.claim != chess.NoReason) || err == nil && g.Outcome().Reason != test.claim {
			t.Errorf("%s: the claim gives %v and %v", test.name, err, g.Outcome())
		}
	}
}

func TestDeclaredEndings(t *testing.T) {
	for want, end := range map[string]func(*chess.Game) error{
		"1-0 (resignation)":   func(g *chess.Game) error { return g.Resign(chess.Black) },
		"1/2-1/2 (agreement)": (*chess.Game).AgreeDraw,
		"1-0 (timeout)":       func(g *chess.Game) error { return g.RunOutOfTime(chess.Black) },
		"1/2-1/2 (timeout)":   func(g *chess.Game) error { return g.RunOutOfTime(chess.White) },
	} {
		g := play(t, "k7/8/8/8/8/8/8/KR6 w", "b1c1")
		if err := end(g); err != nil || g.Outcome().String() != want {
			t.Errorf("got %v, want %s (error %v)", g.Outcome(), want, err)
		}
		if !errors.Is(g.PlaySAN("Ka7"), chess.ErrGameOver) || !errors.Is(g.AgreeDraw(), chess.ErrGameOver) {
			t.Errorf("the game goes on after %s", want)
		}
		g.Undo()
		if g.Outcome().Over() {
			t.Errorf("%s outlives an undo", want)
		}
	}
}

func TestUndoRestoresEveryPosition(t *testing.T) {
	g := play(t, reference.Kiwipete, "a2a4 b4a3 e1c1 h3g2 e5f7 g2h1q")
	kept := g.Clone()
	for ply := kept.Len() - 1; ply >= 0; ply-- {
		if m := g.Undo(); m != kept.Moves()[ply] || *g.Position() != *kept.PositionAt(ply) {
			t.Fatalf("undoing %v gives %v", m, g.Position())
		}
	}
	if g.Undo() != chess.NoMove || g.Position().FEN() != reference.Kiwipete || g.PositionAt(1) != nil {
		t.Errorf("at the start the game has %v", g.Position())
	}
}

func TestIllegalMoveChangesNothing(t *testing.T) {
	var g chess.Game
	if err := g.Play(chess.NewMove(chess.E2, chess.E5)); !errors.Is(err, chess.ErrIllegalMove) || g.Len() != 0 || g.Position().FEN() != start {
		t.Errorf("error %v, position %v", err, g.Position())
	}
}

func TestPass(t *testing.T) {
	p := reference.Position("4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1")
	if err := p.Pass(); err != nil || p != reference.Position("4k3/8/8/8/3pP3/8/8/4K3 w - - 1 2") {
		t.Errorf("got %v, error %v", p, err)
	}
	p = reference.Position("4k3/8/8/8/8/8/4R3/4K3 b")
	if err := p.Pass(); !errors.Is(err, chess.ErrIllegalMove) || p.Turn() != chess.Black {
		t.Errorf("in check: %v, error %v", p, err)
	}
}
