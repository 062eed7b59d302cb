//go:build !tune

package modern

// This is the table of margins. A row is a name, a value, and in its comment the range and the
// step for tuning. Package gen turns the rows into the variables of the tuning build.

var margins []margin

// Aspiration windows.
const (
	aspirationWindow = 16  // 6 to 40 by 3
	aspirationGrowth = 526 // 200 to 1024 by 70; in 1024ths
)

// The static evaluation.
const (
	tempo     = 0   // -40 to 40 by 6
	fadePlies = 199 // 110 to 400 by 20; the plies without progress that would leave nothing of it

	// The weights of the correction histories, in 1024ths.
	pawnCorrection         = 76  // 20 to 200 by 12
	pieceCorrection        = 81  // 20 to 200 by 10
	continuationCorrection = 39  // 0 to 200 by 12
	followUpCorrection     = 40  // 0 to 200 by 12
	correctionRate         = 172 // 40 to 300 by 18
)

// Pruning a whole node.
const (
	hindsightExtension = 3237 // 1500 to 5000 by 300; the reduction after which a good move gets a ply back
	hindsightReduction = 108  // 30 to 300 by 20; the loss in evaluation after which a reduced move loses another

	razorBase   = 293 // 100 to 600 by 35
	razorMargin = 167 // 80 to 400 by 22; times the square of the depth

	reverseFutilityDepth      = 9   // 5 to 14 by 1
	reverseFutilityMargin     = 79  // 35 to 140 by 7; per ply
	reverseFutilityImproving  = 64  // 10 to 150 by 10
	reverseFutilityWorsening  = 15  // 0 to 60 by 6
	reverseFutilityCorrection = 473 // 0 to 1500 by 110; in 1024ths
	reverseFutilityLeast      = 19  // 0 to 60 by 6
	reverseFutilityFirm       = 531 // 0 to 1000 by 80

	nullMoveBase       = 143  // 0 to 350 by 22; by which the evaluation must beat beta,
	nullMoveMargin     = 10   // 0 to 40 by 3; less this per ply
	nullMoveReduction  = 4358 // 2500 to 7000 by 320
	nullMovePerPly     = 304  // 150 to 550 by 32
	nullMoveEvalPerPly = 165  // 80 to 400 by 22

	probCutMargin    = 150 // 80 to 350 by 18
	probCutImproving = 33  // 0 to 120 by 10
	probCutExchange  = 606 // 200 to 1100 by 70; exchange values for 1024 units of score
	ttProbCutMargin  = 303 // 150 to 600 by 35
)

// Pruning a move.
const (
	lateMoveBase          = 1617 // 500 to 4000 by 250; in 1024ths of a move,
	lateMoveScale         = 391  // 250 to 900 by 50; and times the square of the depth
	lateMoveBaseImproving = 2816 // 1500 to 7000 by 380
	lateMoveImproving     = 1176 // 600 to 1700 by 85

	pruningHistory = 115 // 30 to 300 by 18; 1024ths of a ply for 1024 of history

	futilityDepth  = 9   // 5 to 14 by 1
	futilityBase   = 106 // 20 to 280 by 17
	futilityMargin = 93  // 50 to 200 by 10

	historyPruneMargin = 4742 // 1000 to 7000 by 400

	captureFutilityBase    = 192 // 50 to 400 by 28
	captureFutilityMargin  = 192 // 80 to 350 by 22
	captureFutilityHistory = 15  // 0 to 40 by 4; for 1024 of history

	// These are in the units of the exchange values.
	quietSEEMargin   = 19 // 5 to 45 by 3; times the square of the depth
	captureSEEMargin = 85 // 40 to 170 by 9
	captureSEEBonus  = 16 // 0 to 60 by 5; for 1024 of history
)

// Extensions.
const (
	singularDepth        = 6  // 4 to 9 by 1
	singularMargin       = 59 // 24 to 128 by 7; 64ths per ply
	singularTTPVMargin   = 50 // 0 to 128 by 11
	doubleExtensionBelow = 10 // 0 to 40 by 3
	tripleExtensionBelow = 85 // 30 to 200 by 13
	lowDepthSingular     = 27 // 0 to 100 by 8; the evaluation below alpha at which a TT move counts as singular untested
)

