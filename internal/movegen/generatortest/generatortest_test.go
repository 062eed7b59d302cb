package generatortest

import (
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
)

// faulty is a good generator with its requests twisted or some moves dropped.
type faulty struct {
	movegen.Generator
	twist func(*movegen.Request)
	drop  func(chess.Move) bool
}

func (f faulty) Begin(r movegen.Request) {
	if f.twist != nil {
		f.twist(&r)
	}
	f.Generator.Begin(r)
}

func (f faulty) Next() chess.Move {
	m := f.Generator.Next()
	for ; f.drop != nil && f.drop(m); m = f.Generator.Next() {
		f.Undo()
	}
	return m
}

func TestPlantedFaultsAreFound(t *testing.T) {
	type request = movegen.Request
	for name, c := range map[string]struct {
		fault faulty
		want  string
	}{
		"no en passant":      {faulty{drop: chess.Move.IsEnPassant}, "missing"},
		"no castling":        {faulty{drop: chess.Move.IsCastling}, "missing"},
		"no rook promotion":  {faulty{drop: func(m chess.Move) bool { return m.Promotion() == chess.Rook }}, "missing"},
		"one order":          {faulty{twist: func(r *request) { r.LeastValuable = true }}, "aggressor"},
		"checks late":        {faulty{twist: func(r *request) { r.ChecksFirst = false }}, "the check"},
		"checks always":      {faulty{twist: func(r *request) { r.ChecksFirst = true }}, "comes ahead"},
		"hash move ignored":  {faulty{twist: func(r *request) { r.Hash = chess.NoMove }}, "hash move or killer"},
		"killer ignored":     {faulty{twist: func(r *request) { r.Killer = chess.NoMove }}, "hash move or killer"},
		"recaptures too far": {faulty{twist: func(r *request) { r.Scope = min(r.Scope, movegen.Captures) }}, "scope"},
		"killer trusted": {faulty{twist: func(r *request) {
			if r.Hash == chess.NoMove && r.Killer.IsCastling() {
				r.Hash = r.Killer
			}
		}}, "illegal"},
	} {
		t.Run(name, func(t *testing.T) {
			c.fault.Generator = movelist.New()
			for _, check := range checks {
				if err := check.run(c.fault, 0); err != nil {
					if !strings.Contains(err.Error(), c.want) {
						t.Errorf("got %v, want %q in it", err, c.want)
					}
					return
				}
			}
			t.Error("the fault was not found")
		})
	}
}
