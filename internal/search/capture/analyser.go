// Package capture is the capture analyser of Bettadapur, "Experiments in Chess Capture
// Search" (1986): what the side to move wins if both sides may only capture, or stop.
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

// infinite is more than any line wins.
const infinite = 1 << 15

// Limits end a search. Zero means none.
type Limits struct {
	Depth int    // captures in a line
	Nodes uint64 // the root, and each capture that is found, even if it is too small to make
}

// A Result is what the exchanges come to.
type Result struct {
	Value int // centipawns won by the side to move; never negative, since it need not capture
	// Line is the best play of both sides, valid until the next search.
	Line  []chess.Move
	Nodes uint64
	// Capped says that the search was cut short, so that the full value may be higher.
	Capped bool
}

// A node is a level of the stacks. Its scores are for its side to move, from the root's balance.
type node struct {
	state                uint16 // CAPTURE_STATE: the address in the ordering ROM
	move                 capture
	enPassant            chess.Square
	balance, alpha, beta int
}

// An Analyser searches in one order. It allocates nothing.
type Analyser struct {
	order    Order
	thesis   bool
	rom      orderingROM
	romKinds [2 * slots]chess.PieceType
	board    board
	stack    [MaxDepth + 1]node
	lines    [MaxDepth + 2][MaxDepth]chess.Move // the best from each level, up to a NoMove
}

// New returns an Analyser.
func New(o Order) *Analyser { return &Analyser{order: o} }

// NewThesis returns an Analyser with the thesis' rules, for its experiments: there is no
// en passant, and a pawn that takes on the last rank stays a pawn.
func NewThesis(o Order) *Analyser { return &Analyser{order: o, thesis: true} }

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
	a.board.load(p)
	if a.board.kinds != a.romKinds {
		a.romKinds = a.board.kinds
		a.rom.build(a.order, &a.romKinds)
	}
	deepest, mostNodes := min(cmp.Or(limits.Depth, MaxDepth), MaxDepth), cmp.Or(limits.Nodes, math.MaxUint64)
	level, nodes, n := 0, uint64(1), &a.stack[0]
	*n = node{state: uint16(p.Turn()) << 8, beta: infinite, enPassant: p.EnPassant()}
	if a.thesis {
		n.enPassant = chess.NoSquare
	}

	for step := goDeep; ; {
		switch step {
		case goDeep:
			a.lines[level][0], step = chess.NoMove, nextCapture
			if level == deepest { // it may go no further, but the last capture must be legal
				step = nextHigherLevel
				if a.board.threatensKing(chess.Color(n.state >> 8)) {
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
			balance := n.balance + a.board.gain(n.move)
			if balance <= n.alpha { // Algorithms 5.1 and 5.2: even unanswered, it is too small
				step = nextHigherLevel
				if !a.order.leavesEarly || a.promotionUpsetsOrder(n) {
					step = n.advance()
				}
				break
			}
			a.board.make(n.move)
			level++
			a.stack[level] = node{state: ^n.state & 0x100, balance: -balance, alpha: max(-n.beta, -balance), beta: -n.alpha, enPassant: chess.NoSquare}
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

// promotionUpsetsOrder reports whether a capture could win more than its place in the ROM says.
func (a *Analyser) promotionUpsetsOrder(n *node) bool {
	return !a.thesis && (a.board.kinds != a.romKinds || a.board.hasPawnOnSeventh(chess.Color(n.state>>8)))
}

// advance moves a node's state past its capture.
func (n *node) advance() step {
	// With no stalemate to avoid, only a knight can do what a queen cannot.
	if n.move.promotion == chess.Queen {
		n.move.promotion = chess.Knight
		return makeCapture
	}
	n.state++
	if n.state&0xff == 0 {
		return nextHigherLevel
	}
	return nextCapture
}

// scan runs through the ordering ROM from the node's state, to the first capture that is on the board.
func (a *Analyser) scan(n *node) step {
	b, side := &a.board, chess.Color(n.state>>8&1)
	own := b.pxr[side]
	for state, last := n.state, n.state|0xff; state <= last; state++ {
		e := &a.rom[state&0x1ff]
		at, from := b.squares[e.victim&31], b.squares[e.aggressor&31]
		if at == absent || attackedByROM[at&63]&own == 0 {
			state = state&0x100 | uint16(e.runEnd)
			continue
		}
		if from == absent {
			continue
		}
		to, kind := at, b.kinds[e.aggressor&31]
		if kind == chess.Pawn && from/8 == at/8 && chess.Square(at^8) == n.enPassant {
			to = at ^ 8
		}
		if !b.reaches(chess.NewPiece(side, kind), from, to) {
			continue
		}
		if e.victim%slots == 0 {
			return kingCheck
		}
		n.state, n.move = state, capture{aggressor: e.aggressor, victim: e.victim, from: from, to: to, at: at}
		if kind == chess.Pawn && to/8%7 == 0 && !a.thesis {
			n.move.promotion = chess.Queen
		}
		return makeCapture
	}
	return nextHigherLevel
}

func (a *Analyser) keepLine(level int) {
	c := a.stack[level].move
	from, to := chess.Square(c.from), chess.Square(c.to)
	switch {
	case c.promotion != chess.NoPieceType:
		a.lines[level][0] = chess.NewPromotion(from, to, c.promotion)
	case c.at != c.to:
		a.lines[level][0] = chess.NewEnPassant(from, to)
	default:
		a.lines[level][0] = chess.NewMove(from, to)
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
