package cluster

import (
	"testing"

	"github.com/gatechess/gatechess/chess"
)

// The FEN that a worker gets has KQ, which alone would be stale rights.
func TestAWorkerCountsChess960AsItWasRead(t *testing.T) {
	p, err := chess.ParseFEN("4k3/8/8/8/8/8/8/RK5R w HA")
	if err != nil {
		t.Fatal(err)
	}
	w := perftWork{Counts: []count{cut(&p, 1, 1)}}
	if r, err := w.do(t.Context(), new(Permits), 0); err != nil || r.Nodes != uint64(len(p.LegalMoves())) {
		t.Errorf("got %+v, %v, want %d nodes", r, err, len(p.LegalMoves()))
	}
}
