package vector

import (
	"math/rand/v2"
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

var allCases = slices.Concat(reference.Standard, reference.Chess960)

// testPositions returns n positions from games and n that no game need reach.
func testPositions(seed uint64, n int) []chess.Position {
	positions := reference.RandomPositions(seed, n, allCases)
	random := rand.New(rand.NewPCG(seed, 0))
	for len(positions) < 2*n {
		if pos, err := scatter(random).Position(); err == nil {
			positions = append(positions, pos)
		}
	}
	return positions
}

// scatter drops men on the board, favouring Chess960 castling and en passant.
func scatter(random *rand.Rand) chess.Setup {
	s := chess.Setup{Turn: chess.Color(random.IntN(2)), CastlingRooks: ^chess.Bitboard(0), Chess960: true}
	// The ranks count from c's side.
	drop := func(c chess.Color, t chess.PieceType, file, rank int) {
		s.Board.Set(chess.NewSquare(file, rank^(7*int(c))), chess.NewPiece(c, t))
	}
	for range random.IntN(20) {
		drop(chess.Color(random.IntN(2)), chess.Pawn+chess.PieceType(random.IntN(5)), random.IntN(8), random.IntN(8))
	}
	if file := random.IntN(16); file < 8 {
		drop(s.Turn.Other(), chess.Pawn, file, 3)
		drop(s.Turn, chess.Pawn, file+1-2*random.IntN(2), 4)
		s.PassedSquare = chess.NewSquare(file, 5^(7*int(s.Turn)))
	}
	for c := chess.White; c <= chess.Black; c++ {
		rank := random.IntN(2) * random.IntN(8)
		if rank == 0 {
			drop(c, chess.Rook, random.IntN(8), 0)
			drop(c, chess.Rook, random.IntN(8), 0)
		}
		drop(c, chess.King, random.IntN(8), rank)
	}
	return s
}

// childrenOf plays each legal move by the rules of package chess.
func childrenOf(pos *chess.Position) (children []chess.Position) {
	for _, m := range pos.LegalMoves() {
		child := *pos
		child.PlayUnchecked(m)
		children = append(children, child)
	}
	return children
}

func countByRules(pos *chess.Position, depth int) (nodes uint64) {
	if depth == 1 {
		return uint64(len(pos.LegalMoves()))
	}
	for _, child := range childrenOf(pos) {
		nodes += countByRules(&child, depth-1)
	}
	return nodes
}
