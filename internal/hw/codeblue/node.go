package codeblue

import (
	"github.com/gatechess/gatechess/internal/hw/array"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// typeOf is the bus's number for each of the array's kinds.
var typeOf = [8]word{array.Pawn: 1, array.Knight: 2, array.Bishop: 3, array.Rook: 4, array.Queen: 5, array.King: 6}

// A node is one entry of the model's stack, as in codeblue_node.sv and mask_stack.sv.
type node struct {
	masks array.Masks

	array.Move
	flag  bool // a move, or at least its victim, is stored
	spent bool // the victim has no aggressor left
	solo  bool // only the piece on from may move

	enPassant     bool
	enPassantFile uint8
	castling      uint8 // Black's rights above White's
}

func (n *node) reset() {
	n.masks = array.Masks{}
	n.flag, n.spent, n.solo = false, false, false
}

func (n *node) writeMove(w word) {
	n.From, n.Victim = w.from(), array.Across(w.to(), w.special())
	n.Piece, n.Captured = array.KindOf(w.piece()), array.KindOf(w.captured())
	n.Promotion, n.flag = w.promotion(), w.isMove()
}

// takeVictim stores the winner of find-victim or find-pivot.
func (n *node) takeVictim(w array.Winner, found bool) {
	n.Victim, n.Piece, n.Captured = w.Square, array.Empty, array.Empty
	if w.Priority >= array.Pawn {
		n.Captured = w.Priority
	}
	n.flag, n.spent = found, false
}

func (n *node) rights(black uint8) word {
	enPassant := word(chip.Bit(n.enPassant)) * (wordEnPassant | word(black)*wordWhitePasser)
	return enPassant | word(n.enPassantFile)<<wordPasserShift | word(n.castling)
}

func (n *node) word(black, special uint8) word {
	return word(special)<<wordSpecialShift | squareField(n.From, wordFromShift) | word(n.Promotion)<<wordPromotionShift |
		squareField(array.Across(n.Victim, special), wordToShift) | word(chip.Bit(n.flag))*wordFlag |
		typeOf[n.Piece&7]<<wordPieceShift | typeOf[n.Captured&7]<<wordCapturedShift | n.rights(black)
}
