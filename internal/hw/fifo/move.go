package fifo

// mostMoves bounds the list of any board: a square takes a piece from each neighbour,
// or else is a knight with no more jumps than neighbours. Castling and en passant add four.
const mostMoves = 420 + 4

// A move is the paper's 19 bits. Its squares are coordinates, {file, rank}.
type move uint32

func (m move) from() uint8 { return uint8(m & moveFromMask >> moveFromShift) }
func (m move) to() uint8   { return uint8(m & moveToMask >> moveToShift) }

func newMove(flags move, from, to uint8) move {
	return moveValid | flags | move(from)<<moveFromShift | move(to)<<moveToShift
}
