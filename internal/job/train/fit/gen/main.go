// Command gen writes the assembly kernels of package fit, whose kernel.go says what each does.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gatechess/gatechess/internal/base/asm"
	"github.com/gatechess/gatechess/internal/eval/nnue"
)

const tile = nnue.HiddenStep

func main() {
	build.ConstraintExpr("!purego")
	for _, set := range asm.Sets {
		sumRows(set)
		gather(set)
		pair(set)
		unpair(set)
	}
	product("productAVX2", avx2, 4, 2)
	product("productAVX512", asm.AVX512, 4, 1)
	product("tallProductAVX512", asm.AVX512, 8, 1)
	product("wideProductAVX512", asm.AVX512, 4, 4)
	dot()
	addScaled()
	adam()
	quantise()
	build.Generate()
}

var avx2 = asm.AVX2

func broadcast(set asm.Set, from operand.Op) reg.VecVirtual {
	v := set.New()
	build.VBROADCASTSS(from, v)
	return v
}

func scale(set asm.Set) reg.VecVirtual {
	return broadcast(set, build.Load(build.Param("scale"), build.XMM()))
}

// addRows keeps a tile in registers while the rows pass.
func addRows(set asm.Set, add func(...operand.Op), start func(i int) reg.VecVirtual) []reg.VecVirtual {
	sums := make([]reg.VecVirtual, 2*tile/set.Bytes)
	for i := range sums {
		sums[i] = start(i)
	}
	index := build.GP64()
	build.XORL(index.As32(), index.As32())
	asm.EachRow("row", asm.Pointer("rows"), asm.Pointer("table"), index, asm.Number("count"), 2, func(row operand.Mem) {
		for i, sum := range sums {
			add(row.Offset(i*set.Bytes), sum, sum)
		}
	})
	return sums
}

func sumRows(set asm.Set) {
	build.TEXT("sumRows"+set.Name, build.NOSPLIT, "func(dst, bias, table *int16, rows *uint32, count int)")
	dst, bias := asm.Pointer("dst"), asm.Pointer("bias")
	for i, sum := range addRows(set, build.VPADDW, func(i int) reg.VecVirtual { return set.Load(bias.Offset(i * set.Bytes)) }) {
		build.VMOVUPS(sum, dst.Offset(i*set.Bytes))
	}
	asm.Return()
}

// halves returns the two halves of a register, each in one of half the width.
func halves(set asm.Set, v reg.VecVirtual) [2]reg.Register {
	high := set.New()
	if set.Bytes == 64 {
		build.VEXTRACTI64X4(operand.U8(1), v, high.AsY())
		return [2]reg.Register{v.AsY(), high.AsY()}
	}
	build.VEXTRACTI128(operand.U8(1), v, high.AsX())
	return [2]reg.Register{v.AsX(), high.AsX()}
}

func gather(set asm.Set) {
	build.TEXT("gather"+set.Name, build.NOSPLIT, "func(dst *float32, table *int16, rows *uint32, count int, scale float32)")
	dst, factor := asm.Pointer("dst"), scale(set)
	for at := 0; at < 4*tile; at += 64 {
		build.PREFETCHT0(dst.Offset(at))
	}
	for i, sum := range addRows(set, build.VPADDSW, func(int) reg.VecVirtual { return set.Zero() }) {
		for j, half := range halves(set, sum) {
			wide, at := set.New(), dst.Offset((2*i+j)*set.Bytes)
			build.VPMOVSXWD(half, wide)
			build.VCVTDQ2PS(wide, wide)
			build.VFMADD213PS(at, factor, wide)
			build.VMOVUPS(wide, at)
		}
	}
	asm.Return()
}

func clipper(set asm.Set) (clip func(operand.Op) reg.VecVirtual, zero, one reg.VecVirtual) {
	zero, one = set.Zero(), set.Splat(nnue.HiddenOne<<16|nnue.HiddenOne)
	return func(x operand.Op) reg.VecVirtual {
		clipped := set.New()
		build.VPMAXSW(x, zero, clipped)
		build.VPMINSW(one, clipped, clipped)
		return clipped
	}, zero, one
}

