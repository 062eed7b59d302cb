package annotate

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Tally sums up the games that were analysed to their end.
type Tally struct {
	Games int
	All   Summary
	// Players are by name, and leave out those who have none.
	Players map[string]Summary
}

func (t *Tally) add(name string, s Summary) {
	t.All.merge(s)
	if strings.Trim(name, "? ") != "" {
		s.merge(t.Players[name])
		t.Players[strings.Clone(name)] = s
	}
}

// Games searches each position of each game's main line. Unless w is nil, the games
// are written to it, with all that they had and with what was found.
func (a Analyst) Games(ctx context.Context, f records.File, w io.Writer, report func(Step) error) (Tally, error) {
	tally := Tally{Players: map[string]Summary{}}
	bad, fault := 0, f.Fault
	f.Fault = func(err error) {
		bad++
		fault(err)
	}
	err := f.WithRemarksTo(w, true).GamesAhead(ctx, a.Pool.Ahead(), func(g *pgn.Game) func() error {
		steps := a.beginLine(g.Start, g.MainLine())
		return func() error {
			game := &Game{Number: tally.Games + bad + 1, Line: g.Line, White: g.Tag("White"), Black: g.Tag("Black")}
			var players *[2]Summary
			err := steps(func(s Step) error {
				s.Game, players = game, s.Players
				if !s.Final {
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
				tally.Games++
				tally.add(game.White, players[chess.White])
				tally.add(game.Black, players[chess.Black])
			}
			return err
		}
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

func setEval(m *pgn.Move, s engine.Score) {
	m.SetEval(pgn.Eval{Centipawns: s.Centipawns, IsMate: s.IsMate, Mate: s.Mate})
}
