package capture

import "github.com/gatechess/gatechess/chess"

const (
	slots  = 16   // for each side; White's come first
	absent = 0xff // the square of a slot whose man is not on the board
)

// usualKinds is what a side's slots hold unless it has promoted pieces.
var usualKinds = [slots]chess.PieceType{
	chess.King, chess.Queen, chess.Rook, chess.Rook, chess.Bishop, chess.Bishop, chess.Knight, chess.Knight,
	chess.Pawn, chess.Pawn, chess.Pawn, chess.Pawn, chess.Pawn, chess.Pawn, chess.Pawn, chess.Pawn,
}

// A board is the piece-square memory, with a piece existence register for each side.
type board struct {
	squares [2 * slots]uint8
	kinds   [2 * slots]chess.PieceType
	pxr     [2]uint64
}

func (b *board) load(p *chess.Position) {
	for side := chess.White; side <= chess.Black; side++ {
		squares, kinds := b.squares[slots*side:][:slots], b.kinds[slots*side:][:slots]
		b.pxr[side] = uint64(p.ByColor(side))
		left := p.ByColor(side)
		for slot, kind := range usualKinds {
			squares[slot], kinds[slot] = absent, kind
			if men := left & p.ByType(kind); men != 0 {
				squares[slot], left = uint8(men.First()), left&^men.First().Bitboard()
			}
		}
		// A promoted piece takes any free slot, which changes its kind.
		for slot := slots - 1; slot >= 0 && left != 0; slot-- {
			if squares[slot] == absent {
				squares[slot], kinds[slot], left = uint8(left.First()), p.PieceAt(left.First()).Type(), left&(left-1)
			}
		}
	}
}

// A capture is a move as the stack holds it.
type capture struct {
	aggressor, victim uint8 // slots
	from, to          uint8
	at                uint8 // the victim's square, which is to except for en passant
	promotion         chess.PieceType
}

// gain is what a capture wins, before it is made.
func (b *board) gain(c capture) int {
	if c.promotion != chess.NoPieceType {
		return values[b.kinds[c.victim&31]] + values[c.promotion] - values[chess.Pawn]
	}
	return values[b.kinds[c.victim&31]]
}

func (b *board) make(c capture) {
	b.squares[c.aggressor&31], b.squares[c.victim&31] = c.to, absent
	if c.promotion != chess.NoPieceType {
		b.kinds[c.aggressor&31] = c.promotion
	}
	b.toggle(c)
}

func (b *board) unmake(c capture) {
	b.squares[c.aggressor&31], b.squares[c.victim&31] = c.from, c.at
	if c.promotion != chess.NoPieceType {
		b.kinds[c.aggressor&31] = chess.Pawn
	}
	b.toggle(c)
}

func (b *board) toggle(c capture) {
	b.pxr[c.aggressor/slots&1] ^= 1<<(c.from&63) | 1<<(c.to&63)
	b.pxr[c.victim/slots&1] ^= 1 << (c.at & 63)
}

// reaches reports whether a man on from can take what stands on to.
func (b *board) reaches(piece chess.Piece, from, to uint8) bool {
	target := uint64(1) << (to & 63)
	moves := legalROM[piece&15][from&63]
	if moves&target == 0 {
		return false
	}
	switch piece.Type() {
	case chess.Queen:
		// A signal would leak between neighbouring rays, so the queen is a rook or a bishop.
		moves = legalROM[chess.Rook][from&63]
		if moves&target == 0 {
			moves = legalROM[chess.Bishop][from&63]
		}
	case chess.Rook, chess.Bishop:
	default:
		return true
	}
	return arrayLogic(1<<(from&63), moves, b.pxr[piece.Color()&1], b.pxr[piece.Color().Other()&1])&target != 0
}

func (b *board) hasPawnOnSeventh(side chess.Color) bool {
	for slot := slots * side; slot < slots*(side+1); slot++ {
		if b.kinds[slot&31] == chess.Pawn && b.squares[slot&31]/8 == 6-5*uint8(side) {
			return true
		}
	}
	return false
}

// threatensKing reports whether a side can take the other's king.
func (b *board) threatensKing(side chess.Color) bool {
	king := b.squares[slots*side.Other()&31]
	for slot := slots * side; slot < slots*(side+1); slot++ {
		if from := b.squares[slot&31]; from != absent && b.reaches(chess.NewPiece(side, b.kinds[slot&31]), from, king) {
			return true
		}
	}
	return false
}
