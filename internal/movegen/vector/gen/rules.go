package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// This file is the rules of chess as a graph. Its twin in plain Go, with the
// same steps, is signal.go, find.go and board.go in package vector.

// A board is a register of boards.
type board struct {
	*graph
	straight, diagonal, short, own, rights *node
}

// plane returns the address of plane i, given that of the first.
func plane(first operand.Mem, i int) operand.Mem { return first.Offset(8 * layout.Stride * i) }

func loadBoard(g *graph, at operand.Mem) board {
	load := func(i int) *node { return g.load(plane(at, i)) }
	return board{g, load(layout.Straight), load(layout.Diagonal), load(layout.Short), load(layout.Own), load(layout.Rights)}
}

func (b board) occupied() *node { return b.or(b.straight, b.diagonal, b.short) }
func (b board) empty() *node    { return b.not(b.occupied()) }
func (b board) enemy() *node    { return b.clear(b.occupied(), b.own) }
func (b board) pawns() *node    { return b.clear(b.clear(b.short, b.straight), b.diagonal) }
func (b board) knights() *node  { return b.and(b.short, b.diagonal) }
func (b board) kings() *node    { return b.and(b.short, b.straight) }
func (b board) king() *node     { return b.and(b.kings(), b.own) }

func (b board) sliders(ray int) *node {
	if ray < layout.NorthEast {
		return b.clear(b.straight, b.short)
	}
	return b.clear(b.diagonal, b.short)
}

func (g *graph) step(set *node, d int) *node {
	return g.mask(g.shift(set, layout.Directions[d].Shift), layout.Directions[d].Files)
}

// jump is step with the mask first, where two of a knight's jumps share it.
func (g *graph) jump(set *node, d int) *node {
	return g.shift(g.mask(set, layout.Directions[d^1].Files), layout.Directions[d].Shift)
}

// fill spreads signals through open squares in Kogge and Stone's three rounds.
func (g *graph) fill(from, open *node, shift int) *node {
	for _, n := range []int{shift, 2 * shift, 4 * shift} {
		from = g.or(from, g.and(open, g.shift(from, n)))
		open = g.and(open, g.shift(open, n))
	}
	return from
}

func (g *graph) slide(from, empty *node, ray int) *node {
	d := layout.Directions[ray]
	return g.step(g.fill(from, g.mask(empty, d.Files), d.Shift), ray)
}

func (g *graph) beside(set *node) *node {
	return g.or(g.step(set, layout.East), g.step(set, layout.West))
}

func (g *graph) around(set *node) *node {
	row := g.or(set, g.beside(set))
	return g.or(row, g.shift(row, 8), g.shift(row, -8))
}

func (g *graph) jumps(set *node) *node {
	const twoEast, twoWest = 0xfcfcfcfcfcfcfcfc, 0x3f3f3f3f3f3f3f3f
	one, two := g.beside(set), g.or(g.mask(g.shift(set, 2), twoEast), g.mask(g.shift(set, -2), twoWest))
	return g.or(g.shift(one, 16), g.shift(one, -16), g.shift(two, 8), g.shift(two, -8))
}

type threats struct {
	attacked, checkers *node
	lines              [layout.Rays / 2]*node
}

func (b board) threats() (t threats) {
	enemy, king := b.enemy(), b.king()
	pawns, knights := b.and(b.pawns(), enemy), b.and(b.knights(), enemy)
	t.attacked = b.or(b.shift(b.beside(pawns), -8), b.jumps(knights), b.around(b.xor(b.kings(), king)))
	t.checkers = b.or(b.and(b.shift(b.beside(king), 8), pawns), b.and(b.jumps(king), knights))

	empty := b.or(b.empty(), king)
	for axis := range t.lines {
		sliders := b.and(b.sliders(2*axis), enemy)
		var attacked, seen [2]*node
		for i := range 2 {
			attacked[i], seen[i] = b.slide(sliders, empty, 2*axis+i), b.slide(king, empty, 2*axis+i)
		}
		t.attacked = b.or(t.attacked, attacked[0], attacked[1])
		t.checkers = b.or(t.checkers, b.and(b.or(seen[0], seen[1]), sliders))
		t.lines[axis] = b.or(b.and(seen[0], attacked[1]), b.and(seen[1], attacked[0]))
	}
	return t
}

