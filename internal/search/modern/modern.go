// Package modern is the tournament search of the machine cpu: principal variation
// search with a neural evaluation, on any number of threads. node.go tells it step by
// step, and margins.go holds its margins.
package modern

import (
	"context"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/syzygy"
	"github.com/gatechess/gatechess/internal/eval/ending"
	"github.com/gatechess/gatechess/internal/eval/nnue"
	"github.com/gatechess/gatechess/internal/search"
)

// The settings, by their index in Settings.
const (
	settingHash = iota
	settingThreads
	settingMultiPV
	settingLimitStrength
	settingElo
	settingEvalFile
	settingSyzygyPath
	settingProbeLimit
	settingProbeDepth
	settingFiftyMoveRule
	settingCount
)

// Settings describes the keys of Set.
func Settings() []search.Setting {
	weakest, strongest := int(levels[0].elo), int(levels[len(levels)-1].elo)
	return append([]search.Setting{
		settingHash: {Key: "hash", Kind: search.Number, Default: strconv.Itoa(search.DefaultHash), Min: 1, Max: search.MaxHash,
			Help: "size of the transposition table in MB"},
		settingThreads:       {Key: "threads", Kind: search.Number, Default: "1", Min: 1, Max: 256, Help: "threads that search"},
		settingMultiPV:       {Key: "multipv", Kind: search.Number, Default: "1", Min: 1, Max: chess.MaxMoves, Help: "best lines to find"},
		settingLimitStrength: {Key: "limit-strength", Default: "false", Help: "play no better than elo"},
		settingElo: {Key: "elo", Kind: search.Number, Default: "1350", Min: weakest, Max: strongest,
			Help: "the rating to play at with limit-strength"},
		settingEvalFile:      {Key: "eval-file", Kind: search.Text, Help: "a network to use instead of the built-in one"},
		settingSyzygyPath:    {Key: "syzygy-path", Kind: search.Text, Help: "the folders of the Syzygy tablebases"},
		settingProbeLimit:    {Key: "syzygy-probe-limit", Kind: search.Number, Default: "7", Max: 7, Help: "the most pieces with which the tablebases are probed"},
		settingProbeDepth:    {Key: "syzygy-probe-depth", Kind: search.Number, Default: "1", Min: 1, Max: 100, Help: "the least depth at which the largest tablebases are probed"},
		settingFiftyMoveRule: {Key: "syzygy-50-move-rule", Default: "true", Help: "count a win that takes too long as a draw"},
	}, marginSettings...)
}

// A Searcher is a [search.Searcher].
type Searcher struct {
	values    [settingCount]int
	network   *nnue.Network
	table     *transpositionTable
	workers   []*worker
	ending    *ending.Table // the last one met
	tablebase *syzygy.Tablebase
	noiseSeed uint64
}

// New returns a search with the default settings.
func New() (*Searcher, error) {
	s := &Searcher{noiseSeed: rand.Uint64()}
	for i := settingCount - 1; i >= 0; i-- { // the network before the threads that use it
		if err := s.Set(Settings()[i].Key, Settings()[i].Default); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Set changes one of the [Settings], or returns an error and changes nothing.
func (s *Searcher) Set(key, value string) error {
	i, n, err := search.ParseSetting(Settings(), key, value)
	switch {
	case err != nil:
	case i >= settingCount:
		*margins[i-settingCount].value = n
		return nil
	case i == settingEvalFile:
		err = s.setNetwork(value)
	case i == settingSyzygyPath:
		err = s.setTablebase(value)
	case n == s.values[i]:
	case i == settingHash:
		err = s.setHash(n)
	case i == settingThreads:
		for len(s.workers) < n {
			s.workers = append(s.workers, newWorker(s.network))
		}
		clear(s.workers[n:])
		s.workers = s.workers[:n]
	case i == settingLimitStrength, i == settingFiftyMoveRule, i == settingElo && s.values[settingLimitStrength] == 1:
		s.NewGame() // what is remembered was found at another strength, or by other rules
	}
	if err == nil {
		s.values[i] = n
	}
	return err
}

func (s *Searcher) setHash(megabytes int) error {
	t, err := newTranspositionTable(megabytes)
	if err != nil {
		return err
	}
	hadOne := s.table != nil
	s.table = t
	for _, w := range s.workers {
		w.run = nil // it holds the old table
	}
	if hadOne {
		debug.FreeOSMemory()
	}
	return nil
}

func (s *Searcher) setNetwork(path string) error {
	load := nnue.Default
	if path != "" {
		load = func() (*nnue.Network, error) { return nnue.Load(path) }
	}
	n, err := load()
	if err != nil || n == s.network {
		return err
	}
	s.network = n
	for _, w := range s.workers {
		w.network = nnue.NewStack(n, maxPly)
	}
	s.NewGame()
	return nil
}

// NewGame forgets what earlier searches have learnt.
func (s *Searcher) NewGame() {
	if s.table != nil {
		s.table.clear()
	}
	for _, w := range s.workers {
		if w.learnt {
			w.forget()
		}
	}
	s.noiseSeed = rand.Uint64()
}

// Search deepens until a limit is reached, and reports after each depth.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits search.Limits, report func(search.Info)) (search.Info, error) {
	if err := limits.Check(game); err != nil {
		return search.Info{}, err
	}
	r := &run{table: s.table, workers: s.workers, limits: limits}
	if s.values[settingLimitStrength] == 1 {
		r.workers, r.handicap = s.workers[:1], handicapFor(s.values[settingElo], s.noiseSeed)
	}
	r.crowded = len(r.workers) > 1 && len(r.workers) > runtime.GOMAXPROCS(0)
	r.setGame(game)
	r.oversight *= count(limits.Mate == 0)
	if r.oversight > 0 {
		last := chess.NoMove
		if game.Len() > 0 {
			last = game.Moves()[game.Len()-1]
		}
		r.overlookRootMoves(last, s.values[settingMultiPV])
	}
	timer := timeBudget().Start(ctx, &r.limits)
	s.probeRoot(r, game)
	s.solveEnding(r, &timer)
	info := r.search(&timer, s.values[settingMultiPV], report)
	return info, r.tablebases.failure()
}

// Evaluate implements [search.Evaluator].
func (s *Searcher) Evaluate(p *chess.Position) search.Score {
	w, r := s.workers[0], &run{table: s.table}
	r.setGame(chess.NewGameFrom(*p))
	w.prepare(r)
	return centipawns(w.rawEval(w.root()))
}
