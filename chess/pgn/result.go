package pgn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
)

// resultNamed reads a result in its plain form.
func resultNamed(word []byte) (result chess.Result, ok bool) {
	switch string(word) {
	case "1-0", "1:0", "1-O", "1--0":
		return chess.WhiteWins, true
	case "0-1", "0:1", "O-1", "0--1":
		return chess.BlackWins, true
	case "1/2-1/2", "1/2:1/2", "1/2", "0.5-0.5", "1/2--1/2":
		return chess.Draw, true
	}
	return chess.NoResult, false
}

// A resultTag is what a Result tag says.
type resultTag struct {
	result chess.Result
	// odd is the value, plain and without spaces, if it says more than or other than one of
	// PGN's four results, as "+/-" and "0-0" do of forfeits.
	odd string
}

var oddResults = [...]*regexp.Regexp{
	chess.WhiteWins: regexp.MustCompile(`^(\+[-/:]*-|1[fF]?[-:]0)(\D|$)`),
	chess.BlackWins: regexp.MustCompile(`^(-[-/:]*\+|0[fF]?[-:]1)([^\d/]|$)`),
	chess.Draw:      regexp.MustCompile(`^(=[-/:]*=|1/2[-:]1/2)(\D|$)`),
}

func readResultTag(value string) resultTag {
	if result, ok := resultNamed([]byte(value)); ok || value == "*" || value == "" {
		return resultTag{result: result}
	}
	text := strings.ReplaceAll(plain([]byte(value)), " ", "")
	if result, ok := resultNamed([]byte(text)); ok || text == "*" || text == "?" {
		return resultTag{result: result}
	}
	for result := chess.WhiteWins; result <= chess.Draw; result++ {
		if oddResults[result].MatchString(text) {
			return resultTag{result, text}
		}
	}
	return resultTag{odd: text}
}

// allows reports whether a game with this tag may end with result.
func (t resultTag) allows(result chess.Result) bool {
	return t.result == result || t.result == chess.NoResult || t.odd != "" && result == chess.NoResult
}

// checkResult settles the result of a game whose moves end at last.
func (p *parser) checkResult(last int) {
	g := p.game
	switch {
	case !p.ended && p.seemsCutShort():
		p.fail(last, errCutShort)
	case !p.ended:
		g.Result = p.tagged.result
	case !p.tagged.allows(g.Result):
		p.fail(last, fmt.Errorf("the moves end with %v, but the Result tag says %v", g.Result, p.tagged.result))
	}
}

// seemsCutShort judges a game whose moves stop without a result.
func (p *parser) seemsCutShort() bool {
	final := &p.lines[0].position
	switch {
	case p.numbered:
		return true
	case p.tagged.odd != "" && p.plies == 0: // a forfeit
		return false
	case p.tagged.result != chess.NoResult:
		return !final.IsCheckmate() && !final.IsStalemate()
	}
	return p.plies == 0 && p.game.Tag("Result") == "" && p.game.Tag("FEN") == ""
}

// takeOddResult ends the game if the Result tag's own words stand at pos. Since "0-0" is also a
// move and "+/-" a glyph, they do so only where no more of the game follows.
func (p *parser) takeOddResult() bool {
	to := p.pos
	for rest := p.tagged.odd; rest != ""; {
		to = p.afterBlanks(to)
		if p.at(to) <= '\n' {
			return false
		}
		_, size := p.plainAt(to)
		var ok bool
		if rest, ok = strings.CutPrefix(rest, plain(p.buf[to:to+size])); !ok {
			return false
		}
		to += size
	}
	if c := p.at(to); c != end && inWord[c] || p.goesOn(to) {
		return false
	}
	if p.numbered && p.err == nil {
		if _, err := p.lines[0].position.ParseSAN(p.tagged.odd); err == nil {
			return false
		}
	}
	p.pos, p.game.Result, p.ended = to, p.tagged.result, true
	return true
}

// goesOn reports whether movetext of the same game follows at i, after any comments.
func (p *parser) goesOn(i int) bool {
	defer p.rewind(p.pos)
	p.pos = i
	c, lineEnds := p.skipSpace()
	for c == '{' || c == ';' {
		if _, closed := p.comment(); !closed {
			return false
		}
		c, lineEnds = p.skipSpace()
	}
	if c == end || c == '[' {
		return false
	}
	text, _ := p.titleLine(p.pos)
	if lineEnds > 0 && firstMove.MatchString(text) {
		return false
	}
	return moreMovetext.MatchString(text) || strings.HasPrefix(strings.ReplaceAll(text, " ", ""), p.tagged.odd) ||
		lineEnds == 0 && p.startsAnnotation(p.pos)
}

var (
	firstMove    = regexp.MustCompile(`^1[.)] *[^. ]`)
	moreMovetext = regexp.MustCompile(`^(\d+[.) ]|[$,)]|\( *\d|` + resultShape + `|` + foreignMove + `|` + moveShape + `|(--|Z0)( |$))`)
)

// spacedResult joins the words of a result such as "1 - 0", and leaves any other word as it is.
func (p *parser) spacedResult(word []byte, next int) ([]byte, int) {
	switch string(word) {
	case "1", "0", "1/2", "0.5", "1-", "0-", "1/2-", "0.5-", "1:", "0:", "1/2:":
	default:
		return word, next
	}
	joined, to := slices.Clone(word), next
	for range 2 {
		if to = p.afterBlanks(to); p.at(to) <= ' ' {
			break
		}
		var more []byte
		more, to = p.word(to)
		joined = append(joined, more...)
		if _, ok := resultNamed(joined); ok {
			return joined, to
		}
	}
	return word, next
}

// result ends the game. At the end of a variation, where only annotations may follow it, it is a comment.
func (p *parser) result(at int, result chess.Result) {
	if p.depth > 0 {
		if c, lineEnds := p.skipSpace(); c == ')' || lineEnds < 2 && p.startsAnnotation(p.pos) {
			p.addText(at, []byte(result.String()))
			return
		}
	}
	p.game.Result, p.ended = result, true
}

func (p *parser) startsAnnotation(i int) bool {
	switch p.at(i) {
	case end:
		return false
	case '{', ';', '$', '(':
		return true
	}
	word, _ := p.word(i)
	return glyphs[string(word)] != 0
}
