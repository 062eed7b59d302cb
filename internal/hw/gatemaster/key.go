package gatemaster

import (
	"math/bits"

	"github.com/gatechess/gatechess/internal/hw/gatemaster/network"
)

// A Key is a position's Zobrist hash of 40 bits: a tag of 16, above 24 whose lowest index the
// transposition table. Repetitions are found by its upper 32 bits and the state.
type Key uint64

const keyBits = 40

// scramble is the source of the constants in gatemaster_key.sv.
func scramble(index int) uint64 {
	x := uint64(index+1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>31) * 0xd6e8feb86659fd93
	x = (x ^ x>>29) * 0xd6e8feb86659fd93
	return x >> 32
}

// manKeys need no ROM on the chip: each bit is one look-up table, on four of a pool of parities of the man's ten bits.
var manKeys = func() (keys [network.Rows]Key) {
	const pool = 32
	for man := range keys {
		if man>>6&7 == 0 { // an empty square has none
			continue
		}
		var parities uint64
		for i := range pool {
			parities |= uint64(bits.OnesCount64(scramble(i)&uint64(man))&1) << i
		}
		for bit := range keyBits {
			choice, input := scramble(pool+bit), 0
			for i := range 4 {
				input |= int(parities>>(8*i+int(choice>>(3*i)&7))&1) << i
			}
			keys[man] |= Key(balancedTables[choice>>12&3]>>input&1) << bit
		}
	}
	return keys
}()

// balancedTables are functions of four bits, as far from linear as those with eight ones can be.
var balancedTables = [4]uint16{0x1b6c, 0x4de2, 0xd2b4, 0x659c}

// KeyOf returns what a man adds to a key.
func KeyOf(m network.Man) Key { return manKeys[m%network.Rows] }

// With adds what a position has beside its men: the side to move, the rights qkQK, and 8 plus the
// file on which a pawn can be taken en passant.
func (k Key) With(black, castling, ep uint8) Key {
	state := Key(black) | Key(castling)<<1 | Key(ep)<<5
	return k ^ state ^ state<<24
}

// Tag is what an entry of the table keeps of the key.
func (k Key) Tag() uint16 { return uint16(k >> 24) }

// Identity is what repetitions are found by.
func (k Key) Identity() uint32 { return uint32(k >> 8) }
