package gatemaster

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

const (
	fiftyMoves     = 100
	recaptureDepth = -5 // at which a node tries only one recapture
)

// A retry is a second search of a move that has surprised.
type retry uint8

const (
	noRetry retry = iota
	atWholeDepth
	withWholeWindow
)

// change makes the node's move, in the first cycle of its request to the evaluator.
func (c *core) change() {
	n := c.node
	m, black := &n.move, c.black
	men, madeAt := m.men(black), c.at+cycle(chip.Bit(m.hasExtraStep()))
	c.mayDefer = c.splits()
	c.level++
	c.node = &c.nodes[c.level%64]
	c.setChild(n, c.node)
	c.retry = noRetry
	source := &c.accumulators[c.ply%64]
	if !c.node.again {
		c.make(men)
		c.ply, c.black = c.ply+1, black^1
	}
	if m.piece == array.King && (men.put^men.taken)&4 != 0 {
		c.beginRefresh(madeAt)
		return
	}
	twice := m.captured != array.Empty || m.special == castling
	net, target := c.evaluator.network, &c.accumulators[c.ply%64]
	for side := range uint8(2) {
		view := network.ViewOf(side, c.king(side))
		network.Change(&target[side], &source[side], net.Row(view, men.put), net.Row(view, men.taken))
		if twice {
			network.Change(&target[side], &target[side], net.Row(view, men.secondPut), net.Row(view, men.secondTaken))
		}
	}
	cycles := 2 + 2*cycle(chip.Bit(twice))
	c.scoreAt = c.evaluator.take(c.at, cycles) + cycles - 1 + scoreLatency
	c.spend(madeAt+1-c.at, Making)
	c.enter()
}

// setChild is gatemaster_child.sv.
func (c *core) setChild(n, child *node) {
	m, first := &n.move, n.best == -Infinite || n.depth <= 0
	*child = *n
	child.pv = n.stage < stageNullMove && n.pv && (first || c.retry == withWholeWindow)
	child.noNull, child.again, child.singular = n.stage >= stageNullMove, n.stage >= stageVerify, n.stage == stageSingular
	child.bestMove, child.childKiller, child.tried, child.extension, child.stage = 0, 0, 0, 0, stageCaptures
	child.reduced, child.ttCapture, child.bestIsNoisy, child.listBase, child.deferred = false, false, false, n.listEnd, deferred{}
	if child.again {
		if child.singular {
			child.beta = n.best
		}
		child.alpha, child.depth = child.beta-1, (n.depth-1)>>1
		return
	}
	child.alpha, child.beta = ^n.alpha, -n.alpha
	if child.pv {
		child.alpha = -n.beta
	}
	child.clock, child.reversible = min(n.clock, fiftyMoves)+1, n.reversible+1
	if n.stage == stageNullMove {
		child.depth = max(n.depth-c.margins[MarginNullMoveReduction]-n.depth>>2-min(max(n.eval-n.beta, 0)>>6, 3), 0)
		child.reversible = 0
	} else if r := c.reduction(n, first); r > 0 {
		child.depth, child.reduced = max(n.depth-1-r, 1), true
	} else {
		child.depth = max(n.depth-1, recaptureDepth)
		if c.isTableMove(n) {
			child.depth = min(child.depth+int32(n.extension), MaxDepth)
		}
	}
	child.cut, child.evalBefore = (child.reduced || !n.cut) && !child.pv, n.eval
	child.lastMove, child.earlierMove = uint16(m.piece)<<6|uint16(m.to), n.lastMove
	if n.castling != 0 {
		child.castling &^= c.rightsLost(m)
	}
	child.ep = c.epAfter(m)
	if (m.piece == array.Pawn || m.captured != array.Empty) && n.clock < fiftyMoves {
		child.clock, child.reversible = 0, 0
	}
}

