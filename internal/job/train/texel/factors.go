package texel

import (
	"fmt"

	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/belle/evaluator"
)

// A weight is the sum of a few factors, most of which it shares with its like, so that
// an entry that the data seldom meets still gets a sensible value.
type share struct {
	factor int32
	sign   float32
}

// factors numbers the factors, and says which make up each weight.
type factors struct {
	of      [len(evaluator.Weights{})][]share
	numbers map[string]int32
	// decay is how strongly each is drawn to zero: the less it is shared, the more.
	decay []float32
}

const (
	sharedDecay = 0.1
	ownDecay    = 1
)

func (f *factors) add(index int, sign, decay float32, name ...any) {
	key := fmt.Sprintln(name...)
	n, known := f.numbers[key]
	if !known {
		n, f.decay = int32(len(f.decay)), append(f.decay, decay)
		f.numbers[key] = n
	}
	f.of[index] = append(f.of[index], share{n, sign})
}

func newFactors() *factors {
	f := &factors{numbers: map[string]int32{}}
	for i := range 512 {
		kind, rank, file := array.Kind(i>>6), i>>3&7, i&7
		if at := evaluator.Squares + i; kind == array.King || kind >= array.Pawn {
			f.add(at, 1, 0, "kind", kind)
			f.add(at, 1, sharedDecay, "rank", kind, rank)
			f.add(at, 1, sharedDecay, "file", kind, min(file, 7-file))
			f.add(at, 1, ownDecay, "square", kind, rank, min(file, 7-file))
			f.add(at, 1, 2*ownDecay, "own", at)
		}
		for file := range 3 {
			f.add(evaluator.Shelters+i, 1, sharedDecay, "shelter", file, i>>file&0o111)
		}
		f.add(evaluator.Shelters+i, 1, ownDecay, "own", evaluator.Shelters+i)
	}
	for i := range 256 {
		at := evaluator.Trades + i
		f.add(at, 1, sharedDecay, "lead and pawns", i>>6, i>>3&7)
		f.add(at, 1, sharedDecay, "lead and pieces", i>>6, i&7)
		f.add(at, 1, ownDecay, "own", at)
	}
	for i := range 64 {
		f.add(evaluator.Combinations+i, 1, 0, "tempo")
		for flag := range 3 {
			if sign := i>>(3+flag)&1 - i>>flag&1; sign != 0 {
				f.add(evaluator.Combinations+i, float32(sign), 0, "combination", flag)
			}
		}
		for term := range evaluator.SlowTerms {
			f.addSlow(term, i)
		}
	}
	return f
}

func (f *factors) addSlow(term, entry int) {
	at := evaluator.Slow + 64*term + entry
	high, low := entry>>3, entry&7
	switch term {
	case evaluator.SliderMobility, evaluator.QueenMobility, evaluator.KnightMobility, evaluator.BehindLines, evaluator.NearKing:
		for step := range low { // so that a count starts from the one below it
			f.add(at, 1, sharedDecay, "count", term, high&1, step)
		}
	case evaluator.Attack:
		for step := range entry & 31 {
			f.add(at, 1, sharedDecay, "attack", entry>>5, step)
		}
	case evaluator.Connected, evaluator.Passer, evaluator.PasserEnemyKing, evaluator.PasserOwnKing, evaluator.Storm:
		if entry != 0 {
			f.add(at, 1, sharedDecay, "high", term, high)
			f.add(at, 1, sharedDecay, "low", term, low)
		}
	default:
		for flag := range 6 {
			if entry>>flag&1 != 0 {
				f.add(at, 1, sharedDecay, "flag", term, flag)
			}
		}
	}
	f.add(at, 1, ownDecay, "own", at)
}
