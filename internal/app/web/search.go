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
	"github.com/gatechess/gatechess/internal/job/backend"
)

type searchRequest struct {
	Player int `json:"player"` // an index of the server's list
	Level  int `json:"level"`  // from 1; 0 is full strength
	Lines  int `json:"lines"`
	// In milliseconds: the most that it may take, and the mover's clock if there is one.
	Time      int64 `json:"time"`
	Left      int64 `json:"left"`
	Increment int64 `json:"increment"`
}

// levels weaken cpu by its calibrated rating, and the other machines by their depth.
var levels = []struct{ elo, depth int }{{1350, 1}, {1700, 2}, {2000, 3}, {2300, 4}, {2600, 6}}

type playerView struct {
	Name    string   `json:"name"`
	Summary string   `json:"summary"`
	Levels  []string `json:"levels"` // from level 0
	Lines   int      `json:"lines"`  // the most that it can give
}

func (s *server) describe() any {
	var players []playerView
	for _, choice := range s.Players {
		m, _ := engine.LookupMachine(choice.Machine)
		p := playerView{choice.String(), m.Summary, []string{"Full strength"}, 1}
		for _, level := range levels {
			if m.Search == engine.Modern {
				p.Levels, p.Lines = append(p.Levels, fmt.Sprintf("%d Elo", level.elo)), maxLines
			} else {
				p.Levels = append(p.Levels, fmt.Sprint("Depth ", level.depth))
			}
		}
		players = append(players, p)
	}
	return map[string]any{"players": players, "maxMessage": maxMessage}
}

// plan turns a request into a machine and its limits.
func (s *server) plan(r *searchRequest) (choice backend.Choice, limits engine.Limits, err error) {
	const day = 24 * 60 * 60 * 1000
	switch {
	case r.Player < 0 || r.Player >= len(s.Players):
		return choice, limits, fmt.Errorf("there is no player %d: this server has %d, from 0", r.Player, len(s.Players))
	case r.Level < 0 || r.Level > len(levels):
		return choice, limits, fmt.Errorf("the level must be from 0 to %d", len(levels))
	case r.Lines < 0 || r.Lines > maxLines:
		return choice, limits, fmt.Errorf("a search gives at most %d lines", maxLines)
	case r.Time < 0 || r.Time > maxSearchTime.Milliseconds():
		return choice, limits, fmt.Errorf("a search may take at most %v", maxSearchTime)
	case min(r.Left, r.Increment) < 0 || max(r.Left, r.Increment) > day:
		return choice, limits, errors.New("a clock must be from 0 to 24 hours")
	}
	choice, limits.MoveTime = s.Players[r.Player], cmp.Or(time.Duration(r.Time)*time.Millisecond, maxSearchTime)
	set := func(key, value string) {
		choice.Settings = append(slices.Clip(choice.Settings), backend.Setting{Key: key, Value: value})
	}
	set("hash", strconv.Itoa(hashMegabytes))
	if r.Left > 0 {
		limits.Clock = &engine.Clock{Left: time.Duration(r.Left) * time.Millisecond, Increment: time.Duration(r.Increment) * time.Millisecond, Overhead: 200 * time.Millisecond}
	}
	m, err := engine.LookupMachine(choice.Machine)
	switch {
	case m.Search == engine.Modern && r.Level > 0:
		set("limit-strength", "true")
		set("elo", strconv.Itoa(levels[r.Level-1].elo))
	case m.Search == engine.Modern:
		set("multipv", strconv.Itoa(max(r.Lines, 1)))
	case r.Level > 0:
		limits.Depth = levels[r.Level-1].depth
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
	Lines  []lineView `json:"lines"`
}

func viewOf(root *chess.Position, info engine.Info) searchView {
	v := searchView{Depth: info.Depth, Nodes: info.Nodes, Cycles: info.Cycles}
	for _, l := range append([]engine.Line{{Score: info.Score, PV: info.PV}}, info.Others...) {
		v.Lines = append(v.Lines, lineView{scoreOf(l.Score, root.Turn()), viewOfLine(root, l.PV[:min(len(l.PV), 16)])})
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
		info, err := e.Search(ctx, game, limits, func(info engine.Info) {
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

// graph scores each position of a game with cpu, in the time of one search at most.
func (s *server) graph(ctx context.Context, r *request, send func(any)) (any, error) {
	whole, err := r.game()
	if err != nil {
		return nil, err
	}
	limits := engine.Limits{Nodes: 40_000, MoveTime: maxSearchTime / time.Duration(whole.Len()+1)}
	return nil, s.withEngine(backend.Choice{Settings: []backend.Setting{{Key: "hash", Value: strconv.Itoa(hashMegabytes)}}}, func(e *backend.Engine) error {
		game, moves := chess.NewGameFrom(*whole.PositionAt(0)), whole.Moves()
		for ply := 0; ply <= len(moves) && ctx.Err() == nil; ply++ {
			info, err := e.Search(ctx, game, limits, nil)
			if err != nil {
				return err
			}
			send(map[string]any{"ply": ply, "score": scoreOf(info.Score, game.Position().Turn())})
			if ply < len(moves) {
				if err := game.Play(moves[ply]); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
