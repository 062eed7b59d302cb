package modern

import "github.com/gatechess/gatechess/chess"

// A pieceTo is a piece and the square that it goes to.
type pieceTo uint16

const (
	pieceTos  = 16 * 64
	noPieceTo = 0 // before the root, and for a null move
)

func pieceToOf(p *chess.Position, m chess.Move) pieceTo {
	return (pieceTo(p.PieceAt(m.From()))<<6 | pieceTo(m.To())) % pieceTos
}

// A continuation holds how well each move has answered, or followed up, one move.
type continuation [pieceTos]int16

const correctionBits = 14

// histories are what a thread has learnt about moves and about its evaluation.
type histories struct {
	// butterfly is by side, whether the source and the destination are attacked, and the two squares.
	butterfly     [2 * 4][64 * 64]int16
	captures      [pieceTos][8]int16
	continuations [pieceTos]continuation
	// corrections hold how far searches have ended from the static evaluation, by side to
	// move and by pawns, White's pieces, Black's pieces and the last two moves.
	corrections [2][4][1 << correctionBits]int16
}

// updateHistory moves a history by bonus, and less so the nearer it is to its limit.
func updateHistory(h *int16, bonus, limit int) {
	*h += int16(bonus - int(*h)*max(bonus, -bonus)/limit)
}

func historyBonus(depth int) int { return min(bonusPerPly*depth-bonusOffset, mostBonus) }

func (w *worker) butterflyOf(f *frame, m chess.Move) *int16 {
	attacked := f.threats>>m.From()&1<<1 | f.threats>>m.To()&1
	return &w.butterfly[(int(f.position.Turn())<<2|int(attacked))&7][m&4095]
}

func (w *worker) captureHistoryOf(p *chess.Position, m chess.Move) *int16 {
	return &w.captures[pieceToOf(p, m)][victim(p, m)&7]
}

// continuationPlies are the plies back whose moves a quiet move is paired with.
var continuationPlies = [...]int{1, 2, 4}

func (w *worker) quietHistory(f *frame, m chess.Move) int {
	l := pieceToOf(&f.position, m)
	return int(*w.butterflyOf(f, m)) + int(f.continuationHistories[0][l]) + int(f.continuationHistories[1][l]) + int(f.continuationHistories[2][l])/2
}

func (w *worker) updateContinuationHistories(f *frame, l pieceTo, bonus int) {
	for _, c := range f.continuationHistories {
		if c != &w.continuations[noPieceTo] {
			updateHistory(&c[l%pieceTos], bonus, mostHistory)
		}
	}
}

func (w *worker) updateQuietHistories(f *frame, m chess.Move, bonus int) {
	updateHistory(w.butterflyOf(f, m), bonus, mostHistory)
	w.updateContinuationHistories(f, pieceToOf(&f.position, m), bonus)
}

// updateHistories rewards the move that caused a cut-off, and punishes those tried before it.
func (w *worker) updateHistories(f *frame, best chess.Move, depth int, quiets, captures []chess.Move) {
	bonus := historyBonus(depth)
	if isNoisy(&f.position, best) {
		updateHistory(w.captureHistoryOf(&f.position, best), bonus, mostHistory)
	} else {
		f.killer = best
		w.updateQuietHistories(f, best, bonus)
		for _, m := range quiets {
			w.updateQuietHistories(f, m, -bonus)
		}
	}
	for _, m := range captures {
		updateHistory(w.captureHistoryOf(&f.position, m), -bonus, mostHistory)
	}
}

// correction points the frame at its position's entries in the correction histories,
// and returns what they add to the evaluation.
func (w *worker) correction(f *frame) int {
	const a, b, c = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93
	slot := func(x, y uint64) uint64 {
		h := x*a + y*b
		return (h ^ h>>32) * c >> (64 - correctionBits)
	}
	p := &f.position
	pawns, white, black := uint64(p.ByType(chess.Pawn)), uint64(p.ByColor(chess.White)), uint64(p.ByColor(chess.Black))
	heavy := uint64(p.ByType(chess.Rook) | p.ByType(chess.Queen))
	tables := &w.corrections[p.Turn()&1]
	f.corrections[0] = &tables[0][slot(pawns&white, pawns&black>>8)]
	f.corrections[1] = &tables[1][slot(white&^pawns, white&heavy)]
	f.corrections[2] = &tables[2][slot(black&^pawns>>32|black&^pawns<<32, black&heavy>>32|black&heavy<<32)]
	f.corrections[3] = &tables[3][slot(uint64(f.before.pieceTo), uint64(f.before.before.pieceTo))]
	found := &f.corrections
	return (3*int(*found[0]) + 2*int(*found[1]) + 2*int(*found[2]) + 2*int(*found[3])) / (2 * correctionDivisor)
}

// correct learns from the gap between a search and the static evaluation.
func (f *frame) correct(gap, depth int) {
	bonus := min(max(gap*depth/8, -mostCorrection/4), mostCorrection/4)
	for _, c := range f.corrections {
		updateHistory(c, bonus, mostCorrection)
	}
}
