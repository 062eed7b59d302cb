package web

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A loaded is one game of a user's text.
type loaded struct {
	record
	Tags  [][2]string `json:"tags"`
	Games int         `json:"games"`
	Fault string      `json:"fault,omitzero"` // of this game; the others may be good
}

// load reads a FEN or an EPD line, or the game at an index of PGN.
func load(pasted string, index int) (*loaded, error) {
	if strings.TrimSpace(pasted) == "" {
		return nil, errors.New("there is nothing to load: paste a FEN or a PGN")
	}
	format, reader, err := text.Sniff(strings.NewReader(pasted))
	if err != nil {
		return nil, err
	}
	l := &loaded{record: record{Moves: []string{}}, Tags: [][2]string{}}
	if format != text.PGN {
		start, err := records.ParsePosition(strings.TrimSpace(pasted), false)
		l.FEN, l.Chess960, l.Games = start.Position.FEN(), new(start.Position.IsChess960()), 1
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
	l.FEN, l.Chess960 = game.Start.FEN(), new(game.Start.IsChess960())
	for _, m := range game.MainLine() {
		l.Moves = append(l.Moves, m.String())
	}
	for _, tag := range game.Tags {
		l.Tags = append(l.Tags, [2]string{tag.Name, tag.Value})
	}
	return l, nil
}
