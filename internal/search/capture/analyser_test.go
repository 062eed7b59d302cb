package capture

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

// A plain is a recursive min-max over all legal captures by the thesis' rules, on the library's attack tables.
type plain struct {
	men   [64]chess.Piece
	sides [2]chess.Bitboard
	kings [2]chess.Square
	nodes int
	limit int // of nodes, beyond which the value means nothing
}

const largestTree = 1_000_000

func plainOf(p *chess.Position) *plain {
	b := &plain{limit: largestTree, sides: [2]chess.Bitboard{p.ByColor(chess.White), p.ByColor(chess.Black)}, kings: [2]chess.Square{p.King(chess.White), p.King(chess.Black)}}
	for s := range p.Occupied().Squares() {
		b.men[s] = p.PieceAt(s)
	}
	return b
}

func (b *plain) victims(from chess.Square) chess.Bitboard {
	piece, occupied := b.men[from], b.sides[0]|b.sides[1]
	var attacks chess.Bitboard
	switch t := piece.Type(); t {
	case chess.Pawn:
		attacks = chess.PawnAttacks(piece.Color(), from)
	case chess.Knight:
		attacks = chess.KnightAttacks(from)
	case chess.King:
		attacks = chess.KingAttacks(from)
	default:
		if t != chess.Rook {
			attacks = chess.BishopAttacks(from, occupied)
		}
		if t != chess.Bishop {
			attacks |= chess.RookAttacks(from, occupied)
		}
	}
	return attacks & b.sides[piece.Color().Other()]
}

// take makes a capture, and returns what it wins and whether it is legal.
func (b *plain) take(from, to chess.Square) (gain int, legal bool) {
	us, them := b.men[from].Color(), b.men[from].Color().Other()
	gain = [7]int{0, 100, 300, 300, 500, 900}[b.men[to].Type()]
	b.men[to], b.men[from] = b.men[from], chess.NoPiece
	b.sides[us] ^= from.Bitboard() | to.Bitboard()
	b.sides[them] ^= to.Bitboard()
	if b.kings[us] == from {
		b.kings[us] = to
	}
	for rest := b.sides[them]; rest != 0; rest &= rest - 1 {
		if b.victims(rest.First()).Has(b.kings[us]) {
			return gain, false
		}
	}
	return gain, true
}

func (b *plain) value(side chess.Color, depth int) (best int) {
	b.nodes++
	for men := b.sides[side]; men != 0 && depth > 0 && b.nodes <= b.limit; men &= men - 1 {
		for victims := b.victims(men.First()); victims != 0; victims &= victims - 1 {
			before := *b
			if gain, legal := b.take(men.First(), victims.First()); legal {
				best = max(best, gain-b.value(side.Other(), depth-1))
			}
			before.nodes = b.nodes
			*b = before
		}
	}
	return best
}

// size counts the tree that the worst order could search, in which an illegal capture is
// found out only after all the other replies.
func (b *plain) size(side chess.Color) int {
	b.nodes++
	for men := b.sides[side]; men != 0 && b.nodes <= b.limit; men &= men - 1 {
		for victims := b.victims(men.First()) &^ b.kings[side.Other()].Bitboard(); victims != 0; victims &= victims - 1 {
			after := *b
			after.take(men.First(), victims.First())
			b.nodes = after.size(side.Other())
		}
	}
	return b.nodes
}

// checkLine plays the line, which must be legal and come to the value.
func checkLine(t *testing.T, p *chess.Position, r Result) {
	t.Helper()
	b, sum, side := plainOf(p), 0, p.Turn()
	for i, m := range r.Line {
		if !b.sides[side].Has(m.From()) || !b.victims(m.From()).Has(m.To()) {
			t.Fatalf("%v: %v of %v is no capture", p, m, r.Line)
		}
		gain, legal := b.take(m.From(), m.To())
		sum, side = sum+gain*(1-i%2*2), side.Other()
		if !legal {
			t.Fatalf("%v: %v of %v is illegal", p, m, r.Line)
		}
	}
	if sum != r.Value {
		t.Fatalf("%v: %v wins %d, not %d", p, r.Line, sum, r.Value)
	}
}

type solved struct {
	position chess.Position
	value    int
}

var thousand = sync.OnceValue(func() (all []solved) {
	const stride = 5
	for i, p := range reference.RandomPositions(7, 150_000, reference.Standard) {
		if i%stride > 0 || len(all) == 1000 {
			continue
		}
		// Most trees are tiny or far too large. To stay quick, this passes over those that are
		// thin or bushy at the top, and follows only a few of the others as far as the largest size.
		top, b := plainOf(&p), plainOf(&p)
		top.value(p.Turn(), 4)
		if top.nodes < 20 || top.nodes > 200 {
			continue
		}
		if i%(20*stride) > 0 {
			b.limit /= 50
		}
		if whole := *b; whole.size(p.Turn()) <= b.limit {
			if value := b.value(p.Turn(), MaxDepth); b.nodes >= 100 {
				all = append(all, solved{p, value})
			}
		}
	}
	return all
})

