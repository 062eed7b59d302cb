package chess_test

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func TestPinsAndAttacksAgreeWithAttackers(t *testing.T) {
	for _, p := range bothVariants(500) {
		occupied := p.Occupied()
		for s := range occupied.Squares() {
			c := p.PieceAt(s).Color()
			uncovered := p.Attackers(p.King(c), occupied&^s.Bitboard()) &^ p.Attackers(p.King(c), occupied) & p.ByColor(c.Other())
			if p.Pinned(c).Has(s) != (uncovered != 0) || p.Pinned(c.Other()).Has(s) {
				t.Fatalf("%v: the pin of %v", p, s)
			}
			for to := range chess.NoSquare {
				if p.AttacksFrom(s).Has(to) != p.Attackers(to, occupied).Has(s) {
					t.Fatalf("%v: %v on %v", p, s, to)
				}
			}
		}
	}
	var empty chess.Position
	if empty.Pinned(chess.White)|empty.AttacksFrom(chess.NoSquare) != 0 || empty.Mirror() != empty {
		t.Error("the empty board")
	}
}

func TestMirror(t *testing.T) {
	p := reference.Position("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9")
	if got := p.Mirror().String(); got != "4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9" {
		t.Error(got)
	}
	for _, p := range bothVariants(500) {
		if mirrored := p.Mirror(); mirrored.Mirror() != p || len(mirrored.LegalMoves()) != len(p.LegalMoves()) {
			t.Fatalf("%v gives %v", p, mirrored)
		}
	}
}

func TestMasks(t *testing.T) {
	for s := range chess.NoSquare {
		if chess.FileMask(s.File())&chess.RankMask(s.Rank()) != s.Bitboard() || chess.LightSquares.Has(s) != ((s.File()+s.Rank())%2 == 1) {
			t.Error(s)
		}
	}
	if chess.FileG&chess.Rank7 != chess.G7.Bitboard() {
		t.Error("g7")
	}
}

// exchange is the best that a side can get from the piece on s, worked out by recursion.
func exchange(p *chess.Position, s chess.Square, standing chess.PieceType, side chess.Color, occupied chess.Bitboard) int {
	for t := chess.Pawn; t <= chess.King; t++ {
		if from := (p.Attackers(s, occupied) & occupied & p.Pieces(side, t)).First(); from != chess.NoSquare {
			if standing == chess.King {
				return 100_000
			}
			return max(0, standing.Value()-exchange(p, s, t, side.Other(), occupied&^from.Bitboard()))
		}
	}
	return 0
}

func TestSEE(t *testing.T) {
	for _, p := range bothVariants(1500) {
		for _, m := range p.LegalMoves() {
			after, want := p, 0
			after.PlayUnchecked(m)
			for t := chess.Pawn; t < chess.King; t++ {
				change := func(c chess.Color) int { return after.Pieces(c, t).Count() - p.Pieces(c, t).Count() }
				want += t.Value() * (change(p.Turn()) - change(after.Turn()))
			}
			if !m.IsCastling() {
				want -= exchange(&after, m.To(), after.PieceAt(m.To()).Type(), after.Turn(), after.Occupied())
			}
			if got := p.SEE(m); got != want || p.SEEAtLeast(m, want+1) {
				t.Fatalf("%v, %v: %d, want %d", p, m, got, want)
			}
		}
	}
}

func TestNumberedSAN(t *testing.T) {
	p := reference.Position("4k3/8/8/8/8/8/8/4K2R b K - 0 7")
	line := []chess.Move{chess.NoMove, chess.NewCastling(chess.E1, chess.G1), chess.NewMove(chess.E8, chess.F8), chess.NewMove(chess.G1, chess.G2)}
	if got := p.NumberedSAN(line); got != "7... -- 8. O-O e8f8" {
		t.Error(got)
	}
}
