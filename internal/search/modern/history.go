package modern

import "github.com/gatechess/gatechess/chess"

// A pieceTo is a piece and the square that it goes to.
type pieceTo uint16

const (
	pieceTos  = 16 * 64
	noPieceTo = 0 // before the root, and for a null move

	mostHistory = 16384
)

func pieceToOf(p *chess.Position, m chess.Move) pieceTo {
	return (pieceTo(p.PieceAt(m.From()))<<6 | pieceTo(m.To())) % pieceTos
}

// A continuation history holds how well each move has answered, or followed up, one move.
type continuation [pieceTos]int16

// continuationPlies are the plies back whose moves a quiet move is paired with.
var continuationPlies = [...]int{1, 2, 4}

// histories are what a thread has learnt about moves and about its evaluation.
type histories struct {
	// butterfly is by side, whether the source and the destination are attacked, and the two squares.
	butterfly [2 * 4][64 * 64]int16
	// captures are by the victim too.
	captures      [pieceTos][8]int16
	continuations [pieceTos]continuation
	corrections   corrections
}

// updateHistory moves a history by bonus, and less so the nearer it is to its limit (gravity).
func updateHistory(h *int16, bonus, limit int) {
	*h += int16(bonus - int(*h)*abs(bonus)/limit)
}

func historyBonus(depth int) int { return min(bonusPerPly*depth-bonusOffset, mostBonus) }
func historyMalus(depth int) int { return min(malusPerPly*depth-malusOffset, mostMalus) }

// setHistoryContext prepares what the quiet histories of a frame are indexed by.
func (w *worker) setHistoryContext(f *frame) {
	f.threats.set(&f.position)
	for i, back := range continuationPlies {
		f.continuations[i] = &w.continuations[w.frames[framesBefore+f.ply-back].pieceTo%pieceTos]
	}
}

func (w *worker) butterflyOf(f *frame, m chess.Move) *int16 {
	attacked := f.threats.all>>m.From()&1<<1 | f.threats.all>>m.To()&1
	return &w.butterfly[(int(f.position.Turn())<<2|int(attacked))&7][m&4095]
}

func (w *worker) captureHistoryOf(p *chess.Position, m chess.Move) *int16 {
	return &w.captures[pieceToOf(p, m)][victim(p, m)&7]
}

func (w *worker) quietHistory(f *frame, m chess.Move) int {
	to := pieceToOf(&f.position, m)
	return (butterflyWeight*int(*w.butterflyOf(f, m)) + counterMoveWeight*int(f.continuations[0][to]) +
		followUpWeight*int(f.continuations[1][to]) + fourPlyWeight*int(f.continuations[2][to])) / 16
}

func (f *frame) updateContinuationHistories(to pieceTo, bonus int) {
	for _, c := range &f.continuations {
		updateHistory(&c[to%pieceTos], bonus, mostHistory)
	}
}

func (w *worker) updateQuietHistories(f *frame, m chess.Move, bonus int) {
	updateHistory(w.butterflyOf(f, m), bonus, mostHistory)
	f.updateContinuationHistories(pieceToOf(&f.position, m), bonus)
}

// updateHistories rewards a node's best move, and punishes those tried before it.
func (w *worker) updateHistories(f *frame, best chess.Move, depth int, quiets, captures []chess.Move) {
	const easyDepth = 3 // up to which a first move's cut-off says little
	bonus, malus := historyBonus(depth), historyMalus(depth)
	if isNoisy(&f.position, best) {
		updateHistory(w.captureHistoryOf(&f.position, best), bonus, mostHistory)
	} else {
		f.killer = best
		if depth > easyDepth || len(quiets) > 0 {
			w.updateQuietHistories(f, best, bonus)
		}
		for _, m := range quiets {
			w.updateQuietHistories(f, m, -malus)
		}
	}
	for _, m := range captures {
		updateHistory(w.captureHistoryOf(&f.position, m), -malus, mostHistory)
	}
}
