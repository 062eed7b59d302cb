package syzygy

import (
	"errors"

	"golang.org/x/exp/mmap"
)

// The flags of a part.
const (
	blackToMove = 1 << iota
	hasDistances
	winsInPlies
	lossesInPlies
	wideDistances
	allTheSame = 128
)

// A part is a value for each index. Recursive pairing has replaced frequent pairs of symbols by
// new ones, and the symbols are in a canonical Huffman code, in blocks of one size.
type part struct {
	indexer
	flags int
	same  int // every value, with allTheSame

	shortest int    // the bits of a code
	lengths  int64  // of blocks, with padding
	codes    []code // by their bits, from the shortest
	symbols  []symbol

	// A landmark says where the value in the middle of every span of indices is.
	spanBits, blockBits              int
	landmarks, blocks                int64
	landmarksAt, lengthsAt, blocksAt int64

	distances [4][]uint16 // what a DTZ file's values stand for: in a win, a loss, a cursed win and a blessed loss
}

const landmarkSize = 4 + 2 // a block, and the values before it there

// A code stands for those of one length, which count up from the least as their symbols do.
type code struct {
	least  uint64 // at the top of the word
	symbol int
}

// A symbol is a value, or the values of left followed by those of right.
type symbol struct {
	left, right uint16
	values      int32
}

const isValue = 0xfff // in place of right

func (p *part) parseCode(in *cursor) error {
	if p.flags = in.byte(); p.flags&allTheSame != 0 {
		p.same = in.byte()
		return nil
	}
	p.blockBits, p.spanBits = in.byte(), in.byte()
	padding := in.byte()
	p.blocks = int64(in.uint32())
	longest := in.byte()
	p.shortest = in.byte()
	if p.shortest < 1 || longest < p.shortest || longest > 32 || p.blockBits > 20 || p.spanBits < 1 || p.spanBits > 40 {
		return errors.New("its code is impossible")
	}
	p.lengths, p.landmarks = p.blocks+int64(padding), int64((p.size-1)>>p.spanBits+1)

	p.codes = make([]code, longest-p.shortest+1)
	for i := range p.codes {
		p.codes[i].symbol = in.uint16()
	}
	// Longer codes have lower numbers, and stand for lower symbols.
	for i, least := len(p.codes)-2, 0; i >= 0; i-- {
		least = (least + p.codes[i].symbol - p.codes[i+1].symbol) / 2
		p.codes[i].least = uint64(least) << (64 - p.shortest - i)
	}

	p.symbols = make([]symbol, in.uint16())
	for i := range p.symbols {
		both := in.uint16() | in.byte()<<16
		p.symbols[i] = symbol{left: uint16(both & 0xfff), right: uint16(both >> 12)}
	}
	in.skip(int64(len(p.symbols) & 1))
	for i := range p.symbols {
		if !p.countValues(uint16(i)) {
			return errors.New("a symbol is made of itself")
		}
	}
	return nil
}

func (p *part) countValues(i uint16) (ok bool) {
	const counting, most = -1, 1 << 16
	s := &p.symbols[i]
	switch {
	case s.right == isValue:
		s.values = 1
	case s.values == 0:
		s.values = counting
		if p.countValues(s.left) && p.countValues(s.right) {
			s.values = p.symbols[s.left].values + p.symbols[s.right].values
		}
	}
	return s.values > 0 && s.values <= most
}

func (p *part) parseDistances(in *cursor) {
	if p.flags&hasDistances == 0 {
		return
	}
	read := in.byte
	if p.flags&wideDistances != 0 {
		in.align(2)
		read = in.uint16
	}
	for i := range p.distances {
		p.distances[i] = make([]uint16, read())
		for j := range p.distances[i] {
			p.distances[i][j] = uint16(read())
		}
	}
}

// plies turns a DTZ file's value into plies.
func (p *part) plies(value int, result WDL) int {
	if p.flags&hasDistances != 0 {
		value = int(p.distances[count(result < Draw)+2*count(result == CursedWin || result == BlessedLoss)][value])
	}
	if result == Win && p.flags&winsInPlies != 0 || result == Loss && p.flags&lossesInPlies != 0 {
		return value
	}
	return 2 * value
}

func (p *part) value(file *mmap.ReaderAt, index uint64) int {
	if p.flags&allTheSame != 0 {
		return p.same
	}
	// Go from the nearest landmark to the block.
	in := cursor{file, p.landmarksAt + landmarkSize*int64(index>>p.spanBits)}
	block, span := int64(in.uint32()), int64(1)<<p.spanBits
	before := int64(in.uint16()) + int64(index)&(span-1) - span/2
	valuesIn := func(block int64) int64 {
		in.at = p.lengthsAt + 2*block
		return int64(in.uint16()) + 1
	}
	for before < 0 {
		block--
		before += valuesIn(block)
	}
	for n := valuesIn(block); before >= n; n = valuesIn(block) {
		before, block = before-n, block+1
	}

	// Pass the symbols before the value, and then the halves of its own.
	in.at = p.blocksAt + block<<p.blockBits
	var bits uint64
	var s symbol
	for held := 0; ; before -= int64(s.values) {
		for ; held < 32; held += 8 {
			bits |= uint64(in.byte()) << (56 - held)
		}
		extra := 0
		for bits < p.codes[extra].least {
			extra++
		}
		c, length := p.codes[extra], p.shortest+extra
		s = p.symbols[c.symbol+int((bits-c.least)>>(64-length))]
		if before < int64(s.values) {
			break
		}
		bits, held = bits<<length, held-length
	}
	for s.right != isValue {
		if left := p.symbols[s.left]; before < int64(left.values) {
			s = left
		} else {
			before, s = before-int64(left.values), p.symbols[s.right]
		}
	}
	return int(s.left)
}

// A cursor reads little-endian numbers, and panics beyond the end; see [table.catch].
type cursor struct {
	file *mmap.ReaderAt
	at   int64
}

func (c *cursor) byte() int {
	c.at++
	return int(c.file.At(int(c.at - 1)))
}

func (c *cursor) uint16() int    { return c.byte() | c.byte()<<8 }
func (c *cursor) uint32() uint32 { return uint32(c.uint16()) | uint32(c.uint16())<<16 }

func (c *cursor) bytes(n int) []byte {
	read := make([]byte, n)
	for i := range read {
		read[i] = byte(c.byte())
	}
	return read
}

// skip passes a section, and returns where it starts.
func (c *cursor) skip(size int64) int64 {
	c.at += size
	return c.at - size
}

func (c *cursor) align(size int64) { c.at += -c.at & (size - 1) }
