// Code generated from margins.go by package gen. DO NOT EDIT.

//go:build tune

package modern

var (
	aspirationWindow          = 14
	aspirationGrowth          = 450
	tempo                     = 0
	fadePlies                 = 200
	pawnCorrection            = 90
	pieceCorrection           = 65
	continuationCorrection    = 60
	followUpCorrection        = 40
	correctionRate            = 128
	hindsightExtension        = 3000
	hindsightReduction        = 120
	razorBase                 = 300
	razorMargin               = 200
	reverseFutilityDepth      = 9
	reverseFutilityMargin     = 75
	reverseFutilityImproving  = 75
	reverseFutilityWorsening  = 15
	reverseFutilityCorrection = 400
	reverseFutilityLeast      = 15
	reverseFutilityFirm       = 550
	nullMoveBase              = 140
	nullMoveMargin            = 16
	nullMoveReduction         = 4600
	nullMovePerPly            = 340
	nullMoveEvalPerPly        = 200
	probCutMargin             = 190
	probCutImproving          = 45
	probCutExchange           = 500
	ttProbCutMargin           = 330
	lateMoveBase              = 1700
	lateMoveScale             = 512
	lateMoveBaseImproving     = 3200
	lateMoveImproving         = 1024
	pruningHistory            = 130
	futilityDepth             = 9
	futilityBase              = 120
	futilityMargin            = 110
	historyPruneMargin        = 3000
	captureFutilityBase       = 190
	captureFutilityMargin     = 190
	quietSEEMargin            = 17
	captureSEEMargin          = 90
	captureSEEBonus           = 16
	singularDepth             = 6
	singularMargin            = 56
	singularTTPVMargin        = 50
	doubleExtensionBelow      = 11
	tripleExtensionBelow      = 85
	lowDepthSingular          = 28
	reductionBase             = 800
	reductionScale            = 420
	reductionOffset           = 900
	captureDiscount           = 1100
	notPVPenalty              = 900
	ttPVDiscount              = 900
	ttPVFailLowPenalty        = 600
	ttDepthDiscount           = 500
	cutNodePenalty            = 1800
	worseningPenalty          = 650
	checkDiscount             = 850
	ttCapturePenalty          = 900
	refutedPenalty            = 800
	killerDiscount            = 600
	correctionDiscount        = 7
	quietHistoryScale         = 110
	noisyHistoryScale         = 130
	deeperMargin              = 40
	shallowerMargin           = 9
	standPatFirm              = 500
	quiescenceFirm            = 400
	quiescenceFutility        = 190
	quiescenceSEE             = 35
	victimScale               = 650
	bonusPerPly               = 220
	bonusOffset               = 110
	mostBonus                 = 2200
	malusPerPly               = 280
	malusOffset               = 90
	mostMalus                 = 1900
	clearBetaWin              = 80
	ttCutoffBonus             = 600
	ttCutoffMalus             = 600
	failLowBonus              = 500
	failLowSurprise           = 600
	evalChangeBonus           = 80
	evalChangeMost            = 950
	evalChangeShift           = 230
	checkBonus                = 16000
	minorThreatBonus          = 7000
	rookThreatBonus           = 10000
	queenThreatBonus          = 14000
	victimOrder               = 20
	goodCaptureLoss           = 20
	goodCaptureByRank         = 21
	clockPart                 = 36
	incrementPart             = 600
	hardLimit                 = 4500
	unstableStretch           = 1650
	stableStretch             = 850
	effortBase                = 1550
	effortScale               = 1300
	fallStretch               = 8
	leastByFall               = 850
	mostByFall                = 1500
)

