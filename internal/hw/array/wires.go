package array

import "math/bits"

// A Signal runs from a transmitter to the last receiver on its way.
type Signal struct {
	From, To Square
	Way      Ways
}

// Signals returns what a square transmits in those ways. Its pawn signals go toward White's
// side if south is 1.
func Signals(b *Board, s *State, from Square, ways Ways, south uint8) (signals []Signal) {
	source, empty, wires := uint64(1)<<from, ^(b.side[0] | b.side[1]), &wirings[from]
	ray := func(way Ways, reach uint64) { // in one direction, so that only its far end matters
		if reach != 0 && ways&way != 0 {
			to := bits.TrailingZeros64(reach)
			if reach > source {
				to = bits.Len64(reach) - 1
			}
			signals = append(signals, Signal{from, Square(to), way})
		}
	}
	for i, w := range []*wire{&wires.file, &wires.rank, &wires.rising, &wires.falling} {
		way := [2]Ways{AsStraight, AsDiagonal}[i/2]
		ray(way, w.hits(^empty)&w.above)
		ray(way, w.hits(^empty)&w.below)
	}
	ray(AsPush, pushes(source, empty, s.Black, south))
	kingReach, passer := wires.king, sideways(source)
	if castlings, home := castlingSquares(s, empty), kingsHome(s.Black); from == home && b.Kind(from) == King {
		kingReach |= castlings
	} else if source&castlings != 0 {
		kingReach |= 1 << home
	}
	if south == s.Black && ways&AsCapture != 0 { // a pawn of the side to move
		ways, passer = ways|AsEnPassant, passer&s.EPPawn
	}
	for _, steps := range []struct {
		way   Ways
		reach uint64
	}{{AsKnight, wires.knight}, {AsKing, kingReach}, {AsCapture, sideways(advance(source, south))}, {AsEnPassant, passer}} {
		for rest := steps.reach; rest != 0; rest &= rest - 1 {
			ray(steps.way, rest&-rest)
		}
	}
	return signals
}

// WaysOf returns the ways in which a piece transmits.
func WaysOf(kind Kind) Ways {
	return [8]Ways{King: AsKing, Pawn: AsPush | AsCapture, Knight: AsKnight, Bishop: AsDiagonal, Rook: AsStraight, Queen: AsDiagonal | AsStraight}[kind&7]
}

// Climb is arbiter_tree.sv: the 64 seats, and then the winners of each of the six levels.
func (a *Arbiter) Climb(priorities *[64]uint8) (levels [7][]Winner) {
	for _, s := range a.squares {
		levels[0] = append(levels[0], Winner{priorities[s], s})
	}
	for level := 1; level < len(levels); level++ {
		for below := levels[level-1]; len(below) > 0; below = below[2:] {
			winner := below[0]
			if below[1].Priority > winner.Priority {
				winner = below[1]
			}
			levels[level] = append(levels[level], winner)
		}
	}
	return levels
}
