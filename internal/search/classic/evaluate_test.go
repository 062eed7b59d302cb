package classic

import (
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
)

func surveyOf(p *chess.Position) *survey {
	s := new(survey)
	s.take(p, true)
	return s
}

func (o *options) evaluate(p *chess.Position) search.Score { return o.score(surveyOf(p), p) }

func swapColors(t *testing.T, p *chess.Position) chess.Position {
	t.Helper()
	s := chess.Setup{Turn: p.Turn().Other(), CastlingRooks: asWhite(chess.Black, p.CastlingRooks()), Chess960: p.IsChess960()}
	for square := range p.Occupied().Squares() {
		piece := p.PieceAt(square)
		s.Board.Set(square^56, chess.NewPiece(piece.Color().Other(), piece.Type()))
	}
	swapped, err := s.Position()
	if err != nil {
		t.Fatal(err)
	}
	return swapped
}

func TestEvaluationIsBlindToColor(t *testing.T) {
	o := options{positional: true}
	for _, p := range reference.RandomPositions(3, 20000, slices.Concat(reference.Standard, reference.Chess960)) {
		if swapped := swapColors(t, &p); o.evaluate(&p) != o.evaluate(&swapped) {
			t.Fatalf("%v scores %d, but %v scores %d", p, o.evaluate(&p), swapped, o.evaluate(&swapped))
		}
	}
}

func TestMaterial(t *testing.T) {
	for board, want := range map[string]search.Score{"P7": 100, "N7": 300, "B7": 310, "R7": 500, "Q7": 900, "nB6": 10} {
		if p := reference.Position("6k1/8/8/" + board + "/8/8/8/6K1 b"); new(options).evaluate(&p) != -want {
			t.Errorf("%s is worth %d, want %d", board, -new(options).evaluate(&p), want)
		}
	}
}

func TestPositionalTerms(t *testing.T) {
	for _, c := range []struct {
		name string
		term func(*survey, chess.Color) int
		fen  string
		want int
	}{
		{"tripled pawns", placement, "k7/8/8/8/7P/7P/7P/K7 w", 2 * -8},
		{"seventh rank", placement, "k7/7P/8/8/8/8/8/K7 w", 50},
		{"e2", placement, "k7/8/8/8/8/8/4P3/K7 w", -16},
		{"e4", placement, "k7/8/8/8/4P3/8/8/K7 w", 6},
		{"e4 attacks d5", attackTerms, "k7/8/8/8/4P3/8/8/K7 w", 3},
		{"bishops at home", placement, "k7/8/8/8/8/8/8/K1B2B2 w", -5 - 3},
		{"queen before knights", placement, "k7/8/8/7Q/8/8/8/KN4N1 w", -8 - 4 - 4},
		{"knight on f3", attackTerms, "k7/8/8/8/8/5N2/8/K7 w", 2 * 3},
		{"bishop on the long diagonal", attackTerms, "1k6/8/8/8/8/8/8/K6B w", 7 + 2*3},
		{"rook behind its pawn", attackTerms, "k7/8/7P/8/8/8/8/K6R w", 4},
		{"queen in a corner", attackTerms, "1k6/8/8/8/8/8/6P1/K6Q w", 7 + 6},
		{"both rights", shelter, "4k3/8/8/8/8/8/8/R3K2R w KQ", 0},
		{"only the long right", shelter, "4k3/8/8/8/8/8/8/R3K2R w Q", -30},
		{"only the short right", shelter, "4k3/8/8/8/8/8/8/R3K2R w K", -15},
		{"castled short", shelter, "4k3/8/8/8/8/8/5PP1/R4RK1 w", 12},
		{"castled long", shelter, "4k3/8/8/8/8/8/PP6/2KR3R w", 7},
		{"rook shut in", shelter, "4k3/8/8/8/8/8/5PPP/R5KR w", -30 - 15},
	} {
		if p := reference.Position(c.fen); c.term(surveyOf(&p), chess.White) != c.want {
			t.Errorf("%s: %d, want %d", c.name, c.term(surveyOf(&p), chess.White), c.want)
		}
	}
}

func TestNoiseIsEvenFromMinusTwoToTwo(t *testing.T) {
	counts := map[int]int{}
	for _, p := range reference.RandomPositions(4, 5000, reference.Standard) {
		counts[noise(p.Hash(), 9)]++
	}
	for n := -2; n <= 2; n++ {
		if len(counts) != 5 || counts[n] < 800 {
			t.Fatalf("got %v", counts)
		}
	}
}
