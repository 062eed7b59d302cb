package web

import (
	"errors"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/pgn"
)

// An annotated move is a pgn.Move as the page has it.
type annotated struct {
	moveView
	NAGs       []int         `json:"nags,omitzero"`
	Before     []string      `json:"before,omitzero"`
	Comments   []string      `json:"comments,omitzero"`
	Variations [][]annotated `json:"variations,omitzero"`
}

// A tree is a game with all that is said about it.
type tree struct {
	Line     []annotated `json:"line"`
	Comments []string    `json:"comments"`
	Result   string      `json:"result"`
}

func advance(p *chess.Position, m chess.Move) error {
	if m == chess.NoMove {
		return p.Pass()
	}
	return p.Play(m)
}

// lineOf takes moves that a reader has checked.
func lineOf(p chess.Position, moves []pgn.Move) []annotated {
	line := []annotated{}
	for _, m := range moves {
		a := annotated{moveView: viewOfLine(&p, []chess.Move{m.Move})[0], Before: m.Before, Comments: m.Comments}
		for _, nag := range m.NAGs {
			a.NAGs = append(a.NAGs, int(nag))
		}
		for _, variation := range m.Variations {
			a.Variations = append(a.Variations, lineOf(p, variation))
		}
		line = append(line, a)
		_ = advance(&p, m.Move)
	}
	return line
}

func movesOf(p chess.Position, line []annotated) (moves []pgn.Move, err error) {
	for _, a := range line {
		m := pgn.Move{Before: a.Before, Comments: a.Comments}
		for _, nag := range a.NAGs {
			m.NAGs = append(m.NAGs, pgn.NAG(nag))
		}
		for _, variation := range a.Variations {
			other, err := movesOf(p, variation)
			if err != nil {
				return nil, err
			}
			m.Variations = append(m.Variations, other)
		}
		if m.Move, err = parseUCI(&p, a.UCI); err != nil {
			return nil, err
		}
		if err := advance(&p, m.Move); err != nil {
			return nil, err
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// writeTree returns the PGN of a request's tree.
func writeTree(r *request) (string, error) {
	start, err := r.start()
	if err != nil {
		return "", err
	}
	g := &pgn.Game{Start: start, Comments: r.Tree.Comments}
	for _, result := range []chess.Result{chess.WhiteWins, chess.BlackWins, chess.Draw} {
		if result.String() == r.Tree.Result {
			g.Result = result
		}
	}
	if g.Moves, err = movesOf(start, r.Tree.Line); err != nil {
		return "", err
	}
	return write(g, r.Tags)
}

func write(g *pgn.Game, tags [][2]string) (string, error) {
	if len(tags) > maxTags {
		return "", errors.New("the game has too many tags")
	}
	for _, tag := range tags {
		g.SetTag(tag[0], tag[1])
	}
	var text strings.Builder
	err := pgn.NewWriter(&text).Write(g)
	return text.String(), err
}
