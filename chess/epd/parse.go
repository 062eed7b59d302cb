package epd

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// Parse reads one line of EPD or FEN, in standard chess.
//
// The position is read as by [chess.ParseFEN], with or without its counters.
// Spacing is free, the last semicolon may be missing, and typographic spaces,
// dashes and quotes count as the plain ones. In a quoted string, \" is a quote
// and \\ a backslash. A field that is no operation is kept as text. Operands
// other than counters are checked only by the method of [Record] that reads them.
func Parse(line string) (Record, error) { return parse(line, chess.ParseFEN) }

// Parse960 is like [Parse] for Chess960.
func Parse960(line string) (Record, error) { return parse(line, chess.ParseFEN960) }

func parse(line string, parseFEN func(string) (chess.Position, error)) (Record, error) {
	s := scanner{rest: strings.Trim(line, "\x00")}
	position, err := parseFEN(s.fen())
	if err != nil {
		return Record{}, err
	}
	r := Record{Position: position}
	if r.Operations, err = s.operations(); err != nil {
		return Record{}, err
	}
	r.Comment = strings.TrimSpace(s.rest)
	if err := r.takeCounters(); err != nil {
		return Record{}, err
	}
	return r, nil
}

// takeCounters moves hmvc and fmvn into the position.
func (r *Record) takeCounters() error {
	setup := r.Position.Setup()
	for _, op := range r.Operations {
		var counter *int
		switch strings.ToLower(op.Opcode) {
		case "hmvc":
			counter = &setup.HalfmoveClock
		case "fmvn":
			counter = &setup.FullmoveNumber
		default:
			continue
		}
		number := strings.Join(op.Operands, " ")
		var err error
		if *counter, err = strconv.Atoi(number); err != nil {
			return fmt.Errorf("%w: %s needs a number, not %s", chess.ErrInvalidPosition, op.Opcode, text.Quote(number))
		}
		if r.Position, err = setup.Position(); err != nil {
			return err
		}
	}
	return nil
}

// A scanner takes a line apart from the left.
type scanner struct{ rest string }

const endOfLine = -2

// peek returns the plain form of the next character, and its size.
func (s *scanner) peek() (r rune, size int) {
	if s.rest == "" {
		return endOfLine, 0
	}
	r, size = utf8.DecodeRuneInString(s.rest)
	return text.Plain(r), size
}

// skipSpace returns the first visible character without taking it.
func (s *scanner) skipSpace() rune {
	for {
		r, size := s.peek()
		if r != ' ' && r != -1 {
			return r
		}
		s.rest = s.rest[size:]
	}
}

// word takes everything up to a space, a semicolon or a quote.
func (s *scanner) word() string {
	start := s.rest
	for r, size := s.peek(); r != endOfLine && r != ' ' && r != ';' && r != '"'; r, size = s.peek() {
		s.rest = s.rest[size:]
	}
	return strings.Map(text.Plain, start[:len(start)-len(s.rest)])
}

// fen takes the four fields of a position, and the counters if they follow.
func (s *scanner) fen() string {
	const enPassantField, allFields = 3, 6
	var fields []string
	for len(fields) < allFields {
		next := s.skipSpace()
		if next == endOfLine || next == ';' || len(fields) > enPassantField && !isDigit(next) && next != '-' {
			break
		}
		field := s.word()
		if field == "" { // a stray quote, for the FEN parser to name
			return strings.Join(append(fields, s.rest), " ")
		}
		if len(fields) == enPassantField && len(field) > 1 && field[0] == '-' && isDigit(rune(field[1])) {
			fields, field = append(fields, "-"), field[1:] // "- -1 12" has lost a space
		}
		fields = append(fields, field)
	}
	return strings.Join(fields, " ")
}

// operations reads up to the end of the line or a comment.
func (s *scanner) operations() ([]Operation, error) {
	var operations []Operation
	for first := true; ; first = false {
		switch next := s.skipSpace(); {
		case next == endOfLine, next == '#', strings.HasPrefix(s.rest, "//"):
			return operations, nil
		case next == ';':
			_, size := s.peek()
			s.rest = s.rest[size:]
			continue
		case first && (isDigit(next) || next == '-'): // a counter too many
			return nil, notAnOperation(s.rest)
		}
		op, err := s.field()
		if err != nil {
			return nil, err
		}
		operations = append(operations, op)
	}
}

func notAnOperation(rest string) error {
	return fmt.Errorf("expected an operation such as bm or id, not %s", text.Quote(rest))
}

var (
	// mistyped is an operation whose loss would change a result, as in "bm: Qg6".
	mistyped = regexp.MustCompile(`^(?i:[abd]m|hmvc|fmvn|D\d+) *[:=.,#]`)
	// seconds is a quote that opens no string, as in 1'24".
	seconds = regexp.MustCompile(`^[^"]*\d"[^"]*$`)
)

// field reads an operation, or else text up to the next semicolon.
func (s *scanner) field() (op Operation, err error) {
	from := s.rest
	raw, _, _ := strings.Cut(from, ";")
	plain := strings.Map(text.Plain, raw)
	if op.Opcode = s.word(); isOpcode(op.Opcode) {
		if op.Operands, err = s.operands(); err == nil {
			return op, nil
		}
		if !seconds.MatchString(plain) {
			return op, fmt.Errorf("operation %s: %w", text.Quote(op.Opcode), err)
		}
	}
	if mistyped.MatchString(plain) || text.HoldsBoard(plain) || strings.ContainsFunc(plain, unicode.IsControl) {
		return op, notAnOperation(from)
	}
	s.rest = from[len(raw):]
	return Operation{Operands: []string{strings.TrimSpace(raw)}}, nil
}

func (s *scanner) operands() ([]string, error) {
	var operands []string
	for {
		switch s.skipSpace() {
		case endOfLine, ';':
			return operands, nil
		case '"':
			text, err := s.quoted()
			if err != nil {
				return nil, err
			}
			operands = append(operands, text)
		default:
			operands = append(operands, s.word())
		}
	}
}

// quoted takes a string and keeps its characters as they are. Typographic quotes
// close it only if one opened it.
func (s *scanner) quoted() (string, error) {
	typographic := s.rest[0] != '"'
	_, size := s.peek()
	var text strings.Builder
	for s.rest = s.rest[size:]; s.rest != ""; s.rest = s.rest[size:] {
		var r rune
		switch r, size = s.peek(); {
		case strings.HasPrefix(s.rest, `\"`), strings.HasPrefix(s.rest, `\\`):
			s.rest = s.rest[1:]
		case s.rest[0] == '"', typographic && r == '"':
			s.rest = s.rest[size:]
			return text.String(), nil
		}
		text.WriteString(s.rest[:size])
	}
	return "", errors.New("the closing quote is missing")
}

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

func isOpcode(word string) bool {
	for i, r := range word {
		if !isLetter(r) && (i == 0 || !isDigit(r) && r != '_') {
			return false
		}
	}
	return word != ""
}
