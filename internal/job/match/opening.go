package match

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gatechess/gatechess/chess"
)

// An Opening is where the engines take over.
type Opening struct {
	FEN   string   // empty for the standard start
	Moves []string // in SAN, which reads the same in Chess960
}

func (o Opening) play(chess960 bool) (*chess.Game, error) {
	start, parse := chess.StartPosition(), chess.ParseFEN
	if chess960 {
		parse = chess.ParseFEN960
	}
	start, err := parse(cmp.Or(o.FEN, start.FEN()))
	if err != nil {
		return nil, err
	}
	game := chess.NewGameFrom(start)
	for _, move := range o.Moves {
		if err := game.PlaySAN(move); err != nil {
			return nil, err
		}
	}
	if reason := cmp.Or(game.Outcome().Reason, game.ClaimableDraw()); reason != chess.NoReason {
		return nil, errors.New("the game is already over by " + reason.String())
	}
	return game, nil
}

// Openings gives each round its opening, however many rounds there are.
type Openings struct {
	// List is taken in order, and again from the top. If it is empty, each round has
	// Plies random moves that depend on Seed.
	List  []Opening
	Seed  uint64
	Plies int
}

// Shuffle puts the list in an order that depends on Seed.
func (o Openings) Shuffle() {
	rand.New(rand.NewPCG(o.Seed, 0)).Shuffle(len(o.List), func(i, j int) { o.List[i], o.List[j] = o.List[j], o.List[i] })
}

// At returns the opening of a round, counted from 0.
func (o Openings) At(round int, chess960 bool) Opening {
	if len(o.List) > 0 {
		return o.List[round%len(o.List)]
	}
	for random := rand.New(rand.NewPCG(o.Seed, uint64(round))); ; {
		opening := randomOpening(random, o.Plies, chess960)
		if _, err := opening.play(chess960); err == nil && len(opening.Moves) == o.Plies {
			return opening
		}
	}
}

// Digest tells these openings from others.
func (o Openings) Digest() string {
	if len(o.List) == 0 {
		return fmt.Sprintf("seed %d, %d plies", o.Seed, o.Plies)
	}
	sum := sha256.New()
	for _, opening := range o.List {
		fmt.Fprintln(sum, opening.FEN, opening.Moves)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// randomOpening plays moves that leave the material level, and stops short if there is none.
func randomOpening(random *rand.Rand, plies int, chess960 bool) (o Opening) {
	pos := chess.StartPosition()
	if chess960 {
		pos, _ = chess.StartPosition960(random.IntN(960)) // the number is in range
		o.FEN = pos.FEN()
	}
	for range plies {
		moves := pos.LegalMoves()
		slices.Sort(moves) // a seed must not depend on the generator's order
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		i := slices.IndexFunc(moves, func(m chess.Move) bool {
			next := pos
			next.PlayUnchecked(m)
			return !next.InCheck() && material(&next, -1, 1) == 0
		})
		if i < 0 {
			break
		}
		o.Moves = append(o.Moves, pos.SAN(moves[i]))
		pos.PlayUnchecked(moves[i])
	}
	return o
}

var pawnsWorth = [...]int{chess.Pawn: 1, chess.Knight: 3, chess.Bishop: 3, chess.Rook: 5, chess.Queen: 9}

// material returns the mover's lead in pawns after the best captures, held between alpha and beta.
func material(pos *chess.Position, alpha, beta int) int {
	lead, us := 0, pos.Turn()
	for t := chess.Pawn; t < chess.King; t++ {
		lead += pawnsWorth[t] * (pos.Pieces(us, t).Count() - pos.Pieces(us.Other(), t).Count())
	}
	alpha = max(alpha, lead)
	var room [chess.MaxMoves]chess.Move
	for _, m := range pos.AppendLegalMoves(room[:0]) {
		if alpha < beta && pos.IsCapture(m) {
			next := *pos
			next.PlayUnchecked(m)
			alpha = max(alpha, -material(&next, -beta, -alpha))
		}
	}
	return min(alpha, beta)
}
