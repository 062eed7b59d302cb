package ordering

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/movegen"
)

const maxPly = 64

// lists is a generator of the moves that fill offers, the highest priority first. It drops
// those beyond the scope, and puts the hash move and the killer ahead of the rest.
type lists struct {
	movegen.Line
	ranks [maxPly + 1][]int64 // a priority above each move, the next one last
	fill  func(p *chess.Position, r movegen.Request, offer func(m chess.Move, priority int))
}

func (l *lists) Load(root *chess.Position) error {
	l.Start(root)
	return nil
}

func (l *lists) Err() error { return nil }

func (l *lists) Begin(r movegen.Request) {
	p, ranks := l.Position(), l.ranks[l.Ply()][:0]
	l.fill(p, r, func(m chess.Move, priority int) {
		loud := m.Promotion() == chess.Queen || p.IsCapture(m) && m.Promotion() == chess.NoPieceType
		if r.Scope == movegen.All {
			priority += (2*one(m == r.Hash) + one(m == r.Killer)) << 28
		} else if !loud || r.Scope == movegen.Recaptures && m.To() != l.Last().To() {
			return
		}
		ranks = append(ranks, int64(priority)<<16|int64(m))
	})
	slices.Sort(ranks)
	l.ranks[l.Ply()] = ranks
}

func (l *lists) Next() chess.Move {
	ranks := &l.ranks[l.Ply()]
	if len(*ranks) == 0 {
		return chess.NoMove
	}
	m := chess.Move((*ranks)[len(*ranks)-1])
	*ranks = (*ranks)[:len(*ranks)-1]
	l.Push(m)
	return m
}
