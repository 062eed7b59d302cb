package fifo

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// A word is a FIFO's entry: eight slots, of which only the valid ones are kept here.
type word struct {
	to, distance uint8 // distance 0 is the knights'
	valid, pawns uint8 // by direction
}

// A queue is fifo_queue.sv.
type queue[W any] struct {
	words      W
	head, tail uint16
}

// units is fifo_generator.sv and fifo_list.sv: all that works while a list is made.
type units struct {
	planes
	// By direction, the pieces that arrive in this cycle, and those of them that are pawns or go on.
	arriving, pawns, sliding [8]uint64

	squares      [64]queue[[8]word]
	columns      [8]queue[[64]word]
	top          queue[[512]word]
	squaresReady uint64
	columnsReady uint8
	// The words that the gatherers carry; one that has no valid slot is none.
	toColumn [8]word
	toTop    word
	carrying uint8 // the columns that do
}

// run makes the list, and returns the cycles that it takes.
func (u *units) run(ranks *[8]uint32, flags uint32, moves []move) (list []move, cycles int) {
	u.load(ranks)
	u.launch()
	u.top.head, u.top.tail = 0, 0

	// The list takes a move a cycle, and pops a word as it takes the last move of the one before.
	moves = u.specials(flags, moves)
	nextPop := 1 + len(moves)
	for holding := true; holding || u.squaresReady != 0 || u.carrying|u.columnsReady|u.toTop.valid != 0 || u.top.head != u.top.tail; {
		cycles++
		if cycles >= nextPop && u.top.head != u.top.tail {
			w := u.top.words[u.top.head&511]
			u.top.head++
			moves, nextPop = u.unpack(w, moves), cycles+bits.OnesCount8(w.valid)
		}
		u.gather()
		if holding {
			holding = u.step(uint8(cycles))
		}
	}
	if len(moves) > 0 {
		cycles = max(cycles, nextPop+1) // the last move passes the filter
	}
	return moves, cycles + 2 // the launch, and the cycle that finds all idle
}

func (u *units) launch() {
	for d, step := range steps {
		u.sliding[d], u.pawns[d] = step.shift(u.sliders(chess.White, d)), 0
		if d == north || d == northEast || d == northWest {
			u.pawns[d] = step.shift(u.of[chess.Pawn])
		}
		u.arriving[d] = u.sliding[d] | u.pawns[d] | step.shift(u.of[chess.King])
	}
}

// step is a cycle of the 64 fifo_square.sv. It reports whether the knights are still held.
func (u *units) step(distance uint8) bool {
	var valid [8]uint64
	var moving uint64
	empty, pawns := u.empty(), u.pawns
	for d, step := range steps {
		moving |= u.arriving[d]
		pawnsLand, pawnsGoOn := u.black, uint64(0)
		if d == north {
			pawnsLand, pawnsGoOn = empty, empty&(firstRank<<2)
		}
		valid[d] = u.arriving[d]&^pawns[d]&^u.white | pawns[d]&pawnsLand
		u.sliding[d], u.pawns[d] = step.shift(u.sliding[d]&empty), step.shift(pawns[d]&pawnsGoOn)
		u.arriving[d] = u.sliding[d] | u.pawns[d]
	}
	if moving == 0 {
		for d, jump := range jumps {
			valid[d], distance = jump.shift(u.of[chess.Knight])&^u.white, 0
		}
	}

	var pushed uint64
	for d, plane := range valid {
		for ; plane != 0; plane &= plane - 1 {
			to := bits.TrailingZeros64(plane) & 63
			q := &u.squares[to]
			if pushed>>to&1 == 0 {
				pushed |= 1 << to
				q.tail++
				q.words[(q.tail-1)&7] = word{to: uint8(to), distance: distance}
			}
			w := &q.words[(q.tail-1)&7]
			w.valid, w.pawns = w.valid|1<<d, w.pawns|uint8(pawns[d]>>to&1)<<d
		}
	}
	u.squaresReady |= pushed
	return moving != 0
}

// gather is a cycle of the nine fifo_gatherer.sv. The last stage goes first, so that each
// sees its sources as the cycle began.
func (u *units) gather() {
	if u.toTop.valid != 0 {
		u.top.words[u.top.tail&511], u.toTop.valid = u.toTop, 0
		u.top.tail++
	}
	if u.columnsReady != 0 {
		q := &u.columns[bits.TrailingZeros8(u.columnsReady)&7]
		u.toTop = q.words[q.head&63]
		q.head++
		if q.head == q.tail {
			u.columnsReady &= u.columnsReady - 1
		}
	}
	for u.columnsReady |= u.carrying; u.carrying != 0; u.carrying &= u.carrying - 1 {
		file := bits.TrailingZeros8(u.carrying) & 7
		q := &u.columns[file]
		q.words[q.tail&63] = u.toColumn[file]
		q.tail++
	}
	for rest := u.squaresReady; rest != 0; {
		s := bits.TrailingZeros64(rest) & 63
		q := &u.squares[s]
		u.toColumn[s>>3], u.carrying = q.words[q.head&7], u.carrying|1<<(s>>3)
		q.head++
		if q.head == q.tail {
			u.squaresReady &^= 1 << s
		}
		rest &^= 0xff << (s &^ 7)
	}
}

// unpack appends the moves of a word's valid slots.
func (u *units) unpack(w word, moves []move) []move {
	capture := move(u.black>>(w.to&63)&1) * moveCapture
	for rest := w.valid; rest != 0; rest &= rest - 1 {
		d := bits.TrailingZeros8(rest) & 7
		flags, travelled := capture, int(w.distance)*steps[d].delta
		if w.distance == 0 {
			travelled = jumps[d].delta
		}
		if w.pawns>>d&1 != 0 {
			flags |= movePawn | move(w.distance/2)*moveDoubleStep | move(w.to&7/7)*movePromotion
		}
		moves = append(moves, newMove(flags, w.to-uint8(travelled), w.to))
	}
	return moves
}
