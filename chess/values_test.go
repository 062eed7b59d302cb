package chess_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func TestSquares(t *testing.T) {
	for s := range chess.NoSquare {
		parsed, err := chess.ParseSquare(s.String())
		if parsed != s || err != nil || chess.NewSquare(s.File(), s.Rank()) != s || s.Bitboard().First() != s {
			t.Errorf("square %d is named %v and read as %d, %v", s, s, parsed, err)
		}
	}
	for _, name := range []string{"", "-", "e", "e0", "e9", "i1", "`1", "E4", "e4 ", "4e", "é"} {
		if s, err := chess.ParseSquare(name); s != chess.NoSquare || err == nil {
			t.Errorf("%q is read as %v, %v", name, s, err)
		}
	}
	for _, at := range [][2]int{{-1, 0}, {0, -1}, {8, 0}, {0, 8}, {256, 256}} {
		if s := chess.NewSquare(at[0], at[1]); s != chess.NoSquare {
			t.Errorf("%v is %v", at, s)
		}
	}
}

func TestNames(t *testing.T) {
	got := fmt.Sprintln(chess.B7, chess.NoSquare, chess.White.Other(), chess.Knight, chess.NoPieceType,
		chess.NewPiece(chess.Black, chess.Queen), chess.NoPiece, chess.NoMove, chess.NewPromotion(chess.A7, chess.A8, chess.Rook),
		chess.NoReason, chess.FiftyMoves, chess.ThreefoldRepetition, chess.Outcome{})
	if want := "b7 - Black knight none q . 0000 a7a8r none fifty-move rule threefold repetition *\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestMovesKeepTheirParts(t *testing.T) {
	for want, m := range map[string]chess.Move{
		"g1 f3 none false false":   chess.NewMove(chess.G1, chess.F3),
		"b2 a1 knight false false": chess.NewPromotion(chess.B2, chess.A1, chess.Knight),
		"e8 c8 none true false":    chess.NewCastling(chess.E8, chess.C8),
		"e5 d6 none false true":    chess.NewEnPassant(chess.E5, chess.D6),
	} {
		if got := fmt.Sprint(m.From(), m.To(), m.Promotion(), m.IsCastling(), m.IsEnPassant()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSetsOfSquares(t *testing.T) {
	p := reference.Position("3k4/8/8/b7/8/5n2/4R3/4K3 w")
	white := p.ByColor(chess.White)
	for _, test := range []struct {
		set  chess.Bitboard
		want string
	}{
		{chess.PawnAttacks(chess.White, chess.A2), "[b3]"},
		{chess.PawnAttacks(chess.Black, chess.E8), "[d7 f7]"},
		{chess.KnightAttacks(chess.H1), "[f2 g3]"},
		{chess.KingAttacks(chess.A8), "[a7 b7 b8]"},
		{chess.BishopAttacks(chess.D1, white), "[c2 e2 b3 a4]"},
		{chess.RookAttacks(chess.H1, white|chess.H2.Bitboard()), "[e1 f1 g1 h2]"},
		{chess.Between(chess.A5, chess.E1), "[d2 c3 b4]"},
		{chess.Between(chess.A1, chess.B3) | chess.Between(chess.A1, chess.A2) | chess.Between(chess.A1, chess.A1), "[]"},
		{chess.NoSquare.Bitboard() | p.ByType(chess.NoPieceType), "[]"},
		{p.ByType(chess.King) | p.Pieces(chess.Black, chess.Knight), "[e1 f3 d8]"},
		{p.Checkers(), "[f3 a5]"},
		{p.Attackers(chess.D2, p.Occupied()), "[e1 e2 f3 a5]"},
		{p.Attackers(chess.D2, chess.B4.Bitboard()), "[e1 e2 f3]"},
	} {
		squares := slices.Collect(test.set.Squares())
		if got := fmt.Sprintf("%v", squares); got != test.want || test.set.Count() != len(squares) {
			t.Errorf("got %s, counted as %d, want %s", got, test.set.Count(), test.want)
		}
	}
}

func TestZeroPosition(t *testing.T) {
	var p chess.Position
	_, errSAN := p.ParseSAN("O-O")
	_, errUCI := p.ParseUCI("e2e4")
	_, errSetup := p.Setup().Position()
	if errSAN == nil || errUCI == nil || errSetup == nil || p.Play(chess.NoMove) == nil {
		t.Errorf("errors %v, %v and %v", errSAN, errUCI, errSetup)
	}
	if p.Occupied() != 0 || p.King(chess.White) != chess.NoSquare || p.EnPassant() != chess.NoSquare || len(p.LegalMoves()) != 0 {
		t.Errorf("it is %v", p)
	}
	if got := chess.NewGameFrom(p).Outcome(); got.Reason != chess.Stalemate {
		t.Errorf("its game ends in %v", got)
	}
}

// The answers that mean nothing are dropped: a panic fails the test.
func TestValuesWithNoName(t *testing.T) {
	p := reference.Position(specials)
	for n := range 256 {
		s, c, kind := chess.Square(n), chess.Color(n), chess.PieceType(n)
		_ = []any{
			c.String(), kind.String(), chess.Piece(n).String(), chess.Result(n).String(), chess.Reason(n).String(),
			chess.NewPiece(c, kind), chess.NewPromotion(s, s, kind), chess.PawnAttacks(c, s), chess.Between(s, s),
			p.Attackers(s, 0), p.Pieces(c, kind), p.ByColor(c), p.ByType(kind), p.King(c), chess.NewGame().RunOutOfTime(c),
		}
		if s < chess.NoSquare {
			continue
		}
		board := p.Packed()
		board.Set(s, chess.NewPiece(chess.White, chess.Queen))
		_, err := p.FindMove(s, chess.A2, chess.NoPieceType)
		if board != p.Packed() || board.At(s) != chess.NoPiece || p.PieceAt(s) != chess.NoPiece || p.Occupied().Has(s) || err == nil {
			t.Errorf("square %d is taken for one on the board", n)
		}
	}
	for value := range 1 << 16 {
		m, spoilt := chess.Move(value), p
		if !p.IsLegal(m) && p.SAN(m) != m.String() {
			t.Fatalf("the illegal %v has the name %s", m, p.SAN(m))
		}
		spoilt.PlayUnchecked(m)
		_, _ = spoilt.FEN(), spoilt.LegalMoves()
	}
}

func TestHashIsTheSameEverywhere(t *testing.T) {
	p := reference.Position(specials)
	if got := p.Hash(); got != 0x0d3b14606c628160 {
		t.Errorf("got %#x", got)
	}
}
