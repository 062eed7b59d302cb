// Command gen writes the assembly kernels of package nnue.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/gatechess/gatechess/internal/base/asm"
)

// These are nnue's HiddenStep and HiddenOne. It cannot be imported without its assembly.
const (
	tile      = 128
	hiddenOne = 255
)

func main() {
	build.ConstraintExpr("!purego")
	for _, set := range asm.Sets {
		change(set)
		screlu(set)
		dense(set, set.Name, false)
	}
	dense(asm.AVX512, "VNNI", true)
	build.Generate()
}

// change keeps a tile of the sums in registers while every row passes.
func change(set asm.Set) {
	build.TEXT("change"+set.Name, build.NOSPLIT, "func(dst, src, table *int16, rows *uint32, added, count, n int)")
	dst, src, table, rows := asm.Pointer("dst"), asm.Pointer("src"), asm.Pointer("table"), asm.Pointer("rows")
	added, count := asm.Number("added"), asm.Number("count")
	asm.Repeat("tile", asm.Number("n"), tile, 2*tile, []operand.Mem{dst, src, table}, func() {
		sums := make([]reg.VecVirtual, 2*tile/set.Bytes)
		for i := range sums {
			sums[i] = set.Load(src.Offset(i * set.Bytes))
		}
		apply := func(op func(...operand.Op)) func(operand.Mem) {
			return func(row operand.Mem) {
				for i, sum := range sums {
					op(row.Offset(i*set.Bytes), sum, sum)
				}
			}
		}
		index := build.GP64()
		build.XORL(index.As32(), index.As32())
		asm.EachRow("add", rows, table, index, added, 2, apply(build.VPADDW))
		asm.EachRow("subtract", rows, table, index, count, 2, apply(build.VPSUBW))
		for i, sum := range sums {
			build.VMOVUPS(sum, dst.Offset(i*set.Bytes))
		}
	})
	asm.Return()
}

// screlu multiplies by the weight first, which fits 16 bits, and then by the clipped sum again.
func screlu(set asm.Set) {
	const unroll = 2
	build.TEXT("screlu"+set.Name, build.NOSPLIT, "func(us, them, weights *int16, n int) int32")
	us, them, ours, theirs, n := asm.Pointer("us"), asm.Pointer("them"), asm.Pointer("weights"), asm.Pointer("weights"), asm.Number("n")
	build.LEAQ(theirs.Idx(n, 2), theirs.Base)
	zero, one, totals := set.Zero(), set.Splat(hiddenOne<<16|hiddenOne), [2]reg.VecVirtual{set.Zero(), set.Zero()}
	asm.Repeat("step", n, unroll*set.Bytes/2, unroll*set.Bytes, []operand.Mem{us, them, ours, theirs}, func() {
		for at := 0; at < unroll*set.Bytes; at += set.Bytes {
			for side, from := range [2][2]operand.Mem{{us, ours}, {them, theirs}} {
				clipped, product := set.New(), set.New()
				build.VPMAXSW(from[0].Offset(at), zero, clipped)
				build.VPMINSW(one, clipped, clipped)
				build.VPMULLW(from[1].Offset(at), clipped, product)
				build.VPMADDWD(clipped, product, product)
				build.VPADDD(product, totals[side], totals[side])
			}
		}
	})
	build.VPADDD(totals[1], totals[0], totals[0])
	returnTotal(set, totals[0])
}

func returnTotal(set asm.Set, v reg.VecVirtual) {
	result := build.GP32()
	build.VMOVD(set.Total(v, build.VPADDD), result)
	build.Store(result, build.ReturnIndex(0))
	asm.Return()
}
