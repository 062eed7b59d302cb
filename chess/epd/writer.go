package epd

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A Writer writes records as lines of EPD in UTF-8.
type Writer struct{ w io.Writer }

// NewWriter returns a Writer that passes each record to w in one write.
func NewWriter(w io.Writer) *Writer { return &Writer{w: w} }

// Write writes the remarks, and then a line with the four fields of the position, the
// operations and the comment. The position's counters go into hmvc and fmvn, which are
// added unless they would be 0 and 1. Operands are quoted where they need it, and the
// castling rights are those of [chess.Position.ExplicitFEN].
//
// A record that could not be read back is refused, and nothing is written: one
// with an empty board, a bad opcode, a line end in an operand, or too much text.
func (w *Writer) Write(r Record) error {
	if r.Position.Occupied() == 0 {
		return fmt.Errorf("%w: the board is empty", chess.ErrInvalidPosition)
	}
	fields := strings.Fields(r.Position.ExplicitFEN())[:4]
	operations := withCounter(slices.Clone(r.Operations), "hmvc", r.Position.HalfmoveClock(), 0)
	for i, op := range withCounter(operations, "fmvn", r.Position.FullmoveNumber(), 1) {
		field, err := formatOperation(op)
		if err != nil {
			return err
		}
		if i == 0 && op.Opcode == "" { // so that it cannot pass for a counter
			fields = append(fields, ";")
		}
		fields = append(fields, field+";")
	}
	if comment := strings.Map(text.HarmlessOrTab, r.Comment); text.IsLineComment(comment) {
		fields = append(fields, comment)
	} else if comment != "" {
		fields = append(fields, "# "+comment)
	}
	return w.writeLines(append(commentLines(r.Remarks), strings.Join(fields, " ")))
}

// WriteRemarks writes text that stands outside any record, such as [Reader.Remarks].
// As in Write, a line that is no comment gets a # in front.
func (w *Writer) WriteRemarks(remarks []string) error { return w.writeLines(commentLines(remarks)) }

func (w *Writer) writeLines(lines []string) error {
	var out strings.Builder
	for _, line := range lines {
		if len(line) > maxLineLength {
			return fmt.Errorf("%w: the limit is %d bytes", text.ErrLongLine, maxLineLength)
		}
		out.WriteString(line + "\n")
	}
	_, err := io.WriteString(w.w, out.String())
	return err
}

func commentLines(remarks []string) (lines []string) {
	for _, remark := range remarks {
		for line := range strings.SplitSeq(remark, "\n") {
			line = strings.TrimSpace(strings.Map(text.HarmlessOrTab, line))
			if !text.IsRemark(line) {
				line = "# " + line
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func formatOperation(op Operation) (string, error) {
	for _, operand := range op.Operands {
		if strings.ContainsAny(operand, "\r\n") || !utf8.ValidString(operand) {
			return "", fmt.Errorf("operand %s of %s is not one line of UTF-8", text.Quote(operand), op.Opcode)
		}
	}
	if op.Opcode == "" && len(op.Operands) == 1 {
		s := scanner{rest: ";" + op.Operands[0]}
		if read, err := s.operations(); err != nil || len(read) != 1 || read[0].Opcode != "" || read[0].Operands[0] != op.Operands[0] {
			return "", fmt.Errorf("the text %s needs an opcode, such as c0", text.Quote(op.Operands[0]))
		}
		return op.Operands[0], nil
	}
	if !isOpcode(op.Opcode) {
		return "", fmt.Errorf("opcode %s is not a letter followed by letters, digits or _", text.Quote(op.Opcode))
	}
	words := []string{op.Opcode}
	for _, operand := range op.Operands {
		words = append(words, formatOperand(op.Opcode, operand))
	}
	return strings.Join(words, " "), nil
}

func withCounter(operations []Operation, opcode string, value, usual int) []Operation {
	operands, found := []string{strconv.Itoa(value)}, false
	for i := range operations {
		if strings.EqualFold(operations[i].Opcode, opcode) {
			operations[i].Operands, found = operands, true
		}
	}
	if found || value == usual {
		return operations
	}
	return append(operations, Operation{Opcode: opcode, Operands: operands})
}

var (
	// takesString is the opcodes whose operands the standard wants in quotes.
	takesString = regexp.MustCompile(`^(id|eco|nic|[cv][0-9])$`)
	escapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

func formatOperand(opcode, operand string) string {
	special := func(r rune) bool { return r <= ' ' || r > '~' || r == ';' || r == '"' }
	if operand == "" || strings.ContainsFunc(operand, special) || takesString.MatchString(opcode) {
		return `"` + escapes.Replace(operand) + `"`
	}
	return operand
}