var margins = []margin{
	{"aspirationWindow", &aspirationWindow, 6, 40, 3},
	{"aspirationGrowth", &aspirationGrowth, 200, 1024, 70},
	{"tempo", &tempo, -40, 40, 6},
	{"fadePlies", &fadePlies, 110, 400, 20},
	{"pawnCorrection", &pawnCorrection, 20, 200, 12},
	{"pieceCorrection", &pieceCorrection, 20, 200, 10},
	{"continuationCorrection", &continuationCorrection, 0, 200, 12},
	{"followUpCorrection", &followUpCorrection, 0, 200, 12},
	{"correctionRate", &correctionRate, 40, 300, 18},
	{"hindsightExtension", &hindsightExtension, 1500, 5000, 300},
	{"hindsightReduction", &hindsightReduction, 30, 300, 20},
	{"razorBase", &razorBase, 100, 600, 35},
	{"razorMargin", &razorMargin, 80, 400, 22},
	{"reverseFutilityDepth", &reverseFutilityDepth, 5, 14, 1},
	{"reverseFutilityMargin", &reverseFutilityMargin, 35, 140, 7},
	{"reverseFutilityImproving", &reverseFutilityImproving, 10, 150, 10},
	{"reverseFutilityWorsening", &reverseFutilityWorsening, 0, 60, 6},
	{"reverseFutilityCorrection", &reverseFutilityCorrection, 0, 1500, 110},
	{"reverseFutilityLeast", &reverseFutilityLeast, 0, 60, 6},
	{"reverseFutilityFirm", &reverseFutilityFirm, 0, 1000, 80},
	{"nullMoveBase", &nullMoveBase, 0, 350, 22},
	{"nullMoveMargin", &nullMoveMargin, 0, 40, 3},
	{"nullMoveReduction", &nullMoveReduction, 2500, 7000, 320},
	{"nullMovePerPly", &nullMovePerPly, 150, 550, 32},
	{"nullMoveEvalPerPly", &nullMoveEvalPerPly, 80, 400, 22},
	{"probCutMargin", &probCutMargin, 80, 350, 18},
	{"probCutImproving", &probCutImproving, 0, 120, 10},
	{"probCutExchange", &probCutExchange, 200, 1100, 70},
	{"ttProbCutMargin", &ttProbCutMargin, 150, 600, 35},
	{"lateMoveBase", &lateMoveBase, 500, 4000, 250},
	{"lateMoveScale", &lateMoveScale, 250, 900, 50},
	{"lateMoveBaseImproving", &lateMoveBaseImproving, 1500, 7000, 380},
	{"lateMoveImproving", &lateMoveImproving, 600, 1700, 85},
	{"pruningHistory", &pruningHistory, 30, 300, 18},
	{"futilityDepth", &futilityDepth, 5, 14, 1},
	{"futilityBase", &futilityBase, 20, 280, 17},
	{"futilityMargin", &futilityMargin, 50, 200, 10},
	{"historyPruneMargin", &historyPruneMargin, 1000, 7000, 400},
	{"captureFutilityBase", &captureFutilityBase, 50, 400, 28},
	{"captureFutilityMargin", &captureFutilityMargin, 80, 350, 22},
	{"quietSEEMargin", &quietSEEMargin, 5, 45, 3},
	{"captureSEEMargin", &captureSEEMargin, 40, 170, 9},
	{"captureSEEBonus", &captureSEEBonus, 0, 60, 5},
	{"singularDepth", &singularDepth, 4, 9, 1},
	{"singularMargin", &singularMargin, 24, 128, 7},
	{"singularTTPVMargin", &singularTTPVMargin, 0, 128, 11},
	{"doubleExtensionBelow", &doubleExtensionBelow, 0, 40, 3},
	{"tripleExtensionBelow", &tripleExtensionBelow, 30, 200, 13},
	{"lowDepthSingular", &lowDepthSingular, 0, 100, 8},
	{"reductionBase", &reductionBase, 200, 1500, 90},
	{"reductionScale", &reductionScale, 250, 650, 26},
	{"reductionOffset", &reductionOffset, 0, 2000, 140},
	{"captureDiscount", &captureDiscount, 0, 2200, 150},
	{"notPVPenalty", &notPVPenalty, 0, 2000, 140},
	{"ttPVDiscount", &ttPVDiscount, 0, 2000, 140},
	{"ttPVFailLowPenalty", &ttPVFailLowPenalty, 0, 1600, 140},
	{"ttDepthDiscount", &ttDepthDiscount, 0, 1600, 140},
	{"cutNodePenalty", &cutNodePenalty, 500, 3200, 180},
	{"worseningPenalty", &worseningPenalty, 0, 1600, 120},
	{"checkDiscount", &checkDiscount, 0, 2000, 140},
	{"ttCapturePenalty", &ttCapturePenalty, 0, 2000, 140},
	{"refutedPenalty", &refutedPenalty, 0, 1800, 140},
	{"killerDiscount", &killerDiscount, 0, 1800, 140},
	{"correctionDiscount", &correctionDiscount, 0, 24, 2},
	{"quietHistoryScale", &quietHistoryScale, 40, 260, 14},
	{"noisyHistoryScale", &noisyHistoryScale, 20, 300, 22},
	{"deeperMargin", &deeperMargin, 10, 110, 8},
	{"shallowerMargin", &shallowerMargin, 0, 30, 3},
	{"standPatFirm", &standPatFirm, 0, 1000, 90},
	{"quiescenceFirm", &quiescenceFirm, 0, 1000, 90},
	{"quiescenceFutility", &quiescenceFutility, 60, 400, 24},
	{"quiescenceSEE", &quiescenceSEE, 0, 130, 12},
	{"victimScale", &victimScale, 400, 1100, 50},
	{"bonusPerPly", &bonusPerPly, 80, 450, 24},
	{"bonusOffset", &bonusOffset, 0, 300, 25},
	{"mostBonus", &mostBonus, 1000, 4000, 220},
	{"malusPerPly", &malusPerPly, 80, 800, 36},
	{"malusOffset", &malusOffset, 0, 300, 25},
	{"mostMalus", &mostMalus, 800, 4000, 220},
	{"clearBetaWin", &clearBetaWin, 20, 200, 14},
	{"ttCutoffBonus", &ttCutoffBonus, 0, 1500, 110},
	{"ttCutoffMalus", &ttCutoffMalus, 0, 1500, 110},
	{"failLowBonus", &failLowBonus, 0, 1500, 110},
	{"failLowSurprise", &failLowSurprise, 0, 1800, 140},
	{"evalChangeBonus", &evalChangeBonus, 0, 240, 16},
	{"evalChangeMost", &evalChangeMost, 300, 2400, 150},
	{"evalChangeShift", &evalChangeShift, 0, 700, 60},
	{"checkBonus", &checkBonus, 0, 32000, 2200},
	{"minorThreatBonus", &minorThreatBonus, 0, 20000, 1500},
	{"rookThreatBonus", &rookThreatBonus, 0, 26000, 1900},
	{"queenThreatBonus", &queenThreatBonus, 0, 36000, 2500},
	{"victimOrder", &victimOrder, 8, 40, 2},
	{"goodCaptureLoss", &goodCaptureLoss, -60, 120, 14},
	{"goodCaptureByRank", &goodCaptureByRank, 0, 70, 5},
	{"clockPart", &clockPart, 18, 70, 3},
	{"incrementPart", &incrementPart, 300, 1000, 55},
	{"hardLimit", &hardLimit, 2500, 7500, 380},
	{"unstableStretch", &unstableStretch, 1100, 2400, 95},
	{"stableStretch", &stableStretch, 550, 1200, 45},
	{"effortBase", &effortBase, 1200, 2100, 65},
	{"effortScale", &effortScale, 800, 2000, 85},
	{"fallStretch", &fallStretch, 0, 24, 2},
	{"leastByFall", &leastByFall, 600, 1000, 35},
	{"mostByFall", &mostByFall, 1100, 2200, 90},
}
