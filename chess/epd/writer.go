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
	"github.com/gatechess/gatechess/internal/textfile"
)

// A Writer writes records as lines of EPD in UTF-8.
type Writer struct{ w io.Writer }

// NewWriter returns a Writer that passes each line to w in one write.
func NewWriter(w io.Writer) *Writer { return &Writer{w: w} }

// Write writes the four fields of the position and then the operations. The
// position's counters go into hmvc and fmvn, which are added unless they would
// be 0 and 1. Operands are quoted where they need it, and the castling rights
// are those of [chess.Position.ExplicitFEN].
//
// A record that could not be read back is refused, and nothing is written: one
// with an empty board, a bad opcode, a line end in an operand, or too much text.
func (w *Writer) Write(r Record) error {
	if r.Position.Occupied() == 0 {
		return fmt.Errorf("%w: the board is empty", chess.ErrInvalidPosition)
	}
	var line strings.Builder
	line.WriteString(strings.Join(strings.Fields(r.Position.ExplicitFEN())[:4], " "))
	operations := withCounter(slices.Clone(r.Operations), "hmvc", r.Position.HalfmoveClock(), 0)
	for _, op := range withCounter(operations, "fmvn", r.Position.FullmoveNumber(), 1) {
		if !isOpcode(op.Opcode) {
			return fmt.Errorf("opcode %s is not a letter followed by letters, digits or _", textfile.Quote(op.Opcode))
		}
		line.WriteString(" " + op.Opcode)
		for _, operand := range op.Operands {
			if strings.ContainsAny(operand, "\r\n") || !utf8.ValidString(operand) {
				return fmt.Errorf("operand %s of %s is not one line of UTF-8", textfile.Quote(operand), op.Opcode)
			}
			line.WriteString(" " + formatOperand(op.Opcode, operand))
		}
		line.WriteByte(';')
	}
	if line.Len() > maxLineLength {
		return fmt.Errorf("%w: the limit is %d bytes", textfile.ErrLongLine, maxLineLength)
	}
	_, err := io.WriteString(w.w, line.String()+"\n")
	return err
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
