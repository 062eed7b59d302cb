// Package network is Gatemaster's neural evaluation, with the chip's own widths. Each side has an
// accumulator, the sum of a row of weights for every man. Its values are clipped and multiplied in
// pairs, and the products are weighted by the output bucket that the material chooses for that side.
package network

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/array"
)

// The shape.
const (
	Neurons = 128
	Pairs   = Neurons / 2 // neuron i is multiplied by neuron Pairs + i
	// Rows are by enemy, kind and square. Those of the kinds that no man has are zero, but for BiasRow.
	Rows    = 1024
	BiasRow = 2 << 6
)

// The fixed points. With 32 men and the bias, no sum of weights leaves an accumulator's 11 bits.
const (
	MaxWeight = 31
	One       = 32 // at which a value is clipped

	MaxOutputWeight = 127
	// OutputShift takes the weighted sum to centipawns, of which an output weight has OutputStep.
	OutputShift = 8
	OutputStep  = One * One >> OutputShift
	MaxScore    = 2047
)

// An Accumulator has a value for each neuron, and so has a row of weights.
type Accumulator [Neurons]int16

// A Network is a set of weights.
type Network struct {
	Rows [Rows]Accumulator
	// Outputs are by bucket, for the side to move and then for the other.
	Outputs [Buckets][2][Pairs]int16
}

// A View is what a side's row numbers are flipped by. It sees its own men as White's,
// playing upward, with its king on files a to d.
type View uint16

// ViewOf returns the view of White (0) or Black (1).
func ViewOf(black uint8, king array.Square) View {
	return View(black)*(1<<9|56) | View(king>>2&1)*7
}

// A Man is a colour, a kind and a square, as White's row number without the mirror.
type Man uint16

// NewMan returns a man on a square. Of the kind Empty he has a row of zeros.
func NewMan(black uint8, kind array.Kind, s array.Square) Man {
	return Man(black)<<9 | Man(kind)<<6 | Man(s)
}

// Kind returns the man's kind.
func (m Man) Kind() array.Kind { return array.Kind(m >> 6 & 7) }

// Square returns where he stands.
func (m Man) Square() array.Square { return array.Square(m & 63) }

// Row returns a man's weights in a view.
func (n *Network) Row(v View, m Man) *Accumulator { return &n.Rows[(uint16(m)^uint16(v))%Rows] }

// Score is the centipawns of the side to move, whose material is own.
func (n *Network) Score(us, them *Accumulator, own, enemy Material) int {
	sum := int(output(us, them, &n.Outputs[Bucket(own, enemy)][0], &n.Outputs[Bucket(enemy, own)][1]))
	return min(max(sum>>OutputShift, -MaxScore-1), MaxScore)
}

// Change sets dst to src, plus one row and less another.
func Change(dst, src, plus, minus *Accumulator) { change(dst, src, plus, minus) }

// Refresh adds up a side's accumulator from nothing.
func (n *Network) Refresh(dst *Accumulator, p *chess.Position, side chess.Color) {
	view := ViewOf(uint8(side), uint8(p.King(side)))
	*dst = n.Rows[BiasRow]
	for men := p.Occupied(); men != 0; men &= men - 1 {
		piece := uint8(p.PieceAt(men.First()))
		change(dst, dst, n.Row(view, NewMan(piece>>3, array.KindOf(piece), uint8(men.First()))), &n.Rows[0])
	}
}

// Evaluate is Score for a position.
func (n *Network) Evaluate(p *chess.Position) int {
	var us, them Accumulator
	n.Refresh(&us, p, p.Turn())
	n.Refresh(&them, p, p.Turn().Other())
	return n.Score(&us, &them, MaterialIn(p, p.Turn()), MaterialIn(p, p.Turn().Other()))
}
