package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// An op is an operation on every 64-bit lane of a register.
type op int

const (
	// These read memory, so a value that loses its register is read again.
	opLoad  op = iota
	opSplat    // one word into every lane
	opTable    // sixteen bytes into every pair of lanes

	opAnd
	opOr
	opXor
	opClear   // a &^ b
	opTernary // any logic of three inputs; imm is the truth table
	opShift   // left by imm, or right if that is negative
	opAdd
	opLookup   // each byte of b picks one of sixteen bytes of a
	opSumBytes // the sum of a's bytes; b is zero
	opPopCount
	opIfAny  // c where a and b share a bit, else zero
	opIfNone // c where they share none, else zero

	// These write memory.
	opStore
	opPack // stores only the live lanes, side by side
)

// A node is an operation and its result.
type node struct {
	op   op
	args [3]*node
	imm  int
	mem  operand.Mem
}

func (n *node) inputs() []*node {
	if i := slices.Index(n.args[:], nil); i >= 0 {
		return n.args[:i]
	}
	return n.args[:]
}

func (n *node) reads() bool  { return n.op <= opTable }
func (n *node) writes() bool { return n.op >= opStore }
func (n *node) logic() bool  { return n.op >= opAnd && n.op <= opTernary }

// A graph is code without branches, in the order written. Asking twice for the
// same operation gives the same node, so the rules need not save work by hand.
type graph struct {
	target target
	nodes  []*node
	known  map[node]*node
}

func newGraph(t target) *graph { return &graph{target: t, known: map[node]*node{}} }

func (g *graph) intern(n node) *node {
	if g.known[n] == nil {
		g.known[n] = &n
		g.nodes = append(g.nodes, &n)
	}
	return g.known[n]
}

func (g *graph) apply(o op, args ...*node) *node {
	n := node{op: o}
	copy(n.args[:], args)
	return g.intern(n)
}

// fold combines the terms from left to right, and skips those that are nil.
func (g *graph) fold(o op, terms []*node) (result *node) {
	for _, term := range terms {
		if result == nil {
			result = term
		} else if term != nil {
			result = g.apply(o, result, term)
		}
	}
	return result
}

func (g *graph) and(terms ...*node) *node { return g.fold(opAnd, terms) }
func (g *graph) or(terms ...*node) *node  { return g.fold(opOr, terms) }
func (g *graph) add(terms ...*node) *node { return g.fold(opAdd, terms) }
func (g *graph) xor(a, b *node) *node     { return g.apply(opXor, a, b) }
func (g *graph) clear(a, b *node) *node   { return g.apply(opClear, a, b) }
func (g *graph) not(a *node) *node        { return g.xor(a, g.constant(^uint64(0))) }

func (g *graph) ifAny(a, b, then *node) *node  { return g.apply(opIfAny, a, b, then) }
func (g *graph) ifNone(a, b, then *node) *node { return g.apply(opIfNone, a, b, then) }

func (g *graph) load(m operand.Mem) *node  { return g.intern(node{op: opLoad, mem: m}) }
func (g *graph) splat(m operand.Mem) *node { return g.intern(node{op: opSplat, mem: m}) }
func (g *graph) constant(c uint64) *node   { return g.splat(data(c)) }

func (g *graph) table(low, high uint64) *node {
	return g.intern(node{op: opTable, mem: data(low, high)})
}

func (g *graph) store(n *node, m operand.Mem) { g.intern(node{op: opStore, args: [3]*node{n}, mem: m}) }
func (g *graph) pack(n *node, m operand.Mem)  { g.intern(node{op: opPack, args: [3]*node{n}, mem: m}) }

func (g *graph) mask(a *node, c uint64) *node {
	if c == ^uint64(0) {
		return a
	}
	return g.and(a, g.constant(c))
}

func (g *graph) shift(a *node, bits int) *node {
	if bits == 0 {
		return a
	}
	return g.intern(node{op: opShift, args: [3]*node{a}, imm: bits})
}

// dropLowest clears the lowest set bit.
func (g *graph) dropLowest(a *node) *node { return g.and(a, g.add(a, g.constant(^uint64(0)))) }

// flip reverses the bytes, which turns a board upside down.
func (g *graph) flip(a *node) *node {
	return g.apply(opLookup, a, g.table(0x0001020304050607, 0x08090a0b0c0d0e0f))
}

// tally counts bits. Tallies can be added, up to 31 of them; total ends the sum.
// With no instruction for it, a tally is a count in each byte, looked up by nibble.
func (g *graph) tally(a *node) *node {
	if g.target.popCount {
		return g.apply(opPopCount, a)
	}
	const nibbles = 0x0f0f0f0f0f0f0f0f
	counts := g.table(0x0302020102010100, 0x0403030203020201)
	return g.add(g.apply(opLookup, counts, g.mask(a, nibbles)), g.apply(opLookup, counts, g.mask(g.shift(a, -4), nibbles)))
}

func (g *graph) total(tally *node) *node {
	if g.target.popCount {
		return tally
	}
	return g.apply(opSumBytes, tally, g.constant(0))
}
