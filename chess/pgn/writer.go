package pgn

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// lineWidth is the longest line of movetext that the export format allows.
const lineWidth = 79

// A Writer writes games in PGN's export format, in UTF-8.
type Writer struct{ w io.Writer }

// NewWriter returns a Writer that passes each game to w in one write.
func NewWriter(w io.Writer) *Writer { return &Writer{w: w} }

// Write writes the remarks, the seven standard tags, with "?" for those missing, the other
// tags in their order, and the moves. SetUp, FEN and Variant are added where the start
// position needs them. Text stays text: a control character becomes a space, and a
// brace in a comment becomes a parenthesis. A hyphen in a tag's name becomes "_".
//
// A game that could not be read back is refused, and nothing is written: one with
// an illegal move, a bad tag name, a variant of other rules, or beyond a limit.
func (w *Writer) Write(g *Game) error {
	tags, err := exportTags(g)
	if err != nil {
		return err
	}
	e := exporter{text: appendRemarks(nil, g.Remarks)}
	for _, t := range tags {
		e.text = append(e.text, "["+t.Name+` "`+tagEscapes.Replace(strings.Map(text.Harmless, t.Value))+"\"]\n"...)
	}
	e.text = append(e.text, '\n')
	e.comments(g.Comments)
	if err := e.line(g.start(), g.Moves, 0); err != nil {
		return err
	}
	e.word(g.Result.String())
	e.flush()
	e.text = append(e.text, "\n\n"...)
	if len(e.text) > maxGameSize {
		return errSize
	}
	_, err = w.w.Write(e.text)
	return err
}

// WriteRemarks writes text that stands outside any game, such as [Reader.Remarks]. As
// in Write, a remark that is no comment of PGN becomes a line escaped by %.
func (w *Writer) WriteRemarks(remarks []string) error {
	text := appendRemarks(nil, remarks)
	if len(text) > maxGameSize {
		return errSize
	}
	_, err := w.w.Write(text)
	return err
}

var (
	tagEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	noBraces   = strings.NewReplacer("{", "(", "}", ")")
)

// exportTags returns the tags to write, in agreement with the game.
func exportTags(g *Game) ([]Tag, error) {
	if g.Result > chess.Draw {
		return nil, fmt.Errorf("%d is not a result", g.Result)
	}
	out := Game{Tags: slices.Clone(roster)}
	for _, t := range slices.Backward(g.Tags) { // so that the first of two counts
		if t.Name == "" || strings.ContainsFunc(t.Name, func(r rune) bool { return !inTagName(int(r)) }) {
			return nil, fmt.Errorf("the tag name %s is not made of letters, digits and _", text.Quote(t.Name))
		}
		if i := indexTag(roster, tagName([]byte(t.Name))); i >= 0 {
			out.Tags[i].Value = t.Value
		}
	}
	for _, t := range g.Tags {
		switch t.Name = tagName([]byte(t.Name)); {
		case t.Name == "FEN", t.Name == "SetUp", t.Name == "Variant":
			if indexTag(out.Tags, t.Name) < 0 {
				out.Tags = append(out.Tags, t)
			}
		case indexTag(roster, t.Name) < 0:
			out.Tags = append(out.Tags, Tag{strings.ReplaceAll(t.Name, "-", "_"), t.Value})
		}
		if len(out.Tags) > maxTags {
			return nil, errTags
		}
	}
	if tagged := readResultTag(out.Tag("Result")); tagged.odd == "" || !tagged.allows(g.Result) {
		out.SetTag("Result", g.Result.String())
	}
	start := g.start()
	if err := out.setStartTags(&start); err != nil {
		return nil, err
	}
	if len(out.Tags) > maxTags {
		return nil, errTags
	}
	return out.Tags, nil
}

// An exporter fills lines of movetext.
type exporter struct {
	text     []byte
	column   int
	held     []byte // what must stay on one line, and may still grow
	joined   bool   // the next word goes on what is held
	elements int
}

// word adds a word. One that starts with % or [ stays with the word before it,
// because at the start of a line it would pass for an escape or a tag.
func (e *exporter) word(word string) {
	if !e.joined && (word[0] == '%' || word[0] == '[') {
		e.held = append(e.held, ' ')
	} else if !e.joined {
		e.flush()
	}
	e.held, e.joined = append(e.held, word...), false
}

func (e *exporter) flush() {
	if e.column > 0 && e.column+1+len(e.held) > lineWidth {
		e.text, e.column = append(e.text, '\n'), 0
	} else if e.column > 0 {
		e.text, e.column = append(e.text, ' '), e.column+1
	}
	e.text, e.column, e.held = append(e.text, e.held...), e.column+len(e.held), e.held[:0]
}

func (e *exporter) open(bracket string) {
	e.word(bracket)
	e.joined = true
}

func (e *exporter) close(bracket string) {
	e.joined = true
	e.word(bracket)
}

func (e *exporter) comments(comments []string) {
	e.elements += len(comments)
	for _, comment := range comments {
		e.open("{")
		inCommand := false // such as [%clk 0:01:00], which some readers want on one line
		for _, word := range commentWords(noBraces.Replace(strings.Map(text.Harmless, comment))) {
			if inCommand && len(e.held)+len(word) < lineWidth-2 {
				e.held, e.joined = append(e.held, ' '), true
			}
			e.word(word)
			inCommand = (inCommand || strings.HasPrefix(word, "[%")) && !strings.Contains(word, "]")
		}
		e.close("}")
	}
}

func (e *exporter) line(p chess.Position, moves []Move, depth int) error {
	if depth > maxDepth {
		return errDepth
	}
	interrupted := true // so that Black's move needs its number
	for i := range moves {
		m, before := &moves[i], p
		if err := play(&p, m.Move); err != nil {
			return err
		}
		e.comments(m.Before)
		if number := strconv.Itoa(before.FullmoveNumber()); before.Turn() == chess.White {
			e.open(number + ". ")
		} else if interrupted || len(m.Before) > 0 {
			e.open(number + "... ")
		}
		san := ""
		if m.Move != chess.NoMove {
			san = before.SAN(m.Move)
		}
		e.word(cmp.Or(san, "--"))
		for _, nag := range m.NAGs {
			e.word("$" + strconv.Itoa(int(nag)))
		}
		e.comments(m.Comments)
		e.elements += 1 + len(m.NAGs)
		if e.elements > maxElements {
			return errElements
		}
		for _, variation := range m.Variations {
			if len(variation) == 0 {
				continue
			}
			e.open("(")
			if err := e.line(before, variation, depth+1); err != nil {
				return err
			}
			e.close(")")
		}
		interrupted = len(m.Comments)+len(m.Variations) > 0
	}
	if e.elements > maxElements {
		return errElements
	}
	return nil
}
