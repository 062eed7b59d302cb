package polyglot_test

import (
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func TestKeysAreOnlyThoseOfTheSamePosition(t *testing.T) {
	for fen, others := range map[string][]string{
		"k3r3/8/8/3pP3/8/8/8/4K3 w - -":   {"d6"},
		"k3r3/8/8/3pPp2/8/8/8/4K3 w - -":  {"d6", "f6"},
		"4k3/8/8/8/3Pp3/8/8/K3R3 b - -":   {"d3"},
		"k7/8/8/3pP3/8/8/8/4K3 w - -":     nil, // with d6, there would be one more move
		"k3r3/3p4/8/3pP3/8/8/8/4K3 w - -": nil,
		"k3r3/8/8/3pPp2/8/8/8/4K3 w - f6": nil,
	} {
		want := []uint64{polyglot.Key(new(reference.Position(fen)))}
		for _, square := range others {
			want = append(want, polyglot.Key(new(reference.Position(fen[:len(fen)-1]+square))))
		}
		if got := polyglot.Keys(new(reference.Position(fen))); !slices.Equal(got, want) {
			t.Errorf("%s: got %x, want %x", fen, got, want)
		}
	}
}
