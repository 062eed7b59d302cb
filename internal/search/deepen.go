package search

import (
	"fmt"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// A Deepener is iterative deepening for a search with one line and no aspiration windows.
type Deepener struct {
	Root   *chess.Position
	Limits *Limits
	Timer  *Timer
	Report func(Info) // may be nil

	First, Last int // depths
	// MateMargin is the depth, for each ply of a mate, beyond which no shorter one can be hidden.
	MateMargin int
	// Device is what is blamed for an illegal line, such as "the chip".
	Device string

	// Iterate searches to a depth, with the move of the best line so far first. If it is
	// stopped, it returns a line only where that is better.
	Iterate func(depth int, best Line) (found Line, stopped bool, err error)
	// Fallback gives a line to a search that was stopped before it had one.
	Fallback func() Line
	// Effort returns the nodes and the other counts so far.
	Effort func() (Info, error)
}

// Run deepens until a limit is reached, and reports after each depth. It returns the last
// report, also beside an error.
func (d *Deepener) Run() (last Info, err error) {
	if d.Limits.Depth > 0 {
		d.Last = min(d.Last, d.Limits.Depth)
	}
	moves := d.Root.LegalMoves()
	if len(d.Limits.SearchMoves) > 0 {
		moves = slices.DeleteFunc(moves, func(m chess.Move) bool { return !slices.Contains(d.Limits.SearchMoves, m) })
	}
	var best Line
	for depth := min(d.First, d.Last); ; depth++ {
		found, stopped, err := d.Iterate(depth, best)
		mayEscape := stopped && found.Score < 0 && found.Score.IsMate() // by a move yet to be searched
		switch {
		case err != nil:
			return last, err
		case len(found.PV) > 0 && !mayEscape:
			best = found
			best.Depth = depth
		case len(moves) == 0 && d.Root.InCheck():
			best.Score = MatedAt(0)
		case len(moves) == 0:
			best.Score = Draw
		case !stopped:
			return last, fmt.Errorf("%s is faulty: it has lost the moves of the root position", d.Device)
		case best.PV == nil:
			best = d.Fallback()
		}
		info, err := d.report(best)
		if err != nil {
			return last, err
		}
		last = info
		if stopped || depth >= d.Last || d.isSettled(best, len(moves)) || !d.Timer.Deepen(info.Nodes) {
			return last, nil
		}
	}
}

// isSettled reports whether searching deeper would be of no use to the caller.
func (d *Deepener) isSettled(best Line, rootMoves int) bool {
	switch {
	case rootMoves == 0, rootMoves == 1 && d.Limits.Clock != nil:
		return true
	case !best.Score.IsMate():
		return false
	case best.Score > 0 && best.Score.MateMoves() <= d.Limits.Mate:
		return true
	}
	return d.Limits.Depth == 0 && d.MateMargin*best.Score.MatePlies() <= best.Depth
}

// report passes a line on, once it is sure that no faulty device made it up.
func (d *Deepener) report(best Line) (Info, error) {
	p := *d.Root
	for _, m := range best.PV {
		if err := p.Play(m); err != nil {
			return Info{}, fmt.Errorf("%s is faulty: %w in %v", d.Device, err, p)
		}
	}
	info, err := d.Effort()
	if err != nil {
		return Info{}, err
	}
	info.Depth, info.SelDepth, info.Time = best.Depth, max(info.SelDepth, len(best.PV)), d.Timer.Elapsed()
	info.Score, info.PV = best.Score, best.PV
	if d.Report != nil {
		own := info
		own.PV = slices.Clone(best.PV) // the callback may change its own
		d.Report(own)
	}
	return info, nil
}
