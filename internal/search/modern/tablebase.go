package modern

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/syzygy"
	"github.com/gatechess/gatechess/internal/search"
)

// tablebases are a search's use of the Syzygy files.
type tablebases struct {
	files         *syzygy.Tablebase
	pieces, depth int // no probe with more pieces, or with so many below that depth
	fiftyMoveRule bool
	atRoot        map[chess.Move]int // each move's score, if they cover the root
	hits          atomic.Uint64
	damage        atomic.Pointer[error]
}

func (s *Searcher) setTablebase(path string) (err error) {
	var files *syzygy.Tablebase
	if path != "" {
		if files, err = syzygy.Open(path); err != nil {
			return err
		}
	}
	if files != s.tablebase {
		s.tablebase = files
		s.NewGame()
	}
	return nil
}

// usable reports whether a probe has succeeded. A file that is missing is no fault.
func (t *tablebases) usable(err error) bool {
	if err != nil && !errors.Is(err, syzygy.ErrNoTable) {
		t.damage.CompareAndSwap(nil, new(err))
	}
	return err == nil
}

func (t *tablebases) failure() error {
	if err := t.damage.Load(); err != nil {
		return *err
	}
	return nil
}

// score prefers a cursed win to a draw, since the opponent may err.
func (t *tablebases) score(result syzygy.WDL, ply int) int {
	switch {
	case result == syzygy.Win, result == syzygy.CursedWin && !t.fiftyMoveRule:
		return tablebaseWin - ply
	case result == syzygy.Loss, result == syzygy.BlessedLoss && !t.fiftyMoveRule:
		return ply - tablebaseWin
	}
	return 2 * int(result)
}

// probeRoot leaves the search only the moves that keep the best result, if the tablebases cover
// the root. It then chooses among them without further probes, and so finds its way to mate.
func (s *Searcher) probeRoot(r *run, game *chess.Game) {
	if s.tablebase == nil || r.mostNodes > 0 || r.limits.Mate > 0 {
		return
	}
	t := &r.tablebases
	t.files, t.fiftyMoveRule = s.tablebase, s.values[settingFiftyMoveRule] == 1
	t.pieces, t.depth = min(s.values[settingProbeLimit], t.files.MaxPieces()), s.values[settingProbeDepth]
	if r.position.Occupied().Count() > t.pieces {
		return
	}
	choices, err := t.files.Moves(game)
	if !t.usable(err) {
		return
	}
	choices = slices.DeleteFunc(choices, func(c syzygy.Choice) bool {
		return !slices.ContainsFunc(r.rootMoves, func(m rootMove) bool { return m.move() == c.Move })
	})
	t.pieces, t.atRoot = 0, map[chess.Move]int{}
	t.hits.Add(uint64(len(choices)))
	r.rootMoves = r.rootMoves[:0]
	for i, c := range choices {
		t.atRoot[c.Move] = t.score(c.Result, 1)
		if c.Safe || i < s.values[settingMultiPV] {
			r.rootMoves = append(r.rootMoves, rootMove{pv: line{length: 1, moves: [maxPly]chess.Move{c.Move}}})
			r.safeMoves += count(c.Safe || i == 0)
		}
	}
}

// probeTablebases asks right after a capture or a pawn move, where the result allows for the fifty-move rule.
func (w *worker) probeTablebases(n *node) (score int, cut bool) {
	const depthBonus = 6
	t, p := &w.tablebases, &n.position
	pieces := p.Occupied().Count()
	if pieces > t.pieces || pieces == t.pieces && n.depth < t.depth || p.HalfmoveClock() != 0 || n.ply == 0 {
		return 0, false
	}
	result, err := t.files.WDL(p)
	if !t.usable(err) {
		return 0, false
	}
	t.hits.Add(1)
	score = t.score(result, n.ply)
	// A win may be a mate, and so is only a bound.
	bound := search.Exact &^ (search.Upper*search.Bound(count(score >= slowestWin)) | search.Lower*search.Bound(count(score <= -slowestWin)))
	switch {
	case bound == search.Exact, bound == search.Lower && score >= n.beta, bound == search.Upper && score <= n.alpha:
		w.table.store(n.key, n.ply, ttData{score: score, eval: noScore, depth: min(n.depth+depthBonus, maxPly-1), bound: bound, ttPV: n.ttPV})
		return score, true
	case n.isPV && bound == search.Lower:
		n.least = max(n.least, score)
	case n.isPV:
		n.most = max(n.least, score)
	}
	return 0, false
}
