// Package book makes opening books from games, and looks positions up in them.
package book

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/internal/job/records"
)

// Options say which moves go into a book, and with what weight.
type Options struct {
	Plies    int  // how many of each game's first moves count
	MinGames int  // how often a move must have been played
	Uniform  bool // every move weighs 1, whatever the results
}

// MaxMoves is the most moves that a Maker counts: 100 million games of 40 plies. It
// bounds the temporary file, and the memory in which its runs are merged.
const MaxMoves = 4_000_000_000

// A Maker counts the moves of games. It must be closed.
type Maker struct {
	options Options
	games   int
	room    int64 // the moves that it can still count
	tally   tally
}

// NewMaker returns a Maker that has seen no game.
func NewMaker(options Options) *Maker {
	return &Maker{options: options, room: MaxMoves, tally: tally{pending: make([]play, 0, runLength)}}
}

// Close removes the temporary file, if there is one.
func (m *Maker) Close() { m.tally.close() }

// AddFile counts the main line of each good game.
func (m *Maker) AddFile(ctx context.Context, f records.File) error {
	return f.Games(ctx, func(g *pgn.Game) error { return m.add(g.Start, g.MainLine(), g.Result) })
}

// add counts a line of legal moves, up to its first null move.
func (m *Maker) add(pos chess.Position, line []chess.Move, result chess.Result) error {
	m.games++
	halfPoints := [...]uint8{chess.White: 1, chess.Black: 1}
	switch result {
	case chess.WhiteWins:
		halfPoints[chess.White], halfPoints[chess.Black] = 2, 0
	case chess.BlackWins:
		halfPoints[chess.White], halfPoints[chess.Black] = 0, 2
	}
	for _, move := range line[:min(len(line), m.options.Plies)] {
		if move == chess.NoMove {
			break
		}
		if m.room == 0 {
			return fmt.Errorf("game %d passes the limit of %d moves for one book: give fewer games, or fewer --plies", m.games, int64(MaxMoves))
		}
		m.room--
		e := polyglot.NewEntry(&pos, move, 0)
		if err := m.tally.add(play{e.Key, e.Code, halfPoints[pos.Turn()]}); err != nil {
			return err
		}
		pos.PlayUnchecked(move)
	}
	return nil
}

// A Summary is what went into a book.
type Summary struct{ Games, Positions, Entries int }

// Write writes the book, unless it is empty, and can be called once. The same games give
// the same bytes, in whatever order they came.
func (m *Maker) Write(ctx context.Context, w io.Writer) (Summary, error) {
	if m.room == MaxMoves {
		return Summary{}, errors.New("there is no move to make a book of")
	}
	summary, out := Summary{Games: m.games}, polyglot.NewWriter(w)
	err := m.tally.merge(func(moves []total) error {
		moves = m.kept(moves)
		summary.Positions += min(len(moves), 1)
		summary.Entries += len(moves)
		for _, t := range moves {
			if err := out.Write(polyglot.Entry{Key: t.move.key, Code: t.move.code, Weight: scale(m.weight(t), m.weight(moves[0]))}); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
	if err == nil && summary.Entries == 0 {
		err = fmt.Errorf("the book would be empty: each move only lost, or falls short of --min-games %d", m.options.MinGames)
	}
	return summary, err
}

func (m *Maker) weight(t total) uint64 {
	if m.options.Uniform {
		return 1
	}
	return t.halfPoints
}

// kept returns those of a position's moves that belong in the book, the heaviest first.
func (m *Maker) kept(moves []total) []total {
	moves = slices.DeleteFunc(moves, func(t total) bool { return m.weight(t) == 0 || t.games < uint64(m.options.MinGames) })
	slices.SortStableFunc(moves, func(a, b total) int { return cmp.Compare(m.weight(b), m.weight(a)) })
	return moves
}

// scale fits a position's weights into 16 bits. None becomes 0, which would mean "never".
func scale(weight, heaviest uint64) uint16 {
	if heaviest <= math.MaxUint16 {
		return uint16(weight)
	}
	return uint16(max(1, weight*math.MaxUint16/heaviest))
}
