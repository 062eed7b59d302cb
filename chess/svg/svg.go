// Package svg draws a board as a picture in SVG, with the last move, a check, arrows and marked
// squares. The picture needs no font for its pieces, and no other file.
package svg

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A Board is what to draw. A king in check is always shown so.
type Board struct {
	Position chess.Position
	// LastMove, unless it is [chess.NoMove], has its two squares tinted.
	LastMove chess.Move
	Arrows   []pgn.Arrow
	Marks    []pgn.Mark
	// Bottom is the side that is drawn at the bottom.
	Bottom chess.Color
	// Size is the width and the height in pixels. Zero is 400.
	Size int
	// Title names the picture, for screen readers and tooltips. By default it is the FEN.
	Title string
}

const (
	side   = 100 // of a square
	margin = 36  // for the coordinates
)

var brushes = [...]string{pgn.Green: "#15781b", pgn.Red: "#b02020", pgn.Yellow: "#e68f00", pgn.Blue: "#1c4fb8"}

func colorOf(b pgn.Brush) string { return brushes[int(b)%len(brushes)] }

// String returns the picture: a whole file, which may also stand within HTML.
func (b Board) String() string {
	var out strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	size := cmp.Or(max(b.Size, 0), 400)
	draw(`<svg xmlns="http://www.w3.org/2000/svg" class="chessboard" role="img" width="%d" height="%[1]d" viewBox="%d %[2]d %d %[3]d">`, size, -margin, 8*side+2*margin)
	draw(`<title>%s</title>`, html.EscapeString(text.Printable(cmp.Or(b.Title, b.Position.FEN()))))
	draw(`<rect x="%d" y="%[1]d" width="%d" height="%[2]d" fill="#4a3b2c"/>`, -margin, 8*side+2*margin)
	draw(`<rect width="%d" height="%[1]d" fill="#ecdab9"/>`, 8*side)
	draw(`<path fill="#b68b62" d="%s"/>`, b.outline(chess.DarkSquares))
	if m := b.LastMove; m != chess.NoMove {
		draw(`<path class="last-move" fill="#c8d23c" opacity=".6" d="%s"/>`, b.outline(m.From().Bitboard()|m.To().Bitboard()))
	}
	if b.Position.InCheck() {
		x, y := b.centre(b.Position.King(b.Position.Turn()))
		draw(`<circle class="check" cx="%d" cy="%d" r="48" fill="#f02020" opacity=".7"/>`, x, y)
	}

	draw(`<g font-family="sans-serif" font-size="24" text-anchor="middle" fill="#ecdab9">`)
	for i := range 8 {
		x, y := b.centre(chess.NewSquare(i, i))
		draw(`<text x="%d" y="%d">%c</text><text x="%d" y="%d">%d</text>`, x, 8*side+26, 'a'+i, -margin/2, y+8, i+1)
	}
	draw(`</g><g stroke="#111" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">`)
	for s := range b.Position.Occupied().Squares() {
		x, y := b.centre(s)
		piece := b.Position.PieceAt(s)
		fill, ink := [...]string{"#fff", "#2b2b2b"}[piece.Color()], [...]string{"#111", "#ddd"}[piece.Color()]
		draw(`<g class="%s %v" transform="translate(%d %d)"><path fill="%s" d="%s"/><path fill="none" stroke="%s" d="%s"/></g>`,
			strings.ToLower(piece.Color().String()), piece.Type(), x-side/2, y-side/2, fill, shapes[piece.Type()].outline, ink, shapes[piece.Type()].lines)
	}
	draw(`</g>`)

	ring := func(s chess.Square, brush pgn.Brush) {
		if x, y := b.centre(s); s < chess.NoSquare {
			draw(`<circle class="mark" cx="%d" cy="%d" r="45" fill="none" stroke="%s" stroke-width="8" opacity=".75"/>`, x, y, colorOf(brush))
		}
	}
	for _, m := range b.Marks {
		ring(m.Square, m.Brush)
	}
	for _, a := range b.Arrows {
		if a.From == a.To {
			ring(a.From, a.Brush)
		} else if max(a.From, a.To) < chess.NoSquare {
			x, y := b.centre(a.From)
			toX, toY := b.centre(a.To)
			dx, dy := float64(toX-x), float64(toY-y)
			draw(`<path class="arrow" transform="translate(%d %d) rotate(%.1f)" fill="%s" opacity=".75" d="M15 -8H%.0fv-16l40 24l-40 24v-16H15z"/>`,
				x, y, math.Atan2(dy, dx)*180/math.Pi, colorOf(a.Brush), math.Hypot(dx, dy)-45)
		}
	}
	draw(`</svg>`)
	return out.String()
}

func (b *Board) centre(s chess.Square) (x, y int) {
	if b.Bottom == chess.Black {
		s ^= 63
	}
	return side*s.File() + side/2, side*(7-s.Rank()) + side/2
}

// outline is the path around some squares.
func (b *Board) outline(squares chess.Bitboard) (path string) {
	for s := range squares.Squares() {
		x, y := b.centre(s)
		path += fmt.Sprintf("M%d %dh%dv%[3]dh-%[3]dz", x-side/2, y-side/2, side)
	}
	return path
}
