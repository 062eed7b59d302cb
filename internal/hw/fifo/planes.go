package fifo

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// A way is a step or a jump, on planes whose bits are numbered by coordinate.
type way struct {
	delta   int    // of the coordinate
	landing uint64 // the squares on which it can end
}

func newWay(files, ranks int) (w way) {
	w.delta = 8*files + ranks
	for s := range 64 {
		if uint(s/8-files) < 8 && uint(s%8-ranks) < 8 {
			w.landing |= 1 << s
		}
	}
	return w
}

func (w way) shift(plane uint64) uint64 { return bits.RotateLeft64(plane, w.delta) & w.landing }

// Both go clockwise from north, as in fifo_pkg.sv.
var (
	steps = [8]way{newWay(0, 1), newWay(1, 1), newWay(1, 0), newWay(1, -1), newWay(0, -1), newWay(-1, -1), newWay(-1, 0), newWay(-1, 1)}
	jumps = [8]way{newWay(1, 2), newWay(2, 1), newWay(2, -1), newWay(1, -2), newWay(-1, -2), newWay(-2, -1), newWay(-2, 1), newWay(-1, 2)}
)

const (
	north     = 0
	northEast = 1
	northWest = 7

	black = 8 // in a nibble

	firstRank uint64 = 0x0101010101010101

	// Coordinates, whose octal digits are file and rank.
	a1, c1, e1, g1, h1 = 0o00, 0o20, 0o40, 0o60, 0o70
)

// planes is the board as the units see it.
type planes struct {
	of           [16]uint64 // by nibble
	white, black uint64
}

func (p *planes) load(ranks *[8]uint32) {
	*p = planes{}
	for i, rank := range ranks {
		for square := uint64(1) << (h1 + 7 - i); rank != 0; rank, square = rank>>4, square>>8 {
			p.of[rank&15] |= square
		}
	}
	for t := 1; t < 8; t++ {
		p.white, p.black = p.white|p.of[t], p.black|p.of[8+t]
	}
}

func (p *planes) empty() uint64 { return ^(p.white | p.black) }

// sliders returns the men of a side that go on along a direction.
func (p *planes) sliders(c chess.Color, direction int) uint64 {
	return p.of[chess.NewPiece(c, chess.Rook-chess.PieceType(direction&1))&15] | p.of[chess.NewPiece(c, chess.Queen)&15]
}

// specials is fifo_specials.sv.
func (p *planes) specials(flags uint32, moves []move) []move {
	canCastle := func(right uint32, rook uint8, between uint64) bool {
		return flags&right != 0 && p.of[chess.King]>>e1&(p.of[chess.Rook]>>rook)&1 != 0 && between&^p.empty() == 0
	}
	if canCastle(flagsKingside, h1, 1<<0o50|1<<g1) {
		moves = append(moves, newMove(moveCastling, e1, g1))
	}
	if canCastle(flagsQueenside, a1, 1<<0o10|1<<c1|1<<0o30) {
		moves = append(moves, newMove(moveCastling, e1, c1))
	}
	epPawn := uint8(flags&flagsPasserMask>>flagsPasserShift)<<3 | 4
	if flags&flagsEnPassant != 0 && p.of[black|chess.Pawn]>>epPawn&(p.empty()>>(epPawn+1))&1 != 0 {
		for _, from := range [2]uint8{epPawn - 8, epPawn + 8} {
			if p.of[chess.Pawn]>>from&1 != 0 {
				moves = append(moves, newMove(moveEnPassant|moveCapture|movePawn, from, epPawn+1))
			}
		}
	}
	return moves
}
