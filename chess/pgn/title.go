package pgn

import (
	"regexp"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
)

// maxTitleLines keeps a file of another kind from passing for one long title.
const maxTitleLines = 100

const (
	resultShape = `1 *[-:] *0|0 *[-:] *1|1/2 *[-:] *1/2|\*`
	// foreignMove is a move in any letter case, or with the piece letters of another language.
	foreignMove = `\pL{0,2}[1-8]?[-x:]?[a-hA-H][1-8]\b`
)

var (
	// startOfMoves is a line of movetext: one that starts with a move and not with prose.
	startOfMoves = regexp.MustCompile(`^(\d+[. ][. ]*(\{|--|Z0|` + moveShape + `)|\d+\.+ *$|(` + moveShape + `)([ +#!?,{(]|$))`)
	// someMoves and unreadableMoves keep a damaged game from being taken for a title.
	someMoves       = regexp.MustCompile(`\d\.[. ]*(` + moveShape + `)(\S* +\S+ +\d+\.|.* (` + resultShape + `) *$)`)
	unreadableMoves = regexp.MustCompile(`^(\d+\.[. ]*` + foreignMove + `|1\..*[ ,](2\.(\D|$)|(` + resultShape + `) *$))`)
	// partOfGame is what else must not be skipped below tags: a move, a NAG, a variation,
	// a result, a comment or what is left of a tag.
	partOfGame = regexp.MustCompile(`^(` + foreignMove + `|(--|Z0|0000|@@@@)( |$)|\$\d|\( *\d+\.|(` + resultShape + `)( |$))` +
		`|(^| )(` + resultShape + `|1/2|0\.5-0\.5|1-O|O-1|1--0|0--1|1/2--1/2) *$|^;|\{|" *\]`)
)

func holdsMoves(words string) bool {
	return startOfMoves.MatchString(words) || unreadableMoves.MatchString(words) ||
		!text.IsLineComment(words) && someMoves.MatchString(words) || text.LooksLikeMoves(words)
}

// isPartOfGame tells what is no prose below tags. A board is a start position that has lost its tag.
func (p *parser) isPartOfGame(words string) bool {
	return !text.IsLineComment(words) && (holdsMoves(words) || partOfGame.MatchString(words) || text.HoldsBoard(words) ||
		p.tagged.odd != "" && strings.HasPrefix(strings.ReplaceAll(words, " ", ""), p.tagged.odd))
}

// titleLine returns the plain text from at to the end of the line or a tag, as far as
// a title could go.
func (p *parser) titleLine(at int) (text string, to int) {
	to = at + 1
	for c := p.at(to); c != end && c != '\n' && to < at+1024 && !p.startsTag(to); c = p.at(to) {
		to++
	}
	return plain(p.buf[at:to]), to
}

// heading takes prose between the tags and the moves for the game's first comments.
func (p *parser) heading() {
	from := p.pos
	if c, _ := p.skipSpace(); c == '{' || p.startsNumberedMove(p.pos) { // spares nearly every game the patterns
		return
	}
	var lines []span
	for range maxTitleLines + 1 {
		c, lineEnds := p.skipSpace()
		if c == end || c == '[' {
			break
		}
		text, to := p.titleLine(p.pos)
		if p.isPartOfGame(text) {
			// Text directly above moves without numbers may be more of them.
			if lineEnds < 2 && !isDigit(c) && c != '{' && c != ';' {
				break
			}
			for _, l := range lines {
				p.addText(l.from, p.buf[l.from:l.to])
			}
			return
		}
		if p.at(to) != '\n' {
			break
		}
		lines, p.pos = append(lines, span{p.pos, to}), to
	}
	p.rewind(from)
}

// startsNumberedMove is a quick test for text such as "1. e4" or "41... Kd7".
func (p *parser) startsNumberedMove(from int) bool {
	i := from
	for isDigit(p.at(i)) {
		i++
	}
	if i == from || p.at(i) != '.' {
		return false
	}
	for p.at(i) == '.' || p.at(i) == ' ' {
		i++
	}
	return p.at(i) >= 'A' && (isDigit(p.at(i+1)) || isDigit(p.at(i+2)))
}

func isDigit(c int) bool { return c >= '0' && c <= '9' }
