package web

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A record is a game as the page keeps it.
type record struct {
	FEN string `json:"fen"`
	// Chess960 is nil for a FEN as it was typed, whose castling rights then tell.
	Chess960 *bool    `json:"chess960"`
	Moves    []string `json:"moves"`
}

var errTooLong = fmt.Errorf("a game may have at most %d plies", maxPlies)

func (r *record) game() (*chess.Game, error) {
	if len(r.Moves) > maxPlies {
		return nil, errTooLong
	}
	read := func(fen string) (epd.Record, error) { return records.ParsePosition(fen, r.Chess960 != nil) }
	if r.Chess960 != nil && !*r.Chess960 {
		read = records.ParseStandardPosition
	}
	start, err := read(cmp.Or(r.FEN, "startpos"))
	if err != nil {
		return nil, err
	}
	game := chess.NewGameFrom(start.Position)
	for _, move := range r.Moves {
		if err := game.PlayUCI(move); err != nil {
			return nil, err
		}
	}
	return game, nil
}

type gameRequest struct {
	record
	// Played says that the game is under way, so that a draw that can be claimed is.
	Played bool `json:"played"`
	// One of these may name the side, "w" or "b", that has lost off the board.
	Resigned  string      `json:"resigned"`
	OutOfTime string      `json:"outOfTime"`
	Tags      [][2]string `json:"tags"`
}

type moveView struct {
	UCI string `json:"uci"`
	SAN string `json:"san"`
}

// viewOfLine names moves that are played one after another from start.
func viewOfLine(start *chess.Position, line []chess.Move) []moveView {
	views := []moveView{}
	for i, san := range start.LineSAN(line) {
		views = append(views, moveView{line[i].String(), san})
	}
	return views
}

// A gameView is all that the page needs to know of the rules.
type gameView struct {
	FEN      string     `json:"fen"`
	Chess960 bool       `json:"chess960"`
	Turn     string     `json:"turn"`
	Check    string     `json:"check,omitzero"` // the king's square
	FirstPly int        `json:"firstPly"`       // 0 is White's first move
	Played   []moveView `json:"played"`
	Legal    []moveView `json:"legal"`
	Result   string     `json:"result,omitzero"`
	Reason   string     `json:"reason,omitzero"`
	PGN      string     `json:"pgn,omitzero"`
}

var sides = [2]string{"w", "b"}

func plyOf(p *chess.Position) int { return 2*(p.FullmoveNumber()-1) + int(p.Turn()) }

func (r *gameRequest) view() (*gameView, error) {
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	// Each of these is refused, and does nothing, if the game has ended or there is no draw to claim.
	if r.Played {
		_ = game.ClaimDraw()
	}
	for c, side := range sides {
		if r.Resigned == side {
			_ = game.Resign(chess.Color(c))
		} else if r.OutOfTime == side {
			_ = game.RunOutOfTime(chess.Color(c))
		}
	}
	start, p := game.PositionAt(0), game.Position()
	v := &gameView{FEN: p.ExplicitFEN(), Chess960: p.IsChess960(), Turn: sides[p.Turn()], FirstPly: plyOf(start), Played: viewOfLine(start, game.Moves()), Legal: []moveView{}}
	if p.InCheck() {
		v.Check = p.King(p.Turn()).String()
	}
	if outcome := game.Outcome(); outcome.Over() {
		v.Result, v.Reason = outcome.Result.String(), outcome.Reason.String()
	} else {
		for _, m := range p.LegalMoves() {
			v.Legal = append(v.Legal, moveView{m.String(), p.SAN(m)})
		}
	}
	if r.Played {
		v.PGN, err = r.pgn(game)
	}
	return v, err
}

func (r *gameRequest) pgn(game *chess.Game) (string, error) {
	g := pgn.FromGame(game)
	if len(r.Tags) > 20 {
		return "", errors.New("a game may have at most 20 tags")
	}
	for _, tag := range r.Tags {
		g.SetTag(tag[0], tag[1])
	}
	var text strings.Builder
	err := pgn.NewWriter(&text).Write(g)
	return text.String(), err
}