// beginRefresh adds the accumulators up anew, with the generator started in that cycle.
func (c *core) beginRefresh(at cycle) {
	c.listAt, c.unseen, c.state = at, c.board.Occupied(), refreshing
	net, target := c.evaluator.network, &c.accumulators[c.ply%64]
	for side := range uint8(2) {
		view := network.ViewOf(side, c.king(side))
		target[side] = net.Rows[network.BiasRow]
		for men := c.unseen; men != 0; men &= men - 1 {
			s := uint8(bits.TrailingZeros64(men))
			man := network.NewMan(uint8(c.board.Side(1)>>s&1), c.board.Kind(s), s)
			network.Change(&target[side], &target[side], net.Row(view, man), net.Row(view, 0))
		}
	}
}

// refresh is one request of those: the bias first, and then a man.
func (c *core) refresh() {
	const firstMan = 5 // cycles from the generator's start
	taken := c.evaluator.take(c.at, 2)
	if c.unseen == 0 {
		c.scoreAt = taken + 1 + scoreLatency
		c.enter()
		return
	}
	c.unseen &= c.unseen - 1
	c.spend(max(taken+2, c.listAt+firstMan)-c.at, Refreshing)
}

// enter is the first cycle of a new node.
func (c *core) enter() { c.enteredAt, c.at, c.state = c.at, max(c.at, c.bufferFreeAt), probing }

// probe is the first cycle of its request to the table.
func (c *core) probe() {
	const checkLatency = 3 // from a node's first cycle to the first with its final depth
	n, b, taken := c.node, &c.board, c.table.take(c.at, 1)
	c.probeAt, c.tt = taken+probeLatency+1, slot{}
	if _, found := c.table.look(c.key()); found != nil {
		c.tt = found.slot
	}
	if c.config.Cores > 1 {
		isBusy := c.mark()
		c.mayDefer = c.mayDefer && isBusy
	}
	checkers := b.Attackers(c.king(c.black), b.Side(c.black^1))
	n.inCheck, n.checker = checkers != 0, uint8(bits.TrailingZeros64(checkers))
	regained := int32(chip.Bit(n.inCheck && n.reduced))
	goesOn := c.isDeep(n.depth+regained*int32(chip.Bit(taken >= c.enteredAt+checkLatency))) && !c.isDeep(int32(c.tt.depth))
	n.depth += regained
	if goesOn {
		c.at, c.state = c.probeAt, probingSDRAM
	} else {
		c.await()
	}
}

// await works out all else that the node waits for.
func (c *core) await() {
	n, b, key := c.node, &c.board, c.key()
	c.at, c.listAt, c.fresh = c.enteredAt, c.enteredAt-1, true
	if n.singular || !c.has(controlTable) {
		c.tt = slot{}
	}
	if !n.singular {
		n.ttMove = c.tt.move
		if c.level == 0 && c.root.first != 0 {
			n.ttMove = c.root.first
		}
	}
	c.illegal = b.Attackers(c.king(c.black^1), b.Side(c.black)) != 0

	sides := &c.accumulators[c.ply%64]
	score := int32(c.evaluator.network.Score(&sides[c.black&1], &sides[c.black&1^1], c.material[c.black&1], c.material[c.black&1^1]))
	n.eval = score - score*int32(n.clock>>3)>>5
	if c.has(controlCorrection) {
		n.eval += c.correction()
	}
	scanned := c.at + c.scan(key.Identity()) + 1
	c.spend(max(c.scoreAt-c.at, 0)+1, Evaluating)
	c.spend(max(c.probeAt+1-c.at, 0), Probing)
	c.spend(max(scanned+1-c.at, 0), Repetitions)
	c.state = deciding
}

// scan is gatemaster_repetition.sv. It returns the words that it has compared.
func (c *core) scan(identity uint32) (words cycle) {
	n := c.node
	c.path[c.ply%64], c.repeats = identity, false
	for back := uint8(4); back <= n.reversible; back += 2 {
		c.repeats, words = c.repeats || c.path[(c.ply-back)%64] == identity, words+1
	}
	if n.reversible == c.ply && c.ply != 0 {
		for _, repeated := range c.repeated {
			c.repeats, words = c.repeats || repeated == identity, words+1
		}
	}
	if c.level == 1 {
		for _, excluded := range c.excluded {
			c.illegal, words = c.illegal || excluded == n.move.word(), words+1
		}
	}
	return words
}
