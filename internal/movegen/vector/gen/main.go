// Command gen writes the assembly kernels of package vector.
//
// The rules are told once, as a graph of operations on whole registers, and
// compiled for each instruction set.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/gatechess/gatechess/internal/base/asm"
	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

func main() {
	avx512 := target{name: "AVX512", avx512: true, popCount: true}
	avx512bw := target{name: "AVX512BW", avx512: true}
	avx2 := target{name: "AVX2"}

	build.ConstraintExpr("!purego")
	writeCount(avx512bw)
	for _, t := range []target{avx512, avx2} {
		writeCount(t)
		writeFind(t)
		writeExpand(t)
	}
	build.Generate()
}

// boardAt returns the address of the board that two parameters name.
func boardAt(planes, index string) operand.Mem {
	at := asm.Pointer(planes)
	build.LEAQ(at.Idx(asm.Number(index), 8), at.Base)
	return at
}

// moveSet returns the address of set i, given that of the first.
func moveSet(first operand.Mem, i int) operand.Mem { return first.Offset(8 * layout.MaxLanes * i) }

func writeCount(t target) {
	build.TEXT("count"+t.name, 0, "func(boards *uint64, n int, c *uint64) uint64")
	boards, castling, left := asm.Pointer("boards"), asm.Pointer("c"), asm.Number("n")
	scratch := t.scratch()
	totals := scratch()
	g := newGraph(t)
	g.store(g.constant(0), totals)
	g.emit(scratch)

	build.Label("next")
	g = newGraph(t)
	var sum *node
	loadBoard(g, boards).findMoves(castling, func(set int, targets *node) {
		tally := g.tally(targets)
		if set == layout.Promotions {
			tally = g.shift(tally, 2) // four moves each
		}
		sum = g.add(sum, tally)
	})
	g.store(g.add(g.load(totals), g.total(sum)), totals)
	g.emit(scratch)
	build.ADDQ(operand.U8(t.width()), boards.Base)
	build.SUBQ(operand.U8(t.lanes()), left)
	build.JG(operand.LabelRef("next"))

	build.Store(t.sumLanes(totals), build.ReturnIndex(0))
	asm.Return()
}

func writeFind(t target) {
	build.TEXT("find"+t.name, 0, "func(boards *uint64, first int, c, m *uint64)")
	boards, castling, moves := boardAt("boards", "first"), asm.Pointer("c"), asm.Pointer("m")
	g := newGraph(t)
	loadBoard(g, boards).findMoves(castling, func(set int, targets *node) {
		g.store(targets, moveSet(moves, set))
	})
	g.emit(t.scratch())
	asm.Return()
}

// writeExpand has a loop for each set. A round takes the lowest square from
// every lane that still has one.
func writeExpand(t target) {
	build.TEXT("expand"+t.name, 0, "func(boards *uint64, first int, m, out *uint64, n int) int")
	boards, moves := boardAt("boards", "first"), asm.Pointer("m")
	n := asm.Number("n")
	out := asm.Pointer("out").Idx(n, 8)
	scratch := t.scratch()
	label := func(set int) string { return fmt.Sprintf("set%d", set) }

	for set := range layout.KingSteps + 1 {
		build.Label(label(set))
		live := t.findLive(moveSet(moves, set))
		build.JZ(operand.LabelRef(label(set + 1)))
		g := newGraph(t)
		b, targets := loadBoard(g, boards), g.load(moveSet(moves, set))
		rest := g.dropLowest(targets)
		g.store(rest, moveSet(moves, set))
		to := g.xor(targets, rest)
		b.packChild(b.mover(set, to), to, out)
		g.emit(scratch)
		build.ADDQ(live, n)
		build.JMP(operand.LabelRef(label(set)))
	}

	build.Label(label(layout.KingSteps + 1))
	build.Store(n, build.ReturnIndex(0))
	asm.Return()
}
