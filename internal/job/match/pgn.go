package match

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/uci"
)

const (
	event       = "gatechess match"
	bookComment = "book"
)

// Record returns what is kept of the game, as played in a match with so many opponents.
func (g *Game) Record(slot Slot, opponents int) (Record, error) {
	game := pgn.FromGame(g.Board)
	game.Result, game.Tags = g.Result, nil // a match also ends games that the board would play on
	game.SetTag("Event", event)
	game.SetTag("Date", g.Began.Format("2006.01.02"))
	game.SetTag("Round", strconv.Itoa(slot.number(opponents)))
	game.SetTag("White", g.Names[chess.White])
	game.SetTag("Black", g.Names[chess.Black])
	if white, black := g.Limits[chess.White].Clock, g.Limits[chess.Black].Clock; white == black {
		game.SetTag("TimeControl", white.String())
	} else {
		game.SetTag("TimeControl", "?")
		game.SetTag("WhiteTimeControl", white.String())
		game.SetTag("BlackTimeControl", black.String())
	}
	game.SetTag("PlyCount", strconv.Itoa(len(game.Moves)))
	game.SetTag("Termination", g.termination())
	game.SetTag("Reason", g.Reason)

	book := len(game.Moves) - len(g.Replies)
	last := &game.Comments
	for i := range game.Moves {
		comment := bookComment
		if i >= book {
			comment = describe(g.Replies[i-book])
		}
		last = &game.Moves[i].Comments
		*last = append(*last, comment)
	}
	*last = append(*last, g.Reason)

	var text strings.Builder
	err := pgn.NewWriter(&text).Write(game)
	return Record{
		Slot: slot, Result: g.Result.String(), Reason: g.Reason, Plies: len(game.Moves),
		Fault: g.Fault, Culprit: g.Culprit, PGN: text.String(),
	}, err
}

// termination returns the word of the PGN standard for how the game ended.
func (g *Game) termination() string {
	switch {
	case g.Adjudicated:
		return "adjudication"
	case g.Fault == TimeLoss:
		return "time forfeit"
	case g.Fault == IllegalMove:
		return "rules infraction"
	case g.Fault != "":
		return "abandoned"
	}
	return "normal"
}

// describe writes "+0.35/12 0.250s", the form that tools for engine games read. In it, as in
// fastchess, a mate is counted in plies.
func describe(r uci.Result) string {
	spent := fmt.Sprintf("%.3fs", r.Elapsed.Seconds())
	switch s := r.Score; {
	case !s.Known:
		return spent
	case !s.Mate:
		return fmt.Sprintf("%+.2f/%d %s", float64(s.Value)/100, r.Depth, spent)
	case s.Value > 0:
		return fmt.Sprintf("+M%d/%d %s", 2*int64(s.Value)-1, r.Depth, spent)
	}
	return fmt.Sprintf("-M%d/%d %s", -2*int64(r.Score.Value), r.Depth, spent)
}
