package movegen

import "github.com/gatechess/gatechess/chess"

// Capacity holds the moves of fifteen queens and a king, since a position need not be
// one that a game can reach.
const Capacity = 15*27 + 10

// A rank has a move's priority above its 16 bits, so that the numbers compare. These
// are its fields, from the least significant.
const (
	rankAggressor = 1 << 16 // 3 bits
	rankGain      = 1 << 19 // 3 bits
	rankCheck     = 1 << 22
	rankKiller    = 1 << 23
)

// A Queue puts moves that come in any order into that of a Request. It leaves out those
// beyond the scope, and the hash move, which needs no list.
type Queue struct {
	request Request
	target  chess.Square // of Recaptures
	length  int
	ranks   [Capacity]uint32
}

// Begin empties the queue for a list of the position that the move last led to.
func (q *Queue) Begin(r Request, last chess.Move) {
	q.request, q.target, q.length = r, last.To(), 0
	q.request.Trim()
}

// Request is the one in force, without the fields that its scope ignores.
func (q *Queue) Request() *Request { return &q.request }

// Add offers a move by a man of the type mover that takes victim, if anything.
func (q *Queue) Add(m chess.Move, mover, victim chess.PieceType, check bool) {
	r := &q.request
	gain := uint32(0)
	if victim != chess.NoPieceType {
		gain = 1 + uint32(victim)
	} else if m.Promotion() != chess.NoPieceType {
		gain = 1
	}
	if m == r.Hash || q.length == Capacity || r.Scope != All && gain == 0 || r.Scope == Recaptures && m.To() != q.target {
		return
	}
	aggressor := uint32(mover % chess.King)
	if r.LeastValuable {
		aggressor = 7 - aggressor
	}
	rank := gain*rankGain | aggressor*rankAggressor | uint32(m)
	if check {
		rank |= rankCheck
	}
	if m == r.Killer {
		rank |= rankKiller
	}
	q.ranks[q.length] = rank
	q.length++
}

// AddPromotions offers what a pawn can become by one step.
func (q *Queue) AddPromotions(from, to chess.Square, victim chess.PieceType) {
	for t := chess.Queen; t == chess.Queen || t >= chess.Knight && q.request.Scope == All; t-- {
		q.Add(chess.NewPromotion(from, to, t), chess.Pawn, victim, false)
	}
}

// Take removes the first move, or returns NoMove. It sorts no further, since most lists
// are left early.
func (q *Queue) Take() chess.Move {
	if q.length == 0 {
		return chess.NoMove
	}
	ranks := q.ranks[:q.length]
	best := ranks[0]
	for i := 1; i < len(ranks); i++ {
		ranks[i-1], best = min(best, ranks[i]), max(best, ranks[i])
	}
	q.length--
	return chess.Move(best)
}

// A Stage is what a generator with a Queue does when it is next asked for a move.
type Stage uint8

// The stages. The hash move is tried before anything is generated, as it may end the node.
const (
	Finished Stage = iota
	TryHash
	Generate
	TakeListed
)

// FirstStage is that of a list which has just been begun.
func (q *Queue) FirstStage() Stage {
	if q.request.Hash != chess.NoMove {
		return TryHash
	}
	return Generate
}
