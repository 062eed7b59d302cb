package modern

import "github.com/gatechess/gatechess/chess"

const (
	correctionBits  = 14
	correctionKinds = 5
	mostCorrection  = 1024
)

// corrections are the correction histories: how far searches have ended from the static
// evaluation. They are by the side to move, and by the pawns, White's pieces, Black's pieces, the
// last two moves, and the opponent's last two.
type corrections [2][correctionKinds][1 << correctionBits]int16

func correctionSlot(x, y uint64) uint64 {
	const a, b, c = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93
	h := x*a + y*b
	return (h ^ h>>32) * c >> (64 - correctionBits)
}

// correction points the frame at its position's entries, and returns what they add to the evaluation.
func (w *worker) correction(f *frame) int {
	p := &f.position
	pawns, white, black := uint64(p.ByType(chess.Pawn)), uint64(p.ByColor(chess.White)), uint64(p.ByColor(chess.Black))
	heavy := uint64(p.ByType(chess.Rook) | p.ByType(chess.Queen))
	tables, found, last := &w.corrections[p.Turn()&1], &f.corrections, uint64(f.before.pieceTo)
	found[0] = &tables[0][correctionSlot(pawns&white, pawns&black>>8)]
	found[1] = &tables[1][correctionSlot(white&^pawns, white&heavy)]
	found[2] = &tables[2][correctionSlot(black&^pawns>>32|black&^pawns<<32, black&heavy>>32|black&heavy<<32)]
	found[3] = &tables[3][correctionSlot(last, uint64(f.before.before.pieceTo))]
	found[4] = &tables[4][correctionSlot(last, uint64(f.before.before.before.pieceTo))]
	return (pawnCorrection*int(*found[0]) + pieceCorrection*(int(*found[1])+int(*found[2])) +
		continuationCorrection*int(*found[3]) + followUpCorrection*int(*found[4])) / 1024
}

// updateCorrections learns from the gap between a search and the static evaluation.
func (f *frame) updateCorrections(gap, depth int) {
	bonus := min(max(gap*depth*correctionRate/1024, -mostCorrection/4), mostCorrection/4)
	for _, c := range &f.corrections {
		updateHistory(c, bonus, mostCorrection)
	}
}
