package search

// MaxPly is the length of the longest line that a search follows.
const MaxPly = 128

// Score is a value for the side to move: centipawns, or near ±Mate a forced
// mate, less the plies from the root to it.
type Score int32

// The fixed points of the scale. All fit in 16 bits.
const (
	Draw     Score = 0
	Mate     Score = 30000
	Infinite Score = Mate + 1

	// SlowestMate allows for a transposition table, which can add one line to another.
	SlowestMate = Mate - 2*MaxPly
)

// MateAt is the score of the side that mates at that ply.
func MateAt(ply int) Score { return Mate - Score(ply) }

// MatedAt is the score of the side that is mated at that ply.
func MatedAt(ply int) Score { return Score(ply) - Mate }

// IsMate reports whether one side can force mate.
func (s Score) IsMate() bool { return s >= SlowestMate || s <= -SlowestMate }

// MatePlies is the distance to the mate, for either side.
func (s Score) MatePlies() int { return int(Mate - max(s, -s)) }

// MateMoves is the number of moves to the mate, negative for the side that loses.
func (s Score) MateMoves() int {
	if s > 0 {
		return (s.MatePlies() + 1) / 2
	}
	return -s.MatePlies() / 2
}
