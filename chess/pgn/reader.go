package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/gatechess/gatechess/internal/base/text"
)

// A LineError is a game that cannot be read, with the line of its fault.
// Reading can go on after it.
type LineError struct {
	Line int // from 1
	Err  error
	// Game is nil unless all faults are within variations. Then it is the game without
	// those variations, and Line and Err are of the first.
	Game *Game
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
// of being cut short is an error. Titles and comments between games are kept as
// remarks, and text that looks like moves is a game or a bad one.
type Reader struct {
	// Chess960 makes Read take every game as Chess960, even without a Variant tag.
	Chess960 bool

	p         parser
	seenGame  bool
	skipped   bool     // the moves of the last game
	overlong  bool     // the rest of a game that was refused is still to be skipped
	strayTags []Tag    // of a bad game that stopped before its first move
	remarks   []string // below the last game
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	return &Reader{p: parser{scanner: scanner{in: text.Decode(r), line: 1}}}
}

// Read returns the next game, or [io.EOF] after the last. A bad game gives a
// [*LineError], and the next call goes on below it. Any other error is final.
func (r *Reader) Read() (*Game, error) { return r.read(false) }

func (r *Reader) read(onlyTags bool) (*Game, error) {
	p := &r.p
	r.skipped = false
	if r.overlong {
		r.overlong = false
		p.skipGame()
	}
	p.forget()
	p.state = state{game: &Game{}}
	first, found := p.pos, r.skipTitle()
	remarks := p.takeRemarks(nil)
	if found {
		p.forget()
		first, p.setupAt, p.openUntil = p.pos, p.pos, 0
		p.game.Line, r.seenGame = p.line, true
		r.readGame(onlyTags)
		p.game.Remarks = p.takeRemarks(remarks)
	} else if p.err == nil && !p.full {
		r.remarks = append(r.remarks, remarks...)
		return nil, p.readErr
	}
	return r.outcome(first)
}

// outcome returns the game that starts at first, or what is wrong with it.
func (r *Reader) outcome(first int) (*Game, error) {
	p := &r.p
	switch stopped := !p.ended && p.pos == len(p.buf); {
	case stopped && p.full:
		p.err, p.errAt, r.overlong = errSize, first, true
	case stopped && !errors.Is(p.readErr, io.EOF):
		return nil, p.readErr
	}
	switch {
	case p.err != nil:
		return nil, &LineError{Line: p.lineAt(p.errAt), Err: p.err}
	case p.variationErr != nil:
		return nil, &LineError{Line: p.lineAt(p.variationErrAt), Err: p.variationErr, Game: p.game}
	}
	return p.game, nil
}

// Remarks returns the text below the last game, as [Game.Remarks] has that above
// one. It is known once Read has returned [io.EOF].
func (r *Reader) Remarks() []string { return r.remarks }

// Text returns the game, good or bad, that Read has last returned, as it stands in
// the file but in UTF-8 and with "\n" for line ends. Remarks above it are left out.
func (r *Reader) Text() string { return text.String(r.p.buf[r.p.start:r.p.pos]) }

func (r *Reader) readGame(onlyTags bool) {
	p, g := &r.p, r.p.game
	p.tags()
	if continues(r.strayTags, g.Tags) {
		p.fail(p.start, errors.New("these tags seem to be the rest of the bad game above"))
	}
	var err error
	if g.Start, err = startOf(g, r.Chess960); err != nil {
		p.fail(p.setupAt, err)
	}
	if onlyTags && p.err == nil {
		r.skipMoves()
	} else {
		r.readMoves()
	}
}

func (r *Reader) readMoves() {
	p, g := &r.p, r.p.game
	p.countKnown = g.Tag("FEN") == "" || g.Start == standardStart
	p.openLine(p.pos, g.Start)
	if g.Tags != nil {
		p.heading()
	}
	p.movetext()
	if p.err == nil && p.depth > 0 {
		p.fail(p.lines[p.depth].openedAt, errOpenVariation)
	}
	r.strayTags = nil
	if p.err != nil {
		if !p.ended && len(p.lines[0].moves) == 0 {
			r.strayTags = g.Tags
		}
		p.lines = nil
		return
	}

	p.checkResult(p.start + len(bytes.TrimRight(p.buf[p.start:p.pos], " \t\n")))
	if p.ended {
		p.trailingComments()
	}
	var comments []string
	g.Moves, comments = p.lines[0].finish()
	g.Comments = append(g.Comments, comments...)
}

// skipTitle moves to the start of a game, and reports whether there is one. It notes what
// it passes, which is an error only if it is too long, or if the file has nothing else.
func (r *Reader) skipTitle() bool {
	p := &r.p
	title, comments := -1, -1 // where each starts
	for lines := 0; ; {
		c, _ := p.skipSpace()
		at := p.pos
		if lines <= maxTitleLines && (p.startsTag(at) || p.startsDamagedTag(at)) {
			return p.err == nil
		}
		if c == '{' || c == ';' {
			if _, closed := p.comment(); !closed {
				p.fail(at, errOpenComment)
			}
			if comments < 0 {
				comments = at
			}
			p.noteRemark(at)
			continue
		}
		if c == end || lines > maxTitleLines {
			if title >= 0 && (c != end || !r.seenGame) {
				p.fail(title, fmt.Errorf("expected tags or moves, not %s", quote(p.buf[title:p.lineEnd(title)])))
				r.overlong = c != end
			}
			return false
		}

		text, to := p.titleLine(at)
		if c == '[' && !bracketedTitle.MatchString(text) || holdsMoves(text) {
			if comments >= 0 && c != '[' && p.err == nil {
				p.rewind(comments)
			}
			return p.err == nil
		}
		if title < 0 {
			title = at
		}
		p.pos, comments = to, -1
		p.noteRemark(at)
		lines++
	}
}

// bracketedTitle is a line such as [pgn], which forums put around games.
var bracketedTitle = regexp.MustCompile(`^\[[^"\]]*\] *$`)

// skipGame drops text up to tags that do not follow other tags, or to a first move
// below a blank line.
func (p *parser) skipGame() {
	last, lineEnds := int(']'), 0
	for skipped := 0; skipped < text.MaxSkip; skipped++ {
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
	p.readErr = fmt.Errorf("no game starts in the %d MiB before line %d", text.MaxSkip>>20, p.lineAt(p.pos))
	p.buf = p.buf[:p.pos]
}
