package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/textfile"
)

// A LineError is a game that cannot be read, with the line of its first fault.
// Reading can go on after it.
type LineError struct {
	Line int // from 1
	Err  error
}

// Error returns the line number and the cause.
func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *LineError) Unwrap() error { return e.Err }

// A Reader reads games one at a time, holding little more than a game in memory.
//
// The text may be UTF-8, UTF-16 or Latin-1, with any line end, and may be compressed
// with gzip or zstd. Moves are read as by [chess.Position.ParseSAN], and "--" or "Z0"
// is a null move. Tags and the result may be missing, but a game that shows signs
// of being cut short is an error. Titles and comments between games are skipped.
type Reader struct {
	// Chess960 makes Read take every game as Chess960, even without a Variant tag.
	Chess960 bool

	p        parser
	seenGame bool
	overlong bool // the rest of a game that was refused is still to be skipped
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	return &Reader{p: parser{scanner: scanner{in: textfile.Decode(r), line: 1}}}
}

// Read returns the next game, or [io.EOF] after the last. A bad game gives a
// [*LineError], and the next call goes on below it. Any other error is final.
func (r *Reader) Read() (*Game, error) {
	p := &r.p
	if r.overlong {
		r.overlong = false
		p.skipGame()
	}
	p.forget()
	p.state = state{game: &Game{}}
	first := p.pos
	if found := r.skipTitle(); found {
		p.forget()
		first, p.setupAt, p.openUntil = p.pos, p.pos, 0
		p.game.Line, r.seenGame = p.line, true
		p.read(r.Chess960)
	} else if p.err == nil && !p.full {
		return nil, p.readErr
	}

	switch stopped := !p.ended && p.pos == len(p.buf); {
	case stopped && p.full:
		p.err, p.errAt, r.overlong = errSize, first, true
	case stopped && !errors.Is(p.readErr, io.EOF):
		return nil, p.readErr
	}
	if p.err != nil {
		return nil, &LineError{Line: p.lineAt(p.errAt), Err: p.err}
	}
	return p.game, nil
}

func (p *parser) read(chess960 bool) {
	g := p.game
	p.tags()
	var err error
	if g.Start, err = startOf(g, chess960); err != nil {
		p.fail(p.setupAt, err)
	}
	if g.Tags != nil {
		p.skipHeading()
	}
	p.countKnown = g.Tag("FEN") == "" || g.Start == standardStart
	p.openLine(p.pos, g.Start)
	p.movetext()
	if p.err == nil && p.depth > 0 {
		p.fail(p.lines[p.depth].openedAt, errOpenVariation)
	}
	if p.err != nil {
		p.lines = nil
		return
	}

	last := p.start + len(bytes.TrimRight(p.buf[p.start:p.pos], " \t\n"))
	switch tagged := resultOfTag(g.Tag("Result")); {
	case !p.ended && p.seemsCutShort(tagged):
		p.fail(last, errors.New("the game is cut short: its moves do not end with a result"))
	case !p.ended:
		g.Result = tagged
	case tagged != chess.NoResult && tagged != g.Result:
		p.fail(last, fmt.Errorf("the moves end with %v, but the Result tag says %v", g.Result, tagged))
	}
	if p.ended {
		p.trailingComments()
	}
	var comments []string
	g.Moves, comments = p.lines[0].finish()
	g.Comments = append(g.Comments, comments...)
}

// seemsCutShort judges a game whose moves stop without a result.
func (p *parser) seemsCutShort(tagged chess.Result) bool {
	final := &p.lines[0].position
	switch {
	case p.numbered:
		return true
	case tagged != chess.NoResult:
		return !final.IsCheckmate() && !final.IsStalemate()
	}
	return p.plies == 0 && p.game.Tag("Result") == "" && p.game.Tag("FEN") == ""
}

// trailingComments takes a remark such as {White resigns} that ends the result's line.
func (p *parser) trailingComments() {
	from := p.pos
	if p.pos = p.afterBlanks(from); p.at(p.pos) == '{' || p.at(p.pos) == ';' {
		at := p.pos
		if _, closed := p.comment(); closed && p.at(p.afterBlanks(p.pos)) <= '\n' {
			p.pos = at
			p.addComment()
			return
		}
	}
	p.pos = from
}

// skipTitle moves to the start of a game, and reports whether there is one. What it
// passes is an error only if it is too long, or if the file has nothing else.
func (r *Reader) skipTitle() bool {
	p := &r.p
	title, comments := -1, -1 // where each starts
	for lines := 0; ; {
		c, _ := p.skipSpace()
		at := p.pos
		if c == '{' || c == ';' {
			if _, closed := p.comment(); !closed {
				p.fail(at, errOpenComment)
			}
			if comments < 0 {
				comments = at
			}
			continue
		}
		if c == end || lines > maxTitleLines {
			if title >= 0 && (c != end || !r.seenGame) {
				p.fail(title, fmt.Errorf("expected tags or moves, not %s", quote(p.buf[title:p.lineEnd(title)])))
				r.overlong = c != end
			}
			return false
		}
		if p.startsTag(at) {
			return p.err == nil
		}

		text, to := p.titleLine(at)
		if c == '[' && !bracketedTitle.MatchString(text) || holdsMoves(text) {
			if comments >= 0 && c != '[' && p.err == nil {
				p.pos = comments
			}
			return p.err == nil
		}
		if title < 0 {
			title = at
		}
		p.pos, comments = to, -1
		lines++
	}
}

// bracketedTitle is a line such as [pgn], which forums put around games.
var bracketedTitle = regexp.MustCompile(`^\[[^"\]]*\] *$`)

// skipGame drops text up to tags that do not follow other tags, or to a first move
// below a blank line.
func (p *parser) skipGame() {
	last, lineEnds := int(']'), 0
	for skipped := 0; skipped < textfile.MaxSkip; skipped++ {
		if p.full || p.pos-p.start > chunkSize {
			p.forget()
		}
		switch c := p.at(p.pos); {
		case c == end, c == '[' && (last != ']' || lineEnds > 1) && p.startsTag(p.pos):
			return
		case c == '1' && last != ']' && lineEnds > 1 && p.at(p.pos+1) == '.':
			return
		case c == '\n':
			lineEnds++
		case c > ' ':
			last, lineEnds = c, 0
		}
		p.pos++
	}
	p.readErr = fmt.Errorf("no game starts in the %d MiB before line %d", textfile.MaxSkip>>20, p.lineAt(p.pos))
	p.buf = p.buf[:p.pos]
}
