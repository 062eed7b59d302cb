package chess

// Result is who won.
type Result uint8

// The results. A game in progress has NoResult.
const (
	NoResult Result = iota
	WhiteWins
	BlackWins
	Draw
)

func winFor(c Color) Result { return WhiteWins + Result(c&1) }

// String returns the result as PGN writes it: "*", "1-0", "0-1" or "1/2-1/2".
func (r Result) String() string {
	return [...]string{"*", "1-0", "0-1", "1/2-1/2", "*"}[min(r, Draw+1)]
}

// Reason is why a game ended.
type Reason uint8

// The reasons. A later release may add others.
const (
	NoReason Reason = iota

	// These end a game by themselves.
	Checkmate
	Stalemate
	InsufficientMaterial
	SeventyFiveMoves
	FivefoldRepetition

	// These are draws that a player may claim.
	FiftyMoves
	ThreefoldRepetition

	// These come from outside the board.
	Resignation
	Agreement
	Timeout
)

// String returns the reason in words, such as "threefold repetition".
func (r Reason) String() string {
	return [...]string{
		"none", "checkmate", "stalemate", "insufficient material", "seventy-five-move rule", "fivefold repetition",
		"fifty-move rule", "threefold repetition", "resignation", "agreement", "timeout", "none",
	}[min(r, Timeout+1)]
}

// Outcome is how a game ended. The zero value is a game in progress.
type Outcome struct {
	Result Result
	Reason Reason
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != NoResult }

// String returns, for example, "1-0 (checkmate)", or "*" for a game in progress.
func (o Outcome) String() string {
	if !o.Over() {
		return o.Result.String()
	}
	return o.Result.String() + " (" + o.Reason.String() + ")"
}

func (p *Position) canMove() bool {
	var room [MaxMoves]Move
	return len(p.AppendLegalMoves(room[:0])) > 0
}

// IsCheckmate reports whether the side to move is mated.
func (p *Position) IsCheckmate() bool { return p.InCheck() && !p.canMove() }

// IsStalemate reports whether the side to move is not in check and cannot move.
func (p *Position) IsStalemate() bool { return !p.InCheck() && !p.canMove() }

// IsInsufficientMaterial reports whether neither side has the men to mate, even
// with help: one knight, or bishops all on one colour, beside the kings.
// Positions that are dead because the pawns are locked are not recognised.
func (p *Position) IsInsufficientMaterial() bool {
	return p.byType[Pawn]|p.byType[Rook]|p.byType[Queen] == 0 && !p.canEverMate(White) && !p.canEverMate(Black)
}

// canEverMate reports whether c has the men to mate, with the opponent's help.
func (p *Position) canEverMate(c Color) bool {
	t := &p.byType
	men, theirs := p.ByColor(c)&^t[King], p.ByColor(c.Other())&^t[King]
	switch {
	case men == 0:
		return false
	case men&^t[Bishop] == 0:
		// Something must block the king on the colour that the bishops do not reach.
		return t[Pawn]|t[Knight] != 0 || t[Bishop]&DarkSquares != 0 && t[Bishop]&^DarkSquares != 0
	case men&^t[Knight] == 0 && !men.several():
		// A queen that blocks its king can always take the knight.
		return theirs&^t[Queen] != 0
	}
	return true
}
