package modern

import (
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// A handicap weakens the search in the ways that people are weak: it looks less far ahead,
// misjudges positions, and overlooks the moves that are hard to see.
type handicap struct {
	mostNodes uint64 // no iteration is begun after so many; 0 for no limit
	noise     int    // the most by which an evaluation is off
	oversight int    // the chance of overlooking a move, in 1024ths for each unit of its obscurity
	noiseSeed uint64
}

// levels are handicaps whose ratings were measured; docs/engine.md says how.
var levels = []struct{ elo, nodes, noise, oversight float64 }{
	{500, 1, 1230, 305},
	{900, 4, 830, 188},
	{1320, 23, 550, 78},
	{1500, 48, 450, 41},
	{2000, 210, 315, 16},
	{2500, 430, 240, 10},
	{3000, 4500, 0, 0},
}

func handicapFor(elo int, seed uint64) handicap {
	i := 1
	for i < len(levels)-1 && float64(elo) > levels[i].elo {
		i++
	}
	low, high := levels[i-1], levels[i]
	part := (float64(elo) - low.elo) / (high.elo - low.elo)
	between := func(low, high float64) int { return int(math.Round(low + (high-low)*part)) }
	return handicap{
		mostNodes: uint64(math.Round(low.nodes * math.Pow(high.nodes/low.nodes, part))),
		noise:     between(low.noise, high.noise),
		oversight: between(low.oversight, high.oversight),
		noiseSeed: seed,
	}
}

func (h *handicap) dice(key uint64) uint64 { return (key ^ h.noiseSeed) * 0x9e3779b97f4a7c15 }

// noiseOf is the same each time that a position is met, and more often small than large.
func (h *handicap) noiseOf(key uint64) int {
	bits := h.dice(key)
	return (int(bits>>54) - int(bits>>44&1023)) * h.noise / 1024
}

// obscurity is how hard a move is to see. Taking the man that has just moved is plain. Quiet,
// backward and long moves and those of a knight are not, and nor is anything far ahead.
func obscurity(p *chess.Position, m, last chess.Move, ply int) int {
	if last != chess.NoMove && m.To() == last.To() {
		return 1
	}
	advance := m.To().Rank() - m.From().Rank()
	if p.Turn() == chess.Black {
		advance = -advance
	}
	length := max(abs(advance), distance(m.From().File(), m.To().File()))
	return 1 + count(!isNoisy(p, m)) + 2*count(advance < 0) + length/2 + count(p.PieceAt(m.From()).Type() == chess.Knight) + ply/2
}

// mostOversight leaves even a beginner some chance of seeing any move.
const mostOversight = 896

// overlooks decides by the piece and its move, not by the position, so that a threat that has
// been missed stays missed throughout the search.
func (r *run) overlooks(p *chess.Position, m, last chess.Move, ply int) bool {
	if p.InCheck() {
		return false
	}
	bits := r.dice(r.position.Hash() + (uint64(m)<<8|uint64(p.PieceAt(m.From())))*0xc2b2ae3d27d4eb4f)
	return int(r.dice(bits>>32)>>54) < min(r.oversight*obscurity(p, m, last, ply), mostOversight)
}

// overlookRootMoves drops some of them, unless that leaves fewer than the lines wanted.
func (r *run) overlookRootMoves(last chess.Move, lines int) {
	seen := slices.DeleteFunc(slices.Clone(r.rootMoves), func(m rootMove) bool { return r.overlooks(&r.position, m.move(), last, 0) })
	if len(seen) >= lines {
		r.rootMoves = seen
	}
}
