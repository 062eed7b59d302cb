package convert

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/svg"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/records"
)

var diagramKind = file.Marked("a diagram", `class="chessboard"`)

const maxDiagrams, columns, diagramSize, gap = 1000, 3, 400, 20

// diagrams writes one picture, with a board for each record.
func diagrams(ctx context.Context, f records.File, w io.Writer) (err error) {
	var boards []svg.Board
	add := func(b svg.Board) error {
		if len(boards) == maxDiagrams {
			return fmt.Errorf("%s has more than the %d records that one picture can show", f.Name, maxDiagrams)
		}
		b.Size = diagramSize
		boards = append(boards, b)
		return nil
	}
	if f.HoldsGames() {
		err = f.Games(ctx, func(g *pgn.Game) error { return add(gameDiagram(g)) })
	} else {
		err = f.Positions(ctx, func(r epd.Record) error { return add(positionDiagram(r)) })
	}
	if !records.ReadToEnd(err) || boards == nil {
		return err
	}
	_, writeErr := io.WriteString(w, sheet(boards))
	return cmp.Or(writeErr, err)
}

// gameDiagram shows the final position, with what the last comment draws.
func gameDiagram(g *pgn.Game) svg.Board {
	last := pgn.Move{Comments: g.Comments}
	if len(g.Moves) > 0 {
		last = g.Moves[len(g.Moves)-1]
	}
	return svg.Board{Position: final(g), LastMove: last.Move, Arrows: last.Arrows(), Marks: last.Marks()}
}

// positionDiagram leaves the best moves out, so that a test stays one.
func positionDiagram(r epd.Record) svg.Board { return svg.Board{Position: r.Position, Title: r.ID()} }

func sheet(boards []svg.Board) string {
	if len(boards) == 1 {
		return boards[0].String()
	}
	const pitch = diagramSize + gap
	text := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n",
		min(len(boards), columns)*pitch-gap, (len(boards)+columns-1)/columns*pitch-gap)
	for i, b := range boards {
		text = fmt.Appendf(text, `<g transform="translate(%d %d)">%v</g>`, i%columns*pitch, i/columns*pitch, b)
	}
	return string(text) + "</svg>\n"
}
