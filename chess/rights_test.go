package chess_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
)

func TestEveryChess960StartIsRecognised(t *testing.T) {
	for n := range 960 {
		want, _ := chess.StartPosition960(n)
		got, err := chess.ParseFEN(want.FEN())
		isStandard := want.King(chess.White) == chess.E1 && want.PieceAt(chess.A1).Type() == chess.Rook && want.PieceAt(chess.H1).Type() == chess.Rook
		if err != nil || got.CastlingRooks() != want.CastlingRooks() || got.IsChess960() == isStandard {
			t.Errorf("%v: got %v (Chess960: %v), %v", want, got, got.IsChess960(), err)
		}
	}
}

func TestCastlingRightsTellTheVariant(t *testing.T) {
	const ambiguous = "ambiguous"
	for fen, want := range map[string]string{
		"1rk3r1/8/8/8/8/8/8/1RK3R1 w KQkq": "KQkq 960",
		"1rk3r1/8/8/8/8/8/8/1RK3R1 w Kq":   "Kq 960",
		"1r2k2r/8/8/8/8/8/8/1R2K2R w HBhb": "KQkq 960",
		"4k3/8/8/8/8/8/8/1R1K2R1 w GB":     "KQ 960",
		"4k3/8/8/8/8/8/8/RK5R w HA":        "KQ 960",
		"r2k3r/8/8/8/8/8/8/R2K3R w HAha":   "KQkq 960",

		"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w GAgb": "KQkq 960",
		"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w KQkq": ambiguous,

		"1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq": ambiguous,
		"r4rk1/8/8/8/8/8/8/R4RK1 w Qq":     ambiguous,
		"2kr3r/8/8/8/8/8/8/2KR3R w Kk":     ambiguous,
		"r3k2r/8/8/8/8/8/8/R4K1R w HAha":   ambiguous,
		"4k3/8/8/8/8/8/8/1R1K4 w GB":       ambiguous,

		"r4rk1/8/8/8/8/8/8/R4RK1 w KQkq":  "-",
		"2kr3r/8/8/8/8/8/8/2KR3R w KQkq":  "-",
		"r3k2r/8/8/8/8/8/8/R4K1R w KQkq":  "kq",
		"1r2k2r/8/8/8/8/8/8/R3K2R w KQkq": "KQk",
		"4k3/8/8/8/8/8/8/R4K1R w KQ":      "-",
		"r6k/8/8/8/8/8/8/R6K w Qq":        "-",
	} {
		p, err := chess.ParseFEN(fen)
		got := ambiguous
		if err == nil {
			got = strings.Fields(p.FEN())[2]
		} else if !errors.Is(err, chess.ErrInvalidPosition) || !strings.Contains(err.Error(), "Chess960") {
			got = err.Error()
		}
		if p.IsChess960() {
			got += " 960"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", fen, got, want)
		}
	}
}

// This tries every set of rights that a game of Chess960 can be left with.
func TestExplicitFENKeepsTheRights(t *testing.T) {
	for n := range 960 {
		start, _ := chess.StartPosition960(n)
		rooks := slices.Collect(start.CastlingRooks().Squares())
		for kept := range 1 << len(rooks) {
			setup := start.Setup()
			setup.Board.Set(chess.A2, chess.NoPiece)
			for i, rook := range rooks {
				if kept>>i&1 == 0 {
					setup.CastlingRooks &^= rook.Bitboard()
				}
			}
			want, _ := setup.Position()
			if got, err := chess.ParseFEN(want.ExplicitFEN()); err != nil || got.CastlingRooks() != setup.CastlingRooks {
				t.Fatalf("%s came back as %v, %v", want.ExplicitFEN(), got, err)
			}
		}
		if start.ExplicitFEN() != start.FEN() {
			t.Errorf("%s needs no file letters", start.ExplicitFEN())
		}
	}
}
