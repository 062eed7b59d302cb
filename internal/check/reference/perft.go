// Package reference holds the known answers and the seeded positions that the
// tests of every generator share.
package reference

import (
	"math/rand/v2"

	"github.com/gatechess/gatechess/chess"
)

// A Case is a position with its perft counts; Counts[0] is for depth 1.
type Case struct {
	Name     string
	FEN      string
	Counts   []uint64
	Chess960 bool
}

// Position returns the case's position.
func (c Case) Position() chess.Position {
	parse := chess.ParseFEN
	if c.Chess960 {
		parse = chess.ParseFEN960
	}
	p, err := parse(c.FEN)
	if err != nil {
		panic(c.Name + ": " + err.Error())
	}
	return p
}

// Position returns the standard-chess position of a FEN that is known to be good.
func Position(fen string) chess.Position { return Case{Name: fen, FEN: fen}.Position() }

// Kiwipete is Peter McKenzie's position, rich in special moves.
const Kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

// Standard is the six usual perft positions, then corners of the rules.
// All counts here and in Chess960 are Stockfish 15.1's.
var Standard = []Case{
	{Name: "start", FEN: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
		Counts: []uint64{20, 400, 8902, 197281, 4865609}},
	{Name: "kiwipete", FEN: Kiwipete,
		Counts: []uint64{48, 2039, 97862, 4085603, 193690690}},
	{Name: "rook ending", FEN: "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
		Counts: []uint64{14, 191, 2812, 43238, 674624}},
	{Name: "promotions", FEN: "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
		Counts: []uint64{6, 264, 9467, 422333, 15833292}},
	{Name: "knight on f2", FEN: "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
		Counts: []uint64{44, 1486, 62379, 2103487, 89941194}},
	{Name: "symmetric middlegame", FEN: "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
		Counts: []uint64{46, 2079, 89890, 3894594, 164075551}},
	{Name: "en passant along a pin", FEN: "1b5k/8/8/3pP3/8/8/7K/8 w - d6 0 1",
		Counts: []uint64{6, 46, 282, 3062, 19071}},
	{Name: "en passant takes the checker", FEN: "7k/8/8/2PpP3/2K5/8/8/8 w - d6 0 1",
		Counts: []uint64{9, 32, 267, 1566, 13419}},
	{Name: "en passant opens the rank", FEN: "7k/1p1p4/8/K1P4r/R4p2/8/4P1P1/8 b - - 0 1",
		Counts: []uint64{19, 274, 5144, 86326, 1582053}},
	{Name: "castling past pawns and knights", FEN: "r3k2r/1P4P1/7N/8/8/n7/1p2p1p1/R3K2R w KQkq - 0 1",
		Counts: []uint64{34, 865, 22750, 624161, 17308711}},
	{Name: "promotion squares shared with pieces", FEN: "1n2k3/P1P4R/1N6/8/8/4n3/r4p1p/2K3N1 w - - 0 1",
		Counts: []uint64{36, 1034, 27642, 766283, 20924131}},
	{Name: "discovered checks", FEN: "4k3/5N2/2R1B3/1B5Q/4R3/2n5/1p4q1/r1n1K3 w - - 0 1",
		Counts: []uint64{56, 1435, 57714, 1631564, 68105778}},
	{Name: "218 moves", FEN: "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
		Counts: []uint64{218, 99, 19073, 85043, 13853661}},
}

// Chess960 has castling through, onto and away from the other piece.
var Chess960 = []Case{
	{Name: "960 middlegame", FEN: "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
		Counts: []uint64{21, 528, 12189, 326672, 8146062}, Chess960: true},
	{Name: "960 king stays", FEN: "1r4kr/8/8/8/8/8/8/1R4KR w HBhb - 0 1",
		Counts: []uint64{24, 479, 10954, 237166, 5499831}, Chess960: true},
	{Name: "960 rook hides a check", FEN: "3rk3/8/8/8/8/8/8/qRK3R1 w GB - 0 1",
		Counts: []uint64{13, 304, 4846, 134057, 2474130}, Chess960: true},
	{Name: "960 swap", FEN: "rr3kr1/pp4pp/8/8/8/8/PP4PP/R2RK2R w HDgb - 0 1",
		Counts: []uint64{27, 391, 10211, 173133, 4700049}, Chess960: true},
}

// RandomPositions plays random games from the cases, with the given seed, and
// returns n of the positions met. Some are mates and stalemates.
func RandomPositions(seed uint64, n int, from []Case) []chess.Position {
	const longestGame = 120
	rng := rand.New(rand.NewPCG(seed, 0))
	positions := make([]chess.Position, 0, n)
	for len(positions) < n {
		p := from[rng.IntN(len(from))].Position()
		for range min(1+rng.IntN(longestGame), n-len(positions)) {
			positions = append(positions, p)
			moves := p.LegalMoves()
			if len(moves) == 0 {
				break
			}
			p.PlayUnchecked(moves[rng.IntN(len(moves))])
		}
	}
	return positions
}
