package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A target is an instruction set. This file picks its instructions.
type target struct {
	name     string
	avx512   bool // F and BW; otherwise AVX2
	popCount bool // VPOPCNTDQ
}

// choose returns one of two things, for AVX-512 or for AVX2.
func choose[T any](t target, avx512, avx2 T) T {
	if t.avx512 {
		return avx512
	}
	return avx2
}

func (t target) lanes() int { return choose(t, 8, 4) }
func (t target) width() int { return 8 * t.lanes() }

// registers is how many the allocator may use. The one after them is the spare.
func (t target) registers() int { return choose(t, 31, 15) }

func (t target) spare() reg.VecPhysical { return t.register(t.registers()) }

func (t target) register(i int) reg.VecPhysical {
	return reg.Vector.Lookup(reg.Index(i), choose(t, reg.S512, reg.S256)).(reg.VecPhysical)
}

func (t target) move(from, to operand.Op) {
	if t.avx512 {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (t target) read(n *node, out reg.VecPhysical) {
	switch {
	case n.op == opLoad:
		t.move(n.mem, out)
	case n.op == opSplat:
		build.VPBROADCASTQ(n.mem, out)
	case t.avx512:
		build.VBROADCASTI32X4(n.mem, out)
	default:
		build.VBROADCASTI128(n.mem, out)
	}
}

func (t target) write(n *node, in reg.VecPhysical) {
	if n.op == opPack {
		// Packing in a register first is much faster on some CPUs than into memory.
		if t.avx512 {
			build.VPCOMPRESSQ_Z(in, reg.K2, t.spare())
		} else {
			build.VMOVDQU(packOrder, t.spare())
			build.VPERMD(in, t.spare(), t.spare())
		}
		in = t.spare()
	}
	t.move(in, n.mem)
}

// compute emits one node. Its output may be the register of any input.
func (t target) compute(n *node, in []reg.VecPhysical, out reg.VecPhysical) {
	switch n.op {
	case opAnd, opOr, opXor, opClear:
		t.binaryLogic(n.op, in[0], in[1], out)
	case opTernary:
		ternaryLogic(n, in, out)
	case opShift:
		if n.imm > 0 {
			build.VPSLLQ(operand.U8(n.imm), in[0], out)
		} else {
			build.VPSRLQ(operand.U8(-n.imm), in[0], out)
		}
	case opAdd:
		build.VPADDQ(in[1], in[0], out)
	case opLookup:
		build.VPSHUFB(in[1], in[0], out)
	case opSumBytes:
		build.VPSADBW(in[1], in[0], out)
	case opPopCount:
		build.VPOPCNTQ(in[0], out)
	case opIfAny, opIfNone:
		t.selectLanes(n.op, in, out)
	}
}

func (t target) binaryLogic(o op, a, b, out reg.VecPhysical) {
	if t.avx512 {
		map[op]func(...operand.Op){
			opAnd: build.VPANDQ, opOr: build.VPORQ, opXor: build.VPXORQ, opClear: build.VPANDNQ,
		}[o](a, b, out)
		return
	}
	map[op]func(a, b, out operand.Op){
		opAnd: build.VPAND, opOr: build.VPOR, opXor: build.VPXOR, opClear: build.VPANDN,
	}[o](a, b, out)
}

// ternaryLogic overwrites its first input, so the output's register goes first.
func ternaryLogic(n *node, in []reg.VecPhysical, out reg.VecPhysical) {
	args := n.args
	if i := slices.Index(in, out); i >= 0 {
		in[0], in[i] = in[i], in[0]
		args[0], args[i] = args[i], args[0]
	} else {
		build.VMOVDQA64(in[0], out)
	}
	build.VPTERNLOGQ(operand.U8(truthTable(n, truthColumns(args))), in[2], in[1], out)
}

func (t target) selectLanes(o op, in []reg.VecPhysical, out reg.VecPhysical) {
	if t.avx512 {
		if o == opIfAny {
			build.VPTESTMQ(in[0], in[1], reg.K1)
		} else {
			build.VPTESTNMQ(in[0], in[1], reg.K1)
		}
		build.VMOVDQA64_Z(in[2], reg.K1, out)
		return
	}
	shared := in[0]
	if in[1] != shared {
		shared = t.spare()
		build.VPAND(in[0], in[1], shared)
	}
	build.VPCMPEQQ(data(0, 0, 0, 0), shared, t.spare())
	if o == opIfAny {
		build.VPANDN(in[2], t.spare(), out)
	} else {
		build.VPAND(in[2], t.spare(), out)
	}
}

// packOrder is where AVX2 finds the permutation that packs the live lanes.
var packOrder = operand.Mem{Base: reg.R8, Index: reg.R9, Scale: 8}

// findLive takes the lanes of a set that are not empty as the live ones for
// opPack, and returns how many there are. It sets the zero flag if there is none.
func (t target) findLive(set operand.Mem) reg.GPVirtual {
	live := build.GP64()
	t.move(set, t.spare())
	if t.avx512 {
		build.VPTESTMQ(t.spare(), t.spare(), reg.K2)
		build.KMOVW(reg.K2, live.As32())
	} else {
		build.VPCMPEQQ(data(0, 0, 0, 0), t.spare(), t.spare())
		build.VMOVMSKPD(t.spare(), live.As32())
		build.XORL(operand.U8(15), live.As32())
		build.LEAQ(data(packOrders()...), packOrder.Base)
		build.IMUL3Q(operand.U8(4), live, packOrder.Index)
	}
	build.POPCNTQ(live, live)
	return live
}

// packOrders returns, for each set of live lanes, the halves of words for VPERMD.
func packOrders() (words []uint64) {
	for live := range 16 {
		var order []uint64
		for lane := range uint64(4) {
			if live>>lane&1 != 0 {
				order = append(order, 2*lane|(2*lane+1)<<32)
			}
		}
		words = append(append(words, order...), make([]uint64, 4-len(order))...)
	}
	return words
}

// sumLanes adds up the lanes of a vector in memory.
func (t target) sumLanes(vector operand.Mem) reg.GPVirtual {
	sum := build.GP64()
	build.MOVQ(vector, sum)
	for lane := 1; lane < t.lanes(); lane++ {
		build.ADDQ(vector.Offset(8*lane), sum)
	}
	return sum
}

var constants = map[string]operand.Mem{}

// data returns the address of some constant words, which it defines on first use.
func data(words ...uint64) operand.Mem {
	key := fmt.Sprint(words)
	if _, defined := constants[key]; !defined {
		constants[key] = build.GLOBL(fmt.Sprintf("constant%d", len(constants)), attr.RODATA|attr.NOPTR)
		for i, word := range words {
			build.DATA(8*i, operand.U64(word))
		}
	}
	return constants[key]
}
