// Package dataset reads and writes files of labelled positions, and measures an
// evaluation against their labels. docs/training.md gives the format.
package dataset

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/atomicfile"
)

const (
	magic      = "GCDATA"
	version    = 1
	headerSize = 128
	nameSize   = headerSize - len(magic) - 2
	recordSize = 36 // in a file, and in memory
)

// Kind is that of a file of training data.
var Kind = atomicfile.Marked("training data", magic)

// A Record is a quiet position and what its teacher thought of it.
type Record struct {
	Board      chess.Packed
	Centipawns int16 // for the side to move
	Turn       chess.Color
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(record []byte) byte {
	return byte(crc32.Checksum(record[:recordSize-1], castagnoli))
}

func (r *Record) appendTo(b []byte) []byte {
	start := len(b)
	for _, rank := range r.Board {
		b = binary.LittleEndian.AppendUint32(b, rank)
	}
	b = append(binary.LittleEndian.AppendUint16(b, uint16(r.Centipawns)), byte(r.Turn), 0)
	b[len(b)-1] = checksum(b[start:])
	return b
}

func (r *Record) decode(b []byte) error {
	for i := range r.Board {
		r.Board[i] = binary.LittleEndian.Uint32(b[4*i:])
	}
	r.Centipawns, r.Turn = int16(binary.LittleEndian.Uint16(b[32:])), chess.Color(b[34])
	if b[35] != checksum(b) {
		return errors.New("its checksum is wrong")
	}
	if r.Turn > chess.Black || !plausible(&r.Board) {
		return errors.New("it is no position")
	}
	return nil
}

// plausible reports whether the board has only pieces, at most 32, and a king a side.
// It is much quicker than making a Position, and is all that a network relies on.
func plausible(b *chess.Packed) bool {
	const low = 0x1111111111111111
	count := func(ones uint64) uint64 { return (ones + ones>>4) & 0x0f0f0f0f0f0f0f0f * 0x0101010101010101 >> 56 }
	var men, whiteKings, blackKings, strange uint64
	for i := 0; i < len(b); i += 2 {
		x := uint64(b[i])<<32 | uint64(b[i+1])
		man, king, black := (x|x>>1|x>>2)&low, ^x&(x>>1)&(x>>2)&low, x>>3&low
		men, whiteKings, blackKings = men+count(man), whiteKings+count(king&^black), blackKings+count(king&black)
		strange |= x&(x>>1)&(x>>2)&low | black&^man
	}
	return men <= 32 && whiteKings == 1 && blackKings == 1 && strange == 0
}

// storedName fits a teacher's name into the header. A long one ends in a checksum of the
// whole, because its last options tell teachers apart as much as its first.
func storedName(teacher string) string {
	if len(teacher) <= nameSize {
		return teacher
	}
	sum := fmt.Sprintf("...%08x", crc32.Checksum([]byte(teacher), castagnoli))
	return strings.ToValidUTF8(teacher[:nameSize-len(sum)], "") + sum
}

func header(teacher string) []byte {
	b := make([]byte, headerSize)
	copy(b, magic)
	binary.LittleEndian.PutUint16(b[len(magic):], version)
	copy(b[len(magic)+2:], teacher)
	return b
}

// Info describes a file.
type Info struct {
	Teacher string // who labelled it, and how
	Records int
	Torn    bool // it ends in part of a record, which does not count
}

func readInfo(f *os.File) (Info, error) {
	stat, err := f.Stat()
	if err != nil {
		return Info{}, err
	}
	if !stat.Mode().IsRegular() {
		return Info{}, fmt.Errorf("%s is not a file", f.Name())
	}
	b := make([]byte, headerSize)
	if _, err := io.ReadFull(f, b); err != nil || !bytes.HasPrefix(b, []byte(magic)) {
		return Info{}, fmt.Errorf("%s is not gatechess training data: it lacks the header", f.Name())
	}
	if v := binary.LittleEndian.Uint16(b[len(magic):]); v != version {
		return Info{}, fmt.Errorf("%s has format version %d, and this program reads version %d", f.Name(), v, version)
	}
	body := stat.Size() - headerSize
	return Info{strings.TrimRight(string(b[len(magic)+2:]), "\x00"), int(body / recordSize), body%recordSize != 0}, nil
}

// Stat reads a file's header.
func Stat(path string) (Info, error) {
	f, err := os.Open(path)
	if err != nil {
		return Info{}, err
	}
	defer func() { _ = f.Close() }()
	return readInfo(f)
}

// Read fills records from the start of a file, which must have that many.
func Read(path string, records []Record) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	if _, err := readInfo(f); err != nil {
		return err
	}
	return readRecords(f, len(records), func(i int) *Record { return &records[i] })
}

func readRecords(f *os.File, n int, into func(int) *Record) error {
	in, b := bufio.NewReaderSize(f, 1<<20), make([]byte, recordSize)
	for i := range n {
		_, err := io.ReadFull(in, b)
		if err == nil {
			err = into(i).decode(b)
		}
		if err != nil {
			return fmt.Errorf("%s is damaged at record %d: %w", f.Name(), i+1, err)
		}
	}
	return nil
}
