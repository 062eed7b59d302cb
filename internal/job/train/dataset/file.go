package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"sort"
	"strings"

	"github.com/gatechess/gatechess/internal/base/file"
)

const (
	magic      = "GCDATA"
	headerSize = 128
	nameSize   = headerSize - len(magic) - 2
)

// Only the header has the usual frame. Each block has a checksum of its own.
var format = file.Format{Name: "training data", OwnName: "gatechess training data", Magic: magic, Version: 2}

// Kind is that of a file of training data.
var Kind = format.Kind()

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
	copy(b, append(format.Header(), teacher...))
	return b
}

// Info describes a file.
type Info struct {
	Teacher string // who labelled it, and how
	Records int
	Torn    bool // it ends in part of a block, which does not count
}

// A dataFile is open for reading its blocks, by any number of goroutines.
type dataFile struct {
	*os.File
	Info
	version uint16
	blocks  int
}

func open(path string) (*dataFile, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	opened, err := inspect(f)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return opened, nil
}

func inspect(in *os.File) (*dataFile, error) {
	stat, err := in.Stat()
	if err != nil {
		return nil, err
	}
	if !stat.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", in.Name())
	}
	b := make([]byte, headerSize)
	if _, err := in.ReadAt(b, 0); err != nil {
		return nil, fmt.Errorf("%s is not gatechess training data: it lacks the header", in.Name())
	}
	version, teacher, err := format.CutHeader(b)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Name(), err)
	}
	f := &dataFile{File: in, Info: Info{Teacher: strings.TrimRight(string(teacher), "\x00")}, version: version}
	body := stat.Size() - headerSize
	if version == 1 {
		f.Records, f.Torn = int(body/int64(recordSizeV1)), body%int64(recordSizeV1) != 0
		f.blocks = (f.Records + blockRecordsV1 - 1) / blockRecordsV1
		return f, nil
	}
	f.blocks, f.Torn = int(body/blockSize), body%blockSize != 0
	if f.blocks == 0 {
		return f, nil
	}
	last, first, err := f.readBlock(nil, f.blocks-1)
	f.Records = first + len(last)
	if err == nil && (first < 0 || f.Records > f.blocks*blockSize/4) {
		err = f.damaged(f.blocks-1, errors.New("blocks before it are missing"))
	}
	return f, err
}

func (f *dataFile) damaged(block int, cause error) error {
	return fmt.Errorf("%s is damaged in block %d: %w", f.Name(), block+1, cause)
}

// readBlock appends a block's records, and returns how many lie before them.
func (f *dataFile) readBlock(records []Record, i int) (_ []Record, first int, err error) {
	if f.version == 1 {
		first = i * blockRecordsV1
		b := make([]byte, min(blockRecordsV1, f.Records-first)*recordSizeV1)
		_, err = f.ReadAt(b, headerSize+int64(first)*int64(recordSizeV1))
		if err == nil {
			records, err = decodeBlockV1(records, b)
		}
	} else {
		var b [blockSize]byte
		_, err = f.ReadAt(b[:], headerSize+int64(i)*blockSize)
		if err == nil {
			records, first, err = decodeBlock(records, b[:])
		}
	}
	if err != nil {
		return nil, 0, f.damaged(i, err)
	}
	return records, first, nil
}

// blockOf returns the block that has a record.
func (f *dataFile) blockOf(record int) (block int, err error) {
	var scratch []Record
	block = sort.Search(f.blocks, func(i int) bool {
		records, first, failure := f.readBlock(scratch[:0], i)
		scratch, err = records, cmp.Or(err, failure)
		return first+len(records) > record
	})
	return block, err
}

// each gives use the records from one to the last, a block at a time.
func (f *dataFile) each(from int, use func([]Record) error) error {
	var records []Record
	start, err := f.blockOf(from)
	for i := start; i < f.blocks && err == nil; i++ {
		var first int
		records, first, err = f.readBlock(records[:0], i)
		if err != nil {
			break
		}
		if first > from || i > start && first != from {
			return f.damaged(i, errors.New("it does not follow the block before it"))
		}
		err = use(records[from-first:])
		from = first + len(records)
	}
	return err
}

// Stat describes a file.
func Stat(path string) (Info, error) {
	f, err := open(path)
	if err != nil {
		return Info{}, err
	}
	return f.Info, f.Close()
}

// Read returns all the records of a file.
func Read(path string) (all []Record, err error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	err = f.each(0, func(records []Record) error { all = append(all, records...); return nil })
	return all, errors.Join(err, f.Close())
}
