// Package capture is the capture analyser of Bettadapur, "Experiments in Chess Capture
// Search" (1986): what the side to move wins if both sides may only capture, or stop.
//
// As in the thesis it knows no en passant, and a pawn that takes on the last rank stays a pawn.
package capture

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// MaxDepth is the longest line: every man but the kings is taken.
const MaxDepth = 2*slots - 2

// Limits end a search. Zero means none.
type Limits struct {
	Depth int    // captures in a line
	Nodes uint64 // the root, and each capture that is found, even if it is too small to make
}

// A Result is what the exchanges come to.
type Result struct {
	Value int // centipawns won by the side to move; never negative, since it need not capture
	// Line is the best play of both sides, valid until the next search. A pawn's capture on
	// the last rank is written as a promotion to a queen.
	Line  []chess.Move
	Nodes uint64
	// Capped says that the search was cut short, so that the full value may be higher.
	Capped bool
}

// A node is a level of the stacks. Its scores are for its side to move, from the root's balance.
type node struct {
	state                uint16 // CAPTURE_STATE: the address in the ordering ROM
	move                 capture
	balance, alpha, beta int
}

// An Analyser searches in one order. It allocates nothing.
type Analyser struct {
	order    Order
	rom      orderingROM
	romKinds [2 * slots]chess.PieceType
	board    board
	stack    [MaxDepth + 1]node
	lines    [MaxDepth + 2][MaxDepth]chess.Move // the best from each level, up to a NoMove
}

// New returns an Analyser.
func New(o Order) *Analyser { return &Analyser{order: o} }

// A step is a label of the thesis' Figure 3.4.
type step uint8

const (
	goDeep step = iota
	nextCapture
	makeCapture
	kingCheck
	nextHigherLevel
)

// Search analyses p. If ctx ends first, the result is capped.
func (a *Analyser) Search(ctx context.Context, p *chess.Position, limits Limits) Result {
	if a.board.load(p); a.board.kinds != a.romKinds {
		a.romKinds = a.board.kinds
		a.rom.build(a.order, &a.romKinds)
	}
	deepest, mostNodes := min(cmp.Or(limits.Depth, MaxDepth), MaxDepth), cmp.Or(limits.Nodes, math.MaxUint64)
	level, nodes, n := 0, uint64(1), &a.stack[0]
	*n = node{state: uint16(p.Turn()) << 8, beta: values[chess.King]}

	for step := goDeep; ; {
		switch step {
		case goDeep:
			a.lines[level][0], step = chess.NoMove, nextCapture
			if level == deepest { // it may go no further, but the last capture must be legal
				if step = nextHigherLevel; a.board.threatensKing(chess.Color(n.state >> 8)) {
					step = kingCheck
				}
			}
		case nextCapture:
			step = a.scan(n)
		case makeCapture:
			if nodes == mostNodes || nodes&0xffff == 0 && ctx.Err() != nil {
				return a.result(nodes, true)
			}
			nodes++
			balance := n.balance + int(a.rom[n.state].gain)
			if balance <= n.alpha { // Algorithms 5.1 and 5.2: even unanswered, it is too small
				if step = nextHigherLevel; !a.order.leavesEarly {
					step = n.advance()
				}
				break
			}
			a.board.make(n.move)
			level++
			a.stack[level] = node{state: ^n.state & 0x100, balance: -balance, alpha: max(-n.beta, -balance), beta: -n.alpha}
			n, step = &a.stack[level], goDeep
		case kingCheck: // so the capture before was illegal
			n.alpha, step = n.beta, nextHigherLevel
		case nextHigherLevel:
			if level == 0 {
				return a.result(nodes, false)
			}
			value := -n.alpha
			level--
			n = &a.stack[level]
			a.board.unmake(n.move)
			if value > n.alpha {
				n.alpha = value
				a.keepLine(level)
			}
			if n.alpha < n.beta {
				step = n.advance()
			}
		}
	}
}

// advance moves a node's state past its capture.
func (n *node) advance() step {
	if n.state++; n.state&0xff == 0 {
		return nextHigherLevel
	}
	return nextCapture
}

// scan runs through the ordering ROM from the node's state, to the first capture that is on the board.
func (a *Analyser) scan(n *node) step {
	b, own := &a.board, a.board.pxr[n.state>>8&1]
	for state, last := n.state, n.state|0xff; state <= last; state++ {
		e := &a.rom[state&0x1ff]
		to := b.squares[e.victim&31]
		if to == absent || attackedByROM[to&63]&own == 0 {
			state = state&0x100 | uint16(e.runEnd)
		} else if from := b.squares[e.aggressor&31]; from != absent && b.reaches(e.piece, from, to) {
			if e.victim%slots == 0 {
				return kingCheck
			}
			n.state, n.move = state, capture{e.aggressor, e.victim, from, to}
			return makeCapture
		}
	}
	return nextHigherLevel
}

func (a *Analyser) keepLine(level int) {
	c := a.stack[level].move
	from, to := chess.Square(c.from), chess.Square(c.to)
	a.lines[level][0] = chess.NewMove(from, to)
	if a.board.kinds[c.aggressor] == chess.Pawn && to.Rank()%7 == 0 {
		a.lines[level][0] = chess.NewPromotion(from, to, chess.Queen)
	}
	copy(a.lines[level][1:], a.lines[level+1][:])
}

func (a *Analyser) result(nodes uint64, capped bool) Result {
	line := a.lines[0][:]
	if end := slices.Index(line, chess.NoMove); end >= 0 {
		line = line[:end]
	}
	return Result{a.stack[0].alpha, line, nodes, capped}
}
