package array

import (
	"math/rand/v2"
	"testing"
)

// distance is the square of twice the distance from the board's centre.
func distance(s Square) int {
	file, rank := 2*int(s&7)-7, 2*int(s>>3)-7
	return file*file + rank*rank
}

func TestTiesGoToTheCentreOrToH8(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 10_000 {
		plane := ^uint64(0)
		for range 1 + i%6 {
			plane &= rng.Uint64()
		}
		plane |= 1 << (i % 64)
		central, last := Centre.tie(plane), Raster.tie(plane)
		if plane>>central&1 == 0 || plane>>last != 1 {
			t.Fatalf("%016x: the winners are %d and %d", plane, central, last)
		}
		for s := range Square(64) {
			if plane>>s&1 != 0 && distance(s) < distance(central) {
				t.Fatalf("%016x: %d wins, but %d is more central", plane, central, s)
			}
		}
	}
}
