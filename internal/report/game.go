package report

import (
	"cmp"
	"fmt"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/annotate"
	"github.com/gatechess/gatechess/internal/textfile"
)

// Step gives scores for White, so that a game's column of them can be read down.
func (p textPrinter) Step(s annotate.Step) error {
	pos, heading := &s.Position, ""
	if s.Ply == 0 {
		name := func(player string) string { return cmp.Or(textfile.Printable(player), "?") }
		heading = fmt.Sprintf("Game %d, line %d: %s - %s (scores for White)\n", s.Game.Number, s.Game.Line, name(s.Game.White), name(s.Game.Black))
	}
	best := fmt.Sprintf("%s %s", score(annotate.ForWhite(s.Info.Score, pos.Turn())), numbered(pos, s.Info.PV))
	switch {
	case s.Final && len(s.Info.PV) == 0:
		return p.printf("%sEnd: %s\n\n", heading, ending(pos))
	case s.Final:
		return p.printf("%sEnd: %s\n\n", heading, best)
	}

	move, after := fmt.Sprintf("%d%s --", pos.FullmoveNumber(), [...]string{".", "..."}[pos.Turn()]), score(s.After)
	if s.Played != chess.NoMove {
		move = numbered(pos, []chess.Move{s.Played}) + s.Mark.String()
	}
	if s.After.IsMate && s.After.Mate == 0 {
		after = "mate"
	}
	if s.Played == s.Info.BestMove() || len(s.Info.PV) == 0 {
		return p.printf("%s%-16s %7s\n", heading, move, after)
	}
	return p.printf("%s%-16s %7s  best: %s\n", heading, move, after, best)
}

func (p textPrinter) Annotated(t annotate.Tally) error {
	if t.Games == 0 {
		return nil
	}
	return p.printf("%s analysed: %s, %s, %s\n", counted(t.Games, "game", "games"),
		counted(t.Marks[annotate.Inaccuracy], "inaccuracy", "inaccuracies"),
		counted(t.Marks[annotate.Mistake], "mistake", "mistakes"),
		counted(t.Marks[annotate.Blunder], "blunder", "blunders"))
}

func (p jsonPrinter) Step(s annotate.Step) error {
	object := struct {
		searchFields
		Game   int    `json:"game"`
		Ply    int    `json:"ply"`
		Played string `json:"played,omitzero"`
		Mark   string `json:"mark,omitzero"`
	}{searchFields: fieldsOfSearch(&s.Position, "", s.Info), Game: s.Game.Number, Ply: s.Ply, Mark: s.Mark.String()}
	object.Line = s.Game.Line
	if !s.Final {
		object.Played = s.Played.String()
	}
	return p.print(object)
}

func (jsonPrinter) Annotated(annotate.Tally) error { return nil }
