package generatortest

import (
	"fmt"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A list is what a generator has given for one request.
type list struct {
	position *chess.Position
	last     chess.Move // the move that led to position
	request  movegen.Request
	moves    []chess.Move
	complete bool // it ran to its end
}

// blame adds to an error what is needed to reproduce it.
func (l *list) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nposition %v\nrequest  %+v\nlist     %v", err, l.position, l.request, l.moves)
}

// add appends m if it belongs in the list, and makes it on p.
func (l *list) add(m chess.Move, p *chess.Position) error {
	switch {
	case !p.IsLegal(m):
		return fmt.Errorf("%v (%#04x) is illegal", m, uint16(m))
	case !l.inScope(m):
		return fmt.Errorf("%v is outside the scope", m)
	case slices.Contains(l.moves, m):
		return fmt.Errorf("%v comes twice", m)
	}
	l.moves = append(l.moves, m)
	p.PlayUnchecked(m)
	return nil
}

func (l *list) inScope(m chess.Move) bool {
	switch {
	case l.request.Scope == movegen.All:
		return true
	case l.request.Scope == movegen.Recaptures && m.To() != l.last.To():
		return false
	case m.Promotion() != chess.NoPieceType:
		return m.Promotion() == chess.Queen
	}
	return l.position.IsCapture(m)
}

// verify checks that no move is lost, and the order of those that came.
func (l *list) verify() error {
	for _, m := range l.position.LegalMoves() {
		if l.complete && l.inScope(m) && !slices.Contains(l.moves, m) {
			return fmt.Errorf("%v is missing", m)
		}
	}
	rest, r := l.moves, l.request
	if r.Scope != movegen.All {
		return l.verifyOrder(rest)
	}
	for _, m := range slices.Compact([]chess.Move{r.Hash, r.Killer}) {
		if len(rest) > 0 && l.position.IsLegal(m) {
			if rest[0] != m {
				return fmt.Errorf("%v comes ahead of the hash move or killer %v", rest[0], m)
			}
			rest = rest[1:]
		}
	}
	if r.ChecksFirst {
		for len(rest) > 0 && l.mayPassForCheck(rest[0]) {
			rest = rest[1:]
		}
		for _, m := range rest {
			if !isSpecial(m) && l.checks(m) {
				return fmt.Errorf("the check %v comes after %v", m, rest[0])
			}
		}
	}
	return l.verifyOrder(rest)
}

func (l *list) checks(m chess.Move) bool {
	after := *l.position
	after.PlayUnchecked(m)
	return after.InCheck()
}

// mayPassForCheck reports whether m may come among the checks: it gives one, or
// would with another promotion, or moves a piece that hides the king from a slider.
func (l *list) mayPassForCheck(m chess.Move) bool {
	p := l.position
	if p.Attackers(p.King(p.Turn().Other()), p.Occupied()&^m.From().Bitboard())&p.ByColor(p.Turn()) != 0 {
		return true
	}
	if m.Promotion() != chess.NoPieceType {
		return l.checks(chess.NewPromotion(m.From(), m.To(), chess.Queen)) ||
			l.checks(chess.NewPromotion(m.From(), m.To(), chess.Knight))
	}
	return l.checks(m)
}

// verifyOrder checks that victims get no better, and that the aggressors of each
// square come in the order asked for. Castling may come anywhere among the quiet moves.
func (l *list) verifyOrder(moves []chess.Move) error {
	for i, m := range moves {
		for _, earlier := range moves[:i] {
			switch {
			case l.gain(earlier) < l.gain(m):
				return fmt.Errorf("%v comes ahead of %v, which gains more", earlier, m)
			case l.gain(earlier) > l.gain(m) || earlier.To() != m.To() || earlier.IsCastling() || m.IsCastling():
			case l.aggressorRank(earlier) > l.aggressorRank(m):
				return fmt.Errorf("the aggressor of %v comes ahead of that of %v", earlier, m)
			}
		}
	}
	return nil
}

// gain ranks a quiet move 0, a promotion 1 and a capture higher, by its victim.
func (l *list) gain(m chess.Move) int {
	switch {
	case m.IsEnPassant():
		return 1 + int(chess.Pawn)
	case l.position.IsCapture(m):
		return 1 + int(l.position.PieceAt(m.To()).Type())
	case m.Promotion() != chess.NoPieceType:
		return 1
	}
	return 0
}

// aggressorRank is lower for the piece that must come first.
func (l *list) aggressorRank(m chess.Move) int {
	value := int(l.position.PieceAt(m.From()).Type() % chess.King) // the king is the least
	if l.request.LeastValuable {
		return value
	}
	return -value
}
