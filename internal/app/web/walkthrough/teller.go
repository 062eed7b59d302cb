package walkthrough

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
)

// A teller has plain sentences for each event.
type teller struct {
	p             *chess.Position
	leastValuable bool
	listed        []chess.Move
}

func (t *teller) name(square array.Square) string {
	s := chess.Square(square)
	if piece := t.p.PieceAt(s); piece != chess.NoPiece {
		return fmt.Sprintf("the %v on %v", piece.Type(), s)
	}
	return fmt.Sprintf("the empty square %v", s)
}

// contest says why the winner won.
func contest(e codeblue.Event, better string) string {
	applicants, equals := 0, 0
	for _, priority := range e.Priorities {
		if priority != array.Nothing {
			applicants++
		}
		if priority == e.Winner.Priority {
			equals++
		}
	}
	switch {
	case equals > 1:
		return fmt.Sprintf("first from the centre among %d equals", equals)
	case applicants > 1:
		return fmt.Sprintf("%s of %d", better, applicants)
	}
	return "the only one"
}

func isCastling(s array.Signal) bool {
	return s.Way == array.AsKing && (s.From+2 == s.To || s.To+2 == s.From)
}

// relay names a special wire that has brought the signal to the winner.
func relay(e codeblue.Event) string {
	for _, s := range e.Signals {
		if s.To == e.Winner.Square && isCastling(s) {
			return " The square between passes the king's signal on, for castling."
		} else if s.To == e.Winner.Square && s.Way == array.AsEnPassant && (e.Operation != codeblue.FindAggressor || e.Priorities[s.To] > 0) {
			return " A pawn's signal runs along the rank, for en passant."
		}
	}
	return ""
}

func (t *teller) opening() string {
	if t.p.InCheck() {
		return fmt.Sprintf("%v is in check. The array finds its moves as ever, and tests each by making it. ", t.p.Turn())
	}
	return ""
}

func (t *teller) ending() string {
	switch {
	case len(t.listed) > 0:
		return ""
	case t.p.InCheck():
		return " No move was legal, so this is checkmate."
	}
	return " No move was legal and there is no check, so this is stalemate."
}

func (t *teller) tell(e codeblue.Event) string {
	us, found, winner := t.p.Turn(), e.Winner.Priority != array.Nothing, t.name(e.Winner.Square)
	switch op := e.Operation; {
	case op == codeblue.Make:
		return t.make(e)
	case op == codeblue.FindAggressor:
		return t.aggressor(e)
	case op == codeblue.FindPivot && found:
		return fmt.Sprintf("%v's signals cross those of the enemy king at %s. A piece could give check from there, so this pivot is the victim.", us, winner)
	case op == codeblue.FindPivot:
		return fmt.Sprintf("%v's signals cross those of the enemy king on no unmasked square, so there are no more pivots.%s", us, t.laterChecks())
	case op == codeblue.FindDiscoverer && found:
		return fmt.Sprintf("Only %s stands between a slider and the enemy king, so its moves can uncover a check. The host will ask for them "+
			"with a mask on every other piece.", winner)
	case op == codeblue.FindDiscoverer:
		return "No further piece stands alone between a slider and the enemy king. The host lifts all masks for the next list."
	case e.Winner.Priority == array.VictimPromotion:
		return fmt.Sprintf("A pawn's signal reaches %s. A promotion ranks above every quiet move, so that is the victim.", winner)
	case found:
		return fmt.Sprintf("%v's pieces transmit. Of the squares that they hit, the arbiter picks the victim: %s, %s.%s", us, winner, contest(e, "the most valuable"), relay(e))
	}
	return fmt.Sprintf("%v's pieces transmit, but every square that they hit has a mask. No victim is left, so this list is at its end.", us)
}

// laterChecks names the checks that no pivot shows.
func (t *teller) laterChecks() string {
	var later []string
	for _, m := range t.p.LegalMoves() {
		if (m.IsCastling() || m.IsEnPassant() || m.Promotion() != chess.NoPieceType) && t.p.GivesCheck(m) && !slices.Contains(t.listed, m) {
			later = append(later, t.p.SAN(m))
		}
	}
	if later == nil {
		return ""
	}
	return " Checks by promotion, castling or en passant come later: " + strings.Join(later, ", ") + "."
}

func (t *teller) aggressor(e codeblue.Event) string {
	var b strings.Builder
	fmt.Fprintf(&b, "The victim, %s, transmits back. ", t.name(e.Target))
	set, lifted := chess.Bitboard(e.MaskedAfter&^e.Masked), e.Masked&^e.MaskedAfter
	if e.Winner.Priority == array.Nothing {
		b.WriteString("No aggressor answers.")
	} else {
		better := map[bool]string{false: "the most valuable", true: "the least valuable"}[t.leastValuable]
		fmt.Fprintf(&b, "The aggressor is %s, %s.", t.name(e.Winner.Square), contest(e, better))
		if kind := t.p.PieceAt(chess.Square(e.Winner.Square)).Type(); kind == chess.Pawn || kind == chess.King {
			b.WriteString(relay(e))
		}
	}
	switch {
	case set.Has(chess.Square(e.Target)):
		b.WriteString(" The victim has no more, so it gets a mask for the rest of this list.")
	case set != 0:
		b.WriteString(" It gets a mask, so that the next one can answer. That mask is temporary, because the piece may have other victims.")
	default:
		b.WriteString(" That ends the promotions there, and the square may come again for other pieces.")
	}
	if lifted != 0 {
		b.WriteString(" The masks on the aggressors are lifted.")
	}
	return b.String()
}

func (t *teller) make(e codeblue.Event) string {
	m := e.Move
	switch {
	case !e.Legal && m.IsCastling():
		return "The chip tries castling, and takes it back: " + t.whyNoCastling(m) + "."
	case !e.Legal:
		return fmt.Sprintf("The chip tries %v to %v, finds that %v's king would be in check, and takes it back.", m.From(), m.To(), t.p.Turn())
	case slices.Contains(t.listed, m):
		return fmt.Sprintf("The chip makes %s again, and the host drops it: it was listed among the checks.", t.p.SAN(m))
	}
	sentence := fmt.Sprintf("The chip makes %s and finds the king safe, so it is move %d on the list.", t.p.SAN(m), len(t.listed)+1)
	if m.IsCastling() {
		sentence += " For castling it has also tested the two squares that the king left and crossed."
	} else if m.IsEnPassant() {
		sentence += " In en passant the pawn lands behind its victim."
	}
	next := *t.p
	next.PlayUnchecked(m)
	switch {
	case next.IsCheckmate():
		sentence += " It gives checkmate."
	case next.InCheck():
		sentence += " It gives check."
	case next.IsStalemate():
		sentence += " It gives stalemate."
	}
	return sentence
}

func (t *teller) whyNoCastling(m chess.Move) string {
	crossed := (m.From() + m.To()) / 2
	switch {
	case t.p.InCheck():
		return "the king is in check"
	case t.p.Attackers(crossed, t.p.Occupied())&t.p.ByColor(t.p.Turn().Other()) != 0:
		return fmt.Sprintf("the king would cross %v, which is attacked", crossed)
	}
	return fmt.Sprintf("the king would be in check on %v", m.To())
}
