package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A loaded is one game of a user's text, and a list of all.
type loaded struct {
	Games    []listed    `json:"games"`
	Index    int         `json:"index"`
	FEN      string      `json:"fen"`
	Chess960 bool        `json:"chess960"`
	FirstPly int         `json:"firstPly"`
	Tags     [][2]string `json:"tags"`
	Tree     tree        `json:"tree"`
}

type listed struct {
	Title string `json:"title"`
	Fault string `json:"fault,omitzero"`
}

func titleOf(g *pgn.Game) string {
	var parts []string
	for _, part := range []string{g.Tag("White") + " – " + g.Tag("Black"), strings.TrimRight(g.Tag("Date"), ".?"), g.Result.String()} {
		if strings.Trim(part, " –?*") != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

// load reads a FEN or an EPD line, or the first good game of PGN from an index on.
func load(pasted string, index int) (*loaded, error) {
	if strings.TrimSpace(pasted) == "" {
		return nil, errors.New("there is nothing to load: paste a FEN or a PGN")
	}
	format, reader, err := text.Sniff(strings.NewReader(pasted))
	if err != nil {
		return nil, err
	}
	l, chosen := &loaded{Games: []listed{{}}, Tags: [][2]string{}}, new(pgn.Game)
	if format == text.PGN {
		chosen, err = l.choose(pgn.NewReader(reader), index)
	} else {
		var start epd.Record
		start, err = records.ParsePosition(strings.TrimSpace(pasted), false)
		chosen.Start = start.Position
	}
	if err != nil {
		return nil, err
	}
	l.FEN, l.Chess960, l.FirstPly = chosen.Start.ExplicitFEN(), chosen.Start.IsChess960(), plyOf(&chosen.Start)
	l.Tree = tree{lineOf(chosen.Start, chosen.Moves), append([]string{}, chosen.Comments...), chosen.Result.String()}
	for _, tag := range chosen.Tags {
		l.Tags = append(l.Tags, [2]string{tag.Name, tag.Value})
	}
	return l, nil
}

func (l *loaded) choose(games *pgn.Reader, index int) (chosen *pgn.Game, fault error) {
	for l.Games = nil; ; {
		g, err := games.Read()
		if errors.Is(err, io.EOF) && chosen == nil {
			return nil, cmp.Or(fault, fmt.Errorf("the text has no game number %d", index+1))
		} else if errors.Is(err, io.EOF) {
			return chosen, nil
		} else if err != nil && !errors.As(err, new(*pgn.LineError)) {
			return nil, err
		} else if err == nil && len(g.Moves) > maxPlies {
			err = errTooLong
		}
		if err != nil {
			fault, l.Games = cmp.Or(fault, err), append(l.Games, listed{"cannot be read", err.Error()})
			continue
		}
		if chosen == nil && len(l.Games) >= index {
			chosen, l.Index = g, len(l.Games)
		}
		l.Games = append(l.Games, listed{Title: titleOf(g)})
	}
}