func pair(set asm.Set) {
	build.TEXT("pair"+set.Name, build.NOSPLIT, "func(x *float32, a, b *int16, n int)")
	x, a, b := asm.Pointer("x"), asm.Pointer("a"), asm.Pointer("b")
	clip, _, _ := clipper(set)
	unit := set.Splat(math.Float32bits(1.0 / (nnue.HiddenOne * nnue.HiddenOne)))
	asm.Repeat("step", asm.Number("n"), set.Bytes/2, set.Bytes, []operand.Mem{a, b}, func() {
		product := clip(a)
		build.VPMULLW(clip(b), product, product)
		for j, half := range halves(set, product) {
			wide := set.New()
			build.VPMOVZXWD(half, wide)
			build.VCVTDQ2PS(wide, wide)
			build.VMULPS(unit, wide, wide)
			build.VMOVUPS(wide, x.Offset(set.Bytes*j))
		}
		build.ADDQ(operand.U32(2*set.Bytes), x.Base)
	})
	asm.Return()
}

// narrow rounds two registers of numbers to one of 16 bits.
func narrow(set asm.Set, from func(at int) reg.VecVirtual) reg.VecVirtual {
	low, high := from(0), from(set.Bytes)
	build.VCVTPS2DQ(low, low)
	build.VCVTPS2DQ(high, high)
	if set.Bytes == 64 {
		build.VPMOVSDW(low, low.AsY())
		build.VPMOVSDW(high, high.AsY())
		build.VINSERTI64X4(operand.U8(1), high.AsY(), low, low)
		return low
	}
	build.VPACKSSDW(high, low, low)
	build.VPERMQ(operand.U8(0b11011000), low, low)
	return low
}

// keepWhereGreater zeroes the 16-bit lanes of v in which a is not greater than b.
func keepWhereGreater(set asm.Set, v, a, b reg.VecVirtual) {
	if set.Bytes == 64 {
		mask := build.K()
		build.VPCMPGTW(b, a, mask)
		build.VMOVDQU16_Z(v, mask, v)
		return
	}
	mask := set.New()
	build.VPCMPGTW(b, a, mask)
	build.VPAND(mask, v, v)
}

func unpair(set asm.Set) {
	build.TEXT("unpair"+set.Name, build.NOSPLIT, "func(deltas *float32, a, b *int16, n int, scale float32)")
	deltas, a, b, factor := asm.Pointer("deltas"), asm.Pointer("a"), asm.Pointer("b"), scale(set)
	clip, zero, one := clipper(set)
	asm.Repeat("step", asm.Number("n"), set.Bytes/2, set.Bytes, []operand.Mem{a, b}, func() {
		delta := narrow(set, func(at int) reg.VecVirtual {
			v := set.New()
			build.VMULPS(deltas.Offset(at), factor, v)
			return v
		})
		clipped := [2]reg.VecVirtual{clip(a), clip(b)}
		for i, dst := range []operand.Mem{a, b} {
			v := set.New()
			build.VPSLLW(operand.U8(7), clipped[1-i], v)
			build.VPMULHRSW(delta, v, v)
			keepWhereGreater(set, v, clipped[i], zero)
			keepWhereGreater(set, v, one, clipped[i])
			build.VMOVUPS(v, dst)
		}
		build.ADDQ(operand.U32(2*set.Bytes), deltas.Base)
	})
	asm.Return()
}

// product keeps a block of the product in registers: 4 or 8 rows, so many registers wide. Its strides are in bytes.
func product(name string, set asm.Set, rows, width int) {
	build.TEXT(name, build.NOSPLIT, "func(c, a, b *float32, cDown, aDown, aAcross, bDown, inner, columns int)")
	c, b := asm.Pointer("c"), asm.Pointer("b")
	aDown, threeDown, across, bDown := asm.Number("aDown"), build.GP64(), asm.Number("aAcross"), asm.Number("bDown")
	build.LEAQ(operand.Mem{Base: aDown}.Idx(aDown, 2), threeDown)
	sums := make([]reg.VecVirtual, rows*width)
	eachSum := func(use func(sum int, at operand.Mem)) {
		row, down := operand.Mem{Base: build.GP64()}, asm.Number("cDown")
		build.MOVQ(c.Base, row.Base)
		for i := range sums {
			if i > 0 && i%width == 0 {
				build.ADDQ(down, row.Base)
			}
			use(i, row.Offset(i%width*set.Bytes))
		}
	}
	asm.Repeat("columns", asm.Number("columns"), width*set.Bytes/4, width*set.Bytes, []operand.Mem{c, b}, func() {
		eachSum(func(i int, at operand.Mem) { sums[i] = set.Load(at) })
		fours, bRow := []operand.Mem{asm.Pointer("a")}, operand.Mem{Base: build.GP64()}
		if rows == 8 {
			fours = append(fours, operand.Mem{Base: build.GP64()})
			build.LEAQ(fours[0].Idx(aDown, 4), fours[1].Base)
		}
		build.MOVQ(b.Base, bRow.Base)
		asm.Repeat("inner", asm.Number("inner"), 1, 0, nil, func() {
			factors := make([]reg.VecVirtual, width)
			for j := range factors {
				factors[j] = set.Load(bRow.Offset(j * set.Bytes))
			}
			for four, a := range fours {
				for i, row := range []operand.Mem{a, a.Idx(aDown, 1), a.Idx(aDown, 2), a.Idx(threeDown, 1)} {
					other := broadcast(set, row)
					for j, factor := range factors {
						build.VFMADD231PS(factor, other, sums[(4*four+i)*width+j])
					}
				}
				build.ADDQ(across, a.Base)
			}
			build.ADDQ(bDown, bRow.Base)
		})
		eachSum(func(i int, at operand.Mem) { build.VMOVUPS(sums[i], at) })
	})
	asm.Return()
}

