package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/textfile"
)

// roster is the seven tags that every exported game starts with, and their values when unknown.
var roster = []Tag{
	{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}, {"Result", "*"},
}

func inTagName(c int) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-'
}

// tagHead matches `[Name "` at i, and returns the name and where the value starts,
// which is 0 if there is no match.
func (s *scanner) tagHead(i int) (name []byte, value int) {
	if s.at(i) != '[' {
		return nil, 0
	}
	from := s.afterBlanks(i + 1)
	to := from
	for inTagName(s.at(to)) {
		to++
	}
	i = s.afterBlanks(to)
	if r, size := s.plainAt(i); r == '"' && to > from {
		return s.buf[from:to], i + size
	}
	return nil, 0
}

func (s *scanner) startsTag(i int) bool {
	_, value := s.tagHead(i)
	return value > 0
}

// tagTail finds the `"]` that closes the value starting at i, so that a quote which
// someone forgot to escape does no harm. Failing that, to is 0 and next is the end
// of the line or the start of another tag.
func (s *scanner) tagTail(i int) (to, next int) {
	for typographic := s.buf[i-1] != '"'; ; {
		if i < len(s.buf) && s.buf[i] > '\\' && s.buf[i] <= '~' {
			i++
			continue
		}
		switch r, size := s.plainAt(i); r {
		case end, '\n':
			return 0, i
		case '[':
			if _, value := s.tagHead(i); value > 0 && s.at(s.afterBlanks(value)) != ']' && s.buf[value-1] == '"' {
				return 0, i
			}
			i++
		case '\\':
			// At the end of a line, \"] is a path such as "C:\games\".
			if c := s.at(i + 1); c == '\\' || c == '"' && (s.at(i+2) != ']' || s.at(i+3) != '\n') {
				i++
			}
			i++
		case '"':
			// A typographic quote closes the value only if one opened it, or at the end of the line.
			bracket := s.afterBlanks(i + size)
			if s.at(bracket) == ']' && (s.buf[i] == '"' || typographic || s.at(bracket+1) == '\n') {
				return i, bracket + 1
			}
			i += size
		default:
			i += size
		}
	}
}

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// tag reads the tag at pos. A bad one fails the game and is passed over.
func (p *parser) tag() (t Tag) {
	from := p.pos
	name, value := p.tagHead(from)
	if value == 0 {
		for p.pos++; !slices.Contains([]int{end, '\n', '['}, p.at(p.pos)) && p.buf[p.pos-1] != ']'; {
			p.pos++
		}
		if p.err == nil {
			p.fail(from, fmt.Errorf(`expected a tag such as [Event "name"], not %s`, quote(p.buf[from:p.pos])))
		}
		return t
	}
	t.Name = tagName(name)
	var to int
	if to, p.pos = p.tagTail(value); to > 0 {
		t.Value = textfile.String(p.buf[value:to])
	} else if p.err == nil {
		p.fail(from, fmt.Errorf(`the tag %s is not closed with "]`, textfile.Quote(t.Name)))
	}
	if strings.Contains(t.Value, `\`) {
		t.Value = unescape.Replace(t.Value)
	}
	return t
}

// tagName spells the names that have a meaning here as the standard does.
func tagName(name []byte) string {
	for _, known := range [...]string{"Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"} {
		if len(name) == len(known) && name[0]|0x20 == known[0]|0x20 && strings.EqualFold(string(name), known) {
			return known
		}
	}
	return string(name)
}

// tags reads the tags of one game, and stops early at those of the next.
func (p *parser) tags() {
	tags := p.tagRoom[:0]
	gap, gapTags := 0, 0 // the last blank line among the tags, and how many are above it
	for {
		c, lineEnds := p.skipSpace()
		if c == ';' || c == '{' {
			if p.commentAmongTags() {
				continue
			}
		}
		if c != '[' {
			break
		}
		from := p.pos
		if lineEnds > 1 {
			gap, gapTags = from, len(tags)
		}
		t := p.tag()
		if len(tags) == maxTags {
			p.fail(from, errTags)
		}
		if t.Name == "" || len(tags) == maxTags {
			continue
		}
		// A game has one of each of these tags, and its Event comes first.
		i := -1
		if t.Name == "FEN" || indexTag(roster, t.Name) >= 0 {
			i = indexTag(tags, t.Name)
		}
		if i > 0 && i >= gapTags && tags[i] == t {
			continue
		}
		if i >= 0 || t.Name == "Event" && gap == from && len(tags) > 0 {
			if p.pos = from; i < gapTags {
				p.pos, tags = gap, tags[:gapTags]
			}
			if p.err != nil && p.errAt >= p.pos {
				p.err = nil // it belongs to the next game
			}
			break
		}
		if t.Name == "FEN" || t.Name == "Variant" && p.setupAt == p.start {
			p.setupAt = from
		}
		tags = append(tags, t)
	}
	if p.tagRoom = tags; len(tags) > 0 {
		p.game.Tags = slices.Clone(tags)
	}
}

// commentAmongTags passes over a comment if a tag follows it without a blank line.
func (p *parser) commentAmongTags() bool {
	from := p.pos
	if _, closed := p.comment(); closed {
		to := p.pos
		if c, lineEnds := p.skipSpace(); c == '[' && lineEnds < 2 {
			p.pos = to
			return true
		}
	}
	p.pos, p.openUntil = from, 0
	return false
}

// variant reads a Variant tag.
func variant(name string) (chess960 bool, err error) {
	switch strings.ToLower(strings.Join(strings.Fields(strings.Map(textfile.Plain, name)), "")) {
	case "", "?", "standard", "normal", "chess", "classical", "fromposition":
		return false, nil
	case "chess960", "960", "frc", "dfrc", "fischerandom", "fischerrandom", "fischerrandomchess", "freestyle", "wild/fr":
		return true, nil
	}
	return false, errors.New("the variant " + textfile.Quote(name) + " is neither standard chess nor Chess960")
}

// startOf returns the position that the tags describe.
func startOf(g *Game, chess960 bool) (p chess.Position, err error) {
	if name := g.Tag("Variant"); name != "" {
		tagged, err := variant(name)
		if err != nil {
			return p, err
		}
		chess960 = chess960 || tagged
	}
	switch fen := strings.TrimSpace(strings.Map(textfile.Plain, g.Tag("FEN"))); {
	case fen == "" && chess960:
		return chess.ParseFEN960(standardStart.FEN())
	case fen == "":
		return standardStart, nil
	case chess960:
		p, err = chess.ParseFEN960(fen)
	default:
		p, err = chess.ParseFEN(fen)
	}
	if err != nil {
		return p, fmt.Errorf("the FEN tag: %w", err)
	}
	return p, nil
}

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

func resultOfTag(value string) chess.Result {
	result, ok := resultNamed([]byte(value))
	if !ok && value != "*" {
		result, _ = resultNamed([]byte(strings.ReplaceAll(plain([]byte(value)), " ", "")))
	}
	return result
}

func quote(text []byte) string { return textfile.Quote(textfile.String(text[:min(len(text), 256)])) }
