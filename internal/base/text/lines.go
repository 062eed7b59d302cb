// Package text reads text as people save it, finds what they name in it, and makes it safe to print.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrLongLine is a line over the limit. Reading can go on after it.
var ErrLongLine = errors.New("the line is too long")

// MaxSkip is how far a reader looks for the end of something too long before it
// gives up on the input, which may be endless.
const MaxSkip = 64 << 20

// Lines reads what [Decode] does, or Latin-1, with any line end. It never waits
// for more input than the line it returns, so it also suits a pipe.
type Lines struct {
	in       *bufio.Reader
	limit    int
	line     []byte
	number   int
	afterCR  bool // a line feed that comes next ends no line
	overlong bool // the rest of a line that was refused is still to be skipped
	err      error
}

// NewLines returns a reader of lines of at most limit bytes.
func NewLines(r io.Reader, limit int) *Lines {
	return &Lines{in: bufio.NewReader(Decode(r)), limit: limit}
}

// Number returns the number, from 1, of the line that Next last returned or refused.
func (l *Lines) Number() int { return l.number }

// Next returns the next line in UTF-8, without its end and without the padding
// (NUL, Ctrl-Z, byte order marks) that some programs put around it. Every error
// but [ErrLongLine] is final; the end of the text is [io.EOF].
func (l *Lines) Next() (string, error) {
	l.line = l.line[:0]
	for skipped := 0; l.err == nil; {
		var b byte
		if b, l.err = l.in.ReadByte(); l.err != nil {
			break
		}
		afterCR := l.afterCR
		l.afterCR = b == '\r'
		switch end := b == '\r' || b == '\n'; {
		case b == '\n' && afterCR:
		case l.overlong:
			l.overlong = !end
			skipped++
			if skipped > MaxSkip {
				l.err = fmt.Errorf("line %d has no end within %d MiB", l.number, MaxSkip>>20)
			}
		case end:
			return l.finish(), nil
		case len(l.line) == l.limit:
			l.overlong = true
			l.number++
			return "", fmt.Errorf("%w: the limit is %d bytes", ErrLongLine, l.limit)
		default:
			l.line = append(l.line, b)
		}
	}
	// A line that a failure cut short must not pass for a whole one.
	if errors.Is(l.err, io.EOF) && len(l.line) > 0 {
		return l.finish(), nil
	}
	return "", l.err
}

func (l *Lines) finish() string {
	l.number++
	// Latin-1 is decided line by line, because files are joined with cat.
	return strings.Trim(String(bytes.TrimPrefix(l.line, []byte("\ufeff"))), "\x00\x1a\ufeff")
}
