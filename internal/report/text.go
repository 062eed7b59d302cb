package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/bench"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/suite"
	"github.com/gatechess/gatechess/internal/textfile"
)

type textPrinter struct{ w io.Writer }

func (p textPrinter) printf(format string, args ...any) error {
	_, err := fmt.Fprintf(p.w, format, args...)
	return err
}

func (p textPrinter) Moves(pos *chess.Position, moves []chess.Move) error {
	lines := each(moves, func(m chess.Move) string { return fmt.Sprintf("%-5v %s\n", m, pos.SAN(m)) })
	return p.printf("%s", strings.Join(lines, ""))
}

func (p textPrinter) Perft(_ *chess.Position, c rig.Count, divide bool) error {
	var text strings.Builder
	if divide {
		for _, b := range c.Branches {
			fmt.Fprintf(&text, "%v: %d\n", b.Move, b.Nodes)
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "%d nodes at depth %d in %.3f s (%d nodes/s)\n", c.Nodes, c.Depth, c.Time.Seconds(), perSecond(c.Nodes, c.Time))
	if c.Usage != nil {
		text.WriteString(chipLine(c.Usage.Cycles, c.Usage.Transfers, c.Nodes))
	}
	return p.printf("%s", text.String())
}

// chipLine is empty for a machine that is no chip.
func chipLine(cycles, transfers, nodes uint64) string {
	if cycles == 0 {
		return ""
	}
	perNode := func(n uint64) float64 { return float64(n) / float64(max(nodes, 1)) }
	return fmt.Sprintf("Chip: %d cycles (%.1f per node), %d bus transfers (%.1f per node)\n",
		cycles, perNode(cycles), transfers, perNode(transfers))
}

func (p textPrinter) Check(c suite.Check) error {
	verdict, detail := "skipped", "no count to check"
	switch c.Verdict {
	case suite.Passed:
		verdict, detail = "ok", fmt.Sprintf("D%d %d", c.Count.Depth, c.Count.Nodes)
	case suite.Failed:
		verdict, detail = "FAILED", fmt.Sprintf("D%d is %d, not %d", c.Count.Depth, c.Count.Nodes, c.Expected)
	}
	return p.printf("%-7s line %d: %v; %s\n", verdict, c.Record.Line, c.Record.Position, detail)
}

func (p textPrinter) Checked(t suite.Tally) error {
	if t == (suite.Tally{}) {
		return nil
	}
	return p.printf("%d passed, %d failed, %d skipped%s\n", t.Passed, t.Failed, t.Unchecked, badLines(t))
}

func badLines(t suite.Tally) string {
	if t.Bad == 0 {
		return ""
	}
	return fmt.Sprintf(", %d bad", t.Bad)
}

func (p textPrinter) Board(pos *chess.Position, machine string) error {
	heading := ""
	if len(pos.LegalMoves()) > 0 {
		heading = fmt.Sprintf("%5s %7s %12s %8s  %s\n", "depth", "score", "nodes", "seconds", "line")
	}
	return p.printf("%s\n%v\n%v to move. Machine: %s\n\n%s", pos.Diagram(), pos, pos.Turn(), textfile.Printable(machine), heading)
}

func (p textPrinter) Depth(pos *chess.Position, i engine.Info) error {
	if len(i.PV) == 0 {
		return nil
	}
	text := fmt.Appendf(nil, "%5d %7s %12d %8.2f  %s\n", i.Depth, score(i.Score), i.Nodes, i.Time.Seconds(), numbered(pos, i.PV))
	for _, l := range i.Others {
		text = fmt.Appendf(text, "%5s %7s %21s  %s\n", "", score(l.Score), "", numbered(pos, l.PV))
	}
	return p.printf("%s", text)
}

func (p textPrinter) Conclusion(a suite.Analysis) error {
	pos, i := &a.Record.Position, a.Info
	if len(i.PV) == 0 {
		return p.printf("No move: %s\n", ending(pos))
	}
	verdict := ""
	if a.Verdict != suite.Unchecked {
		verdict = "Test: " + judgement(a) + "\n"
	}
	return p.printf("\nBest move: %s (%v), %s for %v\n%s%s",
		pos.SAN(i.BestMove()), i.BestMove(), score(i.Score), pos.Turn(), chipLine(i.Cycles, i.Transfers, i.Nodes), verdict)
}

func (p textPrinter) Analysis(a suite.Analysis) error {
	pos, i := &a.Record.Position, a.Info
	name := cmp.Or(textfile.Printable(a.Record.ID()), fmt.Sprint("line ", a.Record.Line))
	if len(i.PV) == 0 {
		return p.printf("%-10s no move: %s\n", name, ending(pos))
	}
	columns := []string{fmt.Sprintf("%-10s %-7s %7s  depth %2d", name, pos.SAN(i.BestMove()), score(i.Score), i.Depth)}
	if i.Cycles > 0 {
		columns = append(columns, fmt.Sprintf("%d cycles, %d bus transfers", i.Cycles, i.Transfers))
	}
	if a.Verdict != suite.Unchecked {
		columns = append(columns, judgement(a))
	}
	text := fmt.Appendf(nil, "%s  %s\n", strings.Join(columns, "  "), numbered(pos, i.PV))
	for _, l := range i.Others {
		text = fmt.Appendf(text, "%10s %-7s %7s  depth %2d  %s\n", "", pos.SAN(l.PV[0]), score(l.Score), l.Depth, numbered(pos, l.PV))
	}
	return p.printf("%s", text)
}

func (p textPrinter) Analyzed(t suite.Tally) error {
	if t == (suite.Tally{}) {
		return nil
	}
	text := fmt.Sprintf("%d analysed", t.Passed+t.Failed+t.Unchecked)
	if tests := t.Passed + t.Failed; tests > 0 {
		text += fmt.Sprintf(", %d of %d solved", t.Passed, tests)
	}
	return p.printf("%s%s\n", text, badLines(t))
}

func (p textPrinter) Bench(r bench.Result) error {
	return p.printf("%-18s %-7s %7s %12d\n", r.Name, r.Position.SAN(r.Info.BestMove()), score(r.Info.Score), r.Info.Nodes)
}

// Benched ends with the line that OpenBench reads.
func (p textPrinter) Benched(t bench.Total, _ int) error {
	return p.printf("%s%d nodes %d nps\n", chipLine(t.Cycles, t.Transfers, t.Nodes), t.Nodes, perSecond(t.Nodes, t.Time))
}

func judgement(a suite.Analysis) string {
	if a.Verdict == suite.Passed {
		return "solved"
	}
	var wanted []string
	if a.Best != nil {
		wanted = append(wanted, "bm "+strings.Join(each(a.Best, a.Record.Position.SAN), " "))
	}
	if a.Avoid != nil {
		wanted = append(wanted, "am "+strings.Join(each(a.Avoid, a.Record.Position.SAN), " "))
	}
	if a.Mate != nil {
		wanted = append(wanted, fmt.Sprint("dm ", *a.Mate))
	}
	return "missed (" + strings.Join(wanted, "; ") + ")"
}

func ending(pos *chess.Position) string {
	if pos.InCheck() {
		return pos.Turn().String() + " is checkmated"
	}
	return "stalemate"
}

// score is in pawns, or in moves to mate.
func score(s engine.Score) string {
	if s.IsMate {
		return fmt.Sprintf("#%d", s.Mate)
	}
	return fmt.Sprintf("%+.2f", float64(s.Centipawns)/100)
}

// numbered writes a line as a score sheet does: "7... Nf6 8. O-O".
func numbered(pos *chess.Position, line []chess.Move) string {
	words := search.SANLine(*pos, line)
	for i, word := range words {
		ply := i + int(pos.Turn())
		if number := pos.FullmoveNumber() + ply/2; ply%2 == 0 {
			words[i] = fmt.Sprintf("%d. %s", number, word)
		} else if i == 0 {
			words[i] = fmt.Sprintf("%d... %s", number, word)
		}
	}
	return strings.Join(words, " ")
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
