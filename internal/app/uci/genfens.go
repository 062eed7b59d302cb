package uci

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/job/records"
)

var genfensArguments = regexp.MustCompile(`^(\d{1,7})\s+seed\s+(\d{1,20})\s+book\s+(.*\S)`)

// generateOpenings is OpenBench's genfens: some random moves from the start or from a book's
// positions, as long as a short search finds the game still open.
func (s *server) generateOpenings(arguments string) error {
	const randomPlies, mostLead, nodes, triesForEach = 8, 150, 2000, 1000
	given := genfensArguments.FindStringSubmatch(arguments)
	if given == nil {
		return errors.New("expected genfens N seed S book None, or a file in place of None")
	}
	wanted, _ := strconv.Atoi(given[1])
	seed, _ := strconv.ParseUint(given[2], 10, 64)
	starts, err := readStarts(given[3], s.choice.Chess960)
	if err = errors.Join(err, s.openEngine()); err != nil {
		return err
	}
	s.engine.NewGame()
	random := rand.New(rand.NewPCG(seed, 0))
	for tries := 0; wanted > 0 && s.out.failure() == nil; tries++ {
		if tries == triesForEach {
			return errors.New("random moves from this book leave no game open")
		}
		game := chess.NewGameFrom(starts[random.IntN(len(starts))])
		for plies := randomPlies + random.IntN(2); plies > 0 && !game.Outcome().Over(); plies-- {
			moves := game.Position().LegalMoves()
			_ = game.Play(moves[random.IntN(len(moves))]) // it is legal
		}
		info, err := s.engine.Search(context.Background(), game, engine.Limits{Nodes: nodes}, nil)
		if err != nil {
			return err
		}
		if !game.Outcome().Over() && !info.Score.IsMate && max(info.Score.Centipawns, -info.Score.Centipawns) <= mostLead {
			s.out.note("genfens %s", game.Position().FEN())
			wanted, tries = wanted-1, 0
		}
	}
	return nil
}

func readStarts(book string, chess960 bool) (starts []chess.Position, err error) {
	if strings.EqualFold(book, "None") {
		return []chess.Position{chess.StartPosition()}, nil
	}
	in, err := os.Open(book)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }()
	var fault error
	f, err := records.File{Name: book, Text: in, Chess960: chess960, Fault: func(err error) { fault = cmp.Or(fault, err) }}.Recognize()
	if err == nil {
		err = f.Positions(context.Background(), func(r epd.Record) error { starts = append(starts, r.Position); return nil })
	}
	return starts, cmp.Or(fault, err)
}
