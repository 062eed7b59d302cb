package fit

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

// chunk is the positions that go through the network together: enough to be worth
// loading a tile of weights and gradients, and few enough that a tile of their accumulators stays in the cache.
const chunk = 1024

// A sample is a record as the network takes it.
type sample struct {
	record *dataset.Record
	views  [2]nnue.Perspective // of the side to move, then of the other
	men    uint8
}

// A worker is one thread's share of a batch.
type worker struct {
	*model
	resultWeight float64
	perspectives nnue.Perspectives

	gradients, headGradients []float32
	used                     []bool // the rows that have gradients

	samples, sorted []sample
	// Of the chunk at hand:
	active       [2][chunk][32]uint32 // each view's rows, as offsets in a tile
	buckets      [chunk][2]int        // each view's place in the chip's head
	accumulators []int16              // in the backward pass, the deltas at them
	deltas       matrix               // at the layer that takes the accumulators
	users        []uint32             // for each row in turn, the accumulators that it is in
	ends         []uint32             // of each row's part of users
	dense
}

func newWorker(m *model, resultWeight float64) *worker {
	w := &worker{
		model: m, resultWeight: resultWeight, perspectives: m.Perspectives(),
		gradients: nnue.Aligned[float32](len(m.rows)), headGradients: nnue.Aligned[float32](m.headsSize()), used: make([]bool, m.BiasRow()+1),
		deltas: newMatrix(chunk+group, nnue.L1Size), users: make([]uint32, 2*chunk*33), ends: make([]uint32, m.BiasRow()+1), dense: newDense(m.Hidden),
	}
	w.accumulators = nnue.Aligned[int16](w.offset(chunk, 0))
	return w
}

// offset is that of an accumulator. The spare cache line keeps a tile's columns from all
// falling into the same few sets of the cache.
func (w *worker) offset(i, view int) int { return i*(2*w.Hidden+32) + view*w.Hidden }

func (w *worker) accumulator(i, view int) []int16 {
	return w.accumulators[w.offset(i, view):][:w.Hidden]
}

// twoRanks returns 16 squares of a board, a nibble each, and the low bits of those with a man.
func twoRanks(b *chess.Packed, i int) (nibbles, men uint64) {
	nibbles = uint64(b[i])<<32 | uint64(b[i+1])
	return nibbles, (nibbles | nibbles>>1 | nibbles>>2) & 0x1111111111111111
}

func squareOf(i, shift int) chess.Square { return chess.Square(8*(6-i)+(shift/4^7)) & 63 }

func (w *worker) sampleOf(r *dataset.Record) sample {
	s := sample{record: r}
	for i := 0; i < len(r.Board); i += 2 {
		nibbles, men := twoRanks(&r.Board, i)
		s.men += uint8(bits.OnesCount64(men))
		for kings := men & (nibbles >> 1) & (nibbles >> 2); kings != 0; kings &= kings - 1 {
			shift := bits.TrailingZeros64(kings) & 63
			side := chess.Color(nibbles >> shift >> 3 & 1)
			s.views[(side^r.Turn)&1] = w.perspectives[side][squareOf(i, shift)]
		}
	}
	return s
}

// sortInto is a counting sort.
func sortInto(sorted, samples []sample, key func(*sample) uint8) {
	var next [257]int32
	for i := range samples {
		next[int(key(&samples[i]))+1]++
	}
	for i := range 256 {
		next[i+1] += next[i]
	}
	for i := range samples {
		k := key(&samples[i])
		sorted[next[k]] = samples[i]
		next[k]++
	}
}

// sweep returns the summed loss of the records and, if learn, adds to the gradients. Positions
// with the same king buckets go together, since they need the same rows.
func (w *worker) sweep(records []dataset.Record, learn bool) (total float64) {
	w.samples = w.samples[:0]
	for i := range records {
		w.samples = append(w.samples, w.sampleOf(&records[i]))
	}
	clear(w.used)
	if w.gatemaster { // whose neighbours must stay together
		for part := range slices.Chunk(w.samples, chunk) {
			total += w.pass(part, learn)
		}
		return total
	}
	w.sorted = slices.Grow(w.sorted[:0], len(records))[:len(records)]
	sortInto(w.sorted, w.samples, func(s *sample) uint8 {
		us, them := s.views[0].Bucket, s.views[1].Bucket
		return min(us, them)<<4 | max(us, them)
	})
	for part := range slices.Chunk(w.sorted, chunk) {
		samples := w.samples[:len(part)]
		sortInto(samples, part, func(s *sample) uint8 { return s.men })
		total += w.pass(samples, learn)
	}
	return total
}

