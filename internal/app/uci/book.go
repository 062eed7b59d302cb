package uci

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/polyglot"
	"github.com/gatechess/gatechess/internal/job/book"
)

// bookDepth is how deep a book move is searched, which gives it a score and a reply to ponder on.
const bookDepth = 4

// ownBook is what the options OwnBook and BookFile say.
type ownBook struct {
	on     bool
	warned bool // that it is on without a file
	file   *os.File
	moves  *polyglot.Book
}

func (b *ownBook) use(on bool) { b.on, b.warned = on, false }

// open changes to the book at path, or for "" to none. After an error the old one stays.
func (b *ownBook) open(path string) error {
	if path == "" {
		b.close()
		return nil
	}
	stat, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !stat.Mode().IsRegular() { // opening a pipe could wait for ever
		return fmt.Errorf("book %s: it is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	moves, err := polyglot.NewBook(file, stat.Size())
	if err == nil { // this reads every entry, so that damage shows now and not in a game
		_, err = book.Probe(file, new(chess.StartPosition()))
	}
	if err != nil {
		return errors.Join(fmt.Errorf("book %s: %w", path, err), file.Close())
	}
	b.close()
	b.file, b.moves = file, moves
	return nil
}

func (b *ownBook) close() {
	if b.file != nil {
		_ = b.file.Close() // it was only read
	}
	b.file, b.moves = nil, nil
}

// move returns a book move among those allowed, or NoMove.
func (b *ownBook) move(pos *chess.Position, allowed []chess.Move) (chess.Move, error) {
	if b.moves == nil {
		if b.warned {
			return chess.NoMove, nil
		}
		b.warned = true
		return chess.NoMove, errors.New("OwnBook is on, but there is no BookFile")
	}
	choices, err := b.moves.Probe(pos)
	if err != nil {
		return chess.NoMove, fmt.Errorf("book %s: %w", b.file.Name(), err)
	}
	return draw(choices, allowed, rand.IntN), nil
}

// draw picks among the allowed choices in proportion to their weights. An empty list allows all.
func draw(choices []polyglot.Choice, allowed []chess.Move, intN func(int) int) chess.Move {
	picked, total := chess.NoMove, 0
	for _, c := range choices {
		if c.Weight == 0 || len(allowed) > 0 && !slices.Contains(allowed, c.Move) {
			continue
		}
		total += int(c.Weight)
		if intN(total) < int(c.Weight) {
			picked = c.Move
		}
	}
	return picked
}

// consultBook narrows the request to a book move, if there is one. A book has no
// answer to go mate, and none to analysis.
func (s *server) consultBook(r *request) (found bool) {
	if _, wantsMate := r.numbers["mate"]; wantsMate || r.infinite || !s.book.on {
		return false
	}
	move, err := s.book.move(s.game.Position(), r.searchMoves)
	s.out.problem(err)
	if move == chess.NoMove {
		return false
	}
	s.out.note("book move %v", move)
	r.searchMoves = []chess.Move{move}
	return true
}
