package pgn

import (
	"bytes"
	"io"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
)

// A span is a piece of the scanner's text.
type span struct{ from, to int }

// noteRemark keeps the text from there to pos, which belongs to no move.
func (s *scanner) noteRemark(from int) {
	if n := len(s.remarks); n > 0 {
		last := &s.remarks[n-1]
		if s.buf[last.from] != '{' && bytes.IndexByte(s.buf[last.to:from], '\n') < 0 { // more of a long line
			last.to = s.pos
			return
		}
	}
	s.remarks = append(s.remarks, span{from, s.pos})
}

// rewind goes back to text that is to be read again.
func (s *scanner) rewind(to int) {
	n := len(s.remarks)
	for n > 0 && s.remarks[n-1].from >= to {
		n--
	}
	s.pos, s.remarks = to, s.remarks[:n]
}

// takeRemarks appends the remarks that have been passed since the last call.
func (s *scanner) takeRemarks(remarks []string) []string {
	for _, r := range s.remarks {
		remarks = append(remarks, strings.TrimRight(text.String(s.buf[r.from:r.to]), " \t\x00\x1a"))
	}
	s.remarks = s.remarks[:0]
	return remarks
}

// trailingComments takes what is said right after the result, such as {White resigns}: the rest of
// its line, and comments on the lines below, up to a blank one.
func (p *parser) trailingComments() {
	for from, first := p.pos, true; ; from, first = p.pos, false {
		var texts [][]byte
		p.pos = p.afterBlanks(from)
		if !first {
			p.pos = p.afterBlanks(from + 1)
		}
		for c := p.at(p.pos); c > '\n' && c != 0x1a; c = p.at(p.pos) {
			text, ok := p.trailingComment(first)
			if !ok {
				p.pos = from
				return
			}
			texts, p.pos = append(texts, text), p.afterBlanks(p.pos)
		}
		if texts == nil && !first {
			p.pos = from
			return
		}
		for _, text := range texts {
			p.addText(from, text)
		}
		if p.at(p.pos) != '\n' {
			return
		}
	}
}

// trailingComment reads a comment, or prose if that is allowed.
func (p *parser) trailingComment(prose bool) (text []byte, ok bool) {
	at := p.pos
	if c := p.at(at); c == '{' || c == ';' {
		return p.comment()
	} else if !prose || c == '[' {
		return nil, false
	}
	line, to := p.titleLine(at)
	if p.at(to) > '\n' || holdsMoves(line) || p.startsDamagedTag(at) {
		return nil, false
	}
	p.pos = to
	return p.buf[at:to], true
}

// appendRemarks writes comments and escaped lines as they are. Other text, which PGN has no place
// for, is escaped.
func appendRemarks(out []byte, remarks []string) []byte {
	for _, remark := range remarks {
		lines := strings.Split(remark, "\n")
		for i := range lines {
			lines[i] = strings.Map(text.HarmlessOrTab, lines[i])
		}
		if whole := strings.Join(lines, "\n"); isComment(whole) {
			out = append(out, whole+"\n"...)
			continue
		}
		for _, line := range lines {
			if !strings.HasPrefix(line, "%") && !strings.HasPrefix(line, ";") {
				line = "% " + line
			}
			out = append(out, strings.TrimRight(line, " \t")+"\n"...)
		}
	}
	return out
}

// isComment reports whether text would be read as one comment in braces.
func isComment(text string) bool {
	if !strings.HasPrefix(text, "{") {
		return false
	}
	p := parser{scanner: scanner{buf: []byte(text), readErr: io.EOF}}
	_, closed := p.comment()
	return closed && p.pos == len(text)
}
