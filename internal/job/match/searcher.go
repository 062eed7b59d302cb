package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Searcher is an engine that analyses, as a [backend.Searcher]. One that fails costs that search,
// and is started again for the next.
type Searcher struct {
	player  *Player
	life    context.Context
	newGame bool
}

// OpenSearcher starts the engine, which runs until Close.
func (s Spec) OpenSearcher(ctx context.Context, chess960 bool) (*Searcher, error) {
	life := context.WithoutCancel(ctx) // its end asks for the best move so far
	player, err := NewPlayer(life, s, Rules{Chess960: chess960})
	return &Searcher{player: player, life: life}, err
}

// Name is what the engine is called.
func (s *Searcher) Name() string { return s.player.name }

// Close ends the process.
func (s *Searcher) Close() error {
	s.player.Close()
	return nil
}

// NewGame takes effect with the next search.
func (s *Searcher) NewGame() { s.newGame = true }

// Search is like [engine.Engine.Search], with no clock.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, limits engine.Limits, report func(engine.Info)) (engine.Info, error) {
	p, pos := s.player, game.Position()
	if pos.IsCheckmate() || pos.IsStalemate() {
		return engine.Info{Score: engine.Score{IsMate: pos.InCheck()}}, nil
	}
	if err := p.start(s.life); err != nil {
		return engine.Info{}, records.Fatal(err)
	}
	var err error
	if pos.IsChess960() != p.config.Chess960 {
		if err = p.engine.Set(uci.Option{Name: "UCI_Chess960", Value: strconv.FormatBool(pos.IsChess960())}); err == nil {
			p.config.Chess960 = pos.IsChess960()
		}
	}
	if err == nil && s.newGame {
		s.newGame, err = false, p.engine.NewGame()
	}
	var result uci.Result
	if err == nil {
		sent := uci.Limits{Depth: limits.Depth, Nodes: int64(limits.Nodes), MoveTime: limits.MoveTime, Mate: limits.Mate, SearchMoves: limits.SearchMoves}
		result, err = p.engine.Search(ctx, game, sent, func(i uci.Info) {
			if report != nil && i.MultiPV == 1 && i.Score.Known && !i.Score.LowerBound && !i.Score.UpperBound {
				report(infoOf(i))
			}
		})
	}
	if err == nil && !result.Score.Known {
		err = errors.New("it gave no score")
	}
	if err != nil {
		p.Close()
		return engine.Info{}, fmt.Errorf("engine %s: %w", p.name, err)
	}
	info := infoOf(result.Info)
	info.Time = cmp.Or(info.Time, result.Elapsed)
	if info.BestMove() != result.Move {
		info.PV = []chess.Move{result.Move}
	}
	for _, other := range result.Others {
		if o := infoOf(other); len(o.PV) > 0 {
			info.Others = append(info.Others, engine.Line{Depth: o.Depth, Score: o.Score, PV: o.PV, Chances: o.Chances})
		}
	}
	return info, nil
}

func infoOf(i uci.Info) engine.Info {
	score := engine.Score{Centipawns: i.Score.Value}
	if i.Score.Mate {
		score = engine.Score{IsMate: true, Mate: i.Score.Value}
	}
	return engine.Info{
		Depth: i.Depth, SelDepth: i.SelDepth, Score: score, PV: i.PV, Chances: engine.Chances{Win: i.WDL[0], Draw: i.WDL[1], Loss: i.WDL[2]},
		Nodes: uint64(i.Nodes), Time: i.Time, HashFull: i.HashFull, TBHits: uint64(i.TBHits),
	}
}
