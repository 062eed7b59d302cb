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
			if !slices.ContainsFunc(s.Signals, func(line Signal) bool { return isOn(line, *s.Winner) }) {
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

func TestWhatIsTold(t *testing.T) {
	for fen, wanted := range map[string][]string{
		"4r1k1/pp3p1p/2n5/3q4/4P3/2N5/PP3PPP/3Q2K1 w": {
			"picks the victim: the queen on d5", "The aggressor is the queen on d1", "That mask is temporary", "masks on the aggressors are lifted", "It gives check.",
		},
		"4k3/8/8/8/8/8/5r2/R3K2R w KQ":   {"would cross f1, which is attacked", "passes the king's signal on", "left and crossed"},
		"4k1r1/8/8/8/8/8/8/4K2R w K":     {"would be in check on g1"},
		"4r1k1/8/8/8/8/8/8/4K2R w K":     {"White is in check.", "takes it back: the king is in check"},
		"4k3/8/8/3pP3/8/8/8/4K3 w - d6":  {"along the rank, for en passant", "lands behind its victim"},
		"5k2/1P6/8/8/8/8/8/4K2R w K":     {"come later: ", "O-O+", "b8=Q+"},
		"7k/5Q2/6K1/8/8/8/8/8 b":         {"this is stalemate"},
		"7k/6Q1/6K1/8/8/8/8/8 b":         {"this is checkmate"},
		"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1": {"It gives checkmate.", "It gives stalemate."},
	} {
		p := reference.Position(fen)
		w, err := Of(&p, movegen.Request{ChecksFirst: true})
		if err != nil {
			t.Fatal(err)
		}
		var told strings.Builder
		for _, s := range w.Steps {
			told.WriteString(s.Sentence + "\n")
			if (s.Operation == codeblue.FindAggressor || s.Operation == codeblue.Make) && s.Victim == nil {
				t.Errorf("%s: no victim is lit at %q", fen, s.Sentence)
			}
		}
		for _, want := range wanted {
			if !strings.Contains(told.String(), want) {
				t.Errorf("%s never says %q:\n%s", fen, want, &told)
			}
		}
	}
}
