package belle

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A key is a position's Zobrist hash of 48 bits: a tag of 32, above 16 that index the transposition table.
type key uint64

func (k key) tag() uint32 { return uint32(k >> 16) }

// pieceKeys is the ROM of belle_key.sv, with Black's keys already turned.
var pieceKeys = func() (keys [2][8][64]key) {
	for i := 64; i < 512; i++ { // an empty square has none
		x := uint64(i) * 0x9e3779b97f4a7c15
		x = (x ^ x>>31) * 0xd6e8feb86659fd93
		x = (x ^ x>>29) * 0xd6e8feb86659fd93
		tag, index := uint32(x>>32), uint16(x>>16)
		keys[0][i>>6][i&63] = key(tag)<<16 | key(index)
		keys[1][i>>6][i&63] = key(tag<<13|tag>>19)<<16 | key(index<<5|index>>11)
	}
	return keys
}()

func pieceKey(black uint8, kind array.Kind, s array.Square) key {
	return pieceKeys[black&1][kind&7][s&63]
}

// rights are a position's state beside the pieces and the side to move.
type rights struct {
	castling uint8 // Black's above White's
	epFile   uint8 // 8 plus the file of a pawn that can be taken en passant, or 0
}

// key returns what the rights and the side to move add to the pieces' key.
func (r rights) key(black uint8) key {
	return key(black)<<24 | key(r.epFile)<<20 | key(r.castling)<<16 | key(black)<<15
}

func rightsOf(p *chess.Position) (r rights) {
	r.castling = chip.CastlingRights(p)
	if s := p.EnPassant(); s != chess.NoSquare {
		r.epFile = 8 | uint8(s.File())
	}
	return r
}

func keyOf(p *chess.Position) key {
	k := rightsOf(p).key(chip.Bit(p.Turn() == chess.Black))
	for s := range array.Square(64) {
		piece := uint8(p.PieceAt(chess.Square(s)))
		k ^= pieceKey(piece>>3, array.KindOf(piece), s)
	}
	return k
}
