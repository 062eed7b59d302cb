// Package walkthrough tells, step by step, how the CodeBlue chip lists the moves of a
// position. Every step is an event of the model's trace.
package walkthrough

import (
	"fmt"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/hw/regmap"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A Walkthrough is the whole list of one position. Squares are numbers: a1 is 0 and h8 is 63.
type Walkthrough struct {
	FEN    string   `json:"fen"`
	Steps  []Step   `json:"steps"`
	Moves  []Listed `json:"moves"`
	Fields []Field  `json:"fields"` // of the move word, from the top
}

// Listed is a move, and the step that puts it on the list.
type Listed struct {
	SAN  string `json:"san"`
	Step int    `json:"step"`
}

// A Field is Width bits from bit Low up.
type Field struct {
	Name  string `json:"name"`
	Low   int    `json:"low"`
	Width int    `json:"width"`
	Doc   string `json:"doc"`
}

// A Signal is a line on the board. Its kind is "ray", "knight" or "step".
type Signal struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Kind string `json:"kind"`
}

// A Step is one use of the array.
type Step struct {
	Operation codeblue.Operation `json:"operation"`
	Sentence  string             `json:"sentence"`
	Cycles    uint64             `json:"cycles"` // since the position was loaded
	Word      uint32             `json:"word"`

	Signals    []Signal `json:"signals,omitzero"`
	Answers    []Signal `json:"answers,omitzero"` // from the enemy king
	Masked     []int    `json:"masked,omitzero"`
	Priorities []int    `json:"priorities,omitzero"` // by square
	Tree       [][]int  `json:"tree,omitzero"`       // squares: the 64 seats, then each level's winners
	Winner     *int     `json:"winner,omitzero"`

	Move  *Signal `json:"move,omitzero"`
	Legal bool    `json:"legal"`
}

// Of has the model list the moves of p.
func Of(p *chess.Position, r movegen.Request) (*Walkthrough, error) {
	model := codeblue.NewModel(codeblue.Config{})
	driver, err := codeblue.NewDriver(model)
	if err != nil {
		return nil, err
	}
	if err := driver.Load(p); err != nil {
		return nil, err
	}
	loaded, err := driver.Usage()
	if err != nil {
		return nil, err
	}
	w, t := &Walkthrough{FEN: p.FEN(), Moves: []Listed{}}, teller{p: p, leastValuable: r.LeastValuable}
	model.Trace = func(e codeblue.Event) {
		step := stepOf(e)
		step.Sentence, step.Cycles = t.tell(e), e.Cycles-loaded.Cycles
		w.Steps = append(w.Steps, step)
	}
	driver.Begin(r)
	for m := driver.Next(); m != chess.NoMove; m = driver.Next() {
		t.listed, w.Moves = append(t.listed, m), append(w.Moves, Listed{p.SAN(m), len(w.Steps) - 1})
		driver.Undo()
	}
	word := slices.IndexFunc(regmap.CodeBlue.Layouts, func(l regmap.Layout) bool { return l.Prefix == "WORD" })
	for _, f := range regmap.CodeBlue.Layouts[word].Fields {
		w.Fields = append(w.Fields, Field{f.Name, f.Low, f.Width, f.Doc})
	}
	return w, driver.Err()
}

func stepOf(e codeblue.Event) Step {
	s := Step{Operation: e.Operation, Word: e.Word, Legal: e.Legal, Signals: signalsOf(e.Signals), Answers: signalsOf(e.Answers)}
	if e.Operation == codeblue.Make {
		s.Move = &Signal{int(e.Move.From()), int(e.Move.To()), "step"}
		return s
	}
	for square, priority := range e.Priorities {
		s.Priorities = append(s.Priorities, int(priority))
		if e.Masked>>square&1 != 0 {
			s.Masked = append(s.Masked, square)
		}
	}
	s.Tree = make([][]int, len(e.Tree))
	for level, winners := range e.Tree {
		for _, w := range winners {
			s.Tree[level] = append(s.Tree[level], int(w.Square))
		}
	}
	if e.Winner.Priority != array.Nothing {
		s.Winner = new(int(e.Winner.Square))
	}
	return s
}

