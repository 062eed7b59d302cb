package book

import (
	"bufio"
	"bytes"
	"cmp"
	"container/heap"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

const (
	runLength  = 1 << 20 // plays of 16 bytes
	readBuffer = 8 << 10 // for each run of the merge
)

// A play is a move of one game.
type play struct {
	key        uint64
	code       uint16
	halfPoints uint8
}

func (p play) compare(q play) int {
	if p.key != q.key {
		return cmp.Compare(p.key, q.key)
	}
	return cmp.Compare(p.code, q.code)
}

// A total is the sum of the plays of one move.
type total struct {
	move              play
	games, halfPoints uint64
}

// A tally adds plays up by an external merge sort, so that its memory does not grow with them.
type tally struct {
	pending []play   // its capacity is the length of a run
	file    *os.File // the sorted runs, one after another; nil before the first
	ends    []int64  // of each run
}

func (t *tally) add(p play) error {
	if len(t.pending) == cap(t.pending) {
		if err := t.spill(); err != nil {
			return fmt.Errorf("cannot keep the counts in a temporary file; TMPDIR (TMP on Windows) chooses its folder: %w", err)
		}
	}
	t.pending = append(t.pending, p)
	return nil
}

func (t *tally) spill() (err error) {
	if t.file == nil {
		if t.file, err = os.CreateTemp("", "gatechess-book-"); err != nil {
			return err
		}
		_ = os.Remove(t.file.Name()) // so that even a kill leaves nothing; Windows waits for close
	}
	if err := t.writeRun(t.file); err != nil {
		return err
	}
	end, err := t.file.Seek(0, io.SeekCurrent)
	t.ends = append(t.ends, end)
	return err
}

func (t *tally) close() {
	if t.file != nil {
		_ = t.file.Close()
		_ = os.Remove(t.file.Name())
	}
}

// writeRun writes the totals of the pending plays in order, and forgets the plays.
func (t *tally) writeRun(w io.Writer) error {
	slices.SortFunc(t.pending, play.compare)
	out := bufio.NewWriterSize(w, 1<<16)
	var games, halfPoints uint64
	var record []byte
	for i, p := range t.pending {
		games++
		halfPoints += uint64(p.halfPoints)
		if i+1 < len(t.pending) && p.compare(t.pending[i+1]) == 0 {
			continue
		}
		record = binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(record[:0], p.key), p.code)
		record = binary.AppendUvarint(binary.AppendUvarint(record, games), halfPoints)
		_, _ = out.Write(record) // Flush reports a failure
		games, halfPoints = 0, 0
	}
	t.pending = t.pending[:0]
	return out.Flush()
}

// A run reads what writeRun has written.
type run struct {
	in   *bufio.Reader
	head total
	move [10]byte
}

func (r *run) advance() (err error) {
	if _, err = io.ReadFull(r.in, r.move[:]); err != nil {
		return err
	}
	r.head.move = play{key: binary.BigEndian.Uint64(r.move[:]), code: binary.BigEndian.Uint16(r.move[8:])}
	if r.head.games, err = binary.ReadUvarint(r.in); err == nil {
		r.head.halfPoints, err = binary.ReadUvarint(r.in)
	}
	return err
}

// runs is a heap, by their heads.
type runs []*run

func (h runs) Len() int           { return len(h) }
func (h runs) Less(i, j int) bool { return h[i].head.move.compare(h[j].head.move) < 0 }
func (h runs) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *runs) Push(r any)        { *h = append(*h, r.(*run)) }

func (h *runs) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// open returns every run at its first total. The last one stays in memory.
func (t *tally) open() (all runs, err error) {
	var sources []io.Reader
	start := int64(0)
	for _, end := range t.ends {
		sources = append(sources, io.NewSectionReader(t.file, start, end-start))
		start = end
	}
	if len(t.pending) > 0 {
		last := bytes.NewBuffer(make([]byte, 0, 12*len(t.pending)))
		err = t.writeRun(last)
		sources = append(sources, last)
	}
	t.pending = nil
	for i := 0; err == nil && i < len(sources); i++ {
		r := &run{in: bufio.NewReaderSize(sources[i], readBuffer)}
		err = r.advance()
		heap.Push(&all, r)
	}
	return all, err
}

// merge gives use the totals of each position, in the order of the keys. It is the tally's last use.
func (t *tally) merge(use func([]total) error) error {
	all, err := t.open()
	var position []total
	for err == nil && len(all) > 0 {
		next := all[0].head
		if n := len(position); n > 0 && position[n-1].move == next.move {
			position[n-1].games += next.games
			position[n-1].halfPoints += next.halfPoints
		} else {
			position = append(position, next)
		}
		switch err := all[0].advance(); {
		case errors.Is(err, io.EOF):
			heap.Pop(&all)
		case err != nil:
			return err
		default:
			heap.Fix(&all, 0)
		}
		if len(all) == 0 || all[0].head.move.key != next.move.key {
			err = use(position)
			position = position[:0]
		}
	}
	return err
}
