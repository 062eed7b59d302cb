package capture

import "github.com/gatechess/gatechess/chess"

// legalROM is LEG_ROM: where each man could take from each square of an empty board.
// attackedByROM is ATTACKED_BY: the squares from which any man could take on a square.
var legalROM, attackedByROM = func() (legal [16][64]uint64, attackedBy [64]uint64) {
	for piece := range chess.Piece(16) {
		for from := range 64 {
			for to := range 64 {
				if from != to && takes(piece, to%8-from%8, to/8-from/8) {
					legal[piece][from] |= 1 << to
					attackedBy[to] |= 1 << from
				}
			}
		}
	}
	return legal, attackedBy
}()

func takes(piece chess.Piece, files, ranks int) bool {
	straight, diagonal, distance := files*ranks == 0, files*files == ranks*ranks, files*files+ranks*ranks
	switch piece.Type() {
	case chess.Pawn:
		return diagonal && ranks == 1-2*int(piece.Color())
	case chess.Knight:
		return distance == 5
	case chess.Bishop:
		return diagonal
	case chess.Rook:
		return straight
	case chess.Queen:
		return straight || diagonal
	}
	return piece.Type() == chess.King && distance <= 2
}

// arrayLogic is Figure 3.1, and rtl/capture/array_logic.sv. A signal spreads from the source
// to all eight neighbours, but only over the squares of moves, and only through empty ones.
func arrayLogic(source, moves, friendly, enemy uint64) (asserted uint64) {
	const notA, notH = 0xfefefefefefefefe, 0x7f7f7f7f7f7f7f7f
	var reached uint64
	for sending := source; sending != 0; {
		row := sending | sending<<1&notA | sending>>1&notH
		comeIn := (row | row<<8 | row>>8) & moves &^ reached
		reached, sending = reached|comeIn, comeIn&^(friendly|enemy)
	}
	return reached &^ friendly
}
