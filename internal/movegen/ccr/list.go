package ccr

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

// A list is the pseudo-legal moves of a node.
type list struct {
	movegen.Queue
	node   *node
	quiet  bool // the scope has room for quiet moves
	checks checks
}

// An adder lists one man's moves.
type adder func(l *list, from place)

// adders is the jump table of the paper's section 5.1, by the man's nibble.
var adders = forBothSides(func(c chess.Color) [8]adder {
	return [8]adder{
		chess.Pawn:   func(l *list, from place) { l.addPawn(from, c) },
		chess.Knight: func(l *list, from place) { l.addMoves(from, chess.Knight, jumps[:], false) },
		chess.Bishop: func(l *list, from place) { l.addMoves(from, chess.Bishop, diagonals, true) },
		chess.Rook:   func(l *list, from place) { l.addMoves(from, chess.Rook, straights, true) },
		chess.Queen:  func(l *list, from place) { l.addMoves(from, chess.Queen, everyWay[:], true) },
		chess.King:   (*list).addKing,
	}
})

func (l *list) begin(n *node, r movegen.Request, last chess.Move) {
	l.Begin(r, last)
	l.node, l.quiet = n, r.Scope == movegen.All
}

func (l *list) fill() {
	n := l.node
	l.checks = checks{}
	if l.Request().ChecksFirst {
		l.checks.find(&n.board, placeOf(n.kings[n.turn.Other()&1]), n.turn)
	}
	for d, rank := range n.board {
		for rest := men(rank, n.turn); rest != 0; rest &= rest - 1 {
			l.addMan(place{uint32(d), 15 * (rest & -rest)})
		}
	}
}

func (l *list) addMan(from place) { adders[l.node.board.at(from)&15](l, from) }

func (l *list) add(from, to place, mover, victim chess.PieceType) {
	check := l.checks.direct.has(to, checksBy[mover&7]) || l.checks.discoverers.occupied(from)
	l.Add(chess.NewMove(from.square(), to.square()), mover, victim, check)
}

func (l *list) addMoves(from place, mover chess.PieceType, steps []step, slides bool) {
	n := l.node
	for _, s := range steps {
		for to := from.after(s); to.onBoard(); to = to.after(s) {
			if n.board.occupied(to) {
				if victim := n.board.at(to); victim.Color() != n.turn {
					l.add(from, to, mover, victim.Type())
				}
				break
			}
			if l.quiet {
				l.add(from, to, mover, chess.NoPieceType)
			}
			if !slides {
				break
			}
		}
	}
}

func (l *list) addPawn(from place, c chess.Color) {
	n, forward := l.node, pawnSteps[c&1]
	if to := from.after(forward); !n.board.occupied(to) {
		l.addPawnMove(from, to, chess.NoPieceType)
		if far := to.after(forward); from.displacement == 6-5*uint32(c) && !n.board.occupied(far) {
			l.addPawnMove(from, far, chess.NoPieceType)
		}
	}
	for _, s := range pawnCaptures[c&1] {
		switch to := from.after(s); {
		case to.mask == 0:
		case n.board.occupied(to):
			if victim := n.board.at(to); victim.Color() != c {
				l.addPawnMove(from, to, victim.Type())
			}
		case n.enPassant != chess.A1 && to.square() == n.enPassant:
			l.Add(chess.NewEnPassant(from.square(), n.enPassant), chess.Pawn, chess.Pawn, false)
		}
	}
}

func (l *list) addPawnMove(from, to place, victim chess.PieceType) {
	if to.displacement == 0 || to.displacement == 7 {
		l.AddPromotions(from.square(), to.square(), victim)
	} else if l.quiet || victim != chess.NoPieceType {
		l.add(from, to, chess.Pawn, victim)
	}
}

func (l *list) addKing(from place) {
	l.addMoves(from, chess.King, everyWay[:], false)
	n, king := l.node, from.square()
	for files := n.rooks[n.turn&1]; files != 0 && l.quiet; files &= files - 1 {
		rook := king&^7 + chess.Square(bits.TrailingZeros8(files))
		kingTo, rookTo := castlingEnds(king, rook)
		others := n.board[from.displacement&7] &^ from.mask &^ placeOf(rook).mask
		path := span(king, kingTo)
		if others&(path|span(rook, rookTo)) != 0 || n.attacksOf(n.turn.Other())[from.displacement&7]&path != 0 {
			continue
		}
		if n.chess960 {
			kingTo = rook
		}
		l.Add(chess.NewCastling(king, kingTo), chess.King, chess.NoPieceType, false)
	}
}

// span is the mask of two squares of a rank and all between them.
func span(a, b chess.Square) uint32 {
	return ^uint32(0) >> (min(a, b) & 7 * 4) & (^uint32(0) << (28 - max(a, b)&7*4))
}
