package syzygy

import (
	"cmp"
	"fmt"

	"github.com/gatechess/gatechess/chess"
)

const fiftyMoves = 100 // in plies

func isZeroing(p *chess.Position, m chess.Move) bool {
	return p.IsCapture(m) || p.PieceAt(m.From()).Type() == chess.Pawn
}

// resolve returns the result, and whether a capture, or with pawnMoves any zeroing move,
// decides it. A file stores whatever compresses best where such a move does, and knows
// nothing of en passant, so those moves are searched.
func (tb *Tablebase) resolve(p *chess.Position, pawnMoves bool) (best WDL, byZeroing bool, err error) {
	var room [chess.MaxMoves]chess.Move
	moves := p.AppendLegalMoves(room[:0])
	best, searched := Loss, 0
	for _, m := range moves {
		if !p.IsCapture(m) && (!pawnMoves || !isZeroing(p, m)) {
			continue
		}
		next := *p
		next.PlayUnchecked(m)
		reply, _, err := tb.resolve(&next, false)
		if err != nil || reply == Loss {
			return Win, true, err
		}
		best, searched = max(best, -reply), searched+1
	}
	switch {
	case len(moves) == 0 && !p.InCheck(), p.Occupied().Count() == 2:
		return Draw, false, nil
	case searched == len(moves):
		return best, true, nil
	}
	value, _, err := tb.lookUp(wdlKind, p, Draw)
	stored := Loss + WDL(value)
	return max(best, stored), best >= stored && best > Draw, err
}

// zeroingDistance is the DTZ of a position whose result a zeroing move decides.
func zeroingDistance(result WDL) int {
	return [...]int{-1, -fiftyMoves - 1, 0, fiftyMoves + 1, 1}[result-Loss]
}

func sign[T WDL | int](x T) int { return cmp.Compare(x, 0) }

func (tb *Tablebase) distance(p *chess.Position) (int, error) {
	result, byZeroing, err := tb.resolve(p, true)
	if err != nil || result == Draw || byZeroing {
		return zeroingDistance(result), err
	}
	plies, hasSide, err := tb.lookUp(dtzKind, p, result)
	if err != nil || hasSide {
		return zeroingDistance(result) + sign(result)*plies, err
	}
	// The file has only the other side to move.
	best := 0
	for _, m := range p.LegalMoves() {
		dtz, err := tb.distanceBy(p, m)
		if err != nil {
			return 0, err
		}
		if sign(dtz) == sign(result) && (best == 0 || dtz < best) {
			best = dtz
		}
	}
	return best, nil
}

// distanceBy returns the DTZ of p if m were its only move.
func (tb *Tablebase) distanceBy(p *chess.Position, m chess.Move) (int, error) {
	next := *p
	next.PlayUnchecked(m)
	if next.HalfmoveClock() == 0 || next.IsCheckmate() {
		reply, _, err := tb.resolve(&next, false)
		return zeroingDistance(-reply), err
	}
	dtz, err := tb.distance(&next)
	return -dtz - sign(dtz), err
}

// lookUp returns what the file of that kind stores for p. A DTZ file needs the result.
func (tb *Tablebase) lookUp(k kind, p *chess.Position, result WDL) (value int, hasSide bool, err error) {
	own := materialOf(p)
	t, swapped := tb.tables[k][own], own == own.swapped() && p.Turn() == chess.Black
	if t == nil {
		t, swapped = tb.tables[k][own.swapped()], true
	}
	if t == nil {
		return 0, false, fmt.Errorf("%w: %v%s is missing", ErrNoTable, own.strongerFirst(), extensions[k])
	}
	return t.lookUp(p, swapped, result)
}
