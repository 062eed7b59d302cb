package pgn

import "github.com/gatechess/gatechess/chess"

// A Move is a move with what is said about it. To annotate it, append to its fields.
type Move struct {
	// Move is [chess.NoMove] for a null move, which [chess.Position.Pass] makes.
	Move chess.Move
	// Before are the comments ahead of a move that starts or follows a variation.
	// Anywhere else, PGN cannot tell them from the comments on what comes before,
	// and they are read back as those.
	Before []string
	NAGs   []NAG
	// Comments follow the move. A comment is held without its braces, and with
	// single spaces between its words.
	Comments []string
	// Variations are lines that could be played instead of this move.
	Variations [][]Move
}

// A NAG is a numeric annotation glyph, written as $0 to $255.
type NAG uint8

// The glyphs that judge a move.
const (
	Good        NAG = 1 + iota // !
	Mistake                    // ?
	Brilliant                  // !!
	Blunder                    // ??
	Interesting                // !?
	Dubious                    // ?!
)

// NewLine returns moves without annotations, for a main line or a variation.
func NewLine(moves ...chess.Move) []Move {
	line := make([]Move, len(moves))
	for i, m := range moves {
		line[i].Move = m
	}
	return line
}

// glyphs are the signs that people write for NAGs.
var glyphs = map[string]NAG{
	"!": Good, "?": Mistake, "!!": Brilliant, "??": Blunder, "!?": Interesting, "?!": Dubious,
	"‼": Brilliant, "⁇": Blunder, "⁉": Interesting, "⁈": Dubious, "!!!": Brilliant, "???": Blunder,
	"□": 7, "=": 10, "∞": 13, "~": 13, "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15,
	"±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21, "⨀": 22,
	"⟳": 32, "↑": 36, "→": 40, "=/∞": 44, "=∞": 44, "⇆": 132, "⨁": 138, "∆": 140, "Δ": 140, "⌓": 142,
	"N": 146, "TN": 146,
}
