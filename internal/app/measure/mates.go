package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/uci"
)

// In each start the side to move has the men, far from a king that is in the centre or,
// against bishop and knight, in a corner where it cannot be mated.
var endings = []struct {
	name   string
	starts []string
}{
	{"K+Q", []string{"8/8/8/3k4/8/8/8/KQ6 w - -", "7K/8/8/8/3k4/8/8/7Q w - -", "kq6/8/8/8/3K4/8/8/8 b - -"}},
	{"K+R", []string{"8/8/8/4k3/8/8/8/K6R w - -", "R7/8/8/8/3k4/8/8/7K w - -", "k7/8/8/8/4K3/8/8/7r b - -"}},
	{"K+B+B", []string{"8/8/8/4k3/8/8/8/KBB5 w - -", "B6K/8/8/8/3k4/8/8/2B5 w - -", "k5bb/8/8/8/4K3/8/8/8 b - -"}},
	{"K+B+N, light squares", []string{"8/8/8/4k3/8/8/8/KB5N w - -", "7K/8/8/8/8/8/8/k4B1N w - -"}},
	{"K+B+N, dark squares", []string{"N6K/8/8/8/4k3/8/8/2B5 w - -", "k4b1n/8/8/8/8/8/8/7K b - -"}},
}

const mateMoveTime = 100 * time.Millisecond

// A hunt is a game against a bare king.
type hunt struct {
	Moves  int    // of the side with the men
	Escape string // how the game was drawn, or "" after mate
	Line   string
}

// matesTable fails if any game is drawn, as it is after fifty moves.
func matesTable(b *bench) error {
	stockfish, err := peer("stockfish")
	if err != nil {
		return err
	}
	var players [2]searcher
	var defender string
	for i, path := range []string{b.gatechess, stockfish} {
		e, err := startEngine(path, 1)
		if err != nil {
			return err
		}
		defer e.Close()
		players[i], defender = e, e.Name()
	}

	header(fmt.Sprintf("Mates against %s, %v a move", defender, mateMoveTime), "Mated", "Longest, in moves", "Each")
	var escapes []error
	for _, ending := range endings {
		starts := ending.starts
		if b.games > 0 {
			starts = starts[:min(b.games, len(starts))]
		}
		var each []string
		mated, longest := 0, 0
		for _, fen := range starts {
			h, err := remembered(b, fmt.Sprintf("mate-%.4x", sha256.Sum256([]byte(fen))), func() (hunt, error) { return playOut(fen, players) })
			switch {
			case err != nil:
				return fmt.Errorf("%s: %w", fen, err)
			case h.Escape != "":
				each = append(each, "drawn")
				escapes = append(escapes, fmt.Errorf("no mate from %s, but %s after %s", fen, h.Escape, h.Line))
			default:
				each = append(each, strconv.Itoa(h.Moves))
				mated, longest = mated+1, max(longest, h.Moves)
			}
		}
		fmt.Printf("| %s | %d of %d | %d | %s |\n", ending.name, mated, len(starts), longest, strings.Join(each, ", "))
	}
	return errors.Join(escapes...)
}

type searcher interface {
	NewGame() error
	Search(context.Context, *chess.Game, uci.Limits, func(uci.Info)) (uci.Result, error)
}

// playOut lets the first player move first, and claims every draw.
func playOut(fen string, players [2]searcher) (hunt, error) {
	start, err := chess.ParseFEN(fen)
	if err := errors.Join(err, players[0].NewGame(), players[1].NewGame()); err != nil {
		return hunt{}, err
	}
	game := chess.NewGameFrom(start)
	var line []string
	for !game.Outcome().Over() && game.ClaimDraw() != nil {
		reply, err := players[game.Len()%2].Search(context.Background(), game, uci.Limits{MoveTime: mateMoveTime}, nil)
		if err != nil {
			return hunt{}, err
		}
		if err := game.Play(reply.Move); err != nil {
			return hunt{}, err
		}
		line = append(line, reply.Move.String())
	}
	h := hunt{Moves: (game.Len() + 1) / 2, Line: strings.Join(line, " ")}
	if outcome := game.Outcome(); outcome.Reason != chess.Checkmate {
		h.Escape = outcome.String()
	}
	return h, nil
}
