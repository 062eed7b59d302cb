package modern

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// OnePlyMove returns the best of the moves by the quiescence search alone, or the first that
// has enough centipawns, in a fraction of the time that Search takes to set up. It goes back to
// none of the positions with those hashes if it can help it. There must be a move.
func (s *Searcher) OnePlyMove(p *chess.Position, moves []chess.Move, avoid []uint64, enough int) (chess.Move, int) {
	w := s.workers[0]
	if w.run == nil || w.timer != nil {
		s.table.newSearch()
		w.prepare(&run{table: s.table, workers: s.workers[:1], gameKeys: []uint64{0}})
	}
	w.setRoot(p)
	root := w.root()
	best, alpha := moves[0], -infinite
	for _, m := range moves {
		next := w.play(root, m)
		if slices.Contains(avoid, next.position.Hash()) {
			continue
		}
		if score := -w.quiesce(next, -infinite, -alpha); score > alpha {
			best, alpha = m, score
			if int(centipawns(score)) >= enough {
				break
			}
		}
	}
	return best, int(centipawns(alpha))
}
