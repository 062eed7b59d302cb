package gatemaster

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A generator makes one list, as gatemaster_generator.sv does with its sequencer. It keeps the
// cycles in which the next look is issued, and in which it reaches the pick.
type generator struct {
	*core
	issuedAt, pickedAt cycle
	own, enemy, empty  uint64
	attacked           uint64 // by the enemy, through the king
	evasions           uint64 // where a man other than the king may go
	context            historyContext
	queue              queue
}

// look lets a look pass that keeps the pick for so many cycles, and for one at least.
func (g *generator) look(picks int) {
	g.issuedAt, g.pickedAt = g.pickedAt, g.pickedAt+cycle(max(picks, 1))
}

// generate makes the list of the node's stage, and waits for it.
func (c *core) generate() {
	const doneLatency = 4 // from the last pick
	n, b := c.node, &c.board
	g := generator{
		core: c, issuedAt: c.listAt, pickedAt: c.listAt + 1, own: b.Side(c.black), enemy: b.Side(c.black ^ 1), empty: ^b.Occupied(),
		evasions: ^uint64(0), context: c.historyContext(), queue: queue{list: c.list[n.listBase:]},
	}
	if n.inCheck {
		g.evasions = evasions(c.king(c.black), n.checker)
	}
	part := ListingCaptures
	if n.stage == stageCaptures {
		g.listCaptures()
	} else {
		part = ListingQuiets
		g.listQuiets()
	}
	n.listNext, n.listEnd = n.listBase, n.listBase+uint16(g.queue.count)
	c.spend(max(g.pickedAt+doneLatency-c.at, 0), part)
}

// evasions returns the checker's square and those between it and the king.
func evasions(king, checker array.Square) uint64 {
	k, c := uint64(1)<<king, uint64(1)<<(checker&63)
	for _, kind := range [...]array.Kind{array.Rook, array.Bishop} {
		if reach := array.Reach(kind, king, c); reach&c != 0 {
			return c | reach&array.Reach(kind, checker, k)
		}
	}
	return c
}

func lowest(plane uint64) array.Square { return array.Square(bits.TrailingZeros64(plane)) & 63 }

const backRanks = 0xff | 0xff<<56

func (g *generator) epSquare() uint64 {
	return uint64(g.node.ep>>3) << ((40 - 24*g.black + g.node.ep&7) & 63)
}

// lookAtEnemy returns what some of the enemy's men attack, through the own king.
func (g *generator) lookAtEnemy(a *array.Attacks, men uint64) uint64 {
	g.board.Transmit(a, g.enemy&men, g.empty|g.board.Plane(g.black, array.King), g.black^1)
	g.look(0)
	return a.All()
}

func (g *generator) listCaptures() {
	var a array.Attacks
	b, n := &g.board, g.node
	b.Transmit(&a, g.own, g.empty, g.black)
	promotions := array.Ahead(b.Plane(g.black, array.Pawn), g.black) & backRanks
	g.look(0)
	g.look(0) // from the king
	for victims := a.All()&g.enemy | promotions&g.empty | g.epSquare(); victims != 0; victims &= victims - 1 {
		g.lookAtVictim(lowest(victims), promotions != 0 && n.depth > 0)
	}
	if n.depth <= 0 {
		return
	}
	if hints := n.ttMove | g.killer(); hints != 0 {
		g.attacked = g.lookAtEnemy(&a, g.enemy)
	} else {
		g.look(0)
	}
	for g.issuedAt < g.probeAt {
		g.look(0)
	}
	g.lookAtHint(n.ttMove, tableMove)
	g.lookAtHint(g.killer(), killerMove)
}

func (g *generator) lookAtVictim(to array.Square, underpromotes bool) {
	b, victim := &g.board, uint64(1)<<to
	attackers := b.Attackers(to, ^g.empty)
	aggressors, isLast := attackers&g.own, victim&backRanks&(0xff<<(56*(g.black^1)&63)) != 0
	if victim&g.empty != 0 {
		aggressors &= b.Kinds(array.Pawn)
		if isLast {
			aggressors = 1 << (to ^ 8)
		}
	}
	tries := 1 + 3*chip.Bit(underpromotes && isLast)
	g.look(bits.OnesCount64(aggressors) * int(tries))
	for rest := aggressors; rest != 0; rest &= rest - 1 {
		for i := range tries {
			if m := g.describe(lowest(rest), to, array.Queen-i); i == 0 || m.promotes() {
				g.scoreCapture(m, aggressors, attackers&g.enemy)
			}
		}
	}
}

// reach returns where the man on a square can go, castling included.
func (g *generator) reach(from array.Square, takes uint64) uint64 {
	switch kind, man := g.board.Kind(from), uint64(1)<<from; kind {
	case array.Pawn:
		return array.Pushes(man, g.empty, g.black) | array.PawnAttacks(man, g.black)&takes
	case array.King:
		return array.Reach(kind, from, 0)&^g.own | g.castlingRooks(from)
	default:
		return array.Reach(kind, from, ^g.empty) &^ g.own
	}
}

// castlingRooks is gatemaster_castling.sv.
func (g *generator) castlingRooks(king array.Square) (free uint64) {
	span := func(a, b array.Square) uint64 { return (^uint64(0)<<a ^ ^uint64(0)<<b) | 1<<a | 1<<b }
	for wing := range uint8(2) {
		right := (2*g.black + wing) & 3
		if rook, home := g.rooks[right], king&^7; g.node.castling>>right&1 != 0 {
			kings := span(king, home+6-4*wing)
			if (kings|span(rook, home+5-2*wing))&^(g.empty|1<<king|1<<rook)|kings&g.attacked == 0 {
				free |= 1 << rook
			}
		}
	}
	return free
}

func (g *generator) lookAtHint(word Move, class uint16) {
	from, to := array.Square(word>>moveFromShift&63), array.Square(word&63)
	if from|to == 0 {
		return
	}
	g.look(1)
	if g.own>>from&1 == 0 || g.reach(from, g.enemy|g.epSquare())>>to&1 == 0 {
		return
	}
	if m := g.describe(from, to, array.Knight+array.Kind(word>>movePromotionShift&3)); class == tableMove || !m.isNoisy() {
		g.scoreByHistory(m, class)
	}
}

func (g *generator) listQuiets() {
	var a array.Attacks
	var t threats
	b := &g.board
	b.Transmit(&a, g.own, g.empty, g.black)
	t.once, t.twice, t.onFiles = a.All(), a.Twice(), a.File
	g.look(0)
	t.byMinor = g.lookAtEnemy(&a, b.Kinds(array.Pawn)|b.Kinds(array.Knight)|b.Kinds(array.Bishop))
	t.byPawn = a.Pawn
	g.attacked = g.lookAtEnemy(&a, g.enemy)
	g.look(0) // from the enemy king
	stuck := b.Kinds(array.Pawn) & array.Ahead(^g.empty|backRanks, g.black^1)
	for men := g.own &^ stuck; men != 0; men &= men - 1 {
		from := lowest(men)
		reach := g.reach(from, 0) &^ g.enemy
		g.look(bits.OnesCount64(reach))
		g.scoreQuiets(from, reach, &t)
	}
}
