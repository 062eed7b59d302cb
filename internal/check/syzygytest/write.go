package syzygytest

import (
	"encoding/binary"
	"math/bits"
	"os"
	"path/filepath"
	"testing"

	"github.com/gatechess/gatechess/chess"
)

var little = binary.LittleEndian

// Write puts the tables of three pieces into a new folder, and returns it.
func Write(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	if err := WriteInto(folder); err != nil {
		t.Fatal(err)
	}
	return folder
}

// WriteInto puts them into a folder. The files have no checksum, and are padded beyond the
// size up to which that is checked.
func WriteInto(folder string) error {
	for piece, letter := range map[chess.PieceType]string{chess.Queen: "Q", chess.Rook: "R", chess.Pawn: "P", chess.Bishop: "B", chess.Knight: "N"} {
		for _, extension := range []string{".rtbw", ".rtbz"} {
			data := encode(piece, extension == ".rtbz")
			data = append(data, make([]byte, 1<<20+16)...)
			if err := os.WriteFile(filepath.Join(folder, "K"+letter+"vK"+extension), data, 0o600); err != nil {
				return err
			}
		}
	}
	return nil
}

func align(data []byte, size int) []byte { return append(data, make([]byte, -len(data)&(size-1))...) }

func encode(piece chess.PieceType, dtz bool) []byte {
	e, files, sides := Endings()[piece], 1, []chess.Color{chess.White, chess.Black}
	data := []byte{0x71, 0xe8, 0x23, 0x5d, 1}
	if dtz {
		data = []byte{0xd7, 0x66, 0x0c, 0xa5, 1}
		sides = sides[piece%2:][:1] // the rook's has White to move, and the others Black
	}
	if piece == chess.Pawn {
		files, data[4] = 4, 3
	}
	var parts []part
	for file := range files {
		// The pawn is the highest digit, and so Black's king, which is listed second, the lowest.
		if piece == chess.Pawn {
			data = append(data, 0x22, 0x11, 0xee, 0x66)
		} else {
			data = append(data, 0, 0x11*byte(piece), 0x66, 0xee)
		}
		for _, turn := range sides {
			parts = append(parts, partOf(e, turn, file, files, dtz))
		}
	}
	data = align(data, 2)
	for _, p := range parts {
		data = append(data, p.header...)
	}
	for _, p := range parts {
		data = append(data, p.distances...)
	}
	data = align(data, 2)
	for _, p := range parts {
		data = append(data, p.landmarks...)
	}
	for _, p := range parts {
		data = append(data, p.lengths...)
	}
	for _, p := range parts {
		data = append(align(data, 64), p.blocks...)
	}
	return align(data, 64)
}

type part struct{ header, distances, landmarks, lengths, blocks []byte }

func partOf(e *Ending, turn chess.Color, file, files int, dtz bool) part {
	const draw, allTheSame, mappedInPlies, mostPlies = 2, 128, 2 | 4 | 8, 40
	if e == nil {
		return part{header: []byte{allTheSame, draw}}
	}
	values := make([]int, e.Size()/files)
	for i := range values {
		number := file*len(values) + i
		if e.Piece == chess.Pawn { // the file counts Black's king first
			number = e.swapKings(number)
		}
		result, plies := e.Value(number, turn)
		values[i] = draw + 2*result
		if dtz {
			values[i] = mostPlies - max(plies, 1)
		}
	}
	p := compress(values)
	if dtz {
		p.header[0] = mappedInPlies | byte(turn)
		for range 4 {
			p.distances = append(p.distances, mostPlies)
			for i := range mostPlies {
				p.distances = append(p.distances, byte(mostPlies-1-i))
			}
		}
	}
	return p
}

// swapKings turns an index whose lowest digit is Black's king among 63 squares, below White's
// among 62, into the number of that placing.
func (e *Ending) swapKings(index int) int {
	const placings = 63 * 62
	pawn := e.placings[index][0]
	nth := func(n int, taken chess.Bitboard) chess.Square {
		for range n {
			taken |= (^taken).First().Bitboard()
		}
		return (^taken).First()
	}
	black := nth(index%placings%63, pawn.Bitboard())
	return int(e.number[pawn][nth(index%placings/63, pawn.Bitboard()|black.Bitboard())][black])
}

// compress has a symbol for each run of 1, 2, 4 or 8 equal values, and codes of two lengths.
func compress(values []int) (p part) {
	const kinds, runs, symbols, blockBits, spanBits = 40, 4, 40 * 4, 5, 7
	const shortest, longCodes = 7, 2 * (symbols - 1<<7)
	var starts []int // of the blocks
	used := 8 << blockBits
	for at := 0; at < len(values); {
		run := 1
		for run < 1<<(runs-1) && at+run < len(values) && values[at+run] == values[at] {
			run++
		}
		size := bits.Len(uint(run)) - 1
		code, length := size*kinds+values[at], shortest+1
		if code >= longCodes {
			code, length = code-longCodes/2, shortest
		}
		if used+length > 8<<blockBits {
			starts, used, p.blocks = append(starts, at), 0, append(p.blocks, make([]byte, 1<<blockBits)...)
		}
		for i := range length {
			p.blocks[len(p.blocks)-1<<blockBits+used/8] |= byte(code>>(length-1-i)&1) << (7 - used%8)
			used++
		}
		at += 1 << size
	}
	starts = append(starts, len(values)+1<<spanBits) // the last landmark may lie beyond the values
	for block, middle := 0, 1<<(spanBits-1); block+1 < len(starts); block++ {
		p.lengths = little.AppendUint16(p.lengths, uint16(starts[block+1]-starts[block]-1))
		for ; middle < starts[block+1] && middle-1<<(spanBits-1) < len(values); middle += 1 << spanBits {
			p.landmarks = little.AppendUint16(little.AppendUint32(p.landmarks, uint32(block)), uint16(middle-starts[block]))
		}
	}
	p.header = little.AppendUint32([]byte{0, blockBits, spanBits, 0}, uint32(len(starts)-1))
	p.header = append(p.header, shortest+1, shortest, longCodes, 0, 0, 0, symbols, 0)
	for s := range symbols {
		left, right := s, 0xfff
		if s >= kinds {
			left, right = s-kinds, s-kinds
		}
		p.header = append(p.header, byte(left), byte(left>>8|right<<4), byte(right>>4))
	}
	return p
}
