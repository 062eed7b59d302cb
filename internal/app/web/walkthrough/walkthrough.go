// Package walkthrough tells, step by step, how the CodeBlue chip lists the moves of a
// position. Every step is an event of the model's trace.
package walkthrough

import (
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

// A Signal is a line on the board. Its kind is "ray", "knight", "step", or "special" for castling and en passant.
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
	Victim     *int     `json:"victim,omitzero"` // from its find until its last move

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
	var latest codeblue.Event // of the aggressors, whose victim and masks a make keeps
	model.Trace = func(e codeblue.Event) {
		step := stepOf(e)
		switch e.Operation {
		case codeblue.FindAggressor:
			latest, step.Victim = e, new(int(e.Target))
		case codeblue.Make:
			step.Victim, step.Masked = new(int(latest.Target)), squaresOf(latest.MaskedAfter)
		}
		step.Sentence, step.Cycles = t.tell(e), e.Cycles-loaded.Cycles
		w.Steps = append(w.Steps, step)
	}
	driver.Begin(r)
	for m := driver.Next(); m != chess.NoMove; m = driver.Next() {
		t.listed, w.Moves = append(t.listed, m), append(w.Moves, Listed{p.SAN(m), len(w.Steps) - 1})
		driver.Undo()
	}
	if driver.Err() != nil {
		return nil, driver.Err()
	}
	w.Steps[0].Sentence = t.opening() + w.Steps[0].Sentence
	w.Steps[len(w.Steps)-1].Sentence += t.ending()
	word := slices.IndexFunc(regmap.CodeBlue.Layouts, func(l regmap.Layout) bool { return l.Prefix == "WORD" })
	for _, f := range regmap.CodeBlue.Layouts[word].Fields {
		w.Fields = append(w.Fields, Field{f.Name, f.Low, f.Width, f.Doc})
	}
	return w, nil
}

func squaresOf(set uint64) (squares []int) {
	for s := range chess.Bitboard(set).Squares() {
		squares = append(squares, int(s))
	}
	return squares
}

func stepOf(e codeblue.Event) Step {
	s := Step{Operation: e.Operation, Word: e.Word, Legal: e.Legal, Signals: signalsOf(e.Signals), Answers: signalsOf(e.Answers)}
	if e.Operation == codeblue.Make {
		s.Move = &Signal{int(e.Move.From()), int(e.Move.To()), "step"}
		return s
	}
	s.Masked = squaresOf(e.Masked)
	for _, priority := range e.Priorities {
		s.Priorities = append(s.Priorities, int(priority))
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
		if s.Way == array.AsEnPassant || isCastling(s) {
			kind = "special"
		} else if s.Way == array.AsKnight {
			kind = "knight"
		} else if s.Way&(array.AsStraight|array.AsDiagonal) != 0 {
			kind = "ray"
		}
		lines = append(lines, Signal{int(s.From), int(s.To), kind})
	}
	return lines
}
