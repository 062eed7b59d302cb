package fifo

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// lines are a square's ranks, files and diagonals, with the knight's jumps from it.
var lines = func() (all [64]uint64) {
	for s := range all {
		for d := range steps {
			all[s] |= jumps[d].shift(1 << s)
			for ray := steps[d].shift(1 << s); ray != 0; ray = steps[d].shift(ray) {
				all[s] |= ray
			}
		}
	}
	return all
}()

// A filter is fifo_filter.sv.
type filter struct {
	*planes
	exposed uint64 // the squares from which a move can be illegal
}

// newFilter spares the test for moves that cannot fail it: with the one king out of check,
// those of men that are on no line with it.
func newFilter(p *planes) filter {
	f, king := filter{p, ^uint64(0)}, p.of[chess.King]
	if bits.OnesCount64(king) == 1 && !f.attacked(king, ^uint64(0), p.empty()) {
		f.exposed = king | lines[bits.TrailingZeros64(king)&63]
	}
	return f
}

func (f filter) isLegal(m move) bool {
	from, to := uint64(1)<<m.from(), uint64(1)<<m.to()
	kept, guarded := ^(from | to), f.of[chess.King]
	switch {
	case m&moveEnPassant != 0:
		kept &^= to >> 1
	case from&f.exposed == 0:
		return true
	}
	if guarded&from != 0 {
		guarded = guarded&^from | to
	}
	if m&moveCastling != 0 {
		guarded |= from | 1<<((m.from()+m.to())/2)
	}
	return !f.attacked(guarded, kept, (f.empty()|^kept)&^to)
}

// attacked reports whether a black man on a kept square attacks a guarded one. The signals
// go outward from the guarded squares, which are few, and meet the same men.
func (f filter) attacked(guarded, kept, empty uint64) bool {
	var hit uint64
	for d, step := range steps {
		near := f.of[black|chess.King]
		if d == northEast || d == northWest {
			near |= f.of[black|chess.Pawn]
		}
		ray := step.shift(guarded)
		hit |= ray&near | jumps[d].shift(guarded)&f.of[black|chess.Knight]
		for sliders := f.sliders(chess.Black, d); ray != 0; ray = step.shift(ray & empty) {
			hit |= ray & sliders
		}
	}
	return hit&kept != 0
}
