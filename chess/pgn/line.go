package pgn

import (
	"errors"

	"github.com/gatechess/gatechess/chess"
)

// A line is the main line or a variation, as far as it has been read. Few moves
// are annotated, so the notes are kept apart until the length is known.
type line struct {
	position, before chess.Position // after and before the last move
	moves            []chess.Move
	notes            []note
	waiting          []string // comments for the next move
	openedAt         int
}

type note struct {
	index int
	move  Move
}

// last returns the annotations of the last move, which there must be.
func (l *line) last() *Move {
	index := len(l.moves) - 1
	if len(l.notes) == 0 || l.notes[len(l.notes)-1].index != index {
		l.notes = append(l.notes, note{index: index, move: Move{Move: l.moves[index]}})
	}
	return &l.notes[len(l.notes)-1].move
}

// finish returns the moves, and the comments if there is no move to give them to.
func (l *line) finish() (moves []Move, comments []string) {
	if len(l.moves) == 0 {
		return nil, l.waiting
	}
	if l.waiting != nil {
		last := l.last()
		last.Comments = append(last.Comments, l.waiting...)
	}
	moves = NewLine(l.moves...)
	for i := range l.notes {
		moves[l.notes[i].index] = l.notes[i].move
	}
	clear(l.notes)
	l.notes = l.notes[:0]
	if len(moves) > 1024 { // too much room to hold on to
		l.moves, l.notes = nil, nil
	}
	return moves, nil
}

func (p *parser) openLine(at int, from chess.Position) {
	if p.depth == len(p.lines) {
		p.lines = append(p.lines, line{})
	}
	l := &p.lines[p.depth]
	l.position, l.moves, l.notes, l.waiting, l.openedAt = from, l.moves[:0], l.notes[:0], nil, at
}

func (p *parser) openVariation(at int) {
	p.depth++
	switch {
	case p.err != nil:
	case p.depth > maxDepth:
		p.fail(at, errDepth)
	case len(p.lines[p.depth-1].moves) == 0:
		p.failLine(at, errors.New("the variation has no move before it to replace"))
	default:
		p.openLine(at, p.lines[p.depth-1].before)
	}
}

func (p *parser) closeVariation(at int) {
	if p.depth == 0 {
		p.fail(at, errors.New("there is a ) with no variation to close"))
		return
	}
	p.depth, p.numbered = p.depth-1, false
	if p.depth < p.badDepth {
		p.dropVariation()
		return
	} else if p.err != nil {
		return
	}
	moves, comments := p.lines[p.depth+1].finish()
	last := p.lines[p.depth].last()
	last.Comments = append(last.Comments, comments...)
	if moves != nil {
		last.Variations = append(last.Variations, moves)
	}
}

// failLine is fail for a fault that costs only the variation that it is in, if it is in one.
func (p *parser) failLine(at int, err error) {
	if p.err == nil {
		p.err, p.errAt, p.badDepth = err, at, p.depth
	}
}

// dropVariation sets the fault of a variation aside, so that the rest of the game is read.
func (p *parser) dropVariation() {
	if p.variationErr == nil {
		p.variationErr, p.variationErrAt = p.err, p.errAt
	}
	p.err, p.badDepth = nil, 0
}
