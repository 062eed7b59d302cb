//go:build !purego

package fit

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/gatechess/gatechess/internal/eval/nnue"
)

//go:generate go run ./gen -out kernel_amd64.s

// adamConstants are in the order in which the assembly reads them.
var adamConstants = [...]float32{floor, beta1, 1 - beta1, beta2, 1 - beta2, epsilon, float32(-nnue.MaxWeight), float32(nnue.MaxWeight)}

func vectorKernels() (usable []kernel) {
	x := &cpu.X86
	if !x.HasAVX || !x.HasAVX2 || !x.HasFMA {
		return nil
	}
	avx2 := kernel{
		name: "avx2",
		sumRows: func(dst, bias, table []int16, rows []uint32) {
			sumRowsAVX2(&dst[0], &bias[0], &table[0], unsafe.SliceData(rows), len(rows))
		},
		gather: func(dst []float32, table []int16, rows []uint32, scale float32) {
			gatherAVX2(&dst[0], &table[0], unsafe.SliceData(rows), len(rows), scale)
		},
		pair: func(x []float32, a, b []int16) { pairAVX2(&x[0], &a[0], &b[0], len(a)) },
		unpair: func(deltas []float32, a, b []int16, scale float32) {
			unpairAVX2(&deltas[0], &a[0], &b[0], len(a), scale)
		},
		multiply:  multiplyBy(func(int, int) (productFunc, int) { return productAVX2, 4 }),
		dot:       func(a, b []float32) float32 { return dotAVX2(&a[0], &b[0], len(a)) },
		addScaled: func(dst, src []float32, scale float32) { addScaledAVX2(&dst[0], &src[0], len(dst), scale) },
		adam: func(weights, momentum, variance, gradients []float32, step *adamStep) {
			adamAVX2(&weights[0], &momentum[0], &variance[0], &gradients[0], &step.mean, &adamConstants[0], len(weights))
		},
		quantise: func(dst []int16, a, b []float32) { quantiseAVX2(&dst[0], &a[0], &b[0], len(dst)) },
	}
	if x.HasAVX512 && x.HasAVX512F && x.HasAVX512BW {
		avx512 := avx2 // the rest waits for memory
		avx512.name = "avx512"
		avx512.sumRows = func(dst, bias, table []int16, rows []uint32) {
			sumRowsAVX512(&dst[0], &bias[0], &table[0], unsafe.SliceData(rows), len(rows))
		}
		avx512.gather = func(dst []float32, table []int16, rows []uint32, scale float32) {
			gatherAVX512(&dst[0], &table[0], unsafe.SliceData(rows), len(rows), scale)
		}
		avx512.pair = func(x []float32, a, b []int16) { pairAVX512(&x[0], &a[0], &b[0], len(a)) }
		avx512.unpair = func(deltas []float32, a, b []int16, scale float32) {
			unpairAVX512(&deltas[0], &a[0], &b[0], len(a), scale)
		}
		avx512.multiply = multiplyBy(widestProduct)
		usable = append(usable, avx512)
	}
	return append(usable, avx2)
}

type productFunc = func(c, a, b *float32, cDown, aDown, aAcross, bDown, inner, columns int)

func widestProduct(rows, columns int) (product productFunc, rowsTaken int) {
	switch {
	case columns%64 == 0:
		return wideProductAVX512, 4
	case rows >= 8:
		return tallProductAVX512, 8
	}
	return productAVX512, 4
}

// multiplyBy makes a kernel's multiply of the products that choose gives for what is left.
func multiplyBy(choose func(rows, columns int) (product productFunc, rowsTaken int)) func(c, a, b matrix, rows, inner, columns int, transposed bool) {
	return func(c, a, b matrix, rows, inner, columns int, transposed bool) {
		down, across := a.stride, 1
		if transposed {
			down, across = across, down
		}
		for i := 0; i < rows; {
			product, taken := choose(rows-i, columns)
			product(&c.data[i*c.stride], &a.data[i*down], &b.data[0], 4*c.stride, 4*down, 4*across, 4*b.stride, inner, columns)
			i += taken
		}
	}
}

func sumRowsAVX512(dst, bias, table *int16, rows *uint32, count int)
func sumRowsAVX2(dst, bias, table *int16, rows *uint32, count int)
func gatherAVX512(dst *float32, table *int16, rows *uint32, count int, scale float32)
func gatherAVX2(dst *float32, table *int16, rows *uint32, count int, scale float32)
func pairAVX512(x *float32, a, b *int16, n int)
func pairAVX2(x *float32, a, b *int16, n int)
func unpairAVX512(deltas *float32, a, b *int16, n int, scale float32)
func unpairAVX2(deltas *float32, a, b *int16, n int, scale float32)
func productAVX2(c, a, b *float32, cDown, aDown, aAcross, bDown, inner, columns int)
func productAVX512(c, a, b *float32, cDown, aDown, aAcross, bDown, inner, columns int)
func tallProductAVX512(c, a, b *float32, cDown, aDown, aAcross, bDown, inner, columns int)
func wideProductAVX512(c, a, b *float32, cDown, aDown, aAcross, bDown, inner, columns int)
func dotAVX2(a, b *float32, n int) float32
func addScaledAVX2(dst, src *float32, n int, scale float32)
func adamAVX2(weights, momentum, variance, gradients, step, constants *float32, n int)
func quantiseAVX2(dst *int16, a, b *float32, n int)
