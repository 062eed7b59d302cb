package chess_test

import (
	"testing"

	"github.com/gatechess/gatechess/internal/check/reference"
)

func TestGivesCheck(t *testing.T) {
	checks := 0
	for _, p := range reference.RandomPositions(1, 20_000, reference.Standard) {
		for _, m := range p.LegalMoves() {
			next := p
			next.PlayUnchecked(m)
			if p.GivesCheck(m) != next.InCheck() {
				t.Fatalf("%v, %v: got %v", p, m, p.GivesCheck(m))
			}
			if next.InCheck() {
				checks++
			}
		}
	}
	if checks < 1000 {
		t.Errorf("only %d moves gave check", checks)
	}
}
