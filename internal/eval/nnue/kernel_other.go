//go:build !(amd64 || arm64) || purego

package nnue

const best = portable

func (kernel) change(dst, src, table []int16, rows []uint32, added int) {
	changePortable(dst, src, table, rows, added)
}

func (kernel) screlu(us, them, weights []int16) int32 { return screluPortable(us, them, weights) }

func (kernel) dense(us, them []int16, weights []int8, tail *Tail, _ []uint8) int32 {
	return densePortable(us, them, weights, tail)
}
