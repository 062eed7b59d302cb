package modern

import "github.com/gatechess/gatechess/chess"

type stage uint8

const (
	stageTTMove stage = iota
	stageGenerateCaptures
	stageGoodCaptures
	stageKiller
	stageGenerateQuiets
	stageQuiets
	stageBadCaptures
)

// A picker hands out a node's legal moves, the likeliest to refute first. It generates
// each kind only when it gets there.
type picker struct {
	stage          stage
	ttMove, killer chess.Move
	skipQuiets     bool
	// Captures that gain less than threshold come last, or with onlyGood not at all.
	onlyGood  bool
	threshold int

	waiting []int64 // each a score above a move
	bad     []chess.Move

	moveRoom, badRoom [chess.MaxMoves]chess.Move
	waitingRoom       [chess.MaxMoves]int64
}

// start begins a list of all moves. The TT move may be anything.
func (pk *picker) start(ttMove, killer chess.Move) {
	pk.stage, pk.ttMove, pk.killer = stageTTMove, ttMove, killer
	pk.skipQuiets, pk.onlyGood, pk.bad = false, false, pk.badRoom[:0]
}

// startCaptures begins a list of the captures and promotions that gain threshold.
func (pk *picker) startCaptures(p *chess.Position, ttMove chess.Move, threshold int) {
	if ttMove != chess.NoMove && (!isNoisy(p, ttMove) || !p.IsLegal(ttMove) || !p.SEEAtLeast(ttMove, threshold)) {
		ttMove = chess.NoMove
	}
	pk.start(ttMove, chess.NoMove)
	pk.skipQuiets, pk.onlyGood, pk.threshold = true, true, threshold
}

// selectBest removes the waiting move with the highest score. Most nodes need only a few,
// so this is cheaper than sorting.
func (pk *picker) selectBest() chess.Move {
	const indexShift, indexMask = 16, 1<<16 - 1
	waiting := pk.waiting
	best := waiting[0]
	for i, candidate := range waiting {
		best = max(best, candidate|int64(i)<<indexShift)
	}
	last := len(waiting) - 1
	waiting[best>>indexShift&indexMask] = waiting[last]
	pk.waiting = waiting[:last]
	return chess.Move(best)
}

func (pk *picker) wait(m chess.Move, score int) {
	pk.waiting = append(pk.waiting, int64(score)<<32|int64(m))
}

// next returns the next move, or NoMove.
func (pk *picker) next(w *worker, f *frame) chess.Move {
	p := &f.position
	switch pk.stage {
	case stageTTMove:
		pk.stage++
		if pk.ttMove != chess.NoMove && p.IsLegal(pk.ttMove) {
			return pk.ttMove
		}
		fallthrough
	case stageGenerateCaptures:
		pk.scoreCaptures(w, p)
		pk.stage++
		fallthrough
	case stageGoodCaptures:
		for len(pk.waiting) > 0 {
			m := pk.selectBest()
			if pk.isGood(w, p, m) {
				return m
			}
			pk.bad = append(pk.bad, m)
		}
		if pk.onlyGood {
			return chess.NoMove
		}
		pk.stage++
		fallthrough
	case stageKiller:
		pk.stage++
		if m := pk.killer; m != chess.NoMove && m != pk.ttMove && !pk.skipQuiets && !isNoisy(p, m) && p.IsLegal(m) {
			return m
		}
		fallthrough
	case stageGenerateQuiets:
		if !pk.skipQuiets {
			pk.scoreQuiets(w, f)
		}
		pk.stage++
		fallthrough
	case stageQuiets:
		if len(pk.waiting) > 0 && !pk.skipQuiets {
			return pk.selectBest()
		}
		pk.stage++
	}
	if len(pk.bad) == 0 {
		return chess.NoMove
	}
	m := pk.bad[0]
	pk.bad = pk.bad[1:]
	return m
}

func (pk *picker) isGood(w *worker, p *chess.Position, m chess.Move) bool {
	switch {
	case m.Promotion() != chess.NoPieceType && m.Promotion() != chess.Queen:
		return false
	case pk.onlyGood:
		return p.SEEAtLeast(m, pk.threshold)
	}
	return p.SEEAtLeast(m, -goodCaptureLoss-int(*w.captureHistoryOf(p, m))*goodCaptureByRank/1024)
}

func (pk *picker) scoreCaptures(w *worker, p *chess.Position) {
	pk.waiting = pk.waitingRoom[:0]
	for _, m := range p.AppendLegalCaptures(pk.moveRoom[:0]) {
		if m != pk.ttMove {
			pk.wait(m, victimOrder*gainOf(p, m)+int(*w.captureHistoryOf(p, m)))
		}
	}
}

func (pk *picker) scoreQuiets(w *worker, f *frame) {
	p := &f.position
	king, occupied := p.King(p.Turn().Other()), p.Occupied()
	diagonal, straight := chess.BishopAttacks(king, occupied), chess.RookAttacks(king, occupied)
	checks := [8]chess.Bitboard{
		chess.Pawn: chess.PawnAttacks(p.Turn().Other(), king), chess.Knight: chess.KnightAttacks(king),
		chess.Bishop: diagonal, chess.Rook: straight, chess.Queen: diagonal | straight,
	}
	threatBonuses := [8]int{chess.Knight: minorThreatBonus, minorThreatBonus, rookThreatBonus, queenThreatBonus}
	pk.waiting = pk.waitingRoom[:0]
	for _, m := range p.AppendLegalQuiets(pk.moveRoom[:0]) {
		if m != pk.ttMove && m != pk.killer {
			t := p.PieceAt(m.From()).Type() & 7
			// A guarded check next to the king is safe too, and is the commonest mate.
			safeCheck := checks[t].Has(m.To()) && (!f.threats.all.Has(m.To()) || p.SEEAtLeast(m, 0))
			lesser := f.threats.byLesser[t]
			pk.wait(m, w.quietHistory(f, m)+checkBonus*count(safeCheck)+threatBonuses[t]*(int(lesser>>m.From()&1)-int(lesser>>m.To()&1)))
		}
	}
}
