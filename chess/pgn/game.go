// Package pgn reads and writes games in Portable Game Notation, with their tags,
// comments, annotation glyphs and variations, in standard chess and Chess960.
//
// Every move that is read or written is checked, in variations too.
//
// A game may have 4 MiB of text, 1,024 tags, 100,000 moves, comments and NAGs, and
// variations nested 256 deep. A later release may raise these limits.
package pgn

import (
	"fmt"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// The limits of one game, in reading and in writing. They are not exported, so that they can grow.
const (
	maxGameSize = 4 << 20 // in bytes; lines have no limit of their own
	maxElements = 100_000 // moves, comments and NAGs together, variations included
	maxDepth    = 256
	maxTags     = 1024
)

var (
	errSize     = fmt.Errorf("the game is too long: the limit is %d bytes", maxGameSize)
	errElements = fmt.Errorf("the game is too long: the limit is %d moves, comments and NAGs", maxElements)
	errDepth    = fmt.Errorf("the variations are nested too deeply: the limit is %d", maxDepth)
	errTags     = fmt.Errorf("the game has too many tags: the limit is %d", maxTags)
)

// A Game is the record of one game. The zero value is standard chess with no moves.
type Game struct {
	// Tags are in the order of the file. In writing, Start and Result overrule the
	// tags FEN, SetUp, Variant and Result. A Result tag that says more, such as "+/-",
	// "1-0 ff" or "0-0" for a forfeit, stays unless it names another winner.
	Tags []Tag
	// Start is the position before the first move. The zero value stands for the
	// standard one; a [Reader] always sets it.
	Start chess.Position
	// Comments stand before the first move, and are about the whole game.
	Comments []string
	// Moves are the main line.
	Moves  []Move
	Result chess.Result
	// Line is where the game starts, from 1. It is 0 unless the game came from a [Reader].
	Line int
	// Remarks are the text above and among the tags, and the lines escaped by %: each
	// a line, or a comment with its braces, as it was written.
	Remarks []string
}

// A Tag is a name and its value, held without quotes and escapes.
type Tag struct{ Name, Value string }

var standardStart = chess.StartPosition()

// FromGame returns the record of g, with its start, moves and result. If g has ended,
// the tag Termination says how in the standard's words, "normal" or "time forfeit",
// and the tag Reason says why, such as "resignation". There are no other tags.
func FromGame(g *chess.Game) *Game {
	outcome := g.Outcome()
	record := &Game{Start: *g.PositionAt(0), Moves: NewLine(g.Moves()...), Result: outcome.Result}
	if outcome.Over() {
		termination := "normal"
		if outcome.Reason == chess.Timeout {
			termination = "time forfeit"
		}
		record.Tags = []Tag{{"Termination", termination}, {"Reason", outcome.Reason.String()}}
	}
	return record
}

// ToGame plays the main line. The game that it returns can go on unless the board
// ends it, whatever Result says. A null move, which no game allows, is an error.
func (g *Game) ToGame() (*chess.Game, error) {
	game := chess.NewGameFrom(g.start())
	for i := range g.Moves {
		if err := game.Play(g.Moves[i].Move); err != nil {
			return nil, atMove(game.Position(), err)
		}
	}
	return game, nil
}

// MainLine returns the moves of the main line without their annotations.
func (g *Game) MainLine() []chess.Move {
	moves := make([]chess.Move, len(g.Moves))
	for i := range moves {
		moves[i] = g.Moves[i].Move
	}
	return moves
}

// Final returns the position at the end of the main line. It fails only on an
// illegal move, which a game from a [Reader] does not have.
func (g *Game) Final() (chess.Position, error) {
	p := g.start()
	for i := range g.Moves {
		if err := play(&p, g.Moves[i].Move); err != nil {
			return chess.Position{}, err
		}
	}
	return p, nil
}

// Tag returns the value of the first tag with that name, or "".
func (g *Game) Tag(name string) string {
	if i := indexTag(g.Tags, name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

// SetTag changes the first tag with that name, or adds one at the end.
func (g *Game) SetTag(name, value string) {
	if i := indexTag(g.Tags, name); i >= 0 {
		g.Tags[i].Value = value
	} else {
		g.Tags = append(g.Tags, Tag{name, value})
	}
}

func indexTag(tags []Tag, name string) int {
	return slices.IndexFunc(tags, func(t Tag) bool { return t.Name == name })
}

func (g *Game) start() chess.Position {
	if g.Start.Occupied() == 0 {
		return standardStart
	}
	return g.Start
}

// play makes a legal move or a null move.
func play(p *chess.Position, m chess.Move) error {
	if m == chess.NoMove {
		return atMove(p, p.Pass())
	}
	return atMove(p, p.Play(m))
}

func atMove(p *chess.Position, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%v's move %d: %w", p.Turn(), p.FullmoveNumber(), err)
}
