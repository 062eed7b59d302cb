package array

import "math/bits"

// An Arbiter is the order of the squares that feed the arbiter tree, which
// decides ties. The tree returns the first square of the highest priority, and so
// does the model, without climbing level by level.
type Arbiter struct {
	squares [64]Square
	// seats[rank][files] is the first seat among those squares of the rank.
	seats [8][256]uint8
}

// The two arbiters: ties go to the centre, or in raster order from h8.
var (
	Centre = newArbiter(centreSeat)
	Raster = newArbiter(func(seat int) Square { return Square(63 - seat) })
)

// centreSeat gives each four seats a square of the quarter a1 to d4 and its three
// mirror images, in order of distance from the centre.
func centreSeat(seat int) Square {
	quarter := [16]Square{0o33, 0o32, 0o23, 0o22, 0o31, 0o13, 0o21, 0o12, 0o11, 0o30, 0o03, 0o20, 0o02, 0o10, 0o01, 0o00}
	return quarter[seat/4] ^ [4]Square{0o00, 0o07, 0o70, 0o77}[seat%4]
}

func newArbiter(squareOf func(seat int) Square) *Arbiter {
	a := new(Arbiter)
	var seatOf [64]uint8
	for seat := range a.squares {
		a.squares[seat] = squareOf(seat)
		seatOf[squareOf(seat)] = uint8(seat)
	}
	for rank := range a.seats {
		a.seats[rank][0] = 64
		for files := uint8(1); files != 0; files++ {
			a.seats[rank][files] = min(a.seats[rank][files&(files-1)], seatOf[8*rank+bits.TrailingZeros8(files)])
		}
	}
	return a
}

// Seat returns a square's place in the order of ties, from 0.
func (a *Arbiter) Seat(s Square) int { return int(a.seats[s>>3&7][1<<(s&7)]) }

// tie returns the first seated square of a plane; for none, that of seat 0.
func (a *Arbiter) tie(plane uint64) Square {
	if plane&(plane-1) == 0 && plane != 0 {
		return Square(bits.TrailingZeros64(plane))
	}
	s := &a.seats
	low := min(int(s[0][uint8(plane)]), int(s[1][uint8(plane>>8)]), int(s[2][uint8(plane>>16)]), int(s[3][uint8(plane>>24)]))
	high := min(int(s[4][uint8(plane>>32)]), int(s[5][uint8(plane>>40)]), int(s[6][uint8(plane>>48)]), int(s[7][plane>>56]))
	return a.squares[min(low, high)&63]
}

// mostValuable arbitrates among occupied squares, of which there is at least one.
func (a *Arbiter) mostValuable(b *Board, applying uint64) Winner {
	if applying&(applying-1) == 0 {
		s := Square(bits.TrailingZeros64(applying)) & 63
		return Winner{b.piece[s] & 7, s}
	}
	kind := Queen
	for applying&b.kind[kind&7] == 0 {
		kind--
	}
	return Winner{kind, a.tie(applying & b.kind[kind&7])}
}

// leastValuable is mostValuable with every priority negated.
func (a *Arbiter) leastValuable(b *Board, applying uint64) Winner {
	kind := King
	for applying&b.kind[kind&7] == 0 {
		kind++
	}
	return Winner{-kind & 7, a.tie(applying & b.kind[kind&7])}
}

// kingLast gives the priorities 6 to 1 to pawn, knight, bishop, rook, queen and king.
func (a *Arbiter) kingLast(b *Board, applying uint64) Winner {
	for kind := Pawn; kind <= Queen; kind++ {
		if these := applying & b.kind[kind&7]; these != 0 {
			return Winner{9 - kind, a.tie(these)}
		}
	}
	return Winner{King, a.tie(applying)}
}

// first arbitrates between two planes, each of one priority, the higher first.
func (a *Arbiter) first(high uint64, highPriority uint8, low uint64, lowPriority uint8) Winner {
	switch {
	case high != 0:
		return Winner{highPriority, a.tie(high)}
	case low != 0:
		return Winner{lowPriority, a.tie(low)}
	}
	return Winner{Nothing, a.tie(0)}
}