func dot() {
	build.TEXT("dotAVX2", build.NOSPLIT, "func(a, b *float32, n int) float32")
	a, b, sums := asm.Pointer("a"), asm.Pointer("b"), [2]reg.VecVirtual{avx2.Zero(), avx2.Zero()}
	asm.Repeat("step", asm.Number("n"), 16, 64, []operand.Mem{a, b}, func() {
		for i, sum := range sums {
			build.VFMADD231PS(b.Offset(32*i), avx2.Load(a.Offset(32*i)), sum)
		}
	})
	build.VADDPS(sums[1], sums[0], sums[0])
	build.Store(avx2.Total(sums[0], build.VADDPS), build.ReturnIndex(0))
	asm.Return()
}

func addScaled() {
	build.TEXT("addScaledAVX2", build.NOSPLIT, "func(dst, src *float32, n int, scale float32)")
	dst, src, factor := asm.Pointer("dst"), asm.Pointer("src"), scale(avx2)
	asm.Repeat("step", asm.Number("n"), 16, 64, []operand.Mem{dst, src}, func() {
		for _, at := range []int{0, 32} {
			v := avx2.Load(dst.Offset(at))
			build.VFMADD231PS(src.Offset(at), factor, v)
			build.VMOVUPS(v, dst.Offset(at))
		}
	})
	asm.Return()
}

func adam() {
	build.TEXT("adamAVX2", build.NOSPLIT, "func(weights, momentum, variance, gradients, step, constants *float32, n int)")
	weights, momentum, variance, gradients := asm.Pointer("weights"), asm.Pointer("momentum"), asm.Pointer("variance"), asm.Pointer("gradients")
	from := asm.Pointer("step")
	next := func() reg.VecVirtual {
		defer func() { from = from.Offset(4) }()
		return broadcast(avx2, from)
	}
	mean, stride, kept := next(), next(), next()
	from = asm.Pointer("constants")
	floor, momentumKept, momentumNew, varianceKept, varianceNew, epsilon, least, most := next(), next(), next(), next(), next(), next(), next(), next()
	asm.Repeat("step", asm.Number("n"), 8, 32, []operand.Mem{weights, momentum, variance, gradients}, func() {
		g, m, v, w := avx2.Load(gradients), avx2.New(), avx2.New(), avx2.New()
		build.VFMADD213PS(floor, mean, g)
		build.VMULPS(momentum, momentumKept, m)
		build.VFMADD231PS(g, momentumNew, m)
		build.VMOVUPS(m, momentum)
		build.VMULPS(g, g, g)
		build.VMULPS(variance, varianceKept, v)
		build.VFMADD231PS(g, varianceNew, v)
		build.VMOVUPS(v, variance)
		build.VSQRTPS(v, v)
		build.VADDPS(epsilon, v, v)
		build.VDIVPS(v, m, m)
		build.VMULPS(weights, kept, w)
		build.VFNMADD231PS(m, stride, w)
		build.VMAXPS(least, w, w)
		build.VMINPS(most, w, w)
		build.VMOVUPS(w, weights)
	})
	asm.Return()
}

func quantise() {
	build.TEXT("quantiseAVX2", build.NOSPLIT, "func(dst *int16, a, b *float32, n int)")
	dst, a, b, one := asm.Pointer("dst"), asm.Pointer("a"), asm.Pointer("b"), avx2.Splat(math.Float32bits(nnue.HiddenOne))
	asm.Repeat("step", asm.Number("n"), 16, 64, []operand.Mem{a, b}, func() {
		build.VMOVUPS(narrow(avx2, func(at int) reg.VecVirtual {
			v := avx2.Load(a.Offset(at))
			build.VADDPS(b.Offset(at), v, v)
			build.VMULPS(one, v, v)
			return v
		}), dst)
		build.ADDQ(operand.U32(32), dst.Base)
	})
	asm.Return()
}