// findMoves hands each set of legal moves to found as soon as it is known,
// which keeps few values alive.
func (b board) findMoves(castling operand.Mem, found func(set int, targets *node)) {
	t := b.threats()
	lines := b.or(t.lines[:]...)

	// 1. A check must be blocked or its giver taken. Against two, neither helps.
	several := b.dropLowest(t.checkers)
	evasions := b.ifNone(several, several, b.or(t.checkers, b.and(lines, b.empty())))
	targets := b.or(evasions, b.ifNone(t.checkers, t.checkers, b.not(b.own)))

	// 2. A pinned man moves only on the axis of its pin, so a knight not at all.
	var free [layout.Rays / 2]*node
	for axis, line := range t.lines {
		free[axis] = b.clear(b.own, b.xor(lines, line))
	}
	knights := b.clear(b.and(b.knights(), b.own), lines)
	for d := layout.Rays; d < len(layout.Directions); d++ {
		found(d, b.and(b.jump(knights, d), targets))
	}

	// 3. Pawns share the sliders' sets.
	pawns := b.pawnMoves(free, targets)
	found(layout.Promotions, pawns[layout.Promotions])
	for ray := range layout.Rays {
		reached := b.slide(b.and(b.sliders(ray), free[ray/2]), b.empty(), ray)
		found(ray, b.or(b.and(reached, targets), pawns[ray]))
	}

	// 4. The king goes where nothing attacks.
	found(layout.KingSteps, b.clear(b.around(b.king()), b.or(b.own, t.attacked)))
	found(layout.Special, b.or(pawns[layout.Special], b.castlingRooks(castling, t)))
}

func (b board) pawnMoves(free [layout.Rays / 2]*node, targets *node) (m [layout.Sets]*node) {
	for i, ray := range layout.PawnDirections {
		to := b.step(b.and(b.pawns(), free[ray/2]), ray)
		if ray == layout.North {
			to = b.and(to, b.empty())
			double := b.and(b.shift(b.mask(to, layout.Rank3), 8), b.empty(), targets)
			m[layout.Special] = b.and(double, b.beside(b.and(b.pawns(), b.enemy())))
			m[ray] = b.xor(double, m[layout.Special])
		} else {
			to = b.and(to, b.enemy())
		}
		to = b.and(to, targets)
		m[ray] = b.or(m[ray], b.clear(to, b.constant(layout.Rank8)))
		m[layout.Promotions] = b.or(m[layout.Promotions], b.shift(b.mask(to, layout.Rank8), -8*i))
	}
	return m
}

func (b board) castlingRooks(castling operand.Mem, t threats) (rooks *node) {
	unmoved := b.clear(b.rights, t.lines[layout.East/2])
	for wing := range 2 {
		word := func(i int) *node { return b.splat(castling.Offset(8 * (wing*layout.WingWords + i))) }
		obstacles := b.or(b.clear(word(layout.Unmoved), unmoved),
			b.and(word(layout.Vacant), b.occupied()), b.and(word(layout.Safe), t.attacked))
		rooks = b.or(rooks, b.ifNone(obstacles, obstacles, word(layout.Unmoved)))
	}
	return b.clear(rooks, b.king())
}

// mover returns the man that reaches a square of set d: the first one behind it.
// That comes before the edge of the board, so no file needs masking.
func (b board) mover(d int, to *node) *node {
	if d == layout.KingSteps {
		return b.king()
	}
	back := -layout.Directions[d].Shift
	if d >= layout.Rays {
		return b.shift(to, back)
	}
	return b.and(b.shift(b.fill(to, b.not(b.own), back), back), b.own)
}

// packChild makes a move on every live board, turns it and stores it.
func (b board) packChild(from, to *node, out operand.Mem) {
	touched := b.or(from, to)
	carry := func(p *node) *node { return b.or(b.clear(p, touched), b.ifAny(p, from, to)) }
	for i, p := range [layout.Planes]*node{
		layout.Straight: carry(b.straight),
		layout.Diagonal: carry(b.diagonal),
		layout.Short:    carry(b.short),
		layout.Own:      b.clear(b.enemy(), to),
		layout.Rights:   b.clear(b.mask(b.rights, layout.BackRanks), touched),
	} {
		b.pack(b.flip(p), plane(out, i))
	}
}
