package book

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/base/text"
)

// Probe returns the moves that the book in r has for pos. It goes through all the
// entries, so that damage anywhere is found, and so r may be a pipe.
func Probe(r io.Reader, pos *chess.Position) ([]polyglot.Choice, error) {
	var matching bytes.Buffer
	keys, in, out := polyglot.Keys(pos), polyglot.NewReader(r), polyglot.NewWriter(&matching)
	for entries := 0; ; entries++ {
		e, err := in.Read()
		if errors.Is(err, io.EOF) {
			if entries == 0 {
				return nil, fmt.Errorf("%w: it is empty", polyglot.ErrInvalidBook)
			}
			break
		}
		if err == nil && slices.Contains(keys, e.Key) {
			err = out.Write(e)
		}
		if err != nil {
			return nil, err
		}
	}
	book, err := polyglot.NewBook(bytes.NewReader(matching.Bytes()), int64(matching.Len()))
	if err != nil {
		return nil, err
	}
	return book.Probe(pos)
}

// Kind is that of a book, which has no magic number.
var Kind = file.Kind{Name: "a book", Holds: func(r io.Reader) bool {
	_, err := Probe(r, new(chess.StartPosition()))
	return err == nil
}}

var moveNumber = regexp.MustCompile(`(^|\s)\d+(\.+|…)|,`)

// After returns the position after a line of moves as a user types it: in algebraic
// or UCI notation, with or without numbers.
func After(pos chess.Position, line string) (chess.Position, error) {
	for i, word := range strings.Fields(moveNumber.ReplaceAllString(strings.Map(text.Plain, line), " ")) {
		m, err := pos.ParseSAN(word)
		if err != nil {
			return pos, fmt.Errorf("ply %d: %w", i+1, err)
		}
		pos.PlayUnchecked(m)
	}
	return pos, nil
}
