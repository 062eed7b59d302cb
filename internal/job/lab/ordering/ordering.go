// Package ordering gives moves in the orders that chapter 3 of Boulé's thesis reports of
// other machines. They are orderings of the library's legal moves, not those machines.
package ordering

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/movegen/movelist"
)

// A candidate is a move, with what a priority may depend on.
type candidate struct {
	p             *chess.Position
	move          chess.Move
	mover, victim chess.PieceType
	check         bool // never set in quiescence
}

// An Ordering tries the moves of the highest priority first. Its arbiter breaks ties between
// destinations; to one destination, the least valuable aggressor goes first.
type Ordering struct {
	priority func(candidate) int
	arbiter  *array.Arbiter
}

// The orderings.
var (
	// Raster is CHEOPS' scan of the squares, which pays no heed to what stands on them.
	Raster = Ordering{func(candidate) int { return 0 }, array.Raster}
	// Belle is also Deep Thought's: promotions, then the most valuable victim.
	Belle = Ordering{victims, array.Raster}
	// DeepBlue puts checks first, and breaks ties toward the centre.
	DeepBlue = Ordering{func(c candidate) int { return victims(c) + 100*one(c.check) }, array.Centre}
	// ChecksAfterCaptures is DeepBlue with only the quiet checks singled out.
	ChecksAfterCaptures = Ordering{func(c candidate) int { return 2*victims(c) + one(c.check && victims(c) == 0) }, array.Centre}
	// Hitech values a move by its victim, less the mover if the square is not safe.
	Hitech = Ordering{func(c candidate) int { return gain(c) - values[c.mover]*one(!isSafe(c)) }, array.Raster}
	// Berkeley adds up the attackers of a square, the cheapest counting most. The thesis gives no
	// formula; here the sum breaks ties between victims of one kind.
	Berkeley = Ordering{func(c candidate) int { return 1000*victims(c) + control(c) }, array.Raster}
)

var values = [8]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9}

func one(set bool) int {
	if set {
		return 1
	}
	return 0
}

func victims(c candidate) int { return 8*one(c.move.Promotion() == chess.Queen) + int(c.victim) }

func gain(c candidate) int { return values[c.victim] + values[c.move.Promotion()] }

// surplus is the mover's other attackers of the destination less the enemy's, among some men.
func surplus(c candidate, attackers, men chess.Bitboard) int {
	attackers &= men &^ c.move.From().Bitboard()
	return 2*(attackers&c.p.ByColor(c.p.Turn())).Count() - attackers.Count()
}

func attackersOf(c candidate) chess.Bitboard {
	return c.p.Attackers(c.move.To(), c.p.Occupied()&^c.move.From().Bitboard())
}

// isSafe lets the least valuable men that bear on the square unequally decide whose it is.
func isSafe(c candidate) bool {
	attackers := attackersOf(c)
	for t := chess.Pawn; t <= chess.King; t++ {
		if more := surplus(c, attackers, c.p.ByType(t)); more != 0 {
			return more > 0
		}
	}
	return true
}

func control(c candidate) (sum int) {
	attackers := attackersOf(c)
	for t, weight := range [...]int{chess.Pawn: 8, chess.Knight: 4, chess.Bishop: 4, chess.Rook: 2, chess.Queen: 1, chess.King: 1} {
		sum += weight * surplus(c, attackers, c.p.ByType(chess.PieceType(t)))
	}
	return sum
}

// Generator returns a generator that heeds a request's scope, but keeps to its own order.
func (o Ordering) Generator() movegen.Generator {
	moves := make([]chess.Move, 0, movegen.Capacity)
	return &lists{Line: movegen.NewLine(maxPly), fill: func(p *chess.Position, r movegen.Request, offer func(chess.Move, int)) {
		var checks movelist.Checks
		if r.Scope == movegen.All {
			checks.Find(p)
		}
		for _, m := range p.AppendLegalMoves(moves) {
			c := candidate{p: p, move: m, mover: p.PieceAt(m.From()).Type(), victim: p.PieceAt(m.To()).Type()}
			c.check = checks.Gives(m, c.mover)
			if m.IsEnPassant() {
				c.victim = chess.Pawn
			}
			offer(m, (64*o.priority(c)-o.arbiter.Seat(uint8(m.To())))*8-int(c.mover))
		}
	}}
}
