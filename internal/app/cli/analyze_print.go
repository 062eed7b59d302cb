package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/annotate"
	"github.com/gatechess/gatechess/internal/job/suite"
)

// printBoard, printDepth and printConclusion tell the search of one position as it goes.
func (c *analyzeCommand) printBoard(pos *chess.Position) error {
	heading := ""
	if len(pos.LegalMoves()) > 0 {
		heading = fmt.Sprintf("%5s %7s %12s %8s  %s\n", "depth", "score", "nodes", "seconds", "line")
	}
	return c.print(fmt.Sprintf("%s\n%v\n%v to move. Machine: %s\n\n%s", pos.Diagram(), pos, pos.Turn(), text.Printable(c.name), heading), nil)
}

func (c *analyzeCommand) printDepth(pos *chess.Position, i engine.Info) error {
	if len(i.PV) == 0 {
		return nil
	}
	lines := fmt.Sprintf("%5d %7s %12d %8.2f  %s\n", i.Depth, scoreText(i.Score), i.Nodes, i.Time.Seconds(), pos.NumberedSAN(i.PV))
	for _, l := range i.Others {
		lines += fmt.Sprintf("%5s %7s %21s  %s\n", "", scoreText(l.Score), "", pos.NumberedSAN(l.PV))
	}
	return c.print(lines, nil)
}

func (c *analyzeCommand) printConclusion(a suite.Analysis) error {
	pos, i := &a.Record.Position, a.Info
	if len(i.PV) == 0 {
		return c.print("No move: "+ending(pos)+"\n", fieldsOfAnalysis(a))
	}
	lines := fmt.Sprintf("\nBest move: %s (%v), %s for %v\n", pos.SAN(i.BestMove()), i.BestMove(), scoreText(i.Score), pos.Turn())
	if mate := c.limits.Mate; mate > 0 && (i.Score.Mate <= 0 || i.Score.Mate > mate) {
		lines += fmt.Sprintf("No mate in %d was found\n", mate)
	}
	lines += usageOf(i.Cycles, i.Transfers).line(i.Nodes)
	if a.Verdict != suite.Unchecked {
		lines += "Test: " + verdict(a) + "\n"
	}
	return c.print(lines, fieldsOfAnalysis(a))
}

// printAnalysis prints a line of a file of positions.
func (c *analyzeCommand) printAnalysis(a suite.Analysis) error {
	pos, i := &a.Record.Position, a.Info
	name := cmp.Or(text.Printable(a.Record.ID()), fmt.Sprint("line ", a.Record.Line))
	if len(i.PV) == 0 {
		return c.print(fmt.Sprintf("%-10s no move: %s\n", name, ending(pos)), fieldsOfAnalysis(a))
	}
	columns := []string{fmt.Sprintf("%-10s %-7s %7s  depth %2d", name, pos.SAN(i.BestMove()), scoreText(i.Score), i.Depth)}
	if i.Cycles > 0 {
		columns = append(columns, fmt.Sprintf("%d cycles, %d bus transfers", i.Cycles, i.Transfers))
	}
	if a.Verdict != suite.Unchecked {
		columns = append(columns, verdict(a))
	}
	lines := fmt.Sprintf("%s  %s\n", strings.Join(columns, "  "), pos.NumberedSAN(i.PV))
	for _, l := range i.Others {
		lines += fmt.Sprintf("%10s %-7s %7s  depth %2d  %s\n", "", pos.SAN(l.PV[0]), scoreText(l.Score), l.Depth, pos.NumberedSAN(l.PV))
	}
	return c.print(lines, fieldsOfAnalysis(a))
}

func (c *analyzeCommand) printPositionsTally(t suite.Tally) error {
	if t == (suite.Tally{}) {
		return nil
	}
	line := fmt.Sprintf("%d analysed", t.Passed+t.Failed+t.Unchecked)
	if tests := t.Passed + t.Failed; tests > 0 {
		line += fmt.Sprintf(", %d of %d solved", t.Passed, tests)
	}
	return c.print(line+badLines(t)+"\n", nil)
}

