package replay

import (
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/chess"
	gm "github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/search"
)

// score writes one of the chip's: centipawns, or the plies from the root to a mate.
func score(s int) string {
	sign, size := "+", max(s, -s)
	if s < 0 {
		sign = "−"
	}
	switch {
	case size >= gm.Mate:
		return sign + "∞"
	case size >= gm.Decisive:
		return fmt.Sprint(sign, "M", gm.Mate-size)
	case s == 0:
		return "0"
	}
	return fmt.Sprint(sign, size)
}

func moveName(p *chess.Position, word gm.Move) string {
	if m, err := word.In(p); err == nil {
		return p.SAN(m)
	}
	return chess.Square(word>>6&63).String() + chess.Square(word&63).String()
}

func sideOf(p *chess.Position) string { return [...]string{"White", "Black"}[p.Turn()] }

func entering(n *Node, depth int, s *gm.Snapshot) string {
	left := fmt.Sprintf("to depth %d", depth)
	switch {
	case depth <= 0:
		left = "in quiescence, where only captures go on"
	case s.Reduced:
		left = fmt.Sprintf("only to depth %d, since it comes late in the list (LMR)", depth)
	}
	what := fmt.Sprintf("%s is made, and searched %s.", n.Label, left)
	switch {
	case n.Level == 0:
		what = fmt.Sprintf("The root is searched %s.", left)
	case s.Child == gm.AfterNullMove:
		what = fmt.Sprintf("A null move: the side that stands well passes, and the other may search %s.", left)
	case s.Child == gm.Verification:
		what = fmt.Sprintf("Passing was good enough, but this may be zugzwang, so real moves are searched %s.", left)
	case s.Child == gm.SingularSearch:
		what = fmt.Sprintf("All moves but the table's are searched %s, to see whether that one stands alone.", left)
	}
	window := fmt.Sprintf("Only a score between alpha %s and beta %s matters.", n.Alpha, n.Beta)
	if n.beta == n.alpha+1 {
		window = fmt.Sprintf("The window is null: the one question is whether it reaches beta, %s.", n.Beta)
	}
	return fmt.Sprintf("%s The network gives %s %s. %s", what, sideOf(&n.position), n.Eval, window)
}

// ends are the reasons, as the tree shows them.
var ends = [...]string{
	gm.Searched: "searched", gm.CutOff: "cut-off", gm.StoodPat: "stands pat", gm.ReverseFutile: "reverse futility", gm.TableCutOff: "table cut-off",
	gm.NullMoveCutOff: "null-move cut-off", gm.MultiCut: "multi-cut", gm.Drawn: "draw", gm.MateDistance: "mate distance", gm.TooDeep: "too deep",
}

func leaving(n *Node, e gm.Event, s *gm.Snapshot) string {
	side := sideOf(&n.position)
	why := [...]string{
		gm.StoodPat:       side + " stands pat: the position is at beta or above without any capture.",
		gm.ReverseFutile:  "Reverse futility: " + side + " is so far above beta that no move is tried.",
		gm.TableCutOff:    "The transposition table has this position from a search at least as deep, and its bound settles the question.",
		gm.NullMoveCutOff: side + " reaches beta even after passing, so no real move is needed.",
		gm.MultiCut:       "Another move beside the table's reaches beta too, so the node is cut off.",
		gm.Drawn:          "The position is drawn by the rules.",
		gm.MateDistance:   "No mate from here could be quicker than the one already found.",
		gm.TooDeep:        "The stack or the move list is full, so the evaluation has to do.",
	}[s.Reason]
	switch {
	case s.Reason > gm.CutOff:
	case n.position.IsCheckmate():
		why = side + " is checkmated."
	case len(n.position.LegalMoves()) == 0:
		why = side + " has no move."
	case e.Depth <= 0 && e.Move == 0 && !n.position.InCheck():
		why = side + " has no capture that improves on standing pat."
	case e.Move == 0:
		why = fmt.Sprintf("No move of %s's raises alpha.", side)
	case s.Reason == gm.CutOff:
		why = fmt.Sprintf("A cut-off: %s reaches beta, %s, so the rest of %s's moves are never tried.", moveName(&n.position, e.Move), n.Beta, side)
	default:
		why = fmt.Sprintf("%s's best move is %s, inside the window.", side, moveName(&n.position, e.Move))
	}
	if n.Level == 0 && (e.Move == 0 || s.Reason == gm.CutOff) {
		return fmt.Sprintf("%s The root's score, %s, is outside the aspiration window, so the chip searches again with a wider one.", why, n.Score)
	}
	if n.Level == 0 {
		return fmt.Sprintf("%s The root's score is %s.", why, n.Score)
	}
	if s.Child >= gm.Verification {
		return fmt.Sprintf("%s The node returns %s.", why, n.Score)
	}
	return fmt.Sprintf("%s The node returns %s, which for its parent is %s.", why, n.Score, score(-int(e.Value)))
}

func outcome(root *chess.Position, info *search.Info) string {
	var line []string
	p := *root
	for _, m := range info.PV {
		line = append(line, p.SAN(m))
		p.PlayUnchecked(m)
	}
	text := fmt.Sprintf("The search takes %d nodes and %d cycles, and ends with the line %s.", info.Nodes, info.Cycles, strings.Join(line, " "))
	if info.Nodes >= MaxNodes {
		text += fmt.Sprintf(" It was stopped at the page's limit of %d nodes.", MaxNodes)
	}
	return text
}
