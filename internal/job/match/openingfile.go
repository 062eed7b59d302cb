package match

import (
	"context"
	"errors"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/job/records"
)

// Read fills the list from a file of positions or games, and takes at most Plies of a game,
// unless that is 0. The error is the file's: if it was read to its end, the good openings are there.
func (o *Openings) Read(ctx context.Context, file records.File) error {
	add := func(opening Opening) error {
		_, err := opening.play(file.Chess960)
		if err == nil {
			o.List = append(o.List, opening)
		}
		return records.Bad(err)
	}
	if !file.HoldsGames() {
		return file.Positions(ctx, func(r epd.Record) error {
			if r.Position.IsChess960() && !file.Chess960 {
				return records.Bad(errors.New("the position is Chess960, and the match is not: add --chess960"))
			}
			return add(openingAt(&r.Position))
		})
	}
	return file.Games(ctx, func(game *pgn.Game) error {
		pos, moves := game.Start, game.MainLine()
		if pos.IsChess960() && !file.Chess960 {
			return records.Bad(errors.New("the game is Chess960, and the match is not: add --chess960"))
		}
		if o.Plies > 0 {
			moves = moves[:min(len(moves), o.Plies)]
		}
		opening := openingAt(&pos)
		for _, m := range moves {
			opening.Moves = append(opening.Moves, pos.SAN(m))
			if pos.Play(m) != nil { // the reader has checked all others
				return records.Bad(errors.New("an opening cannot have a null move"))
			}
		}
		return add(opening)
	})
}

func openingAt(pos *chess.Position) Opening {
	if *pos == chess.StartPosition() {
		return Opening{}
	}
	return Opening{FEN: pos.FEN()}
}
