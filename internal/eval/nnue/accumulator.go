package nnue

import "github.com/gatechess/gatechess/chess"

// A Stack evaluates the positions along a line of play. A ply's accumulators are made only if
// it, or a ply below it, is evaluated, and then from the nearest ply above that has them.
type Stack struct {
	net          *Network
	kernel       kernel
	perspectives Perspectives
	plies        []ply
	cache        [2][]cached // by side, and then by king bucket and wing
	rows         [64]uint32  // the offsets handed to a kernel
	scratch      []uint8
}

type ply struct {
	position     *chess.Position
	accumulators [2][]int16
	ready        [2]bool
}

// cached is the last accumulator that was refreshed in a perspective, and the board that it is of.
// When a king comes back to that bucket, only the differences have to be added.
type cached struct {
	accumulator []int16
	pieces      [2][chess.King + 1]chess.Bitboard
}

// NewStack returns a stack for plies 0 to deepest.
func NewStack(n *Network, deepest int) *Stack {
	s := &Stack{net: n, kernel: best, perspectives: n.Perspectives(), plies: make([]ply, deepest+1), scratch: Aligned[uint8](n.Hidden + 4*L1Size)}
	room := Aligned[int16](2 * (len(s.plies) + 2*n.KingBuckets) * n.Hidden)
	take := func() (accumulator []int16) {
		accumulator, room = room[:n.Hidden], room[n.Hidden:]
		return accumulator
	}
	for i := range s.plies {
		s.plies[i].accumulators = [2][]int16{take(), take()}
	}
	for side := range s.cache {
		for range 2 * n.KingBuckets {
			empty := cached{accumulator: take()}
			copy(empty.accumulator, n.Rows[n.BiasRow()*n.Hidden:])
			s.cache[side] = append(s.cache[side], empty)
		}
	}
	return s
}

// Set puts a position at a ply. Past ply 0, it must be a move or a null move away from
// the one at the ply before, and it must not change while it is in the line.
func (s *Stack) Set(ply int, p *chess.Position) {
	s.plies[ply].position, s.plies[ply].ready = p, [2]bool{}
}

// Evaluate returns the score of the position at a ply, for the side to move.
func (s *Stack) Evaluate(ply int) int {
	s.prepare(ply, chess.White)
	s.prepare(ply, chess.Black)
	n, now := s.net, &s.plies[ply]
	turn, output := now.position.Turn()&1, n.Output(now.position.Occupied().Count())
	us, them := now.accumulators[turn], now.accumulators[turn^1]
	if n.Layers == 1 {
		sum := s.kernel.screlu(us, them, n.OutputWeights[output*2*n.Hidden:][:2*n.Hidden])
		return int((int64(sum)/HiddenOne + int64(n.OutputBiases[output])) * ScorePerLogit / (HiddenOne * OutputOne))
	}
	tail := &n.Tails[output]
	sum := s.kernel.dense(us, them, n.L1Weights[output*L1Size*n.Hidden:][:L1Size*n.Hidden], tail, s.scratch) + tail.L3Bias
	return int(int64(sum) * ScorePerLogit / (DenseOne * DenseWeightOne))
}

func (s *Stack) perspective(ply int, side chess.Color) Perspective {
	return s.perspectives[side&1][s.plies[ply].position.King(side)&63]
}

// prepare makes one side's accumulator at a ply.
func (s *Stack) prepare(ply int, side chess.Color) {
	side &= 1
	view, from := s.perspective(ply, side), ply
	for !s.plies[from].ready[side] {
		if from == 0 || s.perspective(from-1, side) != view {
			s.refresh(&s.plies[from], side, view)
			break
		}
		from--
	}
	for ; from < ply; from++ {
		s.update(&s.plies[from], &s.plies[from+1], side, view)
	}
}

func (s *Stack) refresh(now *ply, side chess.Color, view Perspective) {
	entry, p := &s.cache[side&1][2*int(view.Bucket)+int(view.flip&1)], now.position
	// The rows to add fill s.rows downward from the middle, and those to subtract upward.
	const middle = len(s.rows) / 2
	first, end := middle, middle
	for c := range chess.Color(2) {
		for t := chess.Pawn; t <= chess.King; t++ {
			piece, had, has := chess.NewPiece(c, t), entry.pieces[c][t], p.Pieces(c, t)
			for b := has &^ had; b != 0; b &= b - 1 {
				first--
				s.rows[first] = uint32(view.Row(piece, b.First()) * s.net.Hidden)
			}
			for b := had &^ has; b != 0; b &= b - 1 {
				s.rows[end] = uint32(view.Row(piece, b.First()) * s.net.Hidden)
				end++
			}
			entry.pieces[c][t] = has
		}
	}
	s.kernel.change(entry.accumulator, entry.accumulator, s.net.Rows, s.rows[first:end], middle-first)
	copy(now.accumulators[side&1], entry.accumulator)
	now.ready[side&1] = true
}

// update finds what has changed by comparing the boards, so no kind of move is special.
func (s *Stack) update(before, now *ply, side chess.Color, view Perspective) {
	a, b, hidden := before.position, now.position, s.net.Hidden
	// King and rook can swap squares in Chess960, which the colours alone would not show.
	changed := a.ByColor(chess.White) ^ b.ByColor(chess.White) | (a.ByColor(chess.Black) ^ b.ByColor(chess.Black)) |
		(a.ByType(chess.King) ^ b.ByType(chess.King))
	n := 0
	for squares := changed & b.Occupied(); squares != 0; squares &= squares - 1 {
		s.rows[n&63] = uint32(view.Row(b.PieceAt(squares.First()&63), squares.First()) * hidden)
		n++
	}
	added := n
	for squares := changed & a.Occupied(); squares != 0; squares &= squares - 1 {
		s.rows[n&63] = uint32(view.Row(a.PieceAt(squares.First()&63), squares.First()) * hidden)
		n++
	}
	s.kernel.change(now.accumulators[side&1], before.accumulators[side&1], s.net.Rows, s.rows[:n], added)
	now.ready[side&1] = true
}
