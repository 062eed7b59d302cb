package movelist

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A ranked move has its priority above its 16 bits, so that the numbers sort.
type ranked uint32

// The fields of the priority, from the least significant.
const (
	generationOrder ranked = 1 << 16 // 9 bits: among equals, the order of generation stands
	promotes        ranked = 1 << 25
	victim          ranked = 1 << 26 // times the PieceType
	discoveredCheck ranked = 1 << 29
	directCheck     ranked = 1 << 30
)

// A list is the pseudo-legal moves of a position. The pieces are visited in
// aggressor order, so only checks, captures and promotions need sorting. A
// [movegen.Queue] would rank them all, and break ties in another order.
type list struct {
	nSorted, nQuiet, taken int

	sorted [movegen.Capacity]ranked
	quiet  [movegen.Capacity]chess.Move
}

// take returns the next move, or NoMove.
func (l *list) take() chess.Move {
	i := l.taken
	l.taken++
	if i < l.nSorted {
		return chess.Move(l.sorted[i])
	}
	i -= l.nSorted
	if i < l.nQuiet {
		return l.quiet[i]
	}
	return chess.NoMove
}

// insert is a step of an insertion sort, which is the quickest for so few moves.
func (l *list) insert(m chess.Move, priority ranked) {
	i := l.nSorted
	r := priority | ranked(movegen.Capacity-i)*generationOrder | ranked(m)
	for ; i > 0 && l.sorted[i-1] < r; i-- {
		l.sorted[i] = l.sorted[i-1]
	}
	l.sorted[i] = r
	l.nSorted++
}

func (l *list) addQuiet(m chess.Move) {
	l.quiet[l.nQuiet] = m
	l.nQuiet++
}

var (
	mostValuableFirst  = [...]chess.PieceType{chess.Queen, chess.Rook, chess.Bishop, chess.Knight, chess.Pawn, chess.King}
	leastValuableFirst = [...]chess.PieceType{chess.King, chess.Pawn, chess.Knight, chess.Bishop, chess.Rook, chess.Queen}
)

// A builder is what filling one list needs to know.
type builder struct {
	*list
	p       *chess.Position
	us      chess.Color
	enemy   chess.Bitboard
	all     bool           // the scope is All
	landing chess.Bitboard // where the scope lets a move end
	checks  Checks
}

// fill makes the list of p, which the move last led to.
func (l *list) fill(p *chess.Position, r *movegen.Request, last chess.Move) {
	l.nSorted, l.nQuiet, l.taken = 0, 0, 0
	us, occupied := p.Turn(), p.Occupied()
	b := builder{list: l, p: p, us: us, enemy: p.ByColor(us.Other()), all: r.Scope == movegen.All, landing: ^p.ByColor(us)}
	if r.Scope == movegen.Recaptures {
		b.landing &= last.To().Bitboard()
	}
	if r.ChecksFirst {
		b.checks.Find(p)
	}
	targets := b.landing
	if !b.all {
		targets &= b.enemy
	}

	aggressors := &mostValuableFirst
	if r.LeastValuable {
		aggressors = &leastValuableFirst
	}
	for _, t := range aggressors {
		if t == chess.Pawn {
			b.addPawnMoves()
			continue
		}
		for pieces := p.Pieces(us, t); pieces != 0; pieces &= pieces - 1 {
			from := pieces.First()
			if reach := chess.PieceAttacks(t, from, occupied) & targets; reach != 0 {
				b.addMoves(t, from, reach)
			}
		}
		if t == chess.King && b.all {
			for rooks := p.CastlingRooks() & p.ByColor(us); rooks != 0; rooks &= rooks - 1 {
				if m := castling(p, rooks.First()); m != chess.NoMove {
					l.addQuiet(m)
				}
			}
		}
	}
}

// addMoves adds the ordinary moves of the piece on from.
func (b *builder) addMoves(t chess.PieceType, from chess.Square, reach chess.Bitboard) {
	direct := b.checks.direct[t&7]
	loud := reach & (b.enemy | direct)
	var discovered chess.Bitboard
	if b.checks.discoverers.Has(from) {
		discovered = b.checks.offTheLine(from, reach)
		loud |= discovered
	}
	for rest := loud; rest != 0; rest &= rest - 1 {
		to := rest.First()
		priority := ranked(b.p.PieceAt(to).Type()) * victim
		if direct.Has(to) {
			priority |= directCheck
		} else if discovered.Has(to) {
			priority |= discoveredCheck
		}
		b.insert(chess.NewMove(from, to), priority)
	}
	for rest := reach &^ loud; rest != 0; rest &= rest - 1 {
		b.addQuiet(chess.NewMove(from, rest.First()))
	}
}

func (b *builder) addPawnMoves() {
	p := b.p
	pawns, targets := p.Pieces(b.us, chess.Pawn), b.landing
	if passed := p.PassedSquare(); b.landing.Has(passed) {
		for rest := chess.PawnAttacks(b.us.Other(), passed) & pawns; rest != 0; rest &= rest - 1 {
			b.insert(chess.NewEnPassant(rest.First(), passed), ranked(chess.Pawn)*victim)
		}
	}
	if !b.all {
		targets &= b.enemy | backRanks
		pawns &= pawnsThatReach(b.us, targets&b.enemy, targets&^b.enemy)
	}
	for ; pawns != 0; pawns &= pawns - 1 {
		from := pawns.First()
		if reach := pawnReach(p, from) & targets; reach&backRanks != 0 {
			b.addPromotions(from, reach)
		} else if reach != 0 {
			b.addMoves(chess.Pawn, from, reach)
		}
	}
}

func (b *builder) addPromotions(from chess.Square, reach chess.Bitboard) {
	least := chess.Queen
	if b.all {
		least = chess.Knight
	}
	for ; reach != 0; reach &= reach - 1 {
		to := reach.First()
		priority := promotes
		if taken := b.p.PieceAt(to).Type(); taken != chess.NoPieceType {
			priority = ranked(taken) * victim // it keeps the pawn's place among the aggressors
		}
		for t := chess.Queen; t >= least; t-- {
			b.insert(chess.NewPromotion(from, to, t), priority)
		}
	}
}
