//go:build !purego

package nnue

import "unsafe"

// Every arm64 processor has NEON.
const best = neon

func (k kernel) change(dst, src, table []int16, rows []uint32, added int) {
	if k == portable {
		changePortable(dst, src, table, rows, added)
		return
	}
	changeNEON(&dst[0], &src[0], &table[0], unsafe.SliceData(rows), added, len(rows), len(dst))
}

func (k kernel) screlu(us, them, weights []int16) int32 {
	if k == portable {
		return screluPortable(us, them, weights)
	}
	return screluNEON(&us[0], &weights[0], len(us)) + screluNEON(&them[0], &weights[len(us)], len(us))
}

func (k kernel) dense(us, them []int16, weights []int8, tail *Tail, _ []uint8) int32 {
	if k == portable {
		return densePortable(us, them, weights, tail)
	}
	l1, l2, half := tail.L1Biases, tail.L2Biases, len(us)/2
	firstLayerNEON(&l1, &us[0], &weights[0], half)
	firstLayerNEON(&l1, &them[0], &weights[half*L1Size], half)
	secondLayerNEON(&l2, &l1, &tail.L2Weights)
	return tail.lastLayer(&l2)
}

//go:noescape
func changeNEON(dst, src, table *int16, rows *uint32, added, count, n int)

//go:noescape
func screluNEON(accumulator, weights *int16, n int) int32

//go:noescape
func firstLayerNEON(sums *[L1Size]int32, accumulator *int16, weights *int8, half int)

//go:noescape
func secondLayerNEON(sums *[L2Size]int32, l1 *[L1Size]int32, weights *[L1Size][L2Size][2]int16)
