package classic

import (
	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/search"
)

// fiftyMoves is the fifty-move rule in plies. No repetition further back matters,
// since that rule would have drawn the game first.
const fiftyMoves = 100

// A history is the keys of the game's last positions, then of the current line.
type history struct {
	keys [fiftyMoves + 1 + search.MaxPly]uint64
	root int // the index of ply 0
}

func newHistory(game *chess.Game, key func(*chess.Position) uint64) (h history) {
	h.root = min(game.Len(), fiftyMoves)
	for i := range h.root + 1 {
		h.keys[i] = key(game.PositionAt(game.Len() - h.root + i))
	}
	return h
}

// repeats records p as the position at ply and reports whether it is a draw by
// repetition. Below the root, once is enough: whoever chose to repeat can do so
// again. The game's own positions were not chosen by this search, so they must
// have stood twice, as the rules demand.
func (h *history) repeats(p movegen.Board, ply int) bool {
	now, key := h.root+ply, p.Hash()
	h.keys[now] = key
	inGame := false
	for i := now - 4; i >= max(now-p.HalfmoveClock(), 0); i -= 2 {
		if h.keys[i] == key {
			if i > h.root || inGame {
				return true
			}
			inGame = true
		}
	}
	return false
}

// ruleScore returns the score of p, met at ply, if a rule other than the lack of
// moves ends the game there.
func (t *tree) ruleScore(p movegen.Board, ply int) (score search.Score, over bool) {
	if p.HalfmoveClock() >= fiftyMoves {
		if p.IsCheckmate() { // mate outranks the rule
			return search.MatedAt(ply), true
		}
		return search.Draw, true
	}
	return search.Draw, t.history.repeats(p, ply) || p.IsInsufficientMaterial()
}
