// Package annotate searches the positions of games, judges the moves played, and
// writes what it finds into the games.
package annotate

import (
	"cmp"
	"context"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/backend"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Step is the search of one position of a main line, and what it says of the move played there.
type Step struct {
	Game     *Game
	Ply      int // the moves played before it
	Position chess.Position
	Info     engine.Info

	// Final is set for the game's last position, which has none of the fields below.
	Final  bool
	Played chess.Move   // NoMove for a null move
	After  engine.Score // the score after Played, for White
	Mark   Mark
}

// A Game says which of a file's games a Step is from.
type Game struct {
	Number       int // from 1, bad games included
	Line         int
	White, Black string
}

// ForWhite turns a score for the side to move into one for White.
func ForWhite(s engine.Score, turn chess.Color) engine.Score {
	if turn == chess.Black {
		s.Centipawns, s.Mate = -s.Centipawns, -s.Mate
	}
	return s
}

// An Analyst is an engine and how long it searches each position.
type Analyst struct {
	Engine backend.Searcher
	Limits engine.Limits
}

// searchLine gives each position of the line to report, once the next one is searched too.
func (a Analyst) searchLine(ctx context.Context, start chess.Position, line []chess.Move, report func(Step) error) error {
	a.Engine.NewGame()
	game := chess.NewGameFrom(start)
	var last Step
	for ply := 0; ; ply++ {
		step := Step{Ply: ply, Position: *game.Position(), Final: ply == len(line)}
		var err error
		if step.Info, err = a.Engine.Search(ctx, game, a.Limits, nil); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), records.Bad(err))
		}
		// The search looks for a move even where the rules have ended the game.
		if game.Outcome().Result == chess.Draw || step.Final && game.ClaimableDraw() != chess.NoReason {
			step.Info.Score = engine.Score{}
		}
		if ply > 0 {
			last.judge(step)
			if err := report(last); err != nil {
				return err
			}
		}
		if step.Final {
			return report(step)
		}
		step.Played = line[ply]
		last = step
		if game, err = advance(game, line[ply]); err != nil {
			return records.Bad(err)
		}
	}
}

// advance starts the history anew at a null move, across which nothing repeats.
func advance(game *chess.Game, m chess.Move) (*chess.Game, error) {
	if m != chess.NoMove {
		return game, game.Play(m)
	}
	pos := game.Position()
	err := pos.Pass()
	return chess.NewGameFrom(*pos), err
}

// judge never marks the engine's own choice, even if the next search thinks worse of it.
func (s *Step) judge(next Step) {
	s.After = ForWhite(next.Info.Score, next.Position.Turn())
	if s.Played != chess.NoMove && s.Played != s.Info.BestMove() {
		s.Mark = markFor(chances(s.Info.Score) - (1 - chances(next.Info.Score)))
	}
}
