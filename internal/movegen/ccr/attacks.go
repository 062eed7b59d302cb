package ccr

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// The bits of an attack table's nibble, given for all nibbles of a word.
const (
	byPawn  = 8 * ones
	byMinor = 4 * ones
	byRook  = 2 * ones
	byRoyal = 1 * ones // the queen or the king
)

// A marker adds one man's attacks to a table.
type marker func(board, table *Words, p place)

// markers is the jump table of the attacks, by the man's nibble.
var markers = forBothSides(func(c chess.Color) [8]marker {
	return [8]marker{
		chess.Pawn:   func(_, table *Words, p place) { table.markPawn(p, c, byPawn) },
		chess.Knight: func(_, table *Words, p place) { table.markJumps(p, byMinor) },
		chess.Bishop: func(board, table *Words, p place) { table.markDiagonals(board, p, byMinor) },
		chess.Rook:   func(board, table *Words, p place) { table.markStraights(board, p, byRook) },
		chess.Queen: func(board, table *Words, p place) {
			table.markDiagonals(board, p, byRoyal)
			table.markStraights(board, p, byRoyal)
		},
		chess.King: func(_, table *Words, p place) {
			table.mark(p.displacement-1, (beside(p.mask)|p.mask)&byRoyal)
			table.mark(p.displacement, beside(p.mask)&byRoyal)
			table.mark(p.displacement+1, (beside(p.mask)|p.mask)&byRoyal)
		},
	}
})

func forBothSides[F any](side func(chess.Color) [8]F) (table [16]F) {
	white, black := side(chess.White), side(chess.Black)
	copy(table[:8], white[:])
	copy(table[8:], black[:])
	return table
}

// beside needs no test for the ends of a rank, where a shift leaves nothing.
func beside(mask uint32) uint32 { return mask<<4 | mask>>4 }

func (w *Words) mark(displacement, set uint32) {
	if displacement < 8 {
		w[displacement] |= set
	}
}

func (w *Words) markPawn(p place, c chess.Color, by uint32) {
	w.mark(p.displacement-1+2*uint32(c), beside(p.mask)&by)
}

func (w *Words) markJumps(p place, by uint32) {
	near, far := beside(p.mask)&by, (p.mask<<8|p.mask>>8)&by
	w.mark(p.displacement-2, near)
	w.mark(p.displacement-1, far)
	w.mark(p.displacement+1, far)
	w.mark(p.displacement+2, near)
}

// markDiagonals is the paper's double mask: two rays share each rank's word.
func (w *Words) markDiagonals(board *Words, p place, by uint32) {
	for _, down := range [2]uint32{^uint32(0), 1} {
		left, right := p.mask<<4, p.mask>>4
		for d := p.displacement + down; d < 8 && left|right != 0; d += down {
			w[d] |= (left | right) & by
			open := ^(15 * filled(board[d]))
			left, right = left&open<<4, right&open>>4
		}
	}
}

func (w *Words) markStraights(board *Words, p place, by uint32) {
	for _, down := range [2]uint32{^uint32(0), 1} {
		for d := p.displacement + down; d < 8; d += down {
			w[d] |= p.mask & by
			if board[d]&p.mask != 0 {
				break
			}
		}
	}
	open, along := ^(15 * filled(board[p.displacement&7])), uint32(0)
	for left, right := p.mask<<4, p.mask>>4; left|right != 0; left, right = left&open<<4, right&open>>4 {
		along |= left | right
	}
	w.mark(p.displacement, along&by)
}

// Attacks fills in the paper's WHITE_ATTACKS or BLACK_ATTACKS.
func (w *Words) Attacks(c chess.Color, table *Words) {
	*table = Words{}
	for d, rank := range w {
		for rest := men(rank, c); rest != 0; rest &= rest - 1 {
			shift := bits.TrailingZeros32(rest) & 31
			markers[rank>>shift&15](w, table, place{uint32(d), 15 << shift})
		}
	}
}

// activity is the evaluation's attack terms. A table cannot tell two attacks of one kind
// from one, nor a knight's from a bishop's, so it counts kinds.
func activity(board, table *Words, c chess.Color) (reach, centre int) {
	const centreFiles = 0x000ff000
	for d, rank := range board {
		reach += bits.OnesCount32(table[d] &^ byPawn &^ (15 * men(rank, c)))
	}
	return reach, bits.OnesCount32(table[3]&centreFiles | table[4]&centreFiles>>8)
}

// The bits of a table of checks: who would give check from a square.
const (
	checkDiagonal = 1 * ones
	checkStraight = 2 * ones
	checkJump     = 4 * ones
	checkPawn     = 8 * ones
)

var checksBy = [8]uint32{
	chess.Pawn: checkPawn, chess.Knight: checkJump, chess.Bishop: checkDiagonal,
	chess.Rook: checkStraight, chess.Queen: checkDiagonal | checkStraight,
}

// checks is where the side to move can give check. The zero value knows of none.
type checks struct {
	direct      Words
	discoverers Words // men that alone hide the king from a slider
}

// find looks outward from the king of the side that waits.
func (c *checks) find(board *Words, king place, us chess.Color) {
	c.direct.markPawn(king, us.Other(), checkPawn)
	c.direct.markJumps(king, checkJump)
	c.direct.markDiagonals(board, king, checkDiagonal)
	c.direct.markStraights(board, king, checkStraight)
	for i, s := range everyWay {
		screen := board.nextMan(king, s)
		if !screen.onBoard() {
			continue
		}
		if p := board.nextMan(screen, s); p.onBoard() {
			slider := chess.NewPiece(us, chess.Rook-chess.PieceType(i/len(straights)))
			if piece := board.at(p); piece == slider || piece == chess.NewPiece(us, chess.Queen) {
				c.discoverers[screen.displacement&7] |= screen.mask
			}
		}
	}
}

// nextMan returns the first man along a ray, or a place off the board.
func (w *Words) nextMan(p place, s step) place {
	for p = p.after(s); p.onBoard() && !w.occupied(p); {
		p = p.after(s)
	}
	return p
}
