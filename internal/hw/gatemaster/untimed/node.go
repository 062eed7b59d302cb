package untimed

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

const fiftyMoves = 100

// A place is what a node has from the moves that led to it.
type place struct {
	position     chess.Position
	accumulators [2]network.Accumulator
	menKey       gatemaster.Key
	// partKeys are of White's pieces, of Black's, and of all pawns.
	partKeys   [3]gatemaster.Key
	ep         uint8 // as the chip has it: also where the capture is illegal
	ply, clock int
	reversible int       // plies since the root, a null move or an irreversible one
	before     [2]uint16 // the kind and the destination of the last two moves
	evalBefore [2]int    // one and two plies ago
}

// A node is one call of search. A singular search and a null move's verification are nodes too, in their parent's place.
type node struct {
	place
	level              int
	alpha, beta, depth int
	pv, cut, reduced   bool
	noNull, singular   bool
	listBase           int // the moves that the nodes above keep in the move list

	eval        int
	improving   bool
	raised      bool // a move has raised alpha
	ttMove      gatemaster.Move
	killer      gatemaster.Move
	childKiller gatemaster.Move
	line        []chess.Move
	moves       []move
}

func (n *node) key() gatemaster.Key {
	var rights uint8
	for rooks := n.position.CastlingRooks(); rooks != 0; rooks &= rooks - 1 {
		rook := rooks.First()
		side := n.position.PieceAt(rook).Color()
		rights |= 1 << (2*int(side) + count(rook < n.position.King(side)))
	}
	return n.menKey.With(uint8(n.position.Turn()), rights, n.ep)
}

func (p *place) toggle(man network.Man) {
	part := man >> 9
	if man>>6&7 == network.Man(kindOf(chess.Pawn)) {
		part = 2
	}
	p.menKey ^= gatemaster.KeyOf(man)
	p.partKeys[part] ^= gatemaster.KeyOf(man)
}

// child returns the next node, with a null window at bar as its parent sees it.
func (s *Searcher) child(n *node, bar, depth, kept int) *node {
	c := &s.nodes[n.level+1]
	c.level, c.alpha, c.beta, c.depth, c.listBase = n.level+1, -bar, 1-bar, depth, n.listBase+kept
	c.pv, c.cut, c.reduced, c.noNull, c.singular, c.killer = false, !n.cut, false, false, false, n.childKiller
	return c
}

// again returns a node that searches n's own position to half its depth.
func (s *Searcher) again(n *node, bar int) *node {
	c := s.child(n, 1-bar, (n.depth-1)/2, 0)
	c.place, c.cut, c.noNull, c.killer, c.improving, c.ttMove = n.place, n.cut, true, 0, n.improving, n.ttMove
	return c
}

func (s *Searcher) isAgain(n *node) bool { return n.level > 0 && s.nodes[n.level-1].ply == n.ply }

// play sets the child's place to that after a legal move, or after a null move.
func (s *Searcher) play(n, c *node, m chess.Move) {
	old, p := &n.position, &c.position
	c.position, c.menKey, c.partKeys, c.ep, c.ply = n.position, n.menKey, n.partKeys, 0, n.ply+1
	c.clock, c.reversible = min(n.clock+1, fiftyMoves+1), n.reversible+1
	c.before, c.evalBefore = [2]uint16{0, n.before[0]}, [2]int{n.eval, n.evalBefore[0]}
	if m == chess.NoMove {
		_ = p.Pass() // it is not in check
		c.accumulators, c.reversible = n.accumulators, 0
		return
	}
	p.PlayUnchecked(m)
	piece := old.PieceAt(m.From()).Type()
	c.before[0] = uint16(kindOf(piece))<<6 | uint16(gatemaster.MoveOf(old, m)&63)
	if (piece == chess.Pawn || old.IsCapture(m)) && n.clock < fiftyMoves {
		c.clock, c.reversible = 0, 0
	}
	if passed := (m.From() + m.To()) / 2; piece == chess.Pawn && m.From()^m.To() == 16 &&
		chess.PawnAttacks(old.Turn(), passed)&p.Pieces(p.Turn(), chess.Pawn) != 0 {
		c.ep = 8 | uint8(passed.File())
	}

	views := [2]network.View{network.ViewOf(0, uint8(p.King(chess.White))), network.ViewOf(1, uint8(p.King(chess.Black)))}
	from := &n.accumulators
	changed := old.ByColor(chess.White) ^ p.ByColor(chess.White) | (old.ByColor(chess.Black) ^ p.ByColor(chess.Black)) |
		(old.ByType(chess.King) ^ p.ByType(chess.King))
	for ; changed != 0; changed &= changed - 1 {
		at := changed.First()
		gone, come := manOf(old.PieceAt(at), at), manOf(p.PieceAt(at), at)
		c.toggle(gone)
		c.toggle(come)
		for side, view := range views {
			network.Change(&c.accumulators[side], &from[side], s.network.Row(view, come), s.network.Row(view, gone))
		}
		from = &c.accumulators
	}
	if side := old.Turn(); (old.King(side)^p.King(side))&4 != 0 {
		s.network.Refresh(&c.accumulators[side], p, side)
	}
}

// isDrawn reports whether the rules end the line here.
func (s *Searcher) isDrawn(n *node) bool {
	if n.ply == 0 {
		return false
	}
	if n.clock > fiftyMoves || n.clock == fiftyMoves && !n.position.InCheck() || n.position.IsInsufficientMaterial() {
		return true
	}
	if n.reversible < 4 && n.reversible < n.ply {
		return false
	}
	identity := n.key().Identity()
	for i := range s.nodes[:n.level] {
		earlier := &s.nodes[i]
		if back := n.ply - earlier.ply; back >= 4 && back%2 == 0 && back <= n.reversible && earlier.key().Identity() == identity {
			return true
		}
	}
	for _, repeated := range s.repeated {
		if repeated == identity && n.reversible == n.ply {
			return true
		}
	}
	return false
}
