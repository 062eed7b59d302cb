package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/textfile"
)

// A record is a game as the page keeps it.
type record struct {
	FEN      string   `json:"fen"`
	Chess960 bool     `json:"chess960"`
	Moves    []string `json:"moves"`
}

var errTooLong = fmt.Errorf("a game may have at most %d plies", maxPlies)

func (r *record) game() (*chess.Game, error) {
	if len(r.Moves) > maxPlies {
		return nil, errTooLong
	}
	start, err := rig.Choice{Chess960: r.Chess960}.Position(cmp.Or(r.FEN, "startpos"))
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

// A gameView is all that the page needs to know of the rules.
type gameView struct {
	FEN      string     `json:"fen"`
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
	p := game.Position()
	v := &gameView{FEN: p.FEN(), Turn: sides[p.Turn()], FirstPly: plyOf(game.PositionAt(0)), Played: []moveView{}, Legal: []moveView{}}
	if p.InCheck() {
		v.Check = p.King(p.Turn()).String()
	}
	for ply, m := range game.Moves() {
		v.Played = append(v.Played, moveView{m.String(), game.PositionAt(ply).SAN(m)})
	}
	if outcome := game.Outcome(); outcome.Over() {
		v.Result, v.Reason = outcome.Result.String(), outcome.Reason.String()
	} else {
		for _, m := range p.LegalMoves() {
			v.Legal = append(v.Legal, moveView{m.String(), p.SAN(m)})
		}
	}
	if r.Played {
		v.PGN, err = r.pgn(game, v.Reason)
	}
	return v, err
}

func (r *gameRequest) pgn(game *chess.Game, reason string) (string, error) {
	g := pgn.FromGame(game)
	if len(r.Tags) > 20 {
		return "", errors.New("a game may have at most 20 tags")
	}
	for _, tag := range r.Tags {
		g.SetTag(tag[0], tag[1])
	}
	if reason != "" {
		g.SetTag("Reason", reason)
	}
	var text strings.Builder
	err := pgn.NewWriter(&text).Write(g)
	return text.String(), err
}

// A loaded is one game of a user's text.
type loaded struct {
	record
	Tags  [][2]string `json:"tags"`
	Games int         `json:"games"`
	Fault string      `json:"fault,omitzero"` // of this game; the others may be good
}

// load reads a FEN or an EPD line, or the game at an index of PGN.
func load(text string, index int) (*loaded, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("there is nothing to load: paste a FEN or a PGN")
	}
	format, reader, err := textfile.Sniff(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	l := &loaded{record: record{Moves: []string{}}, Tags: [][2]string{}}
	if format != textfile.PGN {
		start, err := rig.Choice{}.Position(strings.TrimSpace(text))
		if other, otherErr := (rig.Choice{Chess960: true}).Position(strings.TrimSpace(text)); err != nil && otherErr == nil {
			start, err, l.Chess960 = other, nil, true
		}
		l.FEN, l.Games = start.Position.FEN(), 1
		return l, err
	}
	var game *pgn.Game
	fault := fmt.Errorf("the text has no game number %d", index+1)
	for games := pgn.NewReader(reader); ; l.Games++ {
		g, err := games.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && !errors.As(err, new(*pgn.LineError)) {
			return nil, err
		} else if l.Games == index {
			game, fault = g, err
		}
	}
	if fault == nil {
		_, fault = game.ToGame()
	}
	if fault == nil && len(game.Moves) > maxPlies {
		fault = errTooLong
	}
	if fault != nil {
		l.Fault = fault.Error()
		return l, nil
	}
	l.FEN, l.Chess960 = game.Start.FEN(), game.Start.IsChess960()
	for _, m := range game.MainLine() {
		l.Moves = append(l.Moves, m.String())
	}
	for _, tag := range game.Tags {
		l.Tags = append(l.Tags, [2]string{tag.Name, tag.Value})
	}
	return l, nil
}