func verdict(a suite.Analysis) string {
	if a.Verdict == suite.Passed {
		return "solved"
	}
	var wanted []string
	if a.Best != nil {
		wanted = append(wanted, "bm "+strings.Join(text.Names(a.Best, a.Record.Position.SAN), " "))
	}
	if a.Avoid != nil {
		wanted = append(wanted, "am "+strings.Join(text.Names(a.Avoid, a.Record.Position.SAN), " "))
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

// printStep prints a position of a game.
func (c *analyzeCommand) printStep(s annotate.Step) error {
	object := struct {
		searchFields
		Game   int           `json:"game"`
		Ply    int           `json:"ply"`
		Played string        `json:"played,omitzero"`
		Mark   string        `json:"mark,omitzero"`
		White  *playerFields `json:"white,omitzero"`
		Black  *playerFields `json:"black,omitzero"`
	}{searchFields: fieldsOfSearch(&s.Position, "", s.Info), Game: s.Game.Number, Ply: s.Ply, Mark: s.Mark.String()}
	object.Line = s.Game.Line
	name := func(player string) string { return cmp.Or(text.Printable(player), "?") }
	heading, lines := "", stepLine(s)
	if s.Final {
		white, black := s.Players[chess.White], s.Players[chess.Black]
		object.White, object.Black = fieldsOfPlayer(s.Game.White, white), fieldsOfPlayer(s.Game.Black, black)
		lines += playerLine("White", white) + playerLine("Black", black)
	} else {
		object.Played = s.Played.String()
	}
	if s.Ply == 0 {
		heading = fmt.Sprintf("Game %d, line %d: %s - %s (scores for White)\n", s.Game.Number, s.Game.Line, name(s.Game.White), name(s.Game.Black))
	}
	return c.print(heading+lines+"\n", object)
}

// stepLine gives scores for White, so that a game's column of them can be read down.
func stepLine(s annotate.Step) string {
	pos := &s.Position
	best := scoreText(annotate.ForWhite(s.Info.Score, pos.Turn())) + " " + pos.NumberedSAN(s.Info.PV)
	switch {
	case s.Final && len(s.Info.PV) == 0:
		return "End: " + ending(pos) + "\n"
	case s.Final:
		return "End: " + best + "\n"
	}
	move, after := fmt.Sprintf("%d%s --", pos.FullmoveNumber(), [...]string{".", "..."}[pos.Turn()]), scoreText(s.After)
	if s.Played != chess.NoMove {
		move = pos.NumberedSAN([]chess.Move{s.Played}) + s.Mark.String()
	}
	if s.After.IsMate && s.After.Mate == 0 {
		after = "mate"
	}
	if s.Played == s.Info.BestMove() || len(s.Info.PV) == 0 {
		return fmt.Sprintf("%-16s %7s", move, after)
	}
	return fmt.Sprintf("%-16s %7s  best: %s", move, after, best)
}

func (c *analyzeCommand) printGamesTally(t annotate.Tally) error {
	if t.Games == 0 {
		return nil
	}
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t.Players)) {
		if t.Games > 1 {
			lines.WriteString(playerLine(text.Printable(name), t.Players[name]))
		}
	}
	return c.print(fmt.Sprintf("%s%s analysed: %s\n", &lines, counted(t.Games, "game", "games"), marksText(t.All)), nil)
}

func marksText(s annotate.Summary) string {
	return counted(s.Marks[annotate.Inaccuracy], "inaccuracy", "inaccuracies") + ", " +
		counted(s.Marks[annotate.Mistake], "mistake", "mistakes") + ", " + counted(s.Marks[annotate.Blunder], "blunder", "blunders")
}

func playerLine(name string, s annotate.Summary) string {
	if s.Moves == 0 {
		return ""
	}
	return fmt.Sprintf("%s: accuracy %.1f%%, average centipawn loss %.0f, %s\n", name, s.Accuracy(), s.CentipawnLoss(), marksText(s))
}

type playerFields struct {
	Name         string  `json:"name"`
	Moves        int     `json:"moves"`
	Accuracy     float64 `json:"accuracy"`
	ACPL         float64 `json:"acpl"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
}

func fieldsOfPlayer(name string, s annotate.Summary) *playerFields {
	if s.Moves == 0 {
		return nil
	}
	return &playerFields{name, s.Moves, s.Accuracy(), s.CentipawnLoss(), s.Marks[annotate.Inaccuracy], s.Marks[annotate.Mistake], s.Marks[annotate.Blunder]}
}

type scoreFields struct {
	CP   *int  `json:"cp,omitzero"`
	Mate *int  `json:"mate,omitzero"`
	WDL  []int `json:"wdl,omitzero"`
}

func fieldsOfScore(s engine.Score, c engine.Chances) (f scoreFields) {
	if s.IsMate {
		f.Mate = &s.Mate
	} else {
		f.CP = &s.Centipawns
	}
	if c != (engine.Chances{}) {
		f.WDL = []int{c.Win, c.Draw, c.Loss}
	}
	return f
}

type pvFields struct {
	PV  []string `json:"pv"`
	SAN []string `json:"san"`
}

func fieldsOfPV(pos *chess.Position, pv []chess.Move) pvFields {
	return pvFields{uciNames(pv), pos.LineSAN(pv)}
}

type otherFields struct {
	scoreFields
	Depth int `json:"depth"`
	pvFields
}

type searchFields struct {
	FEN      string  `json:"fen"`
	Line     int     `json:"line,omitzero"`
	ID       string  `json:"id,omitzero"`
	BestMove *string `json:"bestmove"`
	scoreFields
	countFields
	pvFields
	Others []otherFields `json:"others,omitzero"`
	Solved *bool         `json:"solved,omitzero"`
}

func fieldsOfSearch(pos *chess.Position, id string, i engine.Info) searchFields {
	f := searchFields{
		FEN: pos.FEN(), ID: id, scoreFields: fieldsOfScore(i.Score, i.Chances), pvFields: fieldsOfPV(pos, i.PV),
		countFields: countFields{i.Depth, i.Nodes, i.Time.Seconds(), usageOf(i.Cycles, i.Transfers)},
	}
	if len(f.PV) > 0 {
		f.BestMove = &f.PV[0]
	}
	for _, l := range i.Others {
		f.Others = append(f.Others, otherFields{fieldsOfScore(l.Score, l.Chances), l.Depth, fieldsOfPV(pos, l.PV)})
	}
	return f
}

func fieldsOfAnalysis(a suite.Analysis) searchFields {
	f := fieldsOfSearch(&a.Record.Position, a.Record.ID(), a.Info)
	f.Line = a.Record.Line
	if a.Verdict != suite.Unchecked {
		f.Solved = new(a.Verdict == suite.Passed)
	}
	return f
}
