//go:build !purego

package nnue

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run ./gen -out kernel_amd64.s

// best is the fastest kernel that this processor can run.
var best = func() kernel {
	switch x := &cpu.X86; {
	case !x.HasAVX || !x.HasAVX2:
		return portable
	case !x.HasAVX512 || !x.HasAVX512F || !x.HasAVX512BW:
		return avx2
	case !x.HasAVX512VNNI:
		return avx512
	}
	return vnni
}()

func (k kernel) change(dst, src, table []int16, rows []uint32, added int) {
	switch k {
	case avx512, vnni:
		changeAVX512(&dst[0], &src[0], &table[0], unsafe.SliceData(rows), added, len(rows), len(dst))
	case avx2:
		changeAVX2(&dst[0], &src[0], &table[0], unsafe.SliceData(rows), added, len(rows), len(dst))
	default:
		changePortable(dst, src, table, rows, added)
	}
}

func (k kernel) screlu(us, them, weights []int16) int32 {
	switch k {
	case avx512, vnni:
		return screluAVX512(&us[0], &them[0], &weights[0], len(us))
	case avx2:
		return screluAVX2(&us[0], &them[0], &weights[0], len(us))
	}
	return screluPortable(us, them, weights)
}

func (k kernel) dense(us, them []int16, weights []int8, tail *Tail, scratch []uint8) int32 {
	switch k {
	case vnni:
		return denseVNNI(&us[0], &them[0], &weights[0], &tail.L1Biases[0], &scratch[0], len(us))
	case avx512:
		return denseAVX512(&us[0], &them[0], &weights[0], &tail.L1Biases[0], &scratch[0], len(us))
	case avx2:
		return denseAVX2(&us[0], &them[0], &weights[0], &tail.L1Biases[0], &scratch[0], len(us))
	}
	return densePortable(us, them, weights, tail)
}

//go:noescape
func changeAVX512(dst, src, table *int16, rows *uint32, added, count, n int)

//go:noescape
func changeAVX2(dst, src, table *int16, rows *uint32, added, count, n int)

//go:noescape
func screluAVX512(us, them, weights *int16, n int) int32

//go:noescape
func screluAVX2(us, them, weights *int16, n int) int32

//go:noescape
func denseVNNI(us, them *int16, weights *int8, tail *int32, scratch *uint8, n int) int32

//go:noescape
func denseAVX512(us, them *int16, weights *int8, tail *int32, scratch *uint8, n int) int32

//go:noescape
func denseAVX2(us, them *int16, weights *int8, tail *int32, scratch *uint8, n int) int32
