package chess_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

var fuzzPositions = []string{
	reference.Kiwipete,
	"1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1",
	"r3k2r/1P6/8/3pP3/8/8/1p6/R3K2R w KQkq d6 0 9",
	"1r2k1r1/8/8/8/8/8/1p6/R4KR1 b GAgb - 3 20",
}

func parseEither(fen string, chess960 bool) (chess.Position, error) {
	if chess960 {
		return chess.ParseFEN960(fen)
	}
	return chess.ParseFEN(fen)
}

// FuzzFEN checks that an accepted position comes back from its FEN, and that every
// move from it comes back from both notations.
func FuzzFEN(f *testing.F) {
	for _, fen := range fuzzPositions {
		f.Add(fen, false)
		f.Add(fen, true)
	}
	f.Fuzz(func(t *testing.T, fen string, chess960 bool) {
		p, err := parseEither(fen, chess960)
		if err != nil {
			if !errors.Is(err, chess.ErrInvalidPosition) {
				t.Fatalf("unexpected error %v", err)
			}
			return
		}
		// X-FEN does not always show the variant: KQkq with the kings on different files looks stale.
		if again, err := parseEither(p.FEN(), p.IsChess960()); err != nil || again.FEN() != p.FEN() || again.Hash() != p.Hash() {
			t.Fatalf("%v came back as %v, %v", p, again, err)
		}
		for _, m := range p.LegalMoves() {
			bySAN, errSAN := p.ParseSAN(p.SAN(m))
			byUCI, errUCI := p.ParseUCI(m.String())
			if bySAN != m || byUCI != m {
				t.Fatalf("in %v, %v came back as %v (%v) and %v (%v)", p, m, bySAN, errSAN, byUCI, errUCI)
			}
		}
	})
}

func FuzzSAN(f *testing.F) {
	fuzzMove(f, (*chess.Position).ParseSAN, "O-O-O", "0-0+", "Qh4e1", "exd6 e.p.", "bxa8=Q#", "b8(N)", "♘c3–b5!?", "b1q")
}

func FuzzUCIMove(f *testing.F) {
	fuzzMove(f, (*chess.Position).ParseUCI, "e1g1", "e1h1", "e5d6", "b7a8q", "e8b8", "0000")
}

// fuzzMove checks that text gives a legal move or one of the documented errors.
func fuzzMove(f *testing.F, parse func(*chess.Position, string) (chess.Move, error), seeds ...string) {
	for _, fen := range fuzzPositions {
		for _, text := range seeds {
			f.Add(fen, false, text)
			f.Add(fen, true, text)
		}
	}
	f.Fuzz(func(t *testing.T, fen string, chess960 bool, text string) {
		p, err := parseEither(fen, chess960)
		if err != nil {
			p = chess.StartPosition()
		}
		switch m, err := parse(&p, text); {
		case errors.Is(err, chess.ErrMalformedMove), errors.Is(err, chess.ErrIllegalMove), errors.Is(err, chess.ErrAmbiguousMove):
		case err != nil, !slices.Contains(p.LegalMoves(), m):
			t.Fatalf("in %v, %q gave %v, %v", p, text, m, err)
		}
	})
}

// A space in front keeps a move off ParseSAN's fast path.
func TestBothPathsOfSANAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, fen := range fuzzPositions {
		p, _ := chess.ParseFEN960(fen)
		for ply := 0; ply < 60 && len(p.LegalMoves()) > 0; ply++ {
			for _, head := range []string{"", "x", "e", "ex", "bx", "P", "Px", "N", "Nc", "B", "Bx", "R", "Ra", "Q", "Qhx", "K", "Z"} {
				for to := range chess.NoSquare {
					fast, _ := p.ParseSAN(head + to.String())
					if plain, _ := p.ParseSAN(" " + head + to.String()); fast != plain {
						t.Fatalf("in %v, %s%v gave %v and %v", p, head, to, fast, plain)
					}
				}
			}
			legal := p.LegalMoves()
			p.PlayUnchecked(legal[random.IntN(len(legal))])
		}
	}
}
