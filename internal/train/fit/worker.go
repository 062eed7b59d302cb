package fit

import (
	"math/bits"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/nnue"
	"github.com/gatechess/gatechess/internal/train/dataset"
)

// chunk is the positions that go through the network together: enough to be worth
// loading a tile of weights, and few enough that their sums stay in the cache.
const chunk = 256

// A view is the board as one side sees it: the offsets of its rows in a tile.
type view struct {
	rows [32]uint32
	men  int
}

// A worker is one thread's share of a batch.
type worker struct {
	*model
	kernel    kernel
	gradients []float32

	records [chunk]dataset.Record
	views   [2 * chunk]view // of the side to move, then of the other
	sums    []float32       // for each position, the hidden sums of both views
	users   [nnue.Inputs + 1][]uint32
}

func newWorker(m *model, k kernel) *worker {
	w := &worker{model: m, kernel: k, gradients: floats(m.size())}
	w.sums = floats(chunk * w.stride())
	return w
}

// stride is from one position's sums to the next one's. The spare cache line keeps a
// tile's columns from all falling into the same few sets of the cache.
func (w *worker) stride() int { return 2*w.hidden + 16 }

func (w *worker) sumsOffset(view int) int { return view/2*w.stride() + view%2*w.hidden }

// look fills in both views of a record.
func look(r *dataset.Record, us, them *view) {
	var pieces [32]chess.Piece
	var squares [32]chess.Square
	var kings [16]chess.Square // by piece; the other slots spare a branch
	men := 0
	for i := 0; i < len(r.Board); i += 2 {
		ranks := uint64(r.Board[i])<<32 | uint64(r.Board[i+1])
		for rest := (ranks | ranks>>1 | ranks>>2) & 0x1111111111111111; rest != 0; rest &= rest - 1 {
			shift := bits.TrailingZeros64(rest) & 63
			piece, square := chess.Piece(ranks>>shift&15), chess.Square(8*(6-i)+(shift/4^7))
			pieces[men&31], squares[men&31], kings[piece&15] = piece, square, square
			men++
		}
	}
	for i, v := range [...]*view{us, them} {
		side := r.Turn ^ chess.Color(i)
		orientation := nnue.Orientation(side, kings[chess.NewPiece(side, chess.King)&15])
		for man, piece := range pieces[:men] {
			v.rows[man] = uint32(nnue.Feature(side, orientation, piece, squares[man]) * tile)
		}
		v.men = men
	}
}

// pass returns the summed loss of the first n records and, if learn, adds to the gradients.
func (w *worker) pass(n int, learn bool) (total float64) {
	views := w.views[:2*n]
	for i := range n {
		look(&w.records[i], &views[2*i], &views[2*i+1])
	}
	for t := range w.tiles() {
		table := w.weights[t*tileSize:]
		for i := range views {
			w.kernel.sumRows(w.sums[w.sumsOffset(i)+t*tile:], table[biasRow*tile:], table, views[i].rows[:views[i].men])
		}
	}
	for i := range n {
		output := nnue.Output(views[2*i].men, w.outputs)
		sums, weights, bias := w.sums[w.sumsOffset(2*i):][:2*w.hidden], w.outputWeights(output), w.outputBias(output)
		loss, slope := dataset.Loss(float64(w.kernel.forward(sums, w.weights[weights:])+w.weights[bias]), w.records[i].Centipawns)
		total += loss
		if learn {
			w.kernel.backward(sums, w.weights[weights:], w.gradients[weights:], float32(slope))
			w.gradients[bias] += float32(slope)
		}
	}
	if learn {
		w.gather(views)
	}
	return total
}

// gather adds to each row's gradient the slopes of the views that used the row. Going
// row by row, it only loads, and writes each row once.
func (w *worker) gather(views []view) {
	for row := range w.users {
		w.users[row] = w.users[row][:0]
	}
	for i := range views {
		offset := uint32(w.sumsOffset(i))
		for _, row := range views[i].rows[:views[i].men] {
			w.users[row/tile] = append(w.users[row/tile], offset)
		}
		w.users[biasRow] = append(w.users[biasRow], offset)
	}
	for t := range w.tiles() {
		for row, users := range &w.users {
			if gradient := w.gradients[t*tileSize+row*tile:]; len(users) > 0 {
				w.kernel.sumRows(gradient, gradient, w.sums[t*tile:], users)
			}
		}
	}
}
