package pgn

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
)

// numberedMove is movetext, as opposed to prose.
var numberedMove = regexp.MustCompile(`\d\.[. ]*(` + moveShape + `)`)

// comment reads the comment at pos, which starts with { or ;. The bytes are the
// scanner's own.
//
// A brace that was never closed would take all up to the end of some later comment,
// even in another game. That shows by a second opening brace after tags or moves,
// or by text laid out as the start of a game. Then pos is left at those tags, or else
// just inside the comment.
func (p *parser) comment() (text []byte, closed bool) {
	from := p.pos + 1
	if p.buf[p.pos] == ';' {
		p.pos = p.lineEnd(from)
		return p.buf[from:p.pos], true
	}
	firstTag, tagEnd, checked := 0, 0, from
	i, suspect := from, false // by a tag or a blank line
scan:
	for ; from > p.openUntil; i++ {
		switch p.at(i) {
		case '}':
			if i < tagEnd && !slices.Contains(p.buf[i:tagEnd], '{') { // the brace is in a later game's tag
				break scan
			}
			if suspect && swallowsGame(p.buf[from:i]) {
				break scan
			}
			p.pos = i + 1
			return p.buf[from:i], true
		case '\n':
			suspect = suspect || p.at(p.afterBlanks(i+1)) == '\n'
		case '[':
			if _, value := p.tagHead(i); value > 0 {
				suspect = true
				if firstTag == 0 {
					firstTag = i
				}
				if i >= tagEnd {
					if to, next := p.tagTail(value); to > 0 {
						tagEnd = next
					}
				}
			}
		case '{':
			if firstTag > 0 || numberedMove.Match(p.buf[checked:i]) {
				break scan
			}
			checked = i
		case end:
			break scan
		}
	}
	p.pos = firstTag
	if firstTag > 0 {
		p.full = false // the size was that of the games after this one
	} else {
		p.pos, p.openUntil = from, max(p.openUntil, i)
	}
	return nil, false
}

const tagLine = `\n[ \t]*\[ *[\w-]+ *".*" *\]`

// startOfGame is a line of tags that follows a result or goes on with tags or moves, or
// a first move below a result and a blank line. A [Writer] puts neither in a comment.
var startOfGame = regexp.MustCompile(`(` + resultShape + `)\s*` + tagLine +
	`|` + tagLine + `(\s*` + tagLine + `|(?s:.*)\d\.[. ]*(` + moveShape + `))` +
	`|(` + resultShape + `) *\n *\n\s*1\.\s*(` + moveShape + `)`)

func swallowsGame(comment []byte) bool {
	var text strings.Builder
	for line := range bytes.SplitSeq(comment, []byte{'\n'}) { // plain would drop the line ends
		text.WriteString(plain(line) + "\n")
	}
	return startOfGame.MatchString(text.String())
}

// commentText returns the words of a comment with single spaces between them.
func commentText(raw []byte) string {
	for len(raw) > 0 && raw[0] == ' ' {
		raw = raw[1:]
	}
	for len(raw) > 0 && raw[len(raw)-1] == ' ' {
		raw = raw[:len(raw)-1]
	}
	for i, c := range raw {
		if c < ' ' || c > '~' || c == ' ' && raw[i-1] == ' ' {
			return strings.Join(commentWords(text.String(raw)), " ")
		}
	}
	return string(raw)
}

func commentWords(raw string) []string {
	return strings.FieldsFunc(raw, func(r rune) bool { return text.Harmless(r) == ' ' })
}
