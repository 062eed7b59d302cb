package ccr

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/testtool"
)

// keysWithin returns the hash of every distinct position within so many plies of the
// start. They differ little from each other, which is the hard case. Two positions count
// as one if the library's own key, too, is the same.
func keysWithin(plies int) (keys []uint64) {
	var pairs [][2]uint64
	seen, level := map[Position]bool{}, []chess.Position{chess.StartPosition()}
	for ply := 1; ply <= plies; ply++ {
		var next []chess.Position
		for _, p := range level {
			for _, m := range p.LegalMoves() {
				after := p
				after.PlayUnchecked(m)
				packed := Pack(&after)
				pairs = append(pairs, [2]uint64{packed.Hash(), after.Hash()})
				packed.clock = 0
				if ply < plies && !seen[packed] {
					seen[packed], next = true, append(next, after)
				}
			}
		}
		level = next
	}
	slices.SortFunc(pairs, func(a, b [2]uint64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	for _, pair := range slices.Compact(pairs) {
		keys = append(keys, pair[0])
	}
	return keys
}

// collisions counts the pairs of keys that agree in the bits of mask.
func collisions(keys []uint64, mask uint64) (pairs int) {
	parts := make([]uint64, len(keys))
	for i, key := range keys {
		parts[i] = key & mask
	}
	slices.Sort(parts)
	for i, run := 1, 0; i < len(parts); i++ {
		run++
		if parts[i] != parts[i-1] {
			run = 0
		}
		pairs += run
	}
	return pairs
}

func countCollisions(t *testing.T, plies, atLeast int) {
	t.Helper()
	keys := keysWithin(plies)
	n := float64(len(keys))
	whole, low, high, chance := collisions(keys, math.MaxUint64), collisions(keys, math.MaxUint32), collisions(keys, math.MaxUint32<<32), n*(n-1)/(1<<33)
	t.Logf("%d positions: %d collisions; in the low half %d and in the high half %d, where chance gives %.0f", len(keys), whole, low, high, chance)
	if len(keys) < atLeast || whole > 0 || float64(max(low, high)) > chance+4*math.Sqrt(chance) {
		t.Error("too few positions, or too many collisions")
	}
}

func TestCollisions(t *testing.T) { countCollisions(t, 5, 800_000) }

func TestCollisionsInTenMillion(t *testing.T) {
	testtool.Slow(t)
	countCollisions(t, 6, 10_000_000)
}
