package modern

import (
	"runtime"
	"sync/atomic"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/search"
)

// A line is a sequence of moves that needs no allocation.
type line struct {
	length int
	moves  [maxPly]chess.Move
}

// join makes the line m followed by rest.
func (l *line) join(m chess.Move, rest *line) {
	l.moves[0] = m
	l.length = 1 + copy(l.moves[1:], rest.moves[:rest.length])
}

// A frame is one ply of the line being searched.
type frame struct {
	position      chess.Position
	ttKey         uint64
	ply           int
	before, after *frame
	reversible    int // plies back to the last capture, pawn move or null move

	eval        int // static, or noScore in check
	correction  int // the part of that from the correction histories
	corrections [correctionKinds]*int16

	// The move being tried.
	move      chess.Move
	pieceTo   pieceTo
	noisy     bool
	ttPV      bool // the node is, or once was, on the principal variation
	tried     int  // moves so far, this one included
	reduction int

	killer   chess.Move
	excluded chess.Move // while the TT move is tested for being singular
	cutoffs  int        // since the node two plies up began

	continuations [len(continuationPlies)]*continuation
	threats       threats

	pv     line
	picker picker
}

func (f *frame) madeQuietMove() bool { return f.move != chess.NoMove && !f.noisy }

// framesBefore is how far a node looks back from the root.
const framesBefore = 4

// A worker is one thread of the search. It shares only the transposition table and the stop.
type worker struct {
	*run
	histories
	learnt  bool // the histories are not empty
	network *nnue.Stack
	frames  [framesBefore + maxPly + 3]frame
	keys    []uint64 // of the game since its last irreversible move, and then of the line
	rootKey int      // the root's index in keys

	timer     *search.Timer // nil but in the first thread
	nodes     uint64
	published atomic.Uint64 // nodes, for the other threads
	others    uint64        // the other threads' nodes, when last asked
	stopped   bool

	roots     []rootMove
	rank      int // of the line being searched, with multipv
	rootDepth int
	selDepth  int
	noNullPly int // a null move is not tried above this ply, while one is verified
	// exhaustive turns off all that prunes by guesswork, to prove or disprove a mate.
	exhaustive bool
	keySalt    uint64 // keeps such a search's TT entries apart
}

func newWorker(n *nnue.Network) *worker {
	w := &worker{network: nnue.NewStack(n, maxPly)}
	w.forget() // pages the histories in
	for i := range w.frames {
		f := &w.frames[i]
		f.ply, f.eval = i-framesBefore, noScore
		f.before, f.after = &w.frames[max(i-1, 0)], &w.frames[min(i+1, len(w.frames)-1)]
	}
	return w
}

func (w *worker) forget() { w.histories, w.learnt = histories{}, false }

func (w *worker) root() *frame { return &w.frames[framesBefore] }

// prepare sets the worker up for a search.
func (w *worker) prepare(r *run) {
	w.run, w.timer, w.learnt = r, nil, true
	w.nodes, w.others, w.stopped, w.exhaustive, w.keySalt, w.noNullPly = 0, 0, false, false, 0, 0
	w.published.Store(0)
	w.keys = append(append(w.keys[:0], r.gameKeys...), make([]uint64, maxPly)...)
	w.rootKey = len(r.gameKeys) - 1
	w.roots = append(w.roots[:0], r.rootMoves...)
	for i := range w.frames {
		w.frames[i].killer, w.frames[i].cutoffs = chess.NoMove, 0
	}
	w.setRoot(&r.position)
}

func (w *worker) setRoot(p *chess.Position) {
	root := w.root()
	root.position, root.reversible = *p, w.rootKey
	root.ttKey = w.key(root)
	w.network.Set(0, &root.position)
}

// play makes m, or for NoMove a null move, into the frame after f.
func (w *worker) play(f *frame, m chess.Move) *frame {
	next := f.after
	next.position = f.position
	f.move, f.reduction = m, 0
	if m == chess.NoMove {
		_ = next.position.Pass() // never tried in check
		f.pieceTo, f.noisy, next.reversible = noPieceTo, false, 0
	} else {
		f.pieceTo, f.noisy = pieceToOf(&f.position, m), isNoisy(&f.position, m)
		next.position.PlayUnchecked(m)
		next.reversible = min(f.reversible+1, next.position.HalfmoveClock())
	}
	next.ttKey = w.key(next)
	prefetch(w.table.bucket(next.ttKey))
	w.keys[w.rootKey+next.ply] = next.position.Hash()
	w.network.Set(next.ply, &next.position)
	w.countNode()
	return next
}

// key is the position's key in the transposition table. Near the fifty-move limit the clock is
// part of it, or draws by that rule would be taken for the position's value.
func (w *worker) key(f *frame) uint64 {
	const clockMatters, clockStep = 40, 8
	key := f.position.Hash() ^ w.keySalt
	if clock := f.position.HalfmoveClock(); clock >= clockMatters {
		key ^= uint64(clock/clockStep) * 0x9e3779b97f4a7c15
	}
	return key
}

// countNode also finds out whether the search is to stop.
func (w *worker) countNode() {
	const sharePeriod = 256
	w.nodes += uint64(count(!w.stopped))
	if w.nodes%sharePeriod == 0 {
		w.shareNodes()
	}
	if w.timer != nil && w.timer.Expired(w.nodes+w.others) {
		w.stopped = true
	}
}

func (w *worker) shareNodes() {
	w.published.Store(w.nodes)
	if w.timer == nil {
		if w.crowded {
			runtime.Gosched() // the first thread keeps the clock, and must not wait for a core
		}
		w.stopped = w.stop.Load()
		return
	}
	w.others = 0
	for _, other := range w.workers[1:] {
		w.others += other.published.Load()
	}
}
