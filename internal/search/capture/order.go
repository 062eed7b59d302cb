package capture

import (
	"cmp"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// values are in centipawns. The king's only has to outweigh the others.
var values = [8]int{chess.Pawn: 100, chess.Knight: 300, chess.Bishop: 300, chess.Rook: 500, chess.Queen: 900, chess.King: 10_000}

// A pair is a kind of capture.
type pair struct{ aggressor, victim chess.PieceType }

func (p pair) difference() int { return values[p.victim] - values[p.aggressor] }

// A ranking gives a pair its place in an order: the lowest first. Ties go by order 1.
type ranking func(pair) int

func bigVictims(p pair) int      { return -int(p.victim) }
func smallVictims(p pair) int    { return int(p.victim) }
func bigAggressors(p pair) int   { return -int(p.aggressor) }
func smallAggressors(p pair) int { return int(p.aggressor) }
func highDifference(p pair) int  { return -p.difference() }
func lowDifference(p pair) int   { return p.difference() }

func bigVictimsAndAggressors(p pair) int { return 8*bigVictims(p) + bigAggressors(p) }

// equalAt is highDifference with the equal captures moved to the front (-1) or the back (1).
func equalAt(end int) ranking {
	return func(p pair) int { return cmp.Or(highDifference(p), end*values[chess.King]) }
}

// An Order is one of the thesis' Figure 5.1.
type Order struct {
	Name, Summary string
	rankings      [2]ranking // by the colour that captures
	// leavesEarly is Algorithm 5.1: after a capture that is too small, no later one is larger.
	leavesEarly bool
}

// DefaultOrder is the one that searches the fewest nodes.
const DefaultOrder = "1a"

var orders = []Order{
	{"1", "the biggest victim, by the smallest aggressor", [2]ranking{bigVictims, bigVictims}, false},
	{"1a", "as 1, leaving a node at the first capture that is too small", [2]ranking{bigVictims, bigVictims}, true},
	{"2", "the highest difference of victim and aggressor", [2]ranking{highDifference, highDifference}, false},
	{"3", "the smallest victim", [2]ranking{smallVictims, smallVictims}, false},
	{"4", "the biggest victim, by the biggest aggressor", [2]ranking{bigVictimsAndAggressors, bigVictimsAndAggressors}, false},
	{"5", "equal captures, good ones, bad ones", [2]ranking{equalAt(-1), equalAt(-1)}, false},
	{"6", "good captures, bad ones, equal ones", [2]ranking{equalAt(1), equalAt(1)}, false},
	{"7", "White as 1, Black as 3", [2]ranking{bigVictims, smallVictims}, false},
	{"8", "White as 3, Black as 1", [2]ranking{smallVictims, bigVictims}, false},
	{"9", "White as 2, Black as D", [2]ranking{highDifference, lowDifference}, false},
	{"A", "White as D, Black as 2", [2]ranking{lowDifference, highDifference}, false},
	{"B", "the smallest aggressor", [2]ranking{smallAggressors, smallAggressors}, false},
	{"C", "the biggest aggressor", [2]ranking{bigAggressors, bigAggressors}, false},
	{"D", "the lowest difference of victim and aggressor", [2]ranking{lowDifference, lowDifference}, false},
}

// Orders returns all fourteen.
func Orders() []Order { return slices.Clone(orders) }

// FindOrder returns the order of that name, in any case.
func FindOrder(name string) (Order, error) {
	return text.Find("order", name, orders, func(o Order) string { return o.Name })
}

// An entry is a word of CAP_ROM: one man against another.
type entry struct {
	aggressor, victim uint8 // slots
	runEnd            uint8 // the last of the entries from here on that have this victim
}

// An orderingROM is CAP_ROM. A node's state word is its address: the side to move above
// eight bits of progress.
type orderingROM [2 * slots * slots]entry

// build fills the ROM for men of those kinds.
func (r *orderingROM) build(o Order, kinds *[2 * slots]chess.PieceType) {
	pairOf := func(e entry) pair { return pair{kinds[e.aggressor], kinds[e.victim]} }
	for side, rank := range o.rankings {
		half := r[side*slots*slots:][:slots*slots]
		for i := range half {
			aggressor, victim := uint8(side*slots+i%slots), uint8((1-side)*slots+i/slots)
			half[i] = entry{aggressor: aggressor, victim: victim}
		}
		slices.SortStableFunc(half, func(x, y entry) int {
			a, b := pairOf(x), pairOf(y)
			return cmp.Or(rank(a)-rank(b), bigVictims(a)-bigVictims(b), smallAggressors(a)-smallAggressors(b))
		})
		for i := len(half) - 1; i >= 0; i-- {
			half[i].runEnd = uint8(i)
			if i+1 < len(half) && half[i+1].victim == half[i].victim {
				half[i].runEnd = half[i+1].runEnd
			}
		}
	}
}
