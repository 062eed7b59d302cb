package rig

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/internal/textfile"
)

var (
	moveList     = regexp.MustCompile(`^(?i:moves?|([a-h][1-8]){2}[nbrq]?)$`)
	commonOpcode = regexp.MustCompile(`^(bm|am|id|hmvc|fmvn|D\d+)$`)
)

// Position reads the one position that a user has typed: "startpos", a FEN or an EPD
// line. Moves or a mistyped counter would pass for an EPD operation, and are refused.
func (c Choice) Position(text string) (epd.Record, error) {
	if text == "startpos" {
		text = chess.StartPosition().String()
	}
	parse := epd.Parse
	if c.Chess960 {
		parse = epd.Parse960
	}
	record, err := parse(text)
	if err != nil {
		return record, err
	}
	for _, op := range record.Operations {
		word := op.Opcode
		if word == "" {
			word = op.Operands[0]
		}
		if moveList.MatchString(word) || !strings.Contains(text, ";") && !commonOpcode.MatchString(word) {
			return epd.Record{}, fmt.Errorf("unexpected %s after the position", textfile.Quote(word))
		}
	}
	return record, nil
}

// StandardPosition is [Choice.Position] for a position that is known to be of standard
// chess. Castling rights that only Chess960 has are stale there, and dropped.
func StandardPosition(text string) (epd.Record, error) {
	record, err := Choice{Chess960: true}.Position(text)
	if err != nil {
		return record, err
	}
	setup := record.Position.Setup()
	setup.Chess960 = false
	record.Position, err = setup.Position()
	return record, err
}
