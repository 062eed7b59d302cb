package chess

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// The text forms here serve encoding/json and its kin. Each comes back equal.

// MarshalText returns the square's String.
func (s Square) MarshalText() ([]byte, error) {
	if s > NoSquare {
		return nil, fmt.Errorf("%d is not a square", s)
	}
	return []byte(s.String()), nil
}

// UnmarshalText reads a name such as "e4", or "-" for NoSquare.
func (s *Square) UnmarshalText(text []byte) error {
	read, err := ParseSquare(string(text))
	if err != nil && string(text) != "-" {
		return err
	}
	*s = read
	return nil
}

// MarshalText returns the piece's String.
func (p Piece) MarshalText() ([]byte, error) {
	if pieceOfLetter(pieceLetters[p&15]) != p {
		return nil, fmt.Errorf("%d is not a piece", p)
	}
	return []byte(p.String()), nil
}

// UnmarshalText reads a FEN letter, or "." for NoPiece.
func (p *Piece) UnmarshalText(text []byte) error {
	if len(text) != 1 || pieceOfLetter(text[0]) == NoPiece && text[0] != '.' {
		return fmt.Errorf("%s is not a piece letter", quote(string(text)))
	}
	*p = pieceOfLetter(text[0])
	return nil
}

var kindSuffixes = [16]string{
	Knight: "n", Bishop: "b", Rook: "r", Queen: "q", kindCastling: " castling", kindEnPassant: " e.p.",
}

// MarshalText returns the move in UCI notation. Without a position that does not tell the two
// special moves from ordinary ones, so they get a second word: "e1g1 castling", "e5d6 e.p.".
func (m Move) MarshalText() ([]byte, error) {
	if m.kind() != kindNormal && kindSuffixes[m.kind()] == "" {
		return nil, fmt.Errorf("%w %d", ErrMalformedMove, m)
	}
	return []byte(m.String()[:4] + kindSuffixes[m.kind()]), nil
}

// UnmarshalText reads what [Move.MarshalText] writes. For a move from elsewhere, use
// [Position.ParseUCI], which recognises castling and en passant.
func (m *Move) UnmarshalText(raw []byte) error {
	text := string(raw)
	if text == NoMove.String() {
		*m = NoMove
		return nil
	}
	if len(text) >= 4 {
		from, to := squareNamed(text[:2]), squareNamed(text[2:4])
		for kind, suffix := range kindSuffixes {
			if text[4:] == suffix && from != NoSquare && to != NoSquare {
				*m = NewMove(from, to) | Move(kind)<<kindShift
				return nil
			}
		}
	}
	return fmt.Errorf("%w %s", ErrMalformedMove, quote(text))
}

const chess960Suffix = " chess960"

// MarshalText returns a FEN that names the passed square after every double step. A position of
// Chess960 has "chess960" as a seventh field, and the zero value is empty.
func (p Position) MarshalText() ([]byte, error) {
	if p.chess960 {
		return []byte(p.wholeFEN() + chess960Suffix), nil
	}
	return []byte(p.wholeFEN()), nil
}

func (p Position) wholeFEN() string {
	if p.Occupied() == 0 {
		return ""
	}
	p.enPassant = p.passed
	return p.FEN()
}

// UnmarshalText reads what [Position.MarshalText] writes, and all that [ParseFEN] reads.
func (p *Position) UnmarshalText(text []byte) (err error) {
	var read Position
	if len(text) > 0 {
		read, err = parseFEN(strings.CutSuffix(string(text), chess960Suffix))
	}
	if err == nil {
		*p = read
	}
	return err
}

const chess960Tag = `[Variant "Chess960"] `

// String returns the game as PGN on one line, such as "1. f3 e5 2. g4 Qh4# 0-1". It has tags only
// for another start than the standard one, and a comment only for an end that the board does not
// show, such as {resignation}.
func (g Game) String() string {
	start, text := g.history()[0], ""
	if start.chess960 {
		text = chess960Tag
	}
	if start != StartPosition() {
		text += `[FEN "` + start.wholeFEN() + `"] `
	}
	if g.Len() > 0 {
		text += start.NumberedSAN(g.moves) + " "
	}
	if g.declared.Over() {
		text += "{" + g.declared.Reason.String() + "} "
	}
	return text + g.Outcome().Result.String()
}

// MarshalText returns the game's String.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

var gameText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(` + regexp.QuoteMeta(chess960Tag) + `)?(\[FEN "([^"]*)"\] )?([^{\[]*?)(?:\{(.*)\} )?(\*|1-0|0-1|1/2-1/2)$`)
})

// UnmarshalText reads what [Game.String] writes. Package pgn reads all other PGN.
func (g *Game) UnmarshalText(text []byte) error {
	parts := gameText().FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%s is not a game as moves and a result", quote(string(text)))
	}
	chess960, hasFEN, fen, moves, reason, result := parts[1] != "", parts[2] != "", parts[3], parts[4], parts[5], parts[6]
	start := StartPosition()
	if chess960 {
		fen += chess960Suffix
	}
	if hasFEN || chess960 {
		if err := start.UnmarshalText([]byte(fen)); err != nil {
			return err
		}
	}
	read := NewGameFrom(start)
	for word := range strings.FieldsSeq(moves) {
		if strings.Trim(word, "0123456789.") == "" {
			continue
		}
		if err := read.PlaySAN(word); err != nil {
			return err
		}
	}
	// The ending is tried out, so that only one that the game allows is taken.
	for _, end := range []func(*Game) error{
		func(*Game) error { return nil }, (*Game).AgreeDraw, (*Game).ClaimDraw,
		func(g *Game) error { return g.Resign(White) }, func(g *Game) error { return g.RunOutOfTime(White) },
		func(g *Game) error { return g.Resign(Black) }, func(g *Game) error { return g.RunOutOfTime(Black) },
	} {
		ended := *read
		if end(&ended) == nil && ended.Outcome().Result.String() == result && ended.declared.Reason.String() == cmp.Or(reason, NoReason.String()) {
			*g = ended
			return nil
		}
	}
	return fmt.Errorf("these moves do not end in %s by %s", result, quote(cmp.Or(reason, "themselves")))
}
