package modern

import (
	"math"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/search"
)

func TestPickerGivesEachLegalMoveOnce(t *testing.T) {
	w := open(t).workers[0]
	f, stranger := w.root(), chess.NoMove
	for i, p := range reference.RandomPositions(3, 5000, slices.Concat(reference.Standard, reference.Chess960)) {
		want := slices.Sorted(slices.Values(p.LegalMoves()))
		hints := append([]chess.Move{chess.NoMove, stranger, stranger, chess.Move(i * 7919)}, want[:min(len(want), 3)]...)
		f.position = p
		w.setHistoryContext(f)
		f.picker.start(hints[i%len(hints)], hints[i/7%len(hints)])
		var got []chess.Move
		for m := f.picker.next(w, f); m != chess.NoMove; m = f.picker.next(w, f) {
			got, stranger = append(got, m), m
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, want %v", p, got, want)
		}
	}
}

func TestTable(t *testing.T) {
	table, _ := newTranspositionTable(1)
	table.newSearch()
	const key = 0x123456789abcdef
	move := chess.NewMove(chess.E2, chess.E4)
	table.store(key, 3, ttData{move, mate - 10, -77, 20, search.Lower, true})
	table.store(key, 3, ttData{chess.NoMove, 5, 5, 2, search.Upper, false}) // too shallow to replace it
	for other := range uint64(10) {                                         // and so are its neighbours
		table.store(key+1+other, 0, ttData{depth: 1})
	}
	e := table.probe(key)
	if e.move() != move || e.score(5) != mate-12 || e.eval() != -77 || e.depth() != 20 || e.bound() != search.Lower || !e.ttPV() {
		t.Errorf("the entry is %016x", e)
	}
	for i := range slots { // as if another thread had written the entries but not yet their checks
		table.bucket(key).entries[i] += 1 << scoreShift
	}
	if e := table.probe(key); e != 0 {
		t.Errorf("a torn entry reads as %016x", e)
	}
}

func TestLogarithms(t *testing.T) {
	for i := 1; i < len(logarithms); i++ {
		if got := float64(logarithms[i]) / 1024; math.Abs(got-math.Log(float64(i))) > 0.04 {
			t.Errorf("ln %d is %v", i, got)
		}
	}
}

func TestAnUnstableMoveGetsMoreTime(t *testing.T) {
	stretchAfter := func(changes bool, fall int) (stretch float64) {
		var p timeManager
		for depth := 1; depth <= 12; depth++ {
			best := rootMove{nodes: 700, score: -fall * count(depth == 12)}
			best.pv.moves[0] = chess.Move(1 + count(changes && depth == 12))
			stretch = p.stretch(&best, depth, 1000)
		}
		return stretch
	}
	if steady := stretchAfter(false, 0); stretchAfter(true, 0) < 1.5*steady || stretchAfter(false, 60) < 1.3*steady {
		t.Errorf("steady %v, a new move %v, a falling score %v", steady, stretchAfter(true, 0), stretchAfter(false, 60))
	}
}
