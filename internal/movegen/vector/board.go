package vector

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen/vector/layout"
)

// A Board is all of a position that decides its moves, turned so that the side
// to move plays up. It has no colours and no move counters.
type Board struct {
	straight, diagonal, short, own, rights uint64 // the planes; see package layout
}

// NewBoard returns the board of a position of chess or of Chess960.
func NewBoard(p *chess.Position) Board {
	queens, knights, kings := p.ByType(chess.Queen), p.ByType(chess.Knight), p.ByType(chess.King)
	b := Board{
		straight: uint64(p.ByType(chess.Rook) | queens | kings),
		diagonal: uint64(p.ByType(chess.Bishop) | queens | knights),
		short:    uint64(p.ByType(chess.Pawn) | knights | kings),
		own:      uint64(p.ByColor(chess.White)),
		rights:   uint64(p.CastlingRooks() | p.PassedSquare().Bitboard()),
	}
	for c := chess.White; c <= chess.Black; c++ {
		if p.CastlingRooks()&p.ByColor(c) != 0 {
			b.rights |= uint64(p.Pieces(c, chess.King))
		}
	}
	if p.Turn() == chess.Black {
		b.turn()
	}
	return b
}

// Key returns a 64-bit hash of the board.
func (b *Board) Key() uint64 {
	return mix(mix(mix(mix(mix(b.straight)^b.diagonal)^b.short)^b.own) ^ b.liveRights())
}

// mix is SplitMix64's finaliser: one to one, and every bit moves every other.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// liveRights leaves out an unmoved king with no rook to castle with, and the
// reverse. Moves do not trouble to clear those.
func (b *Board) liveRights() uint64 {
	live := b.rights
	for _, rank := range [...]uint64{layout.Rank1, layout.Rank8} {
		if men := live & rank; men&b.short == 0 || men&^b.short == 0 {
			live &^= rank
		}
	}
	return live
}

func (b *Board) occupied() uint64 { return b.straight | b.diagonal | b.short }
func (b *Board) enemy() uint64    { return b.occupied() &^ b.own }
func (b *Board) pawns() uint64    { return b.short &^ (b.straight | b.diagonal) }
func (b *Board) knights() uint64  { return b.short & b.diagonal }
func (b *Board) kings() uint64    { return b.short & b.straight }
func (b *Board) king() uint64     { return b.kings() & b.own }

// sliders picks, from some men, those that slide along each axis.
func (b *Board) sliders(men uint64, out *byAxis) {
	straight, diagonal := men&b.straight&^b.short, men&b.diagonal&^b.short
	out[0], out[1], out[2], out[3] = straight, straight, diagonal, diagonal
}

// turn gives the move to the other side.
func (b *Board) turn() {
	b.own = bits.ReverseBytes64(b.enemy())
	b.straight = bits.ReverseBytes64(b.straight)
	b.diagonal = bits.ReverseBytes64(b.diagonal)
	b.short = bits.ReverseBytes64(b.short)
	b.rights = bits.ReverseBytes64(b.rights)
}

// move carries a man of the side to move between two squares, each given as a
// set of one, and takes whatever stood there.
func (b *Board) move(from, to uint64) {
	b.straight = carry(b.straight, from, to)
	b.diagonal = carry(b.diagonal, from, to)
	b.short = carry(b.short, from, to)
	b.own ^= from | to
	b.rights &= layout.BackRanks &^ (from | to)
}

func carry(plane, from, to uint64) uint64 {
	if plane&from == 0 {
		return plane &^ to
	}
	return plane&^from | to
}

// lowest returns the set of the lowest square alone.
func lowest(set uint64) uint64 { return set & -set }
