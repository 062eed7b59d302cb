// Package layout is what package vector and the generator of its assembly must
// agree on: the directions, and where each word lies in memory.
package layout

// The planes of a board: five words, with the side to move playing up.
// Three of them spell each piece:
//
//	          pawn  knight  bishop  rook  queen  king
//	Straight   .      .       .      x      x     x
//	Diagonal   .      x       x      .      x     .
//	Short      x      x       .      .      .     x
const (
	Straight = iota
	Diagonal
	Short
	Own    // the men of the side to move
	Rights // unmoved kings and castling rooks; on the sixth rank, the passed square
	Planes
)

// The sets that hold a board's legal moves, all but en passant. Below KingSteps
// there is one for each of the Directions: the squares reached that way.
const (
	KingSteps = len(Directions) + iota
	// Promotions has a rank for each of PawnDirections, from the eighth down.
	Promotions
	// Special has the rooks that can castle, and on the fourth rank the double
	// steps that land beside an enemy pawn.
	Special
	Sets
)

// The words that describe castling on one wing.
const (
	Unmoved = iota // the king and the rook
	Vacant         // the squares that must be empty
	Safe           // the squares that must not be attacked
	WingWords
)

const (
	// MaxLanes is the number of boards in the widest register.
	MaxLanes = 8
	// Stride is the length of a batch's planes in words. It is no multiple of
	// the page size, so that they fall in different cache sets.
	Stride = 3688
)

// Ranks and files, as sets of squares.
const (
	Rank1     uint64 = 0xff
	Rank3            = Rank1 << 16
	Rank6            = Rank1 << 40
	Rank8            = Rank1 << 56
	BackRanks        = Rank1 | Rank8
	FileA     uint64 = 0x0101010101010101
)

// A Direction is a step across the board.
type Direction struct {
	Shift int    // how far it moves a bit
	Files uint64 // the files on which it can land
}

// Indexes into Directions. The opposite of ray d is d^1, and its axis is d/2.
const (
	North = iota
	South
	East
	West
	NorthEast
	SouthWest
	NorthWest
	SouthEast
	Rays // the knight's jumps follow
)

// Directions are the eight rays and the eight jumps of a knight.
var Directions = [...]Direction{
	direction(0, 1), direction(0, -1), direction(1, 0), direction(-1, 0),
	direction(1, 1), direction(-1, -1), direction(-1, 1), direction(1, -1),
	direction(1, 2), direction(-1, -2), direction(1, -2), direction(-1, 2),
	direction(2, 1), direction(-2, -1), direction(2, -1), direction(-2, 1),
}

// PawnDirections are the ways in which a pawn advances.
var PawnDirections = [...]int{North, NorthEast, NorthWest}

func direction(files, ranks int) Direction {
	d := Direction{Shift: 8*ranks + files}
	for i := range 8 {
		if from := i - files; from >= 0 && from < 8 {
			d.Files |= FileA << i
		}
	}
	return d
}