func TestEveryOrderGivesTheMinMaxValue(t *testing.T) {
	if len(thousand()) != 1000 || len(Orders()) != 14 {
		t.Fatalf("%d positions, %d orders", len(thousand()), len(Orders()))
	}
	for _, o := range Orders() {
		t.Run(o.Name, func(t *testing.T) {
			t.Parallel()
			a := NewThesis(o)
			for _, c := range thousand() {
				r := a.Search(t.Context(), &c.position, Limits{})
				if r.Value != c.value || r.Capped {
					t.Fatalf("%v: %+v, want %d", c.position, r, c.value)
				}
				checkLine(t, &c.position, r)
			}
		})
	}
}

func TestDepthLimit(t *testing.T) {
	for i, c := range thousand() {
		depth := 1 + i%5
		r := NewThesis(orders[i%len(orders)]).Search(t.Context(), &c.position, Limits{Depth: depth})
		if want := plainOf(&c.position).value(c.position.Turn(), depth); r.Value != want || len(r.Line) > depth {
			t.Fatalf("%v at depth %d: %+v, want %d", c.position, depth, r, want)
		}
		checkLine(t, &c.position, r)
	}
}

func TestACappedValueIsALowerBound(t *testing.T) {
	a := NewThesis(orders[3])
	for _, c := range thousand()[:200] {
		full := a.Search(t.Context(), &c.position, Limits{}).Nodes
		for _, limit := range []uint64{full/2 + 1, full} {
			r := a.Search(t.Context(), &c.position, Limits{Nodes: limit})
			if r.Capped != (limit < full) || r.Nodes != limit || r.Value > c.value {
				t.Fatalf("%v, %d of %d nodes: %+v", c.position, limit, full, r)
			}
			checkLine(t, &c.position, r)
		}
	}
}

// melee fills all 32 slots, many with promoted pieces.
const melee = "kr6/rr6/qqqqqq2/1nnnbbb1/1NNNBBB1/2QQQQQQ/6RR/6RK w"

func TestPromotedPieces(t *testing.T) {
	for _, fen := range []string{melee, "k7/pp6/nnnnn3/8/1NNNNN2/8/6PP/7K w", reference.Kiwipete} {
		p := reference.Position(fen)
		for _, o := range Orders() {
			if got, want := NewThesis(o).Search(t.Context(), &p, Limits{Depth: 4}).Value, plainOf(&p).value(p.Turn(), 4); got != want {
				t.Errorf("%s, order %s: %d, want %d", fen, o.Name, got, want)
			}
		}
	}
}

func TestAContextEndsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if p := reference.Position(melee); !NewThesis(orders[3]).Search(ctx, &p, Limits{}).Capped {
		t.Error("the search is not capped")
	}
}

func TestTheOrdersOfTheROM(t *testing.T) {
	start := chess.StartPosition()
	// The first kinds of capture, as aggressor and victim, with the king as neither.
	for name, want := range map[string][2]string{
		"1": {"PQ NQ BQ", "PQ NQ BQ"}, "1a": {"PQ NQ BQ", "PQ NQ BQ"}, "2": {"PQ NQ BQ RQ PR", "PQ NQ BQ RQ PR"},
		"3": {"PP NP BP", "PP NP BP"}, "4": {"QQ RQ BQ", "QQ RQ BQ"}, "5": {"QQ RR NB BB NN BN PP PQ", "QQ"},
		"6": {"PQ NQ BQ RQ PR NR BR PB PN RB", "PQ"}, "7": {"PQ", "PP"}, "8": {"PP", "PQ"}, "9": {"PQ", "QP"}, "A": {"QP", "PQ"},
		"B": {"PQ PR PB", "PQ PR PB"}, "C": {"QQ QR QB", "QQ QR QB"}, "D": {"QP QB QN", "QP QB QN"},
	} {
		o, err := FindOrder(strings.ToLower(name))
		if err != nil {
			t.Fatal(err)
		}
		a := NewThesis(o)
		a.Search(t.Context(), &start, Limits{})
		for side := range 2 {
			var pairs []string
			for _, e := range a.rom[256*side:][:256] {
				if pair := chess.Piece(a.romKinds[e.aggressor]).String() + chess.Piece(a.romKinds[e.victim]).String(); !strings.Contains(pair, "K") {
					pairs = append(pairs, pair)
				}
			}
			if got := strings.Join(slices.Compact(pairs), " "); !strings.HasPrefix(got, want[side]) {
				t.Errorf("order %s, side %d: %s, want %s first", name, side, got, want[side])
			}
		}
	}
}

func TestTheExtraCutOffSavesNodes(t *testing.T) {
	plainOrder, early := NewThesis(orders[0]), NewThesis(orders[1])
	var saved uint64
	for _, c := range thousand() {
		a, b := plainOrder.Search(t.Context(), &c.position, Limits{}), early.Search(t.Context(), &c.position, Limits{})
		saved += a.Nodes - b.Nodes
		if b.Nodes > a.Nodes {
			t.Fatalf("%v: %d nodes with it, %d without", c.position, b.Nodes, a.Nodes)
		}
	}
	p := reference.Position(reference.Kiwipete)
	if n := testing.AllocsPerRun(3, func() { early.Search(t.Context(), &p, Limits{}) }); n != 0 || saved == 0 {
		t.Errorf("%v allocations, %d nodes saved", n, saved)
	}
}
