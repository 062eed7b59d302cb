package search

import "time"

// LeastRoundTrips is what a move over a link takes, however short its search.
const LeastRoundTrips = 3

// OverLink returns the limits for a chip whose replies take so long. A search is stopped early
// enough for the answer to arrive, and the clock keeps back the least cost of each move to come.
func (l Limits) OverLink(roundTrip time.Duration) Limits {
	const stopTrips, usualMoves = 2, 30
	if l.MoveTime > 0 {
		l.MoveTime = max(l.MoveTime-stopTrips*roundTrip, 1)
	}
	if l.Clock != nil && roundTrip > 0 {
		c, least, later := *l.Clock, LeastRoundTrips*roundTrip, usualMoves
		if c.MovesToGo > 0 {
			later = min(c.MovesToGo-1, 1000)
		}
		c.Increment = min(max(c.Increment, 0), longest)
		c.Overhead = min(max(c.Overhead, 0), longest) + least + time.Duration(later)*max(least-c.Increment, 0)
		c.Increment = max(c.Increment-least, 0)
		l.Clock = &c
	}
	return l
}
