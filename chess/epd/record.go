// Package epd reads and writes Extended Position Description: a position on each
// line, followed by operations such as
//
//	bm Qg6; id "WAC.001";
//
// A line may also start with a whole FEN, or be nothing more than one, so the
// package reads lists of positions and perft suites too.
//
// A line that is read from a stream or written may have 65,536 bytes. A later
// release may raise that limit.
package epd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A Record is one line: a position and what is said about it.
type Record struct {
	// Position has the counters of the FEN, or of the operations hmvc and fmvn.
	Position chess.Position
	// Operations are in the order of the line.
	Operations []Operation
	// Line counts from 1. It is 0 unless the record came from a [Reader].
	Line int
	// Remarks are the comment lines and the title above the record, as they were written.
	Remarks []string
	// Comment is the end of the line, from a # or // that stands in place of an operation.
	Comment string
}

// An Operation is an opcode with its operands. A quoted string is one operand,
// held without its quotes. A field that is no operation, such as "00:03", has an
// empty opcode and its text as the one operand.
type Operation struct {
	Opcode   string
	Operands []string
}

// A PerftCount is the number of legal lines of a given length.
type PerftCount struct {
	Depth int
	Nodes uint64
}

// Operands returns the operands of every operation with that opcode, in any
// case of letters, and whether there is such an operation.
func (r Record) Operands(opcode string) (operands []string, ok bool) {
	for _, op := range r.Operations {
		if strings.EqualFold(op.Opcode, opcode) {
			operands, ok = append(operands, op.Operands...), true
		}
	}
	return operands, ok
}

// ID returns the name that the operation id gives the record, or "".
func (r Record) ID() string {
	words, _ := r.Operands("id")
	return strings.Join(words, " ")
}

// BestMoves returns the moves of the operation bm, or nil if it names none. They
// may be in standard algebraic or UCI notation. If one is not legal, the error
// wraps that of [chess.Position.ParseSAN].
func (r Record) BestMoves() ([]chess.Move, error) { return r.moves("bm") }

// AvoidMoves is like [Record.BestMoves] for the operation am, except that a move
// that either of two pieces could make, such as "Ne5", rules out both.
func (r Record) AvoidMoves() ([]chess.Move, error) { return r.moves("am") }

// misplacedCapture is a slip of the finger, "Bcx3" for "Bxc3", that published
// suites have and that can mean only one square.
var misplacedCapture = regexp.MustCompile(`^([KQRBN])([a-h])x([1-8])`)

func (r Record) moves(opcode string) ([]chess.Move, error) {
	operands, ok := r.Operands(opcode)
	var moves []chess.Move
	for _, word := range words(operands) {
		if opcode == "bm" && mateDistance.MatchString(word) {
			ok = false
			continue
		}
		if strings.Trim(word, "+#!?") == "" || word == "e.p." {
			continue // a mark set apart from its move
		}
		word = misplacedCapture.ReplaceAllString(word, "${1}x$2$3")
		m, err := r.Position.ParseSAN(word)
		if opcode == "am" && errors.Is(err, chess.ErrAmbiguousMove) {
			if all := r.readings(word); all != nil {
				moves = append(moves, all...)
				continue
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", opcode, err)
		}
		moves = append(moves, m)
	}
	if ok && moves == nil {
		return nil, fmt.Errorf("%s names no move", opcode)
	}
	return moves, nil
}

func words(operands []string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(operands, " "), ",", " "))
}

var mateDistance = regexp.MustCompile(`^#[-+]?\d+$`)

// Mate returns the moves to mate that "dm N" or "bm #N" gives, and whether there is
// such an operation. The number is negative if the side to move is the one mated.
func (r Record) Mate() (moves int, ok bool, err error) {
	best, _ := r.Operands("bm")
	claims := slices.DeleteFunc(words(best), func(word string) bool { return !mateDistance.MatchString(word) })
	if direct, given := r.Operands("dm"); given {
		claims = append(claims, strings.Join(direct, " "))
	}
	for _, claim := range claims {
		n, err := strconv.Atoi(strings.TrimPrefix(claim, "#"))
		if err != nil {
			return 0, false, fmt.Errorf("a mate needs a number of moves, not %s", text.Quote(claim))
		}
		if ok && n != moves {
			return 0, false, fmt.Errorf("the mate is given as %d moves and as %d", moves, n)
		}
		moves, ok = n, true
	}
	return moves, ok, nil
}

// readings returns the moves that a piece's move gives with each source square written in.
func (r Record) readings(word string) (moves []chess.Move) {
	for from := range r.Position.ByColor(r.Position.Turn()).Squares() {
		if m, err := r.Position.ParseSAN(word[:1] + from.String() + word[1:]); err == nil {
			moves = append(moves, m)
		}
	}
	return moves
}

// PerftCounts returns the operations "D<depth> <nodes>", the shallowest first.
func (r Record) PerftCounts() ([]PerftCount, error) {
	var counts []PerftCount
	for _, op := range r.Operations {
		digits, ok := strings.CutPrefix(strings.ToUpper(op.Opcode), "D")
		if !ok || digits == "" || strings.Trim(digits, "0123456789") != "" {
			continue
		}
		depth, err := strconv.Atoi(digits)
		if err != nil {
			return nil, fmt.Errorf("the depth in %s is too large", text.Quote(op.Opcode))
		}
		count := strings.Join(op.Operands, " ")
		nodes, err := strconv.ParseUint(ungroup(count), 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%s needs a number of nodes, not %s", op.Opcode, text.Quote(count))
		}
		counts = append(counts, PerftCount{Depth: depth, Nodes: nodes})
	}
	slices.SortStableFunc(counts, func(a, b PerftCount) int { return a.Depth - b.Depth })
	return counts, nil
}

var grouped = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)

// ungroup drops the commas of a count copied from a table, such as 197,281.
func ungroup(number string) string {
	if grouped.MatchString(number) {
		return strings.ReplaceAll(number, ",", "")
	}
	return number
}
