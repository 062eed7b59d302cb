package movegen

import "github.com/gatechess/gatechess/chess"

// A Line is the moves that a generator has made, and their positions, which are worked
// out only when they are asked for.
type Line struct {
	positions []chess.Position // by ply
	moves     []chess.Move     // that led to them
	ply       int
	known     int // the last ply whose position has been made
}

// NewLine returns a line with room for so many moves.
func NewLine(plies int) Line {
	return Line{positions: make([]chess.Position, plies+1), moves: make([]chess.Move, plies+1)}
}

// Start makes root the position at ply 0.
func (l *Line) Start(root *chess.Position) { l.positions[0], l.ply, l.known = *root, 0, 0 }

// Ply is the number of moves made.
func (l *Line) Ply() int { return l.ply }

// MaxPly implements Generator.
func (l *Line) MaxPly() int { return len(l.moves) - 1 }

// Last is the move that led to the current position.
func (l *Line) Last() chess.Move { return l.moves[l.ply] }

// Push makes a legal move.
func (l *Line) Push(m chess.Move) {
	l.ply++
	l.moves[l.ply] = m
}

// Undo implements Generator.
func (l *Line) Undo() {
	l.ply = max(l.ply-1, 0)
	l.known = min(l.known, l.ply)
}

// Position implements Generator.
func (l *Line) Position() *chess.Position {
	for ; l.known < l.ply; l.known++ {
		next := &l.positions[l.known+1]
		*next = l.positions[l.known]
		next.PlayUnchecked(l.moves[l.known+1])
	}
	return &l.positions[l.ply]
}
