package vector

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// This file finds the moves of one board in plain Go. gen/rules.go tells the
// same steps for the vector kernels.

// moves are the legal moves of a board, all but en passant; see package layout.
type moves [layout.Sets]uint64

// threats is what the enemy does to the king of the side to move.
type threats struct {
	attacked uint64 // as if the king were off the board
	checkers uint64
	// The squares seen by the king from one end and by a slider from the other:
	// a pinned man, or the gap in which a check can be blocked.
	lines byAxis
}

func (t *threats) find(b *Board) {
	enemy, king := b.enemy(), b.king()
	pawns, knights := b.pawns()&enemy, b.knights()&enemy
	t.attacked = beside(pawns)>>8 | jumps(knights) | around(b.kings()&enemy)
	t.checkers = beside(king)<<8&pawns | jumps(king)&knights

	var sliders byAxis
	var attacked, seen byRay
	b.sliders(enemy, &sliders)
	empty := ^b.occupied() | king
	attacked.spread(&sliders, empty)
	seen.lookOut(king, &sliders, empty)
	for axis := range t.lines {
		up, down := 2*axis, 2*axis+1
		t.attacked |= attacked[up] | attacked[down]
		t.checkers |= (seen[up] | seen[down]) & sliders[axis]
		t.lines[axis] = seen[up]&attacked[down] | seen[down]&attacked[up]
	}
}

// find works out the legal moves of b.
func (m *moves) find(b *Board, c *castling) {
	var t threats
	t.find(b)
	occupied, king := b.occupied(), b.king()
	lines := t.lines[0] | t.lines[1] | t.lines[2] | t.lines[3]

	// 1. A check must be blocked or its giver taken. Against two, neither helps.
	targets := ^b.own
	if t.checkers&(t.checkers-1) != 0 {
		targets = 0
	} else if t.checkers != 0 {
		targets = t.checkers | lines&^occupied
	}

	// 2. A pinned man moves only on the axis of its pin, so a knight not at all.
	var free, sliders byAxis
	b.sliders(b.own, &sliders)
	for axis := range free {
		free[axis] = b.own &^ (lines ^ t.lines[axis])
		sliders[axis] &= free[axis]
	}
	(*byRay)(m[:layout.Rays]).spread(&sliders, ^occupied)
	for ray := range layout.Rays {
		m[ray] &= targets
	}
	m.findJumps(b.knights()&b.own&^lines, targets)

	// 3. Pawns share the sliders' sets.
	m.findPawnMoves(b, &free, targets)

	// 4. The king goes where nothing attacks. In Chess960 a castling rook can
	// hide an attack on the king's new square, and then it is pinned on the rank.
	m[layout.KingSteps] = around(king) &^ (b.own | t.attacked)
	unmoved := b.rights &^ t.lines[layout.East/2]
	for i := range c {
		if w := &c[i]; w[layout.Unmoved]&^unmoved|w[layout.Vacant]&occupied|w[layout.Safe]&t.attacked == 0 {
			m[layout.Special] |= w[layout.Unmoved] &^ king
		}
	}
}

// findJumps fills the knights' sets, in the order of [layout.Directions].
func (m *moves) findJumps(knights, targets uint64) {
	east, west := knights<<1&notFileA, knights>>1&notFileH
	farEast, farWest := knights<<2&notFileAB, knights>>2&notFileGH
	j := m[layout.Rays:]
	j[0], j[1], j[2], j[3] = east<<16&targets, west>>16&targets, east>>16&targets, west<<16&targets
	j[4], j[5], j[6], j[7] = farEast<<8&targets, farWest>>8&targets, farEast>>8&targets, farWest<<8&targets
}

func (m *moves) findPawnMoves(b *Board, free *byAxis, targets uint64) {
	pawns, empty, enemy := b.pawns(), ^b.occupied(), b.enemy()
	single := pawns & free[layout.North/2] << 8 & empty
	double := single & layout.Rank3 << 8 & empty & targets
	ahead := single & targets
	right := pawns & free[layout.NorthEast/2] << 9 & notFileA & enemy & targets
	left := pawns & free[layout.NorthWest/2] << 7 & notFileH & enemy & targets

	m[layout.Special] = double & beside(pawns&enemy)
	m[layout.Promotions] = ahead&layout.Rank8 | right&layout.Rank8>>8 | left&layout.Rank8>>16
	m[layout.North] |= ahead&^layout.Rank8 | double&^m[layout.Special]
	m[layout.NorthEast] |= right &^ layout.Rank8
	m[layout.NorthWest] |= left &^ layout.Rank8
}

// count returns the number of moves. In one direction only one man can reach a
// square, so each bit is one move, or four if a pawn promotes.
func (m *moves) count() int {
	n := 3 * bits.OnesCount64(m[layout.Promotions])
	for _, set := range m {
		n += bits.OnesCount64(set)
	}
	return n
}
