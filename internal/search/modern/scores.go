package modern

import "github.com/gatechess/gatechess/internal/search"

// Scores are in the network's units, of which 250 are about a pawn.
const (
	draw        = 0
	mate        = int(search.Mate)
	slowestMate = int(search.SlowestMate)
	infinite    = int(search.Infinite)
	noScore     = infinite + 1
	mostEval    = 20000

	// A win by the tablebases counts its plies as a mate does, just below those.
	tablebaseWin = slowestMate - 1
	slowestWin   = tablebaseWin - 2*maxPly

	maxPly = search.MaxPly
	onePly = 1024 // in the units of a reduction
)

// count turns a condition into a number, for the margins that depend on one.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func abs(x int) int { return max(x, -x) }

func isMate(score int) bool { return abs(score) >= slowestMate }

// isDecisive reports whether a score is a proven win or loss, to which no margin applies.
func isDecisive(score int) bool { return abs(score) >= slowestWin }

// failFirm moves a score that has failed high part of the way, in 1024ths, back to beta. A
// bound from a shallow or pruned search promises more than it can keep.
func failFirm(score, beta, part int) int {
	if isDecisive(score) || isDecisive(beta) {
		return score
	}
	return score - (score-beta)*part/1024
}
