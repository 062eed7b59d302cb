package dataset

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"

	"github.com/gatechess/gatechess/chess"
)

// A file of version 2 is blocks of one size, so that a fit can take them in any order.
const (
	blockSize  = 4096
	blockStart = 8 + 2 // the records before the block, and those in it
	blockEnd   = blockSize - crc32.Size

	boardSize     = 4 * len(chess.Packed{})
	longestRecord = 4 + boardSize + 3
)

var (
	castagnoli  = crc32.MakeTable(crc32.Castagnoli)
	errChecksum = errors.New("its checksum is wrong")
	little      = binary.LittleEndian
)

// A block collects records. Neighbours come from one game, so each keeps only the bytes in
// which its board differs from the one before.
type block struct {
	bytes        []byte
	first, count int
	board        chess.Packed
}

func newBlock(first int) *block {
	return &block{bytes: make([]byte, blockStart, blockSize), first: first}
}

func (b *block) isFull() bool { return len(b.bytes)+longestRecord > blockEnd }

func (b *block) add(r *Record) {
	at, changed := len(b.bytes), uint32(0)
	b.bytes = little.AppendUint32(b.bytes, 0)
	for i := range boardSize {
		if difference := byte((r.Board[i/4] ^ b.board[i/4]) >> (i % 4 * 8)); difference != 0 {
			b.bytes, changed = append(b.bytes, difference), changed|1<<i
		}
	}
	little.PutUint32(b.bytes[at:], changed)
	b.bytes = append(little.AppendUint16(b.bytes, uint16(r.Centipawns)), byte(r.Turn)|byte(r.Result)<<1)
	b.board = r.Board
	b.count++
}

func (b *block) encode() []byte {
	little.PutUint64(b.bytes, uint64(b.first))
	little.PutUint16(b.bytes[8:], uint16(b.count))
	padded := b.bytes[:blockEnd]
	return little.AppendUint32(padded, crc32.Checksum(padded, castagnoli))
}

// decodeBlock appends a block's records, and returns how many lie before them in the file.
func decodeBlock(records []Record, b []byte) (_ []Record, first int, err error) {
	if crc32.Checksum(b[:blockEnd], castagnoli) != little.Uint32(b[blockEnd:]) {
		return nil, 0, errChecksum
	}
	var r Record
	at := blockStart
	for range little.Uint16(b[8:]) {
		if at+longestRecord > blockEnd {
			return nil, 0, errors.New("it counts more records than it has")
		}
		changed := little.Uint32(b[at:])
		for at += 4; changed != 0; changed &= changed - 1 {
			i := bits.TrailingZeros32(changed) & 31
			r.Board[i/4] ^= uint32(b[at]) << (i % 4 * 8)
			at++
		}
		r.Centipawns, r.Turn, r.Result = int16(little.Uint16(b[at:])), chess.Color(b[at+2]&1), Result(b[at+2]>>1)
		if err := r.check(); err != nil {
			return nil, 0, err
		}
		records, at = append(records, r), at+3
	}
	return records, int(little.Uint64(b)), nil
}

// A file of version 1 is records of one size, which are read as blocks of so many.
const (
	recordSizeV1   = boardSize + 4
	blockRecordsV1 = 256
)

func decodeBlockV1(records []Record, b []byte) ([]Record, error) {
	for ; len(b) >= recordSizeV1; b = b[recordSizeV1:] {
		if b[recordSizeV1-1] != byte(crc32.Checksum(b[:recordSizeV1-1], castagnoli)) {
			return nil, errChecksum
		}
		r := Record{Centipawns: int16(little.Uint16(b[boardSize:])), Turn: chess.Color(b[boardSize+2])}
		for i := range r.Board {
			r.Board[i] = little.Uint32(b[4*i:])
		}
		if err := r.check(); err != nil {
			return nil, err
		}
		records = append(records, r)
	}
	return records, nil
}
