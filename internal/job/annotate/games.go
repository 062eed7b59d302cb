package annotate

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Tally counts the games that were analysed to their end, and their moves by mark.
type Tally struct {
	Games int
	Marks [Blunder + 1]int
}

// Games searches each position of each game's main line. Unless w is nil, the games
// are written to it, with all that they had and with what was found.
func (a Analyst) Games(ctx context.Context, f records.File, w io.Writer, report func(Step) error) (Tally, error) {
	var tally Tally
	bad, fault := 0, f.Fault
	f.Fault = func(err error) {
		bad++
		fault(err)
	}
	err := f.WithRemarksTo(w, true).Games(ctx, func(g *pgn.Game) error {
		game := &Game{Number: tally.Games + bad + 1, Line: g.Line, White: g.Tag("White"), Black: g.Tag("Black")}
		next := tally
		err := a.searchLine(ctx, g.Start, g.MainLine(), func(s Step) error {
			s.Game = game
			if !s.Final {
				next.Marks[s.Mark]++
				s.annotate(&g.Moves[s.Ply])
			}
			return report(s)
		})
		if err == nil && w != nil {
			if g.Tag("Annotator") == "" {
				g.SetTag("Annotator", "gatechess")
			}
			err = records.WriteGame(w, g)
		}
		if err == nil {
			tally = next
			tally.Games++
		}
		return err
	})
	return tally, err
}

// annotate can be repeated on its own output without piling up scores, marks or lines.
func (s Step) annotate(m *pgn.Move) {
	if mated := s.After.IsMate && s.After.Mate == 0; !mated {
		setEval(m, s.After)
	}
	if s.Mark == Sound {
		return
	}
	// The move's first judge, usually a person, keeps the last word.
	if !slices.ContainsFunc(m.NAGs, func(n pgn.NAG) bool { return n >= pgn.Good && n <= pgn.Dubious }) {
		m.NAGs = slices.Insert(m.NAGs, 0, marks[s.Mark].nag)
	}
	best := s.Info.BestMove()
	shown := func(line []pgn.Move) bool { return len(line) > 0 && line[0].Move == best }
	if best != chess.NoMove && !slices.ContainsFunc(m.Variations, shown) {
		line := pgn.NewLine(s.Info.PV...)
		if s.Info.Score.Mate != 1 { // a move that mates needs no score
			setEval(&line[0], betterScore(s))
		}
		m.Variations = append(m.Variations, line)
	}
}

// betterScore is the score for White after the best move, when a mate is one move nearer.
func betterScore(s Step) engine.Score {
	score := s.Info.Score
	if score.Mate > 1 {
		score.Mate--
	}
	return ForWhite(score, s.Position.Turn())
}

var evalCommand = regexp.MustCompile(`\[%eval\s[^\]]*\]`)

// setEval changes the move's [%eval] command, or puts one ahead of its comments.
func setEval(m *pgn.Move, s engine.Score) {
	command := fmt.Sprintf("[%%eval %.2f]", float64(s.Centipawns)/100)
	if s.IsMate {
		command = fmt.Sprintf("[%%eval #%d]", s.Mate)
	}
	switch i := slices.IndexFunc(m.Comments, evalCommand.MatchString); {
	case i >= 0:
		m.Comments[i] = evalCommand.ReplaceAllLiteralString(m.Comments[i], command)
	case len(m.Comments) > 0:
		m.Comments[0] = strings.TrimSpace(command + " " + m.Comments[0])
	default:
		m.Comments = []string{command}
	}
}
