package pgn

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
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

// maxTagLines is how many lines a tag may be wrapped over, as by a mail program.
const maxTagLines = 8

// wrappedTail is like tagTail for a value that goes on below pos, with no other quote or bracket.
func (s *scanner) wrappedTail(value int) (to, next int) {
	next = s.pos
	for range maxTagLines - 1 {
		if s.at(next) != '\n' {
			break
		}
		if to, next = s.tagTail(next + 1); to > 0 && !bytes.ContainsAny(s.buf[value:to], `"[]`) {
			return to, next
		} else if to > 0 {
			break
		}
	}
	return 0, 0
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
		t.Value = text.String(p.buf[value:to])
	} else if to, next := p.wrappedTail(value); to > 0 {
		t.Value, p.pos = strings.Join(strings.Fields(text.String(p.buf[value:to])), " "), next
	} else if p.err == nil {
		p.fail(from, fmt.Errorf(`the tag %s is not closed with "]`, text.Quote(t.Name)))
	}
	if strings.Contains(t.Value, `\`) {
		t.Value = unescape.Replace(t.Value)
	}
	return t
}

// knownTags are the names that have a meaning here.
var knownTags = [...]string{"Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"}

// knownTag returns the index of a name in any letter case, or -1.
func knownTag(name string) int {
	for i, known := range &knownTags {
		if len(name) == len(known) && name[0]|0x20 == known[0]|0x20 && (name == known || strings.EqualFold(name, known)) {
			return i
		}
	}
	return -1
}

// tagName spells the known names as the standard does.
func tagName(name []byte) string {
	if i := knownTag(string(name)); i >= 0 {
		return knownTags[i]
	}
	return string(name)
}

// tags reads the tags of one game, and stops early at those of the next.
func (p *parser) tags() {
	if !p.plainTags() {
		p.anyTags()
	}
	p.tagged = readResultTag(p.game.Tag("Result")) // the last one read may be the next game's
}

func (p *parser) anyTags() {
	tags := p.tagRoom[:0]
	gap, gapTags := 0, 0 // the last blank line among the tags, and how many are above it
	for {
		before := p.pos
		found, blank := p.textAmongTags()
		if !found {
			break
		}
		from := p.pos
		if blank {
			gap, gapTags = before, len(tags)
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
		if i > gapTags { // to split here would leave the moves with half of their tags
			p.fail(from, fmt.Errorf("the tag %s is given twice", t.Name))
			continue
		}
		if i >= 0 || t.Name == "Event" && blank && len(tags) > 0 {
			p.rewind(from)
			if i < gapTags {
				p.rewind(gap)
				tags = tags[:gapTags]
			}
			if p.err != nil && p.errAt >= p.pos {
				p.err = nil // it belongs to the next game
			}
			break
		}
		if t.Name == "FEN" || t.Name == "Variant" && p.setupAt == p.start {
			p.setupAt = from
		} else if t.Name == "Result" {
			p.tagged = readResultTag(t.Value)
		}
		tags = append(tags, t)
	}
	p.tagRoom = tags
	if len(tags) > 0 {
		p.game.Tags = slices.Clone(tags)
	}
}

// continues reports whether tags could be the rest of those above, where a fault has split them.
func continues(above, tags []Tag) bool {
	repeats := func(t Tag) bool { return indexTag(above, t.Name) >= 0 }
	return len(above) > 0 && len(tags) > 0 && tags[0].Name != "Event" && !slices.ContainsFunc(tags, repeats)
}

// textAmongTags passes over comments and prose if more tags follow them, and reports
// whether it did, and whether there was a blank line.
func (p *parser) textAmongTags() (passed, blank bool) {
	from := p.pos
	for range maxTitleLines {
		c, lineEnds := p.skipSpace()
		at := p.pos
		blank = blank || lineEnds > 1
		if c == '[' || p.startsDamagedTag(at) {
			return true, blank
		}
		if c == end || p.startsNumberedMove(at) || !p.passRemark() {
			break
		}
		p.noteRemark(at)
	}
	p.rewind(from)
	p.openUntil = 0
	return false, false
}

// passRemark moves over a comment or a line of prose, and reports whether there is one.
func (p *parser) passRemark() bool {
	if c := p.at(p.pos); c == '{' || c == ';' {
		_, closed := p.comment()
		return closed
	}
	text, to := p.titleLine(p.pos)
	p.pos = to
	return !p.isPartOfGame(text)
}

// damagedTag is a line that ends as a tag does, or is one of the standard's tags with a wrong bracket or none.
var damagedTag = regexp.MustCompile(`^([^#/;{}][^{}]*)?" *\] *$|^[\[({<]? *(?i:Event|Site|Date|Round|White|Black|Result|FEN|SetUp|Variant) *".*"[\])>]? *$` +
	`|^\[ *(?i:FEN|SetUp|Variant)\b`)

func (p *parser) startsDamagedTag(i int) bool {
	if c := p.at(i); c == end || c == '{' && !p.startsLine(i) || p.startsNumberedMove(i) {
		return false
	}
	text, _ := p.titleLine(i)
	return (strings.Contains(text, `"`) || p.at(i) == '[') && damagedTag.MatchString(text)
}

func quote(raw []byte) string { return text.Quote(text.String(raw[:min(len(raw), 256)])) }
