package pgn

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// rules are what a Variant tag says.
type rules uint8

const (
	standard rules = iota
	fischerRandom
	// The others are the set-ups of FICS, which differ in castling alone.
	wildStandard
	wildNoCastling
	wildCastling // a king on the d-file castles too, and not as in Chess960
)

// variant reads a Variant tag.
func variant(name string) (rules, error) {
	switch strings.ToLower(strings.Join(strings.Fields(strings.Map(text.Plain, name)), "")) {
	case "", "?", "standard", "normal", "chess", "classical", "fromposition":
		return standard, nil
	case "chess960", "960", "frc", "dfrc", "fischerandom", "fischerrandom", "fischerrandomchess", "freestyle", "wild/fr":
		return fischerRandom, nil
	case "wild/4", "wild/5", "wild/8", "wild/8a":
		return wildStandard, nil
	case "wild/2", "wild/3", "nocastle":
		return wildNoCastling, nil
	case "wild/0", "wild/1", "wildcastle":
		return wildCastling, nil
	}
	return standard, errors.New("the variant " + text.Quote(name) + " is neither standard chess nor Chess960")
}

// startOf returns the position that the tags describe.
func startOf(g *Game, chess960 bool) (p chess.Position, err error) {
	name, tagged := g.Tag("Variant"), standard
	if name != "" {
		if tagged, err = variant(name); err != nil {
			return p, err
		}
	}
	chess960 = chess960 || tagged == fischerRandom
	switch fen := strings.TrimSpace(strings.Map(text.Plain, g.Tag("FEN"))); {
	case tagged >= wildStandard && fen == "":
		return p, fmt.Errorf("the variant %s needs a FEN tag with its start position", text.Quote(name))
	case tagged >= wildStandard:
		p, err = wildStart(fen, tagged)
	case fen == "" && chess960:
		return chess.ParseFEN960(standardStart.FEN())
	case fen == "":
		return standardStart, nil
	case chess960:
		p, err = chess.ParseFEN960(fen)
	default:
		p, err = chess.ParseFEN(fen)
	}
	if err != nil {
		return p, fmt.Errorf("the FEN tag: %w", err)
	}
	return p, nil
}

// wildStart reads a set-up that is not of Chess960, however much it looks so.
func wildStart(fen string, tagged rules) (chess.Position, error) {
	claimed, err := chess.ParseFEN960(fen)
	if err != nil {
		return claimed, err
	}
	setup := claimed.Setup()
	setup.Chess960 = false
	if tagged == wildNoCastling {
		setup.CastlingRooks = 0
	}
	p, err := setup.Position()
	if err == nil && tagged == wildCastling && p.CastlingRooks() != claimed.CastlingRooks() {
		err = errors.New("in this variant a king castles from the d-file, by rules of neither standard chess nor Chess960")
	}
	return p, err
}

// setStartTags makes the tags Variant, SetUp and FEN describe start.
func (g *Game) setStartTags(start *chess.Position) error {
	tagged, err := variant(g.Tag("Variant"))
	if err != nil {
		return err
	}
	if start.IsChess960() && tagged != fischerRandom {
		g.SetTag("Variant", "Chess960")
	}
	if *start != standardStart || indexTag(g.Tags, "FEN") >= 0 {
		g.SetTag("SetUp", "1")
		g.SetTag("FEN", start.FEN())
	} else if g.Tag("SetUp") != "" {
		g.SetTag("SetUp", "0")
	}
	if !start.IsChess960() && tagged != standard {
		if read, err := startOf(g, false); err != nil || read.IsChess960() || read.CastlingRooks() != start.CastlingRooks() {
			g.SetTag("Variant", "Standard")
		}
	}
	return nil
}
