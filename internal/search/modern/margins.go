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

	maxPly = search.MaxPly
)

// Aspiration windows.
const (
	aspirationDepth  = 4
	aspirationWindow = 16
)

// Pruning a whole node. A margin is per ply of depth.
const (
	reverseFutilityDepth  = 6
	reverseFutilityMargin = 85

	nullMoveDepth       = 3
	nullMoveReduction   = 4
	nullMoveDepthPerPly = 3   // one more ply of reduction for so much depth,
	nullMoveEvalPerPly  = 230 // and for so much evaluation above beta,
	nullMoveMostByEval  = 1   // up to this
	nullMoveVerifyDepth = 14

	probCutDepth     = 5
	probCutReduction = 4
	probCutMargin    = 230 // in all

	iirDepth = 4 // a node this deep with no TT move is searched a ply less

	hindsightReduction = 3 * onePly // a move reduced this much that did not turn out bad gets a ply back
)

// Pruning a move.
const (
	lateMoveBase = 3 // quiet moves tried, beside the square of the depth

	futilityDepth  = 4
	futilityBase   = 130
	futilityMargin = 125

	historyPruneDepth  = 4
	historyPruneMargin = 3000

	// These are in the units of the exchange values.
	quietSEEMargin   = 22 // times the square of the depth
	captureSEEMargin = 95
)

// Attacks on the king.
const (
	dangerDepth     = 12
	sacrificeMargin = 400
)

// Singular extensions.
const (
	singularDepth        = 6
	singularDepthSlack   = 3
	singularMargin       = 20 // sixteenths per ply
	doubleExtensionBelow = 14
	tripleExtensionBelow = 100
)

// Late-move reductions (LMR), in 1024ths of a ply.
const (
	onePly = 1024

	reductionBase        = 800
	reductionScale       = 420 // times ln(depth) × ln(moves tried)
	captureDiscount      = 1100
	notPVPenalty         = 900
	ttPVDiscount         = 800
	cutNodePenalty       = 1500
	worseningPenalty     = 650
	checkDiscount        = 850
	ttCapturePenalty     = 800
	refutedPenalty       = 700 // when the node below has been failing high
	killerDiscount       = 700
	historyPerPly        = 10000
	attackDiscount       = 2048
	rootDiscount         = 4096
	mostForcingReduction = 2048 // of a capture or a check

	deeperMargin    = 50
	shallowerMargin = 9
)

// The quiescence search.
const (
	standPatMargin = 220
	lateCaptures   = 2
)

// Histories.
const (
	mostHistory  = 16384
	bonusPerPly  = 220
	bonusOffset  = 120
	mostBonus    = 2000
	clearBetaWin = 90 // a cut-off by this much counts as a ply deeper

	mostCorrection = 1024
	// A correction is the sum of its histories over this.
	correctionDivisor = 17
)

// count turns a condition into a number, for the margins that depend on one.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func isMate(score int) bool { return score >= slowestMate || score <= -slowestMate }
