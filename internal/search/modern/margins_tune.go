// Code generated from margins.go by package gen. DO NOT EDIT.

//go:build tune

package modern

var (
	aspirationWindow          = 16
	aspirationGrowth          = 526
	tempo                     = 0
	fadePlies                 = 199
	pawnCorrection            = 76
	pieceCorrection           = 81
	continuationCorrection    = 39
	followUpCorrection        = 40
	correctionRate            = 172
	hindsightExtension        = 3237
	hindsightReduction        = 108
	razorBase                 = 293
	razorMargin               = 167
	reverseFutilityDepth      = 9
	reverseFutilityMargin     = 79
	reverseFutilityImproving  = 64
	reverseFutilityWorsening  = 15
	reverseFutilityCorrection = 473
	reverseFutilityLeast      = 19
	reverseFutilityFirm       = 531
	nullMoveBase              = 143
	nullMoveMargin            = 10
	nullMoveReduction         = 4358
	nullMovePerPly            = 304
	nullMoveEvalPerPly        = 165
	probCutMargin             = 150
	probCutImproving          = 33
	probCutExchange           = 606
	ttProbCutMargin           = 303
	lateMoveBase              = 1617
	lateMoveScale             = 391
	lateMoveBaseImproving     = 2816
	lateMoveImproving         = 1176
	pruningHistory            = 115
	futilityDepth             = 9
	futilityBase              = 106
	futilityMargin            = 93
	historyPruneMargin        = 4742
	captureFutilityBase       = 192
	captureFutilityMargin     = 192
	captureFutilityHistory    = 15
	quietSEEMargin            = 19
	captureSEEMargin          = 85
	captureSEEBonus           = 16
	singularDepth             = 6
	singularMargin            = 59
	singularTTPVMargin        = 50
	doubleExtensionBelow      = 10
	tripleExtensionBelow      = 85
	lowDepthSingular          = 27
	reductionBase             = 941
	reductionScale            = 382
	reductionOffset           = 892
	captureDiscount           = 1090
	notPVPenalty              = 1150
	ttPVDiscount              = 1088
	ttPVFailLowPenalty        = 887
	ttDepthDiscount           = 449
	cutNodePenalty            = 1884
	worseningPenalty          = 670
	checkDiscount             = 901
	ttCapturePenalty          = 1008
	refutedPenalty            = 678
	killerDiscount            = 582
	correctionDiscount        = 9
	quietHistoryScale         = 54
	noisyHistoryScale         = 130
	deeperMargin              = 47
	shallowerMargin           = 10
	standPatFirm              = 429
	quiescenceFirm            = 515
	quiescenceFutility        = 141
	quiescenceSEE             = 66
	victimScale               = 674
	butterflyWeight           = 11
	counterMoveWeight         = 17
	followUpWeight            = 13
	fourPlyWeight             = 4
	bonusPerPly               = 295
	bonusOffset               = 97
	mostBonus                 = 2653
	malusPerPly               = 287
	malusOffset               = 82
	mostMalus                 = 1534
	clearBetaWin              = 70
	ttCutoffBonus             = 420
	ttCutoffMalus             = 804
	failLowBonus              = 496
	failLowSurprise           = 885
	evalChangeBonus           = 89
	evalChangeMost            = 1332
	evalChangeShift           = 207
	checkBonus                = 15203
	minorThreatBonus          = 7096
	rookThreatBonus           = 11864
	queenThreatBonus          = 18225
	victimOrder               = 22
	goodCaptureLoss           = 10
	goodCaptureByRank         = 27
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
	{"captureFutilityHistory", &captureFutilityHistory, 0, 40, 4},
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
	{"butterflyWeight", &butterflyWeight, 4, 40, 3},
	{"counterMoveWeight", &counterMoveWeight, 4, 40, 3},
	{"followUpWeight", &followUpWeight, 4, 40, 3},
	{"fourPlyWeight", &fourPlyWeight, 0, 24, 2},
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
