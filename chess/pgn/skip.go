package pgn

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"
)

// ReadTags is like [Reader.Read] without the moves, which it neither keeps nor checks. It is many
// times as fast. The game's Result is that of its tag.
func (r *Reader) ReadTags() (*Game, error) {
	g, err := r.read(true)
	r.skipped = err == nil
	return g, err
}

// ReadMoves returns in full the game of which ReadTags has just returned the tags.
func (r *Reader) ReadMoves() (*Game, error) {
	if !r.skipped {
		return nil, errors.New("ReadMoves must follow a ReadTags that has returned a game")
	}
	p, skipped := &r.p, r.p.game
	p.rewind(p.start)
	p.state, r.skipped, r.strayTags = state{game: &Game{Line: skipped.Line, Remarks: skipped.Remarks}, setupAt: p.start}, false, nil
	r.readGame(false)
	p.remarks = p.remarks[:0]
	return r.outcome(p.start)
}

// skipMoves moves to where a full read would end the game.
func (r *Reader) skipMoves() {
	p, g := &r.p, r.p.game
	if to := p.plainMovesEnd(); to > 0 && p.tagged.odd == "" {
		p.pos, p.ended, r.strayTags = to, true, nil
	} else {
		r.readMoves()
		p.err, p.variationErr, g.Moves, g.Comments = nil, nil, nil, nil
	}
	g.Result = p.tagged.result
}

// paragraphEnd returns the first blank line after i, or 0 if there is none nearby.
func (s *scanner) paragraphEnd(i int) int {
	const nearby = 1 << 15
	s.at(i + nearby)
	for to := i; ; to++ {
		n := bytes.IndexByte(s.buf[to:min(len(s.buf), i+nearby)], '\n')
		to += n
		if n < 0 || to+1 == len(s.buf) {
			return 0
		}
		if s.buf[to+1] == '\n' {
			return to
		}
	}
}

// plainMovesEnd returns the end of the moves if they stand as programs write them: a paragraph
// that ends in its only result, above the next game's tags. Otherwise it returns 0.
func (p *parser) plainMovesEnd() int {
	from := p.pos + len("\n\n")
	if p.at(from) == end || !p.startsNumberedMove(from) {
		return 0
	}
	to := p.paragraphEnd(from)
	if to == 0 || !p.startsTag(to+2) {
		return 0
	}
	last := bytes.LastIndexAny(p.buf[from:to], " \n")
	moves, result := p.buf[from:from+last+1], p.buf[from+last+1:to]
	if _, ok := resultNamed(result); !ok && string(result) != "*" || bytes.LastIndexByte(moves, '{') > bytes.LastIndexByte(moves, '}') {
		return 0
	}
	// These could be a tag, a remark or the start of another game.
	for _, c := range [...]byte{'"', ';', '*', '/'} {
		if bytes.IndexByte(moves, c) >= 0 {
			return 0
		}
	}
	for _, text := range [...]string{"\n%", "\n1.", "-0", "-1"} {
		for i := 0; ; i++ {
			n := bytes.Index(moves[i:], []byte(text))
			i += n
			if n < 0 {
				break
			}
			if text[0] == '\n' || moves[i-1] != ' ' { // a minus sign has a space before it
				return 0
			}
		}
	}
	return to
}

// plainTags is the fast path of tags, for a line for each with nothing to escape or mend, above a
// blank line and the first move. It reports whether they are such.
func (p *parser) plainTags() bool {
	to := p.paragraphEnd(p.pos)
	if to == 0 || !p.startsNumberedMove(to+2) {
		return false
	}
	raw := p.buf[p.pos : to+1]
	count := bytes.Count(raw, []byte{'\n'})
	if count > maxTags || bytes.IndexByte(raw, '\\') >= 0 || bytes.Count(raw, []byte{'"'}) != 2*count || bytes.Count(raw, []byte{'['}) != count ||
		!utf8.Valid(raw) || bytes.IndexByte(raw, 0xe2) >= 0 { // which typographic quotes start with
		return false
	}
	tags, seen, setupAt := make([]Tag, count), 0, p.setupAt
	for i, rest := 0, string(raw); i < count; i++ {
		line := rest[:strings.IndexByte(rest, '\n')]
		n := 1
		for n < len(line) && inTagName(int(line[n])) {
			n++
		}
		if n == 1 || len(line) < n+len(` ""]`) || line[0] != '[' || line[n:n+2] != ` "` || line[len(line)-2:] != `"]` {
			return false
		}
		tags[i] = Tag{line[1:n], line[n+2 : len(line)-2]}
		if known := knownTag(tags[i].Name); known >= 0 {
			if seen>>known&1 != 0 || tags[i].Name != knownTags[known] {
				return false
			}
			seen |= 1 << known
			if tags[i].Name == "FEN" || tags[i].Name == "Variant" && setupAt == p.start {
				setupAt = to + 1 - len(rest)
			}
		}
		rest = rest[len(line)+1:]
	}
	p.pos, p.setupAt, p.openUntil, p.game.Tags = to, setupAt, 0, tags
	return true
}
