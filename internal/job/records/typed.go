package records

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/internal/base/text"
)

var (
	moveList     = regexp.MustCompile(`^(?i:moves?|([a-h][1-8]){2}[nbrq]?)$`)
	commonOpcode = regexp.MustCompile(`^(bm|am|id|hmvc|fmvn|D\d+)$`)
)

// ParsePosition reads the one position that a user has typed: "startpos", a FEN or an EPD
// line. Moves or a mistyped counter would pass for an EPD operation, and are refused.
func ParsePosition(typed string, chess960 bool) (epd.Record, error) {
	if typed == "startpos" {
		typed = chess.StartPosition().String()
	}
	parse := epd.Parse
	if chess960 {
		parse = epd.Parse960
	}
	record, err := parse(typed)
	if err != nil {
		return record, err
	}
	for _, op := range record.Operations {
		word := op.Opcode
		if word == "" {
			word = op.Operands[0]
		}
		if moveList.MatchString(word) || !strings.Contains(typed, ";") && !commonOpcode.MatchString(word) {
			return epd.Record{}, fmt.Errorf("unexpected %s after the position", text.Quote(word))
		}
	}
	return record, nil
}

var moveNumber = regexp.MustCompile(`\b\d+\.+|,`)

// MoveWords splits moves that a user has typed, with or without numbers and commas.
func MoveWords(typed string) []string { return strings.Fields(moveNumber.ReplaceAllString(typed, " ")) }

// ParseStandardPosition is [ParsePosition] for a position that is known to be of standard
// chess. Castling rights that only Chess960 has are stale there, and dropped.
func ParseStandardPosition(typed string) (epd.Record, error) {
	record, err := ParsePosition(typed, true)
	if err != nil {
		return record, err
	}
	setup := record.Position.Setup()
	setup.Chess960 = false
	record.Position, err = setup.Position()
	return record, err
}
