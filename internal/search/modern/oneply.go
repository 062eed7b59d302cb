package modern

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// OnePlyMove returns the best move by the quiescence search alone, in a fraction of the time
// that Search takes to set up. It goes back to none of the positions with those hashes if it
// can help it. There must be a legal move.
func (s *Searcher) OnePlyMove(p *chess.Position, avoid []uint64) chess.Move {
	w := s.workers[0]
	if w.run == nil || w.timer != nil {
		s.table.newSearch()
		w.prepare(&run{table: s.table, workers: s.workers[:1], gameKeys: []uint64{0}})
	}
	w.setRoot(p)
	root := w.root()
	var room [chess.MaxMoves]chess.Move
	moves := p.AppendLegalQuiets(p.AppendLegalCaptures(room[:0]))
	best, alpha := moves[0], -infinite
	for _, m := range moves {
		next := w.play(root, m)
		if slices.Contains(avoid, next.position.Hash()) {
			continue
		}
		if score := -w.quiesce(next, -infinite, -alpha); score > alpha {
			best, alpha = m, score
		}
	}
	return best
}
