package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/base/text"
	"github.com/gatechess/gatechess/internal/job/backend"
)

type searchRequest struct {
	Player  string `json:"player"` // a name of the server's list; "" is the first
	Level   int    `json:"level"`  // from 1; 0 is full strength
	Lines   int    `json:"lines"`
	Threads int    `json:"threads"`
	Hash    int    `json:"hash"`
	// Endless has it go on until it is stopped.
	Endless bool `json:"endless"`
	// In milliseconds: the most that it may take, and the mover's clock if there is one.
	Time      int64 `json:"time"`
	Left      int64 `json:"left"`
	Increment int64 `json:"increment"`
}

// levels weaken cpu by its calibrated rating, and the other machines by their depth.
var levels = []struct{ elo, depth int }{{1350, 1}, {1700, 2}, {2000, 3}, {2300, 4}, {2600, 6}}

type playerView struct {
	Name       string   `json:"name"`
	Summary    string   `json:"summary"`
	Levels     []string `json:"levels"` // from level 0
	Lines      int      `json:"lines"`  // the most that it can give
	HasThreads bool     `json:"hasThreads"`
}

func (s *server) describe() any {
	var players []playerView
	for _, choice := range s.Players {
		m, _ := engine.LookupMachine(choice.Machine)
		p := playerView{choice.String(), m.Summary, []string{"Full strength"}, 1, m.Search == engine.Modern}
		for _, level := range levels {
			if m.Search == engine.Modern {
				p.Levels = append(p.Levels, fmt.Sprintf("%d Elo", level.elo))
			} else {
				p.Levels = append(p.Levels, fmt.Sprint("Depth ", level.depth))
			}
		}
		if findsLines(m) {
			p.Lines = maxLines
		}
		players = append(players, p)
	}
	return map[string]any{"players": players, "maxMessage": maxMessage, "threads": s.Threads, "hash": s.Hash}
}

func findsLines(m engine.Machine) bool {
	_, err := m.Setting("multipv")
	return err == nil
}

// plan turns a request into a machine and its limits.
func (s *server) plan(r *searchRequest) (choice backend.Choice, limits engine.Limits, err error) {
	const day = 24 * 60 * 60 * 1000
	player := slices.IndexFunc(s.Players, func(c backend.Choice) bool { return r.Player == "" || c.String() == r.Player })
	switch {
	case player < 0:
		return choice, limits, fmt.Errorf("this server does not offer %s", text.Quote(r.Player))
	case r.Threads < 0 || r.Threads > s.Threads || r.Hash < 0 || r.Hash > s.Hash:
		return choice, limits, fmt.Errorf("a search may have at most %d threads and %d MB", s.Threads, s.Hash)
	case r.Level < 0 || r.Level > len(levels):
		return choice, limits, fmt.Errorf("the level must be from 0 to %d", len(levels))
	case r.Lines < 0 || r.Lines > maxLines:
		return choice, limits, fmt.Errorf("a search gives at most %d lines", maxLines)
	case r.Time < 0 || r.Time > maxSearchTime.Milliseconds():
		return choice, limits, fmt.Errorf("a search may take at most %v", maxSearchTime)
	case min(r.Left, r.Increment) < 0 || max(r.Left, r.Increment) > day:
		return choice, limits, errors.New("a clock must be from 0 to 24 hours")
	}
	choice, limits.MoveTime = s.Players[player], cmp.Or(time.Duration(r.Time)*time.Millisecond, maxSearchTime)
	if r.Endless {
		limits.MoveTime = 0
	}
	set := func(key, value string) {
		choice.Settings = append(slices.Clip(choice.Settings), backend.Setting{Key: key, Value: value})
	}
	set("hash", strconv.Itoa(cmp.Or(r.Hash, min(hashMegabytes, s.Hash))))
	if r.Left > 0 {
		limits.Clock = &engine.Clock{Left: time.Duration(r.Left) * time.Millisecond, Increment: time.Duration(r.Increment) * time.Millisecond, Overhead: 200 * time.Millisecond}
	}
	m, err := engine.LookupMachine(choice.Machine)
	switch {
	case m.Search == engine.Modern && r.Level > 0:
		set("limit-strength", "true")
		set("elo", strconv.Itoa(levels[r.Level-1].elo))
	case m.Search == engine.Modern:
		set("threads", strconv.Itoa(max(r.Threads, 1)))
		set("syzygy-path", s.SyzygyPath)
	case r.Level > 0:
		limits.Depth = levels[r.Level-1].depth
	}
	if findsLines(m) && r.Level == 0 {
		set("multipv", strconv.Itoa(max(r.Lines, 1)))
	}
	return choice, limits, err
}

// withEngine opens a machine for one job, if there is room.
func (s *server) withEngine(choice backend.Choice, job func(*backend.Engine) error) error {
	release, err := s.searches.take(choice.Board())
	if err != nil {
		return err
	}
	defer release()
	e, err := choice.OpenEngine()
	if err != nil {
		return err
	}
	return cmp.Or(job(e), e.Close())
}

// A score is for White.
type score struct {
	Centipawns int  `json:"cp"`
	Mate       *int `json:"mate,omitzero"` // in moves; then cp is only its sign
}

func scoreOf(s engine.Score, turn chess.Color) score {
	sign := 1 - 2*int(turn)
	switch {
	case !s.IsMate:
		return score{Centipawns: sign * s.Centipawns}
	case s.Mate > 0:
		return score{sign, new(s.Mate)}
	}
	return score{-sign, new(-s.Mate)}
}

type lineView struct {
	Score score      `json:"score"`
	Moves []moveView `json:"moves"`
}

type searchView struct {
	Depth  int        `json:"depth"`
	Nodes  uint64     `json:"nodes"`
	Cycles uint64     `json:"cycles,omitzero"`
	TBHits uint64     `json:"tbhits,omitzero"`
	Lines  []lineView `json:"lines"`
}

func viewOf(root *chess.Position, info engine.Info) searchView {
	v := searchView{Depth: info.Depth, Nodes: info.Nodes, Cycles: info.Cycles, TBHits: info.TBHits}
	for _, l := range append([]engine.Line{{Score: info.Score, PV: info.PV}}, info.Others...) {
		v.Lines = append(v.Lines, lineView{scoreOf(l.Score, root.Turn()), viewOfLine(root, l.PV)})
	}
	return v
}

func (s *server) search(ctx context.Context, r *request, send func(any)) (result any, err error) {
	game, err := r.game()
	if err != nil {
		return nil, err
	}
	choice, limits, err := s.plan(&r.searchRequest)
	if err != nil {
		return nil, err
	}
	err = s.withEngine(choice, func(e *backend.Engine) error {
		var last time.Time
		info, err := e.Search(ctx, game.Game, limits, func(info engine.Info) {
			if time.Since(last) > 50*time.Millisecond {
				last = time.Now()
				send(viewOf(game.Position(), info))
			}
		})
		result = viewOf(game.Position(), info)
		return err
	})
	return result, err
}