func signalsOf(signals []array.Signal) (lines []Signal) {
	for _, s := range signals {
		kind := "step"
		if s.Way == array.AsKnight {
			kind = "knight"
		} else if s.Way&(array.AsStraight|array.AsDiagonal) != 0 {
			kind = "ray"
		}
		lines = append(lines, Signal{int(s.From), int(s.To), kind})
	}
	return lines
}

// A teller has a plain sentence for each event.
type teller struct {
	p             *chess.Position
	leastValuable bool
	listed        []chess.Move
}

func (t *teller) name(square array.Square) string {
	s := chess.Square(square)
	if piece := t.p.PieceAt(s); piece != chess.NoPiece {
		return fmt.Sprintf("the %v on %v", piece.Type(), s)
	}
	return fmt.Sprintf("the empty square %v", s)
}

// contest says why the winner won.
func contest(e codeblue.Event, better string) string {
	applicants, equals := 0, 0
	for _, priority := range e.Priorities {
		if priority != array.Nothing {
			applicants++
		}
		if priority == e.Winner.Priority {
			equals++
		}
	}
	switch {
	case equals > 1:
		return fmt.Sprintf("first from the centre among %d equals", equals)
	case applicants > 1:
		return fmt.Sprintf("%s of %d", better, applicants)
	}
	return "the only one"
}

func (t *teller) tell(e codeblue.Event) string {
	us, found, winner := t.p.Turn(), e.Winner.Priority != array.Nothing, t.name(e.Winner.Square)
	switch op := e.Operation; {
	case op == codeblue.Make && !e.Legal:
		return fmt.Sprintf("The chip tries %v to %v, finds that %v's king would be in check, and takes it back.", e.Move.From(), e.Move.To(), us)
	case op == codeblue.Make && slices.Contains(t.listed, e.Move):
		return fmt.Sprintf("The chip makes %s again, and the host drops it: it was listed among the checks.", t.p.SAN(e.Move))
	case op == codeblue.Make:
		return fmt.Sprintf("The chip makes %s and finds the king safe, so it is move %d on the list.", t.p.SAN(e.Move), len(t.listed)+1)
	case op == codeblue.FindPivot && found:
		return fmt.Sprintf("%v's signals cross those of the enemy king at %s, so a piece could give check from there.", us, winner)
	case op == codeblue.FindPivot:
		return fmt.Sprintf("%v's signals cross those of the enemy king on no unmasked square, so no direct check is left.", us)
	case op == codeblue.FindDiscoverer && found:
		return fmt.Sprintf("Only %s stands between a slider and the enemy king, so its moves can uncover a check.", winner)
	case op == codeblue.FindDiscoverer:
		return "No piece that is left stands alone between a slider and the enemy king, so the search for checks ends."
	case op == codeblue.FindVictim && e.Winner.Priority == array.VictimPromotion:
		return fmt.Sprintf("A pawn's signal reaches %s, and a promotion ranks above every quiet move.", winner)
	case op == codeblue.FindVictim && found:
		return fmt.Sprintf("%v's pieces transmit, and of the squares that they hit the arbiter picks %s, %s.", us, winner, contest(e, "the most valuable"))
	case op == codeblue.FindVictim:
		return fmt.Sprintf("%v's pieces transmit, but hit no square that is not masked, so this list is at its end.", us)
	case !found:
		return fmt.Sprintf("Signals go back from %s, but no unmasked piece answers, so that square is masked.", t.name(e.Target))
	case t.leastValuable:
		return fmt.Sprintf("Signals go back from %s, and %s answers: %s.", t.name(e.Target), winner, contest(e, "the least valuable"))
	}
	return fmt.Sprintf("Signals go back from %s, and %s answers: %s.", t.name(e.Target), winner, contest(e, "the most valuable"))
}
