package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/job/records"
)

// A Position is one of a Set. Its name may be a user's text.
type Position struct {
	Name string
	chess.Position
	extraPlies int
}

// A Set is the positions of an experiment.
type Set struct {
	Name      string
	Positions []Position
	isUsers   bool
}

// recipe is the plies after which the thesis took its positions: before moves 3, 5, 8, 11 and 15.
var recipe = []int{4, 8, 14, 20, 28}

// byRecipe returns those positions of a game or, if it is too short for any, its last.
func byRecipe(name string, game *chess.Game) (positions []Position) {
	for i, ply := range recipe {
		if ply <= game.Len() || i == 0 {
			p := game.PositionAt(min(ply, game.Len()))
			positions = append(positions, Position{Name: fmt.Sprintf("%s, move %d", name, p.FullmoveNumber()), Position: *p})
		}
	}
	return positions
}

// builtIn stands in for the thesis' ten positions, which are lost. As there, the second is
// searched a ply deeper.
func builtIn() Set {
	set := Set{Name: "the built-in ten"}
	for _, line := range [][2]string{
		{"Queen's Gambit", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7 Rc1 c6 Bd3 dxc4 Bxc4 Nd5 Bxe7 Qxe7 O-O Nxc3 Rxc3 e5 Qc2 exd4 exd4 Nf6"},
		{"Ruy Lopez", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 cxd4 cxd4 Bb7 Nf1 Rac8"},
	} {
		game := chess.NewGame()
		for move := range strings.FieldsSeq(line[1]) {
			if game.PlaySAN(move) != nil {
				panic("the built-in line has the illegal move " + move)
			}
		}
		set.Positions = append(set.Positions, byRecipe(line[0], game)...)
	}
	set.Positions[1].extraPlies = 1
	return set
}

// ReadSet returns the positions of a file or, if it has more than most, a seeded sample. With
// an error that is [records.ReadToEnd], the set holds the good records.
func ReadSet(ctx context.Context, f records.File, most, seed int) (Set, error) {
	type numbered struct {
		Position
		number int
	}
	var sample []numbered
	rng, seen := rand.New(rand.NewPCG(uint64(seed), 0)), 0
	offer := func(positions ...Position) error {
		if positions[0].IsChess960() {
			return records.Bad(errors.New("the lab uses the chips, which cannot play Chess960"))
		}
		for _, p := range positions {
			if len(p.LegalMoves()) == 0 || p.IsInsufficientMaterial() {
				continue
			}
			seen++
			if len(sample) < most {
				sample = append(sample, numbered{p, seen})
			} else if i := rng.IntN(seen); i < most {
				sample[i] = numbered{p, seen}
			}
		}
		return nil
	}
	var err error
	if f.HoldsGames() {
		err = f.Games(ctx, func(g *pgn.Game) error {
			game, err := g.ToGame()
			if err != nil {
				return records.Bad(err)
			}
			return offer(byRecipe(fmt.Sprintf("%s – %s (line %d)", cmp.Or(g.Tag("White"), "?"), cmp.Or(g.Tag("Black"), "?"), g.Line), game)...)
		})
	} else {
		err = f.Positions(ctx, func(r epd.Record) error {
			return offer(Position{Name: cmp.Or(r.ID(), fmt.Sprint("line ", r.Line)), Position: r.Position})
		})
	}
	if !records.ReadToEnd(err) {
		return Set{}, err
	}
	set := Set{Name: f.Name, isUsers: true}
	if seen > most {
		set.Name = fmt.Sprintf("%d of the %d in %s", most, seen, f.Name)
	}
	slices.SortFunc(sample, func(a, b numbered) int { return a.number - b.number })
	for _, p := range sample {
		set.Positions = append(set.Positions, p.Position)
	}
	if seen == 0 {
		return Set{}, cmp.Or(err, fmt.Errorf("%s has no position to search: the game is over in each", f.Name))
	}
	return set, err
}
