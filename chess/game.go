package chess

import (
	"fmt"
	"slices"
)

// Game is a start position and the moves played from it. The zero value is a
// game of standard chess before its first move. Copy one only by [Game.Clone].
type Game struct {
	positions []Position // before each move, and after the last; nil in the zero value
	moves     []Move
	declared  Outcome // an ending that the board does not show
}

// NewGame returns a game from the standard start position.
func NewGame() *Game { return &Game{} }

// NewGameFrom returns a game from any position. From the zero Position, which has
// no move, it is a stalemate.
func NewGameFrom(start Position) *Game {
	if start == StartPosition() { // so that equal games are deeply equal
		return NewGame()
	}
	return &Game{positions: []Position{start}}
}

func (g *Game) history() []Position {
	if g.positions == nil {
		return []Position{StartPosition()}
	}
	return g.positions
}

// Clone returns a copy that can be changed without changing g.
func (g *Game) Clone() *Game {
	return &Game{positions: slices.Clone(g.positions), moves: slices.Clone(g.moves), declared: g.declared}
}

// Len returns the number of moves played, counting each side's.
func (g *Game) Len() int { return len(g.moves) }

// Moves returns a copy of the moves played.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Position returns a copy of the current position.
func (g *Game) Position() *Position { return g.PositionAt(g.Len()) }

// PositionAt returns a copy of the position after that many moves, or nil if
// ply is not between 0 and [Game.Len].
func (g *Game) PositionAt(ply int) *Position {
	if ply < 0 || ply > g.Len() {
		return nil
	}
	p := g.history()[ply]
	return &p
}

// Play makes a legal move, or returns an error and changes nothing. Records of
// games run past repetitions and dead positions, so those do not stop it; a
// resignation, an agreement, a claim or a timeout does, with [ErrGameOver].
func (g *Game) Play(m Move) error {
	if g.declared.Over() {
		return fmt.Errorf("%w: %v", ErrGameOver, g.declared)
	}
	next := g.history()[g.Len()]
	if err := next.Play(m); err != nil {
		return err
	}
	g.positions, g.moves = append(g.history(), next), append(g.moves, m)
	return nil
}

// PlaySAN is [Position.ParseSAN] and then [Game.Play].
func (g *Game) PlaySAN(text string) error {
	m, err := g.history()[g.Len()].ParseSAN(text)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// PlayUCI is [Position.ParseUCI] and then [Game.Play].
func (g *Game) PlayUCI(text string) error {
	m, err := g.history()[g.Len()].ParseUCI(text)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// Undo takes back the last move, and any ending declared after it. It returns
// the move, or NoMove at the start of the game.
func (g *Game) Undo() Move {
	g.declared = Outcome{}
	last := g.Len() - 1
	if last < 0 {
		return NoMove
	}
	m := g.moves[last]
	g.positions, g.moves = g.positions[:last+1], g.moves[:last]
	if last == 0 {
		*g = *NewGameFrom(g.positions[0])
	}
	return m
}

// Repetitions returns how often the current position has stood, this time included.
func (g *Game) Repetitions() int {
	history := g.history()
	now, count := &history[g.Len()], 1
	for ply := g.Len() - 2; ply >= max(0, g.Len()-now.HalfmoveClock()); ply -= 2 {
		then := &history[ply]
		if then.hash == now.hash && then.board == now.board && then.castling == now.castling && then.enPassant == now.enPassant {
			count++
		}
	}
	return count
}

// Outcome returns how the game has ended, judged by its current position and by
// what the players declared. Mate outranks every draw. The fifty-move rule and
// threefold repetition count only after [Game.ClaimDraw].
func (g *Game) Outcome() Outcome {
	switch p := g.Position(); {
	case g.declared.Over():
		return g.declared
	case p.IsCheckmate():
		return Outcome{winFor(p.turn.Other()), Checkmate}
	case p.IsStalemate():
		return Outcome{Draw, Stalemate}
	case p.IsInsufficientMaterial():
		return Outcome{Draw, InsufficientMaterial}
	case p.halfmove >= 150:
		return Outcome{Draw, SeventyFiveMoves}
	case g.Repetitions() >= 5:
		return Outcome{Draw, FivefoldRepetition}
	}
	return Outcome{}
}

// ClaimableDraw returns ThreefoldRepetition or FiftyMoves if the game is in
// progress and that draw can be claimed now, and otherwise NoReason.
func (g *Game) ClaimableDraw() Reason {
	switch {
	case g.Outcome().Over():
		return NoReason
	case g.Repetitions() >= 3:
		return ThreefoldRepetition
	case g.Position().halfmove >= 100:
		return FiftyMoves
	}
	return NoReason
}

// ClaimDraw ends the game by [Game.ClaimableDraw], or returns [ErrNoClaim].
func (g *Game) ClaimDraw() error {
	reason := g.ClaimableDraw()
	if reason == NoReason {
		return ErrNoClaim
	}
	return g.declare(Outcome{Draw, reason})
}

// Resign ends the game with a loss for c. Like AgreeDraw and RunOutOfTime, it
// returns [ErrGameOver] if the game has already ended.
func (g *Game) Resign(c Color) error { return g.declare(Outcome{winFor(c.Other()), Resignation}) }

// AgreeDraw ends the game in a draw.
func (g *Game) AgreeDraw() error { return g.declare(Outcome{Draw, Agreement}) }

// RunOutOfTime ends the game because c's flag fell: a loss, or a draw if the
// opponent lacks the men to mate.
func (g *Game) RunOutOfTime(c Color) error {
	if !g.Position().canEverMate(c.Other()) {
		return g.declare(Outcome{Draw, Timeout})
	}
	return g.declare(Outcome{winFor(c.Other()), Timeout})
}

func (g *Game) declare(o Outcome) error {
	if ended := g.Outcome(); ended.Over() {
		return fmt.Errorf("%w: %v", ErrGameOver, ended)
	}
	g.declared = o
	return nil
}
