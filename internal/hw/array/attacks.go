package array

// This file brings the planes out from under the arbiter, as gatemaster_array.sv does.

// Attacks are what the squares receive, by the way it comes.
type Attacks struct {
	File, Rank, Rising, Falling, Knight, King, Pawn uint64
}

// All returns the squares that are attacked in any way.
func (a *Attacks) All() uint64 {
	return a.File | a.Rank | a.Rising | a.Falling | a.Knight | a.King | a.Pawn
}

// Twice returns those that are attacked in two different ways.
func (a *Attacks) Twice() (twice uint64) {
	var once uint64
	for _, way := range [...]uint64{a.File, a.Rank, a.Rising, a.Falling, a.Knight, a.King, a.Pawn} {
		once, twice = once|way, twice|once&way
	}
	return twice
}

// Occupied returns the plane of all men.
func (b *Board) Occupied() uint64 { return b.side[0] | b.side[1] }

// Kinds returns the plane of both sides' men of one kind.
func (b *Board) Kinds(kind Kind) uint64 { return b.kind[kind&7] }

// Transmit lets some men of one side transmit as themselves. Rays pass only the open squares.
func (b *Board) Transmit(a *Attacks, senders, open uint64, black uint8) {
	a.File, a.Rank = straightRays(senders&(b.kind[Rook]|b.kind[Queen]), open)
	a.Rising, a.Falling = diagonalRays(senders&(b.kind[Bishop]|b.kind[Queen]), open)
	a.Knight, a.King = knightJumps(senders&b.kind[Knight]), kingSteps(senders&b.kind[King])
	a.Pawn = PawnAttacks(senders&b.kind[Pawn], black)
}

// PawnAttacks returns what pawns of White (0) or Black (1) attack.
func PawnAttacks(pawns uint64, black uint8) uint64 { return sideways(advance(pawns, black)) }

// Ahead returns the squares in front of a side's pawns.
func Ahead(pawns uint64, black uint8) uint64 { return advance(pawns, black) }

// Pushes returns the empty squares to which a side's pawns can step.
func Pushes(pawns, empty uint64, black uint8) uint64 {
	return pushes(pawns, empty, black, black) & empty
}

// Reach returns what a piece of a kind, no pawn, attacks from a square.
func Reach(kind Kind, s Square, occupied uint64) (reach uint64) {
	w := &wirings[s&63]
	switch kind {
	case Knight:
		return w.knight
	case King:
		return w.king
	}
	if kind != Bishop {
		reach = w.file.hits(occupied) | w.rank.hits(occupied)
	}
	if kind != Rook {
		reach |= w.rising.hits(occupied) | w.falling.hits(occupied)
	}
	return reach
}

// Attackers lets a square transmit as the super-piece, and returns those of the listeners that it hits the way they move.
func (b *Board) Attackers(s Square, listeners uint64) uint64 {
	w, bit := &wirings[s&63], uint64(1)<<(s&63)
	pawns := b.side[0]&sideways(bit>>8) | b.side[1]&sideways(bit<<8)
	return w.sliders(b, listeners, b.Occupied()) | listeners&(w.knight&b.kind[Knight]|w.king&b.kind[King]|pawns&b.kind[Pawn])
}
