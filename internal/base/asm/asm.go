// Package asm is what the generators of the vector kernels share: the two
// instruction sets, and a few habits.
package asm

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A Set is an instruction set.
type Set struct {
	Name  string
	Bytes int // in a register
	New   func() reg.VecVirtual
}

// The sets for which kernels are written.
var (
	AVX512 = Set{"AVX512", 64, build.ZMM}
	AVX2   = Set{"AVX2", 32, build.YMM}
	Sets   = []Set{AVX512, AVX2}
)

// Zero returns a register of zeros.
func (s Set) Zero() reg.VecVirtual {
	v := s.New()
	if s.Bytes == 64 {
		build.VPXORD(v, v, v)
	} else {
		build.VPXOR(v, v, v)
	}
	return v
}

// Load returns a register with what is at an address.
func (s Set) Load(at operand.Mem) reg.VecVirtual {
	v := s.New()
	build.VMOVUPS(at, v)
	return v
}

// Splat returns a register with the same 32 bits all over.
func (s Set) Splat(bits uint32) reg.VecVirtual {
	scalar, v := build.GP32(), s.New()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

// Total adds up the 32-bit lanes of v with add, and returns a register that starts with the sum.
func (s Set) Total(v reg.VecVirtual, add func(...operand.Op)) reg.Register {
	other := s.New()
	if s.Bytes == 64 {
		build.VEXTRACTI64X4(operand.U8(1), v, other.AsY())
		add(other.AsY(), v.AsY(), v.AsY())
	}
	build.VEXTRACTI128(operand.U8(1), v.AsY(), other.AsX())
	add(other.AsX(), v.AsX(), v.AsX())
	for _, shuffle := range []operand.U8{0b01001110, 0b10110001} {
		build.VPSHUFD(shuffle, v.AsX(), other.AsX())
		add(other.AsX(), v.AsX(), v.AsX())
	}
	return v.AsX()
}

// Number loads a parameter.
func Number(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// Pointer returns the memory that a parameter points to.
func Pointer(name string) operand.Mem { return operand.Mem{Base: Number(name)} }

// Repeat runs body until left, which drops by step each time, is used up. Each time it
// moves the pointers on by bytes.
func Repeat(label string, left reg.Register, step, bytes int, pointers []operand.Mem, body func()) {
	build.Label(label)
	body()
	for _, p := range pointers {
		build.ADDQ(operand.U32(bytes), p.Base)
	}
	build.SUBQ(operand.U32(step), left)
	build.JG(operand.LabelRef(label))
}

// EachRow runs body for the rows from index i up to end, which may be none. A row is a
// 32-bit offset into table, in elements of size bytes.
func EachRow(label string, rows, table operand.Mem, i, end reg.Register, size uint8, body func(row operand.Mem)) {
	build.JMP(operand.LabelRef(label + "Test"))
	build.Label(label)
	offset := build.GP64()
	build.MOVL(rows.Idx(i, 4), offset.As32())
	build.LEAQ(table.Idx(offset, size), offset)
	body(operand.Mem{Base: offset})
	build.INCQ(i)
	build.Label(label + "Test")
	build.CMPQ(i, end)
	build.JL(operand.LabelRef(label))
}

// Return ends a function that has used wide registers.
func Return() {
	build.VZEROUPPER()
	build.RET()
}
