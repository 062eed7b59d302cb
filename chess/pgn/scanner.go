package pgn

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatechess/gatechess/internal/base/text"
)

const (
	chunkSize = 64 << 10
	end       = -1 // what the scanner has in place of a byte where the text stops
)

// A scanner holds the text from the start of the current game, so that the parser
// can go back to where a bad game turns out to have ended. Lines end in \n.
type scanner struct {
	in      io.Reader
	readErr error // why in gives no more
	afterCR bool

	buf   []byte
	start int  // of the game
	pos   int  // of what comes next
	line  int  // the number of the line at start
	full  bool // the text stops only because the game is too long

	remarks []span // passed, and not yet taken
}

// forget lets go of the text before pos, but for the byte that shows whether pos starts a line.
func (s *scanner) forget() {
	s.line, s.full = s.lineAt(s.pos), false
	if s.pos > max(chunkSize, len(s.buf)/2) {
		s.buf, s.pos = s.buf[:copy(s.buf, s.buf[s.pos-1:])], 1
	}
	s.start = s.pos
}

func (s *scanner) lineAt(i int) int { return s.line + bytes.Count(s.buf[s.start:i], []byte{'\n'}) }

// at returns the byte at i, or end.
func (s *scanner) at(i int) int {
	if i < len(s.buf) {
		return int(s.buf[i])
	}
	return s.fill(i)
}

func (s *scanner) fill(i int) int {
	for idle := 0; i >= len(s.buf); {
		// The spare byte lets a game of the greatest size show that it has ended.
		room := min(chunkSize, s.start+maxGameSize+1-len(s.buf))
		s.full = room <= 0
		if s.full || s.readErr != nil {
			return end
		}
		s.buf = slices.Grow(s.buf, room)
		chunk := s.buf[len(s.buf):][:room]
		var n int
		if n, s.readErr = s.in.Read(chunk); n == 0 && s.readErr == nil {
			idle++
			if idle == 100 {
				s.readErr = io.ErrNoProgress
			}
		}
		s.buf = s.buf[:len(s.buf)+s.unifyLineEnds(chunk[:n])]
	}
	return int(s.buf[i])
}

// unifyLineEnds rewrites chunk in place, and returns its new length.
func (s *scanner) unifyLineEnds(chunk []byte) (n int) {
	if !s.afterCR && bytes.IndexByte(chunk, '\r') < 0 {
		return len(chunk)
	}
	for _, b := range chunk {
		second := b == '\n' && s.afterCR
		s.afterCR = b == '\r'
		if s.afterCR {
			b = '\n'
		}
		if !second {
			chunk[n] = b
			n++
		}
	}
	return n
}

// plainAt returns the plain form of the character at i, with a space for one that is
// invisible, and its size.
func (s *scanner) plainAt(i int) (r rune, size int) {
	if c := s.at(i); c < utf8.RuneSelf {
		return rune(c), 1
	}
	for !utf8.FullRune(s.buf[i:]) {
		if s.at(len(s.buf)) == end {
			break
		}
	}
	r, size = text.Rune(s.buf[i:])
	if r = text.Plain(r); r < 0 {
		r = ' '
	}
	return r, size
}

// afterBlanks returns the first place from i that is not a space within a line.
func (s *scanner) afterBlanks(i int) int {
	for {
		switch c := s.at(i); {
		case c == ' ', c == '\t':
			i++
		case c < utf8.RuneSelf:
			return i
		default:
			r, size := s.plainAt(i)
			if r != ' ' {
				return i
			}
			i += size
		}
	}
}

// skipSpace moves over spaces, padding and lines escaped by %, which it notes. It returns
// the next byte and the number of line ends passed.
func (s *scanner) skipSpace() (c, lineEnds int) {
	for {
		switch c = s.at(s.pos); {
		case c > '%' && c < utf8.RuneSelf:
			return c, lineEnds
		case c == '\n':
			lineEnds++
			s.pos++
		case c == ' ', c == 0, c == 0x1a, c >= '\t' && c <= '\f':
			s.pos++
		case c == '%' && s.startsLine(s.pos):
			from := s.pos
			s.pos = s.lineEnd(from)
			s.noteRemark(from)
		default:
			next := s.afterBlanks(s.pos)
			if next == s.pos {
				return c, lineEnds
			}
			s.pos = next
		}
	}
}

func (s *scanner) startsLine(i int) bool {
	before := bytes.TrimSuffix(s.buf[:i], []byte("\ufeff"))
	return len(before) == 0 || before[len(before)-1] == '\n'
}

func (s *scanner) lineEnd(i int) int {
	for c := s.at(i); c != '\n' && c != end; c = s.at(i) {
		i++
	}
	return i
}

// inWord marks the ASCII characters that go on a word of movetext.
var inWord = func() (set [256]bool) {
	for c := '!'; c <= '~'; c++ {
		set[c] = !strings.ContainsRune("{}()[];,$*", c)
	}
	return set
}()

var spelledOut = strings.NewReplacer("½", "1/2", "…", "...", "\ufe0e", "", "\ufe0f", "")

// plain undoes the typography in movetext.
func plain(raw []byte) string {
	return spelledOut.Replace(strings.Map(text.Plain, text.String(raw)))
}

// word returns the plain form of the word at i, which has at least one character,
// and its end. The bytes may be the scanner's own.
func (s *scanner) word(i int) (word []byte, next int) {
	next = i + 1
	wide := s.buf[i] >= utf8.RuneSelf
	if wide {
		next = i
	}
	for {
		for next < len(s.buf) && inWord[s.buf[next]] {
			next++
		}
		c := s.at(next)
		if c >= utf8.RuneSelf {
			r, size := s.plainAt(next)
			if r == ' ' && next > i {
				break
			}
			next, wide = next+size, true
		} else if c == '(' && strings.ContainsRune("QRBN", rune(s.at(next+1))) && s.at(next+2) == ')' {
			next += len("(Q)")
		} else if c == end || !inWord[c] {
			break
		}
	}
	if wide {
		if text := plain(s.buf[i:next]); text != "" {
			return []byte(text), next
		}
	}
	return s.buf[i:next], next
}
