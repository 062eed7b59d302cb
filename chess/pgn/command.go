package pgn

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/base/text"
)

// A command is a value within a comment, such as [%clk 1:05:09].
var command = regexp.MustCompile(`\[%(\w+)\s+([^\[\]]*?)\s*\]`)

// operands returns those of all the move's commands with that name.
func (m *Move) operands(name string) (found []string) {
	for _, comment := range m.Comments {
		for _, parts := range command.FindAllStringSubmatch(comment, -1) {
			if parts[1] == name {
				found = append(found, parts[2])
			}
		}
	}
	return found
}

// setCommand writes the command in the place of the first of its name, and removes the others.
// With no operand it removes all. It reports whether there was one.
func (m *Move) setCommand(name, operand string) (replaced bool) {
	var kept []string
	for _, comment := range m.Comments {
		changed := command.ReplaceAllStringFunc(comment, func(old string) string {
			if command.FindStringSubmatch(old)[1] != name {
				return old
			}
			first := !replaced
			replaced = true
			if first && operand != "" {
				return "[%" + name + " " + operand + "]"
			}
			return ""
		})
		if changed == comment {
			kept = append(kept, comment)
		} else if changed = commentText([]byte(changed)); changed != "" {
			kept = append(kept, changed)
		}
	}
	m.Comments = kept
	return replaced
}

// setOrAppend adds a new command as a comment of its own.
func (m *Move) setOrAppend(name, operand string) {
	if !m.setCommand(name, operand) && operand != "" {
		m.Comments = append(m.Comments, "[%"+name+" "+operand+"]")
	}
}

var timeOperand = regexp.MustCompile(`^(?:(?:(\d{1,6}):)?(\d{1,6}):)?(\d{1,6}(?:\.\d+)?)$`)

func (m *Move) time(name string) (time.Duration, bool) {
	for _, operand := range m.operands(name) {
		if f := timeOperand.FindStringSubmatch(operand); f != nil {
			d, err := time.ParseDuration("0" + f[1] + "h0" + f[2] + "m" + f[3] + "s")
			return d, err == nil
		}
	}
	return 0, false
}

func timeText(d time.Duration) string {
	ms := max(d, 0).Round(time.Millisecond).Milliseconds()
	fraction := strings.TrimSuffix(strings.TrimRight(fmt.Sprintf(".%03d", ms%1000), "0"), ".")
	return fmt.Sprintf("%d:%02d:%02d%s", ms/3600000, ms/60000%60, ms/1000%60, fraction)
}

// Clock returns the mover's time left, from a command such as [%clk 1:05:09.5] in
// the comments, and whether there is one.
func (m *Move) Clock() (left time.Duration, ok bool) { return m.time("clk") }

// SetClock changes the [%clk] command in the comments, or adds one. The time is
// rounded to a millisecond, and a negative one is written as 0.
func (m *Move) SetClock(left time.Duration) { m.setOrAppend("clk", timeText(left)) }

// Elapsed is like [Move.Clock] for [%emt], the time that the move took.
func (m *Move) Elapsed() (spent time.Duration, ok bool) { return m.time("emt") }

// SetElapsed is like [Move.SetClock] for [%emt].
func (m *Move) SetElapsed(spent time.Duration) { m.setOrAppend("emt", timeText(spent)) }

// An Eval is the score for White after a move.
type Eval struct {
	Centipawns int
	// IsMate says that White mates in Mate moves, or if that is negative is mated.
	IsMate bool
	Mate   int
	// Depth is that of the search, or 0 if it is not given.
	Depth int
}

var evalOperand = regexp.MustCompile(`^(?:#([-+]?\d{1,6})|([-+]?(?:\d{1,6}\.?\d*|\.\d+)))(?:\s*,\s*(\d{1,6}))?$`)

// Eval returns the score from a command such as [%eval -0.35], [%eval 0.20,18] or [%eval #3],
// and whether there is one.
func (m *Move) Eval() (e Eval, ok bool) {
	for _, operand := range m.operands("eval") {
		if f := evalOperand.FindStringSubmatch(operand); f != nil {
			pawns, _ := strconv.ParseFloat(f[2], 64) // what is absent is 0
			e.Centipawns, e.IsMate = int(math.Round(100*pawns)), f[1] != ""
			e.Mate, _ = strconv.Atoi(f[1])
			e.Depth, _ = strconv.Atoi(f[3])
			return e, true
		}
	}
	return e, false
}

// SetEval changes the [%eval] command, or puts one ahead of the comments.
func (m *Move) SetEval(e Eval) {
	operand := fmt.Sprintf("%.2f", float64(e.Centipawns)/100)
	if e.IsMate {
		operand = fmt.Sprint("#", e.Mate)
	}
	if e.Depth > 0 {
		operand += fmt.Sprint(",", e.Depth)
	}
	if m.setCommand("eval", operand) {
		return
	}
	if len(m.Comments) == 0 {
		m.Comments = []string{""}
	}
	m.Comments[0] = strings.TrimSpace("[%eval " + operand + "] " + m.Comments[0])
}

// A Brush is the colour of an arrow or a marked square.
type Brush uint8

// The colours that PGN has.
const (
	Green Brush = iota
	Red
	Yellow
	Blue
)

const brushLetters = "GRYB"

// A Mark is a square that is pointed out.
type Mark struct {
	Square chess.Square
	Brush  Brush
}

// An Arrow points from one square to another.
type Arrow struct {
	From, To chess.Square
	Brush    Brush
}

// drawings returns the marks, as arrows of no length, or the arrows. An unknown colour is green.
func (m *Move) drawings(name string, size int) (found []Arrow) {
	for item := range strings.SplitSeq(strings.Join(m.operands(name), ","), ",") {
		item = strings.TrimSpace(item)
		if len(item) != size {
			continue
		}
		from, errFrom := chess.ParseSquare(item[1:3])
		to, errTo := chess.ParseSquare(item[size-2:])
		if errFrom == nil && errTo == nil {
			found = append(found, Arrow{from, to, Brush(max(strings.IndexByte(brushLetters, item[0]), 0))})
		}
	}
	return found
}

func drawing(b Brush, squares ...chess.Square) string {
	text := string(brushLetters[int(b)%len(brushLetters)])
	for _, s := range squares {
		text += s.String()
	}
	return text
}

// Marks returns the squares of the commands such as [%csl Ge4,Rd5].
func (m *Move) Marks() (marks []Mark) {
	for _, a := range m.drawings("csl", len("Ge4")) {
		marks = append(marks, Mark{a.From, a.Brush})
	}
	return marks
}

// SetMarks replaces the marked squares. With none, it removes the command.
func (m *Move) SetMarks(marks ...Mark) {
	m.setOrAppend("csl", strings.Join(text.Names(marks, func(k Mark) string { return drawing(k.Brush, k.Square) }), ","))
}

// Arrows returns those of the commands such as [%cal Ge2e4].
func (m *Move) Arrows() []Arrow { return m.drawings("cal", len("Ge2e4")) }

// SetArrows is like [Move.SetMarks] for the arrows.
func (m *Move) SetArrows(arrows ...Arrow) {
	m.setOrAppend("cal", strings.Join(text.Names(arrows, func(a Arrow) string { return drawing(a.Brush, a.From, a.To) }), ","))
}
