// Package bench searches a fixed set of positions. Its node count is the
// signature of a search: it changes only when the search's behaviour does.
package bench

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
)

// A Case is a position: a FEN, or else the moves from the start, whose history
// the search then sees too.
type Case struct{ Name, fen, moves string }

// Cases returns the positions, which cover each phase and every special move.
func Cases() []Case {
	return []Case{
		{Name: "start"},
		{Name: "open game", moves: "e4 e5 Nf3 Nc6 Bc4 Nf6 d4 exd4 O-O Nxe4 Re1 d5"},
		{Name: "isolated pawn", moves: "d4 d5 c4 e6 Nc3 c5 cxd5 exd5 Nf3 Nc6 g3 Nf6 Bg2 Be7 O-O O-O dxc5 Bxc5 Bg5 Be6"},
		{Name: "locked centre", moves: "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Be2 O-O Nf3 e5 d5 a5 h3 Na6 Be3 Nc5 Nd2 Ne8"},
		{Name: "opposite wings", moves: "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e6 f3 Be7 Qd2 O-O O-O-O b5 g4 Bb7"},
		{Name: "en passant", moves: "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Bd7 Be2 f5"},
		{Name: "repetition", moves: "c4 e5 Nc3 Nf6 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6"},
		{Name: "queens off", fen: "2r2rk1/1p2bpp1/p2p1n1p/4p3/4P3/1NP1BP2/PP4PP/2KR3R b - - 2 19"},
		{Name: "heavy pieces", fen: "3r2k1/5qp1/1p5p/p1p5/2P1Q3/1P4P1/P4P1P/4R1K1 w - - 4 31"},
		{Name: "rook ending", fen: "8/5pk1/6p1/P6p/r6P/6P1/5PK1/3R4 w - - 1 42"},
		{Name: "bishop and knight", fen: "8/1p2k1p1/p1n2p2/3p3p/3P3P/1P1BKP2/P5P1/8 b - - 3 35"},
		{Name: "pawn race", fen: "8/6p1/1P6/7p/2k2p2/8/P5K1/8 w - - 0 50"},
	}
}

// Game returns the position with its history.
func (c Case) Game() (*chess.Game, error) {
	if c.fen != "" {
		pos, err := chess.ParseFEN(c.fen)
		return chess.NewGameFrom(pos), err
	}
	game := chess.NewGame()
	for move := range strings.FieldsSeq(c.moves) {
		if err := game.PlaySAN(move); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// A Result is the search of one Case.
type Result struct {
	Name     string
	Position *chess.Position
	Info     engine.Info
}

// A Total is the sum of all Results.
type Total struct {
	Nodes, Cycles, Transfers uint64
	Time                     time.Duration
}

// Run searches each Case to depth, from an empty transposition table.
func Run(ctx context.Context, e *engine.Engine, depth int, report func(Result) error) (Total, error) {
	var total Total
	for _, c := range Cases() {
		game, err := c.Game()
		if err != nil {
			return Total{}, fmt.Errorf("%s: %w", c.Name, err)
		}
		e.NewGame()
		info, err := e.Search(ctx, game, engine.Limits{Depth: depth}, nil)
		if ctx.Err() != nil {
			return Total{}, ctx.Err()
		} else if err != nil {
			return Total{}, fmt.Errorf("%s: %w", c.Name, err)
		}
		total.Nodes += info.Nodes
		total.Cycles += info.Cycles
		total.Transfers += info.Transfers
		total.Time += info.Time
		if err := report(Result{c.Name, game.Position(), info}); err != nil {
			return Total{}, err
		}
	}
	return total, nil
}
