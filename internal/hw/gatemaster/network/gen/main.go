// Command gen writes the assembly kernels of package network.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/gatechess/gatechess/internal/base/asm"
)

// These are network's Neurons in bytes, and its One. It cannot be imported without its assembly.
const (
	rowBytes = 256
	one      = 32
)

var set = asm.AVX2

func main() {
	build.ConstraintExpr("!purego")
	change()
	output()
	build.Generate()
}

func change() {
	build.TEXT("changeAVX2", build.NOSPLIT, "func(dst, src, plus, minus *int16)")
	dst, src, plus, minus := asm.Pointer("dst"), asm.Pointer("src"), asm.Pointer("plus"), asm.Pointer("minus")
	for at := 0; at < rowBytes; at += set.Bytes {
		sum := set.Load(src.Offset(at))
		build.VPADDW(plus.Offset(at), sum, sum)
		build.VPSUBW(minus.Offset(at), sum, sum)
		build.VMOVUPS(sum, dst.Offset(at))
	}
	asm.Return()
}

func output() {
	const half = rowBytes / 2
	build.TEXT("outputAVX2", build.NOSPLIT, "func(us, them, ours, theirs *int16) int32")
	weights := []operand.Mem{asm.Pointer("ours"), asm.Pointer("theirs")}
	zero, top, sum := set.Zero(), set.Splat(one<<16|one), set.Zero()
	for side, values := range []operand.Mem{asm.Pointer("us"), asm.Pointer("them")} {
		for at := 0; at < half; at += set.Bytes {
			a, b := set.New(), set.New()
			build.VPMAXSW(values.Offset(at), zero, a)
			build.VPMAXSW(values.Offset(half+at), zero, b)
			build.VPMINSW(top, a, a)
			build.VPMINSW(top, b, b)
			build.VPMULLW(b, a, a)
			build.VPMADDWD(weights[side].Offset(at), a, a)
			build.VPADDD(a, sum, sum)
		}
	}
	total := build.GP32()
	build.VMOVD(set.Total(sum, build.VPADDD), total)
	build.Store(total, build.ReturnIndex(0))
	asm.Return()
}
