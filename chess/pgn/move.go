package pgn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
)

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

var clockCommand = regexp.MustCompile(`\[%clk\s+(?:(\d{1,6}):)?(\d{1,6}):(\d\d?(?:\.\d+)?)\s*\]`)

// Clock returns the mover's time left, from a command such as [%clk 1:05:09.5] in
// the comments, and whether there is one.
func (m *Move) Clock() (left time.Duration, ok bool) {
	for _, comment := range m.Comments {
		if f := clockCommand.FindStringSubmatch(comment); f != nil {
			left, err := time.ParseDuration("0" + f[1] + "h" + f[2] + "m" + f[3] + "s")
			return left, err == nil
		}
	}
	return 0, false
}

// SetClock changes the [%clk] command in the comments, or adds one. The time is
// rounded to a millisecond, and a negative one is written as 0.
func (m *Move) SetClock(left time.Duration) {
	ms := max(left, 0).Round(time.Millisecond).Milliseconds()
	fraction := strings.TrimSuffix(strings.TrimRight(fmt.Sprintf(".%03d", ms%1000), "0"), ".")
	command := fmt.Sprintf("[%%clk %d:%02d:%02d%s]", ms/3600000, ms/60000%60, ms/1000%60, fraction)
	if i := slices.IndexFunc(m.Comments, clockCommand.MatchString); i >= 0 {
		m.Comments[i] = clockCommand.ReplaceAllLiteralString(m.Comments[i], command)
	} else {
		m.Comments = append(m.Comments, command)
	}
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
