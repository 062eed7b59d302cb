package main

import (
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An allocator gives nodes their registers. avo's own cannot spill, and the
// rules keep more values alive than there are registers.
type allocator struct {
	target  target
	pending []*node // the current node and all after it
	holds   []*node // by register
	spilled map[*node]operand.Mem
	scratch func() operand.Mem // a new slot on the stack
}

// emit writes the graph's instructions.
func (g *graph) emit(scratch func() operand.Mem) {
	if g.target.avx512 {
		fuse(g.nodes)
	}
	a := allocator{
		target:  g.target,
		holds:   make([]*node, g.target.registers()),
		spilled: map[*node]operand.Mem{},
		scratch: scratch,
	}
	for a.pending = prune(g.nodes); len(a.pending) > 0; {
		a.emitNext()
	}
}

func (a *allocator) emitNext() {
	n := a.pending[0]
	for _, in := range n.inputs() {
		a.fetch(in)
	}
	var in []reg.VecPhysical
	for _, arg := range n.inputs() {
		in = append(in, a.target.register(slices.Index(a.holds, arg)))
	}
	a.pending = a.pending[1:]
	if n.writes() {
		a.target.write(n, in[0])
		return
	}
	r := a.resultRegister(n)
	a.holds[r] = n
	a.target.compute(n, in, a.target.register(r))
}

// resultRegister prefers the register of an input that is not needed again.
func (a *allocator) resultRegister(n *node) int {
	for _, in := range n.inputs() {
		if a.nextUse(in) == math.MaxInt {
			return slices.Index(a.holds, in)
		}
	}
	return a.evict()
}

func (a *allocator) fetch(n *node) {
	if slices.Contains(a.holds, n) {
		return
	}
	r := a.evict()
	a.holds[r] = n
	if n.reads() {
		a.target.read(n, a.target.register(r))
	} else {
		a.target.move(a.spilled[n], a.target.register(r))
	}
}

// evict frees the register whose value is needed last, which is Belady's rule.
func (a *allocator) evict() int {
	r := 0
	for i, n := range a.holds {
		if a.nextUse(n) > a.nextUse(a.holds[r]) {
			r = i
		}
	}
	n := a.holds[r]
	if _, saved := a.spilled[n]; !saved && a.nextUse(n) != math.MaxInt && !n.reads() {
		a.spilled[n] = a.scratch()
		a.target.move(a.target.register(r), a.spilled[n])
	}
	return r
}

func (a *allocator) nextUse(n *node) int {
	i := slices.IndexFunc(a.pending, func(user *node) bool { return slices.Contains(user.inputs(), n) })
	if i < 0 {
		return math.MaxInt
	}
	return i
}

// scratch returns a source of stack slots for the current function. Go aligns
// the stack only to a word, and a slot across two cache lines is slow.
func (t target) scratch() func() operand.Mem {
	base, used := build.GP64(), 0
	build.LEAQ(build.AllocLocal(t.width()).Offset(t.width()-1), base)
	build.ANDQ(operand.I8(-t.width()), base)
	return func() operand.Mem {
		build.AllocLocal(t.width())
		used++
		return operand.Mem{Base: base, Disp: (used - 1) * t.width()}
	}
}
