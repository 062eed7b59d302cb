package walkthrough

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/movegen"
)

// isOn reports whether a signal passes over a square, or ends on it.
func isOn(s Signal, square int) bool {
	return s.To == square || s.Kind != "knight" && chess.Between(chess.Square(s.From), chess.Square(s.To)).Has(chess.Square(square))
}

func TestThePictureAgreesWithTheModel(t *testing.T) {
	operations := map[codeblue.Operation]int{}
	for i, p := range reference.RandomPositions(1, 400, reference.Standard) {
		request := movegen.Request{LeastValuable: i&1 != 0, ChecksFirst: i&2 != 0}
		w, err := Of(&p, request)
		if err != nil {
			t.Fatal(err)
		}
		for n, s := range w.Steps {
			if s.Winner == nil {
				if slices.Max(append(s.Priorities, 0)) > 0 {
					t.Fatalf("%v, step %d: a square applies, and none wins", p, n)
				}
				continue
			}
			operations[s.Operation]++
			if s.Tree[6][0] != *s.Winner || slices.Contains(s.Masked, *s.Winner) {
				t.Fatalf("%v, step %d: the tree gives %d, and the model %d", p, n, s.Tree[6][0], *s.Winner)
			}
			special := p.CastlingRooks() != 0 || p.EnPassant() != chess.NoSquare // their signals are relayed
			if !special && !slices.ContainsFunc(s.Signals, func(line Signal) bool { return isOn(line, *s.Winner) }) {
				t.Fatalf("%v, step %d: no signal reaches the winner", p, n)
			}
		}
		driver, _ := codeblue.NewDriver(codeblue.NewModel(codeblue.Config{}))
		moves, _ := movegen.List(driver, &p, request)
		if !slices.EqualFunc(moves, w.Moves, func(m chess.Move, l Listed) bool {
			return p.SAN(m) == l.SAN && w.Steps[l.Step].Legal && strings.Contains(w.Steps[l.Step].Sentence, "makes "+l.SAN+" and")
		}) {
			t.Fatalf("%v: the list is %v, want %v", p, w.Moves, moves)
		}
	}
	if len(operations) != 4 {
		t.Errorf("only %v were met", operations)
	}
}