// Late-move reductions (LMR), in 1024ths of a ply.
const (
	reductionBase      = 941  // 200 to 1500 by 90
	reductionScale     = 382  // 250 to 650 by 26; times ln(depth) × ln(moves tried)
	reductionOffset    = 892  // 0 to 2000 by 140
	captureDiscount    = 1090 // 0 to 2200 by 150
	notPVPenalty       = 1150 // 0 to 2000 by 140
	ttPVDiscount       = 1088 // 0 to 2000 by 140
	ttPVFailLowPenalty = 887  // 0 to 1600 by 140
	ttDepthDiscount    = 449  // 0 to 1600 by 140
	cutNodePenalty     = 1884 // 500 to 3200 by 180
	worseningPenalty   = 670  // 0 to 1600 by 120
	checkDiscount      = 901  // 0 to 2000 by 140
	ttCapturePenalty   = 1008 // 0 to 2000 by 140
	refutedPenalty     = 678  // 0 to 1800 by 140; when the node below has been failing high
	killerDiscount     = 582  // 0 to 1800 by 140
	correctionDiscount = 9    // 0 to 24 by 2; per unit of correction
	quietHistoryScale  = 54   // 40 to 260 by 14; for 1024 of history
	noisyHistoryScale  = 130  // 20 to 300 by 22

	deeperMargin    = 47 // 10 to 110 by 8
	shallowerMargin = 10 // 0 to 30 by 3
)

// The quiescence search.
const (
	standPatFirm       = 429 // 0 to 1000 by 90
	quiescenceFirm     = 515 // 0 to 1000 by 90
	quiescenceFutility = 141 // 60 to 400 by 24
	quiescenceSEE      = 66  // 0 to 130 by 12
	victimScale        = 674 // 400 to 1100 by 50; units of score for 256 of exchange value
)

// Histories and move ordering.
const (
	// The weights of a quiet move's histories, in sixteenths.
	butterflyWeight   = 11 // 4 to 40 by 3
	counterMoveWeight = 17 // 4 to 40 by 3
	followUpWeight    = 13 // 4 to 40 by 3
	fourPlyWeight     = 4  // 0 to 24 by 2

	bonusPerPly  = 295  // 80 to 450 by 24
	bonusOffset  = 97   // 0 to 300 by 25
	mostBonus    = 2653 // 1000 to 4000 by 220
	malusPerPly  = 287  // 80 to 800 by 36
	malusOffset  = 82   // 0 to 300 by 25
	mostMalus    = 1534 // 800 to 4000 by 220
	clearBetaWin = 70   // 20 to 200 by 14; a cut-off by this much counts as a ply deeper

	ttCutoffBonus   = 420  // 0 to 1500 by 110; in 1024ths of the usual one
	ttCutoffMalus   = 804  // 0 to 1500 by 110
	failLowBonus    = 496  // 0 to 1500 by 110
	failLowSurprise = 885  // 0 to 1800 by 140
	evalChangeBonus = 89   // 0 to 240 by 16; sixteenths per unit of evaluation
	evalChangeMost  = 1332 // 300 to 2400 by 150
	evalChangeShift = 207  // 0 to 700 by 60

	checkBonus        = 15203 // 0 to 32000 by 2200
	minorThreatBonus  = 7096  // 0 to 20000 by 1500; for a piece that leaves the attack of a lesser one, and against one that enters it
	rookThreatBonus   = 11864 // 0 to 26000 by 1900
	queenThreatBonus  = 18225 // 0 to 36000 by 2500
	victimOrder       = 22    // 8 to 40 by 2
	goodCaptureLoss   = 10    // -60 to 120 by 14
	goodCaptureByRank = 27    // 0 to 70 by 5; exchange values for 1024 of history
)

// The clock, in thousandths.
const (
	clockPart     = 36   // 18 to 70 by 3; of the time left, for a move's soft limit
	incrementPart = 600  // 300 to 1000 by 55
	hardLimit     = 4500 // 2500 to 7500 by 380; of the soft one

	unstableStretch = 1650 // 1100 to 2400 by 95; after a change of the best move
	stableStretch   = 850  // 550 to 1200 by 45
	effortBase      = 1550 // 1200 to 2100 by 65; less the best move's share of the nodes
	effortScale     = 1300 // 800 to 2000 by 85
	fallStretch     = 8    // 0 to 24 by 2; per unit by which the score has fallen
	leastByFall     = 850  // 600 to 1000 by 35
	mostByFall      = 1500 // 1100 to 2200 by 90
)
