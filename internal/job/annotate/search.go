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

	// Final is set for the game's last position, which has none of the fields about a move.
	Final bool
	// Players, in the last position only, sum up each colour's moves.
	Players *[2]Summary

	Played chess.Move   // NoMove for a null move
	After  engine.Score // the score after Played, for White
	Mark   Mark
	Loss   Loss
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

// An Analyst is engines and how long they search each position.
type Analyst struct {
	Pool   *backend.Pool
	Limits engine.Limits
}

// stretch is how many positions in a row share a searcher and its transposition table. It is
// fixed, so that the results do not depend on the number of searchers.
const stretch = 16

type searched struct {
	Step
	err error
}

// Line searches each position of a line, in which NoMove is a null move, and reports them in order.
func (a Analyst) Line(start chess.Position, line []chess.Move, report func(Step) error) error {
	return a.beginLine(start, line)(report)
}

// beginLine queues the search of each position of the line. The function that it returns gives each
// to report, once the next one is searched too.
func (a Analyst) beginLine(start chess.Position, line []chess.Move) func(report func(Step) error) error {
	var stretches []chan searched
	for from := 0; from <= len(line); from += stretch {
		results := make(chan searched, stretch)
		stretches = append(stretches, results)
		a.Pool.Go(func(ctx context.Context, e backend.Searcher) {
			defer close(results)
			if err := a.searchStretch(ctx, e, start, line, from, results); err != nil {
				results <- searched{err: err}
			}
		})
	}
	return func(report func(Step) error) error {
		var last Step
		var players [2]Summary
		for _, results := range stretches {
			for next := range results {
				if next.err == nil && next.Ply > 0 {
					last.judge(next.Step)
					players[last.Position.Turn()].add(last)
					next.err = report(last)
				}
				if next.err != nil {
					return next.err
				}
				last = next.Step
			}
		}
		last.Players = &players
		return report(last)
	}
}

func (a Analyst) searchStretch(ctx context.Context, e backend.Searcher, start chess.Position, line []chess.Move, from int, results chan<- searched) (err error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	e.NewGame()
	game := chess.NewGameFrom(start)
	for ply := 0; ply < min(from+stretch, len(line)+1); ply++ {
		if ply > 0 {
			if game, err = Advance(game, line[ply-1]); err != nil {
				return records.Bad(err)
			}
		}
		if ply < from {
			continue
		}
		step := Step{Ply: ply, Position: *game.Position(), Final: ply == len(line)}
		if step.Info, err = e.Search(ctx, game, a.Limits, nil); err != nil || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), records.Bad(err))
		}
		// The search looks for a move even where the rules have ended the game.
		if game.Outcome().Result == chess.Draw || step.Final && game.ClaimableDraw() != chess.NoReason {
			step.Info.Score = engine.Score{}
		}
		if !step.Final {
			step.Played = line[ply]
		}
		results <- searched{Step: step}
	}
	return nil
}

// Advance plays a move. It starts the history anew at a null move, across which nothing repeats.
func Advance(game *chess.Game, m chess.Move) (*chess.Game, error) {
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
		s.Loss = lossOf(s.Info.Score, next.Info.Score)
		s.Mark = markFor(s.Loss.Chances)
	}
}
