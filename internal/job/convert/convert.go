// Package convert writes a file of positions or games in another format.
package convert

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Format is what to write.
type Format uint8

// The formats. JSON is a FEN with the line that it came from.
const (
	FEN Format = iota
	EPD
	PGN
	JSON
	SVG
)

// ParseFormat reads "fen", "epd", "pgn" or "svg".
func ParseFormat(name string) (Format, error) {
	format, ok := map[string]Format{"fen": FEN, "epd": EPD, "pgn": PGN, "svg": SVG}[strings.ToLower(name)]
	if !ok {
		return format, fmt.Errorf("--to must be fen, epd, pgn or svg, not %s", text.Quote(name))
	}
	return format, nil
}

// Kind returns the kind of file that the format makes.
func (f Format) Kind() file.Kind {
	return [...]file.Kind{FEN: records.FEN, EPD: records.EPD, PGN: records.PGN, JSON: records.JSON, SVG: diagramKind}[f]
}

// File writes each good record of f to w, which should be buffered. If w is to take the
// place of f, it is an error that FEN has no room for something.
func File(ctx context.Context, f records.File, to Format, w io.Writer, replaces bool) error {
	bare := to == FEN || to == JSON
	switch {
	case to == SVG:
		return diagrams(ctx, f, w)
	case to == PGN, to == EPD && !f.HoldsGames():
		f = f.WithRemarksTo(w, to == PGN)
	case replaces:
		f.Remarks = func([]string) error { return wouldLose(f, "comments") }
	}
	if f.HoldsGames() {
		return f.Games(ctx, func(g *pgn.Game) error { return writeGame(w, g, to) })
	}
	return f.Positions(ctx, func(r epd.Record) error {
		switch {
		case replaces && bare && len(r.Operations) > 0:
			return wouldLose(f, "operations")
		case replaces && bare && (r.Remarks != nil || r.Comment != ""):
			return wouldLose(f, "comments")
		}
		return writePosition(w, r, to)
	})
}

func wouldLose(f records.File, what string) error {
	return fmt.Errorf("%s would lose its %s as FEN: write to another file", f.Name, what)
}

func writeGame(w io.Writer, g *pgn.Game, to Format) error {
	if to == PGN {
		return records.WriteGame(w, g)
	}
	record := epd.Record{Position: final(g), Line: g.Line}
	if to == EPD {
		record.Operations, record.Comment = operationsOf(g)
	}
	return writePosition(w, record, to)
}

// final is [pgn.Game.Final] without checking again the moves that the reader has checked.
func final(g *pgn.Game) chess.Position {
	pos := g.Start
	for i := range g.Moves {
		if m := g.Moves[i].Move; m != chess.NoMove {
			pos.PlayUnchecked(m)
		} else {
			_ = pos.Pass()
		}
	}
	return pos
}

func writePosition(w io.Writer, r epd.Record, to Format) error {
	switch to {
	case EPD:
		return records.WritePosition(w, r)
	case PGN:
		g, err := gameOf(r)
		if err != nil {
			return err
		}
		return records.WriteGame(w, g)
	case JSON:
		return json.NewEncoder(w).Encode(struct {
			FEN  string `json:"fen"`
			Line int    `json:"line"`
		}{r.Position.FEN(), r.Line})
	}
	_, err := io.WriteString(w, r.Position.ExplicitFEN()+"\n")
	return err
}
