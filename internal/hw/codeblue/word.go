package codeblue

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A word is the thesis' move word.
type word uint32

func squareField(square uint8, shift int) word { return word(chip.Transpose(square)) << shift }

func (w word) isMove() bool     { return w&wordFlag != 0 }
func (w word) special() uint8   { return uint8(w >> wordSpecialShift) }
func (w word) from() uint8      { return chip.Transpose(uint8(w >> wordFromShift)) }
func (w word) to() uint8        { return chip.Transpose(uint8(w >> wordToShift)) }
func (w word) promotion() uint8 { return uint8(w>>wordPromotionShift) & 3 }
func (w word) piece() uint8     { return uint8(w>>wordPieceShift) & 7 }
func (w word) captured() uint8  { return uint8(w>>wordCapturedShift) & 7 }

func failed(w word, reply uint8) word {
	return w&^(3<<wordSpecialShift|wordFlag) | word(reply)<<wordSpecialShift
}

// move returns the move in a word whose flag is set.
func (w word) move() chess.Move {
	from, to := chess.Square(w.from()), chess.Square(w.to())
	switch w.special() {
	case moveCastling:
		return chess.NewCastling(from, to)
	case moveEnPassant:
		return chess.NewEnPassant(from, to)
	case movePromotion:
		return chess.NewPromotion(from, to, chess.Knight+chess.PieceType(w.promotion()))
	}
	return chess.NewMove(from, to)
}

// wordOf returns the word of a move. The chip is open loop, so the word must name
// the pieces.
func wordOf(p *chess.Position, m chess.Move) word {
	w := wordFlag | squareField(uint8(m.From()), wordFromShift) | squareField(uint8(m.To()), wordToShift) |
		word(p.PieceAt(m.From()).Type())<<wordPieceShift | word(p.PieceAt(m.To()).Type())<<wordCapturedShift
	switch {
	case m.IsCastling():
		w |= moveCastling << wordSpecialShift
	case m.IsEnPassant():
		w |= moveEnPassant<<wordSpecialShift | word(chess.Pawn)<<wordCapturedShift
	case m.Promotion() != chess.NoPieceType:
		w |= movePromotion<<wordSpecialShift | word(m.Promotion()-chess.Knight)&3<<wordPromotionShift
	}
	return w
}
