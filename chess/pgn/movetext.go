package pgn

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/gatechess/gatechess/chess"
)

// A parser reads one game. After an error it keeps nothing, but goes on through the
// text in the same way, to find where the game ends.
type parser struct {
	scanner
	state
	// Room that is used again for every game.
	lines   []line // the main line and the open variations
	tagRoom []Tag
}

// state is what starts afresh with each game.
type state struct {
	game          *Game
	commentRoom   []string
	err           error // the first
	errAt         int
	setupAt       int // the tag to blame for a bad start position
	openUntil     int // no comment that starts before here is closed
	depth         int
	elements      int
	plies         int  // words taken for moves of the main line, legal or not
	numbered      bool // a move number waits for its move
	hasNumbers    bool
	countKnown    bool // by the standard start, or by the first move number
	countAhead    int  // how far the move numbers are ahead of the position's
	ended         bool // by a result
	tagged        resultTag
	parenthesized bool // the move numbers are written as "1)"

	badDepth       int   // of the variation that err is confined to, or 0
	variationErr   error // the first of a variation that was left out
	variationErrAt int
}

var (
	errCutShort      = errors.New("the game is cut short: its moves do not end with a result")
	errOpenComment   = errors.New("the comment is not closed with }")
	errOpenVariation = errors.New("the variation is not closed with )")
)

func (p *parser) fail(at int, err error) {
	if p.err == nil {
		p.err, p.errAt = err, at
	}
	p.badDepth = 0
}

// keep counts an element, and reports whether the game is still good.
func (p *parser) keep(at int) bool {
	p.elements++
	if p.elements > maxElements {
		p.fail(at, errElements)
	}
	return p.err == nil
}

// movetext reads up to the result, the next game or the end of the text.
func (p *parser) movetext() {
	for !p.ended {
		c, lineEnds := p.skipSpace()
		at := p.pos
		if p.tagged.odd != "" && p.depth == 0 && p.takeOddResult() {
			return
		}
		switch c {
		case end:
			return
		case '{', ';':
			p.addComment()
		case '(':
			p.pos++
			p.openVariation(at)
		case ')':
			p.pos++
			p.closeVariation(at)
		case '*':
			p.pos++
			p.result(at, chess.NoResult)
		case ',':
			p.pos++
		default:
			if c == '[' && p.startsTag(at) || lineEnds > 1 && p.startsDamagedTag(at) {
				return
			}
			word, next := p.word(at)
			if word[0] <= '9' && p.at(next) == ')' {
				word, next = p.parenthesizedNumber(word, next)
			}
			if word[0] <= '1' {
				word, next = p.spacedResult(word, next)
			}
			if word[0] == '1' && p.plies > 0 && p.startsAnotherGame(word, next, lineEnds) {
				return
			}
			if lineEnds > 0 && p.plies > 0 && !p.hasNumbers && p.startsAnotherList(at, word, lineEnds) {
				return
			}
			p.pos = next
			p.addWord(at, word)
		}
	}
}

// parenthesizedNumber turns "12)" into "12.", and leaves any other word as it is.
func (p *parser) parenthesizedNumber(word []byte, next int) ([]byte, int) {
	digits := bytes.TrimRight(word, ".")
	if len(digits) == 0 || len(bytes.TrimLeft(digits, "0123456789")) > 0 || p.depth > 0 && !p.parenthesized {
		return word, next
	}
	p.parenthesized = true
	if len(digits) == len(word) {
		word = append(slices.Clone(word), '.')
	}
	return word, next + 1
}

// startsAnotherGame reports whether word is the "1." of a game without tags.
func (p *parser) startsAnotherGame(word []byte, next, lineEnds int) bool {
	move, ok := bytes.CutPrefix(word, []byte("1."))
	if !ok || bytes.HasPrefix(move, []byte(".")) || p.depth > 0 && lineEnds < 2 || p.err != nil && lineEnds == 0 {
		return false
	}
	if p.game.Tags != nil && !p.hasNumbers && len(p.lines[0].moves) == 0 {
		return false // the tags' own first move, below text that could not be read
	}
	if next = p.afterBlanks(next); len(move) == 0 && p.at(next) > ' ' {
		move, _ = p.word(next)
	}
	if _, err := standardStart.ParseSAN(string(move)); err != nil {
		return false
	}
	if p.err == nil && (p.depth > 0 || p.plies == 1 && p.game.Start.Turn() == chess.Black) {
		// Here the number may be right, and then the move decides.
		position := &p.lines[p.depth].position
		_, err := position.ParseSAN(string(move))
		return err != nil || position.FullmoveNumber() > 1 && p.depth > 0
	}
	return true
}

// startsAnotherList reports whether word, at the start of a line, is the first move of
// another game, where there are neither tags nor move numbers to tell.
func (p *parser) startsAnotherList(at int, word []byte, lineEnds int) bool {
	if p.game.Tags != nil || p.depth > 0 {
		return false
	}
	if _, err := standardStart.ParseSAN(string(word)); err != nil {
		return false
	}
	if lineEnds > 1 || p.err != nil {
		return true
	}
	if _, err := p.lines[0].position.ParseSAN(string(word)); err != nil {
		return true
	}
	p.fail(at, fmt.Errorf("%s could go on with the game or start another: add move numbers or results", quote(word)))
	return false
}