// pass is sweep for a chunk, in the order of its outputs.
func (w *worker) pass(samples []sample, learn bool) (total float64) {
	for i := range samples {
		w.listRows(i, &samples[i])
	}
	for t := range w.tiles() {
		table, bias := w.rows[w.row(t, 0):], w.rows[w.row(t, w.BiasRow()):]
		for view := range w.active {
			for i := range samples {
				w.kernel.sumRows(w.accumulators[w.offset(i, view)+t*tile:], bias, table, w.active[view][i][:samples[i].men])
			}
		}
	}
	forward, backward := w.forwardOneLayer, w.backwardOneLayer
	if w.Layers == 3 {
		forward, backward = w.forwardDense, w.backwardDense
	} else if w.gatemaster {
		forward, backward = w.forwardPairs, w.backwardPairs
	}
	w.eachGroup(samples, func(first, end, output int) { total += forward(samples, first, end, output, learn) })
	if learn {
		scale := w.deltaScale(len(samples))
		w.eachGroup(samples, func(first, end, output int) { backward(first, end, output, scale) })
		w.gather(samples, 256.0/nnue.HiddenOne/scale)
	}
	return total
}

func (w *worker) listRows(at int, s *sample) {
	us, them, n := &w.active[0][at], &w.active[1][at], 0
	var material uint32
	for i := 0; i < len(s.record.Board); i += 2 {
		nibbles, men := twoRanks(&s.record.Board, i)
		for ; men != 0; men &= men - 1 {
			shift := bits.TrailingZeros64(men) & 63
			piece, square := chess.Piece(nibbles>>shift), squareOf(i, shift)
			us[n&31], them[n&31] = uint32(s.views[0].Row(piece, square)*tile), uint32(s.views[1].Row(piece, square)*tile)
			n, material = n+1, material+chipMaterial[piece&15]
		}
	}
	if w.gatemaster {
		w.noteBuckets(at, material, s.record.Turn)
	}
}

// eachGroup calls use for runs of samples with the same output.
func (w *worker) eachGroup(samples []sample, use func(first, end, output int)) {
	for first, end := 0, 0; first < len(samples); first = end {
		output := w.Output(int(samples[first].men))
		for end < min(first+group, len(samples)) && w.Output(int(samples[end].men)) == output {
			end++
		}
		use(first, end, output)
	}
}

// mostSummed is the deltas that are added up in 16 bits.
const mostSummed = 256

// deltaScale fits the deltas at the accumulators into 16 bits, which halves the work of adding
// them up: typical ones are far above the rounding, and their sums far below the limit.
func (w *worker) deltaScale(samples int) float32 {
	const typical = 500
	var square float64
	for i := range samples {
		row := w.deltas.row(i, nnue.L1Size)
		square += float64(w.kernel.dot(row, row))
	}
	return float32(typical / (math.Sqrt(square/float64(samples)*w.headSquare) + 1e-12))
}

// gather adds to each row's gradient the deltas at the accumulators that the row is in. Going
// row by row, it only loads, and writes each row once.
func (w *worker) gather(samples []sample, scale float32) {
	ends, biasRow := w.ends, w.BiasRow()
	clear(ends)
	for view := range w.active {
		for i := range samples {
			for _, row := range w.active[view][i][:samples[i].men] {
				ends[row/tile]++
			}
		}
	}
	var rows [16*nnue.Features + 1]uint16 // those that are used
	count, start := 0, uint32(0)
	ends[biasRow] = uint32(2 * len(samples))
	for row, users := range ends {
		ends[row], start = start, start+users
		rows[count] = uint16(row)
		count += int(min(users, 1))
	}
	for view := range w.active {
		for i := range samples {
			offset := uint32(w.offset(i, view))
			for _, row := range w.active[view][i][:samples[i].men] {
				w.users[ends[row/tile]] = offset
				ends[row/tile]++
			}
			w.users[ends[biasRow]] = offset
			ends[biasRow]++
		}
	}
	for t := range w.tiles() {
		start := uint32(0)
		for _, row := range rows[:count] {
			for end := ends[row]; start < end; start += mostSummed {
				w.kernel.gather(w.gradients[w.row(t, int(row)):], w.accumulators[t*tile:], w.users[start:min(start+mostSummed, end)], scale)
			}
			start, w.used[row] = ends[row], true
		}
	}
}
