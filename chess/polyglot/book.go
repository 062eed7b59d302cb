package polyglot

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// samples is the number of entries whose order NewBook checks.
const samples = 1024

// A Book finds the moves of a position by binary search, and keeps nothing of the
// file in memory. Any number of goroutines may probe it.
type Book struct {
	file    io.ReaderAt
	entries int64
}

// A Choice is a move that a book offers.
type Choice struct {
	Move   chess.Move
	Weight uint16 // zero means that the move is not to be played
	Learn  uint32
}

// NewBook returns the book in the first size bytes of r, which must stay open.
//
// It returns [ErrInvalidBook] for text, a size that is not a multiple of 16, and keys
// out of order. So that any book opens at once, it checks the order of only 1,024
// entries, spread over the file; a [Reader] checks them all.
func NewBook(r io.ReaderAt, size int64) (*Book, error) {
	if size < 0 {
		return nil, fmt.Errorf("%w: its size is negative", ErrInvalidBook)
	}
	b := &Book{file: r, entries: size / entrySize}
	head := make([]byte, min(size, headSize))
	if err := b.read(head, 0); err != nil {
		return nil, err
	}
	if err := checkHead(head); err != nil {
		return nil, err
	}
	if size%entrySize != 0 {
		return nil, sizeError(size)
	}
	var last uint64
	for i, stride := int64(0), (b.entries+samples-1)/samples; i < b.entries; i += stride {
		e, err := b.entry(i, last, math.MaxUint64)
		if err != nil {
			return nil, err
		}
		last = e.Key
	}
	return b, nil
}

// Probe returns the book's moves for pos, the heaviest first, or none if the position
// is not in the book. Each is legal and comes once: the entries of another position
// with the same key are left out. Keys out of order on its way give [ErrInvalidBook].
// It takes the first of the position's [Keys] that has moves.
func (b *Book) Probe(pos *chess.Position) ([]Choice, error) {
	for _, key := range Keys(pos) {
		if choices, err := b.probe(pos, key); err != nil || choices != nil {
			return choices, err
		}
	}
	return nil, nil
}

func (b *Book) probe(pos *chess.Position, key uint64) ([]Choice, error) {
	first, err := b.find(key)
	if err != nil {
		return nil, err
	}
	var choices []Choice
	for i := first; i < b.entries; i++ {
		e, err := b.entry(i, key, math.MaxUint64)
		if err != nil {
			return nil, err
		}
		if e.Key != key {
			break
		}
		m := e.Move(pos)
		if m != chess.NoMove && !slices.ContainsFunc(choices, func(c Choice) bool { return c.Move == m }) {
			choices = append(choices, Choice{Move: m, Weight: e.Weight, Learn: e.Learn})
		}
	}
	slices.SortStableFunc(choices, func(x, y Choice) int { return cmp.Compare(y.Weight, x.Weight) })
	return choices, nil
}

// find returns the index of the first entry whose key is not below key.
func (b *Book) find(key uint64) (int64, error) {
	low, high := int64(0), b.entries
	least, most := uint64(0), uint64(math.MaxUint64)
	for low < high {
		middle := low + (high-low)/2
		switch e, err := b.entry(middle, least, most); {
		case err != nil:
			return 0, err
		case e.Key < key:
			low, least = middle+1, e.Key
		default:
			high, most = middle, e.Key
		}
	}
	return low, nil
}

// entry reads an entry whose key, going by the entries around it, is from least to most.
func (b *Book) entry(index int64, least, most uint64) (Entry, error) {
	var buf [entrySize]byte
	if err := b.read(buf[:], index*entrySize); err != nil {
		return Entry{}, err
	}
	e := decode(buf[:])
	if e.Key < least || e.Key > most {
		return Entry{}, orderError(index)
	}
	return e, nil
}

func (b *Book) read(p []byte, offset int64) error {
	switch n, err := b.file.ReadAt(p, offset); {
	case n == len(p):
		return nil
	case err == nil, errors.Is(err, io.EOF):
		return fmt.Errorf("%w: it is shorter than its stated size", ErrInvalidBook)
	default:
		return err
	}
}
