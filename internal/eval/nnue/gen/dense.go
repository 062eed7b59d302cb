package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gatechess/gatechess/internal/base/asm"
)

// These are nnue's sizes and shifts, and the offsets in its Tail.
const (
	l1Size, l2Size               = 16, 32
	denseShift, denseWeightShift = 13, 10

	l2Weights = 4 * l1Size
	l2Biases  = l2Weights + 4*l1Size*l2Size
	l3Weights = l2Biases + 4*l2Size
)

// dense passes the values between the layers through the scratch memory, from where they
// are broadcast.
func dense(set asm.Set, name string, vnni bool) {
	build.TEXT("dense"+name, build.NOSPLIT, "func(us, them *int16, weights *int8, tail *int32, scratch *uint8, n int) int32")
	tail, scratch := asm.Pointer("tail"), asm.Pointer("scratch")
	pairwise(set)
	zero, one := set.Zero(), set.Splat(1<<denseShift)
	clip := func(v reg.VecVirtual) {
		build.VPMAXSD(zero, v, v)
		build.VPMINSD(one, v, v)
	}

	// Each activation gets its square in the upper half of its lane.
	for i, sum := range firstLayer(set, tail, vnni) {
		clip(sum)
		square := set.New()
		build.VPMADDWD(sum, sum, square)
		build.VPSRLD(operand.U8(denseShift), square, square)
		build.VPSLLD(operand.U8(16), square, square)
		build.VPADDD(square, sum, sum)
		build.VMOVUPS(sum, scratch.Offset(i*set.Bytes))
	}

	sums := make([]reg.VecVirtual, 4*l2Size/set.Bytes)
	for j := range sums {
		sums[j] = set.Load(tail.Offset(l2Biases + j*set.Bytes))
	}
	for i := range l1Size {
		input := set.New()
		build.VPBROADCASTD(scratch.Offset(4*i), input)
		for j, sum := range sums {
			product := set.New()
			build.VPMADDWD(tail.Offset(l2Weights+4*l2Size*i+j*set.Bytes), input, product)
			build.VPADDD(product, sum, sum)
		}
	}

	for j, sum := range sums {
		build.VPSRAD(operand.U8(denseWeightShift), sum, sum)
		clip(sum)
		build.VPMULLD(tail.Offset(l3Weights+j*set.Bytes), sum, sum)
		if j > 0 {
			build.VPADDD(sum, sums[0], sums[0])
		}
	}
	returnTotal(set, sums[0])
}

// pairwise multiplies the halves of each accumulator into bytes.
func pairwise(set asm.Set) {
	zero, one, out := set.Zero(), set.Splat(hiddenOne<<16|hiddenOne), asm.Pointer("scratch")
	for _, side := range []string{"us", "them"} {
		low, high, n := asm.Pointer(side), asm.Pointer(side), asm.Number("n")
		build.ADDQ(n, high.Base)
		asm.Repeat(side, n, 2*set.Bytes, 2*set.Bytes, []operand.Mem{low, high}, func() {
			var products [2]reg.VecVirtual
			for i := range products {
				a, b := set.New(), set.New()
				build.VPMAXSW(low.Offset(i*set.Bytes), zero, a)
				build.VPMINSW(one, a, a)
				build.VPSLLW(operand.U8(6), a, a)
				build.VPMINSW(high.Offset(i*set.Bytes), one, b)
				build.VPMULHRSW(a, b, a) // a negative product becomes 0 in the packing
				products[i] = a
			}
			build.VPACKUSWB(products[1], products[0], products[0])
			// The packing has interleaved the two by quadwords.
			build.VPERMQ(operand.U8(0b11011000), products[0], products[0])
			if set.Bytes == 64 {
				build.VSHUFI64X2(operand.U8(0b11011000), products[0], products[0], products[0])
			}
			build.VMOVUPS(products[0], out)
			build.ADDQ(operand.U32(set.Bytes), out.Base)
		})
	}
}

// firstLayer takes four inputs at a time, and keeps several sums so that none waits for another.
func firstLayer(set asm.Set, biases operand.Mem, vnni bool) []reg.VecVirtual {
	const chunks = 8 // in one round of the loop
	vectors := 4 * l1Size / set.Bytes
	sums := make([]reg.VecVirtual, 4)
	for i := range sums {
		if i < vectors {
			sums[i] = set.Load(biases.Offset(i * set.Bytes))
		} else {
			sums[i] = set.Zero()
		}
	}
	inputs, weights, ones := asm.Pointer("scratch"), asm.Pointer("weights"), set.Splat(1<<16|1)
	asm.Repeat("chunks", asm.Number("n"), 4*chunks, 4*l1Size*chunks, []operand.Mem{weights}, func() {
		for chunk := range chunks {
			four := set.New()
			build.VPBROADCASTD(inputs.Offset(4*chunk), four)
			for v := chunk * vectors; v < (chunk+1)*vectors; v++ {
				sum, product := sums[v%len(sums)], set.New()
				if vnni {
					build.VPDPBUSD(weights.Offset(v*set.Bytes), four, sum)
					continue
				}
				build.VPMADDUBSW(weights.Offset(v*set.Bytes), four, product)
				build.VPMADDWD(ones, product, product)
				build.VPADDD(product, sum, sum)
			}
		}
		build.ADDQ(operand.U32(4*chunks), inputs.Base)
	})
	for i := vectors; i < len(sums); i++ {
		build.VPADDD(sums[i], sums[i%vectors], sums[i%vectors])
	}
	return sums[:vectors]
}