// addWord takes a result, or a move number, a move and glyphs with no space between them.
func (p *parser) addWord(at int, word []byte) {
	if word[0] <= '9' || word[0] == 'O' {
		if result, ok := resultNamed(word); ok {
			p.result(at, result)
			return
		}
		digits, number := 0, 0
		for ; digits < len(word) && word[digits]-'0' <= 9; digits++ {
			number = min(number, maxNumber)*10 + int(word[digits]-'0')
		}
		if digits == len(word) && string(word) != "0000" || digits < len(word) && word[digits] == '.' {
			if digits > 0 && p.depth == 0 && p.err == nil {
				p.checkNumber(at, word[:digits], number)
			}
			for word = word[digits:]; len(word) > 0 && word[0] == '.'; {
				word = word[1:]
			}
			p.numbered, p.hasNumbers = true, true
			if len(word) == 0 {
				return
			}
			if result, ok := resultNamed(word); ok {
				p.result(at, result)
				return
			}
		}
	}
	if last := word[len(word)-1]; p.err == nil && last != '!' && last != '?' {
		if m, err := p.lines[p.depth].position.ParseSAN(string(word)); err == nil {
			p.addMove(at, m)
			return
		}
	}
	p.addRareWord(at, word)
}

// maxNumber keeps a long run of digits from overflowing.
const maxNumber = 100_000_000

// checkNumber fails on a jump in the main line's numbers, which shows lost moves or a
// piece of another game. A game from a FEN may start at any number.
func (p *parser) checkNumber(at int, digits []byte, number int) {
	counted := p.lines[0].position.FullmoveNumber()
	if !p.countKnown {
		p.countKnown, p.countAhead = true, number-counted
	}
	if want := counted + p.countAhead; number != want {
		p.fail(at, fmt.Errorf("expected move number %d, not %s: moves are missing or belong to another game", want, quote(digits)))
	}
}

const moveShape = `[KQRBNP♔-♟]?[a-h]?[1-8]?[-x:×]?[a-h][1-8](?:[=/]?[QRBN♔-♟]|\([QRBN]\)|=?[qrbn])?|[O0o]-[O0o](?:-[O0o])?`

var leadingMove = regexp.MustCompile(`^(?:` + moveShape + `|--|Z0|0000|@@@@)(?:e\.p\.?)?`)

// addRareWord takes all but a bare legal move.
func (p *parser) addRareWord(at int, word []byte) {
	if p.addMark(at, word) {
		return
	}
	if p.err != nil && len(word) < len("e41-0") { // too short to hide a result
		p.addMove(at, chess.NoMove)
		return
	}
	move := leadingMove.Find(word[:min(len(word), 32)])
	rest := word[len(move):]
	if _, ok := glyphs[string(rest)]; !ok {
		rest = bytes.TrimLeft(rest, "+#")
	}
	marks := bytes.TrimLeft(rest, "!?")
	if _, ok := resultNamed(marks); len(move) == 0 || !ok && len(marks) > 0 && glyphs[string(marks)] == 0 {
		move, rest, marks = word, nil, nil // for ParseSAN to name the fault
	}

	m := chess.NoMove
	if p.err == nil && !slices.Contains([]string{"--", "Z0", "0000", "@@@@"}, string(move)) {
		position := &p.lines[p.depth].position
		var err error
		if m, err = position.ParseSAN(string(move)); err != nil {
			p.failLine(at, atMove(position, err))
		}
	}
	p.addMove(at, m)
	p.addMark(at, rest[:len(rest)-len(marks)])
	if result, ok := resultNamed(marks); ok {
		p.result(at, result)
	} else {
		p.addMark(at, marks)
	}
}

// addMark takes a word that says something of the last move, and reports whether it was one.
func (p *parser) addMark(at int, word []byte) bool {
	nag, ok := glyphs[string(word)]
	switch string(word) {
	case "", "e.p.", "e.p", "ep", "+", "++", "#":
		return true
	}
	if word[0] == '$' {
		n, err := strconv.ParseUint(string(word[1:]), 10, 8)
		nag, ok = NAG(n), true
		if err != nil && p.err == nil {
			p.failLine(at, fmt.Errorf("%s is not a NAG from $0 to $255", quote(word)))
		}
	}
	if !ok || !p.keep(at) {
		return ok
	}
	if l := &p.lines[p.depth]; len(l.moves) > 0 {
		last := l.last()
		last.NAGs = append(last.NAGs, nag)
	} else { // such as "better is", which some programs put first
		l.waiting = append(l.waiting, string(word))
	}
	return true
}

// addMove takes a legal move or a null move.
func (p *parser) addMove(at int, m chess.Move) {
	p.numbered = false
	if p.depth == 0 {
		p.plies++
	}
	if !p.keep(at) {
		return
	}
	l := &p.lines[p.depth]
	l.before = l.position
	if m != chess.NoMove {
		l.position.PlayUnchecked(m)
	} else if err := play(&l.position, m); err != nil {
		p.failLine(at, err)
	}
	l.moves = append(l.moves, m)
	if l.waiting != nil {
		l.last().Before, l.waiting = l.waiting, nil
	}
}

func (p *parser) addComment() {
	at := p.pos
	raw, closed := p.comment()
	if !closed {
		p.fail(at, errOpenComment)
	}
	p.addText(at, raw)
}

// addText takes the text of a comment.
func (p *parser) addText(at int, raw []byte) {
	if !p.keep(at) {
		return
	}
	l := &p.lines[p.depth]
	comments := &l.waiting
	if n := len(l.moves); n > 0 && l.last().Variations == nil {
		comments = &l.last().Comments
	} else if n == 0 && p.depth == 0 {
		comments = &p.game.Comments
	}
	if *comments == nil { // most moves have one at most, so these share an allocation
		if len(p.commentRoom) == 0 {
			p.commentRoom = make([]string, 16)
		}
		*comments, p.commentRoom = p.commentRoom[:0:1], p.commentRoom[1:]
	}
	*comments = append(*comments, commentText(raw))
}
