package array

import "math/bits"

const (
	fileA      uint64 = 0x0101010101010101
	fileH             = fileA << 7
	notA, notH        = ^fileA, ^fileH
	backRanks  uint64 = 0xff | 0xff<<56
)

// rise returns the squares that sources reach by repeating a shift to the left,
// through open squares; landing excludes the file that a shift would wrap onto.
// Three doublings do what the circuit's seven steps do.
func rise(sources, open, landing uint64, shift uint) uint64 {
	open &= landing
	sources |= open & (sources << shift)
	open &= open << shift
	sources |= open & (sources << (2 * shift))
	sources |= open & (open << (2 * shift)) & (sources << (4 * shift))
	return sources << shift & landing
}

// fall is rise with shifts to the right.
func fall(sources, open, landing uint64, shift uint) uint64 {
	open &= landing
	sources |= open & (sources >> shift)
	open &= open >> shift
	sources |= open & (sources >> (2 * shift))
	sources |= open & (open >> (2 * shift)) & (sources >> (4 * shift))
	return sources >> shift & landing
}

// straightRays returns what the sources hit along files and along ranks.
func straightRays(sources, empty uint64) (file, rank uint64) {
	return rise(sources, empty, ^uint64(0), 8) | fall(sources, empty, ^uint64(0), 8),
		rise(sources, empty, notA, 1) | fall(sources, empty, notH, 1)
}

// diagonalRays returns what the sources hit along the two kinds of diagonal.
func diagonalRays(sources, empty uint64) (rising, falling uint64) {
	return rise(sources, empty, notA, 9) | fall(sources, empty, notH, 9),
		rise(sources, empty, notH, 7) | fall(sources, empty, notA, 7)
}

func sideways(plane uint64) uint64 { return plane<<1&notA | plane>>1&notH }

func knightJumps(plane uint64) uint64 {
	one := sideways(plane)
	two := (plane&notH)<<1&notH<<1 | (plane&notA)>>1&notA>>1
	return one<<16 | one>>16 | two<<8 | two>>8
}

func kingSteps(plane uint64) uint64 {
	row := plane | sideways(plane)
	return sideways(plane) | row<<8 | row>>8
}

// advance moves a plane one rank up, or down if south is 1.
func advance(plane uint64, south uint8) uint64 {
	if south != 0 {
		return plane >> 8
	}
	return plane << 8
}

// pushes returns where pawn signals go along the file, the third rank of the side
// to move relaying them.
func pushes(sources, empty uint64, black, south uint8) uint64 {
	step := advance(sources, south)
	return step | advance(step&empty&(0xff<<((16+24*black)&63)), south)
}

// A wire is a rank, file or diagonal, cut in two at one square.
type wire struct{ below, above uint64 }

// hits returns what a signal from the cut reaches before it is stopped. For a
// lone transmitter this is the same as rise and fall, and much cheaper.
func (w *wire) hits(occupied uint64) uint64 {
	nearestBelow := uint64(1) << ((bits.Len64(w.below&occupied|1) - 1) & 63)
	above := w.above & occupied
	return (w.below | w.above) & (above ^ (above - nearestBelow))
}

// A wiring is all that is connected to one square.
type wiring struct {
	file, rank, rising, falling wire
	straight, diagonal          uint64 // the wires' squares
	knight, king                uint64
}

var wirings = func() (all [64]wiring) {
	for s := range all {
		bit := uint64(1) << s
		cut := func(line uint64) wire { return wire{line & (bit - 1), line &^ (bit - 1)} }
		file, rank := straightRays(bit, ^uint64(0))
		rising, falling := diagonalRays(bit, ^uint64(0))
		all[s] = wiring{
			file: cut(file), rank: cut(rank), rising: cut(rising), falling: cut(falling),
			straight: file | rank, diagonal: rising | falling,
			knight: knightJumps(bit), king: kingSteps(bit),
		}
	}
	return all
}()

// sliders returns which of the given pieces are rooks, bishops or queens that bear
// on the square.
func (w *wiring) sliders(b *Board, pieces, occupied uint64) (hit uint64) {
	if sliders := pieces & w.straight & (b.kind[Rook] | b.kind[Queen]); sliders != 0 {
		hit |= sliders & (w.file.hits(occupied) | w.rank.hits(occupied))
	}
	if sliders := pieces & w.diagonal & (b.kind[Bishop] | b.kind[Queen]); sliders != 0 {
		hit |= sliders & (w.rising.hits(occupied) | w.falling.hits(occupied))
	}
	return hit
}

// kingSignal returns the squares next to the king, or none for NoKing.
func kingSignal(king Square) uint64 {
	if king >= NoKing {
		return 0
	}
	return wirings[king].king
}
