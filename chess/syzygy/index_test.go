package syzygy

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gatechess/gatechess/chess"
)

// The orders are such as files have: the leading group first, and equal pieces together.
var orders = []string{"KNk", "Kknn", "KkRRbb", "KQkRBnq", "KkQQQQQ", "PKk", "PpKk", "PPKkr", "pPPKkRr", "PPPppKk", "PPPPPKk"}

func indexerOf(t *testing.T, order string, file int) (indexer, material) {
	var pieces []chess.Piece
	var m material
	for _, letter := range order {
		c, pieceType := chess.Color(count(letter >= 'a')), chess.PieceType(slices.Index([]rune(letters), letter&^0x20))
		pieces, m = append(pieces, chess.NewPiece(c, pieceType)), m+1<<shiftOf(c, pieceType)
	}
	x, err := newIndexer(m, pieces, [2]int{count(len(order) > 4), count(len(order) <= 4)}, file)
	if err != nil {
		t.Fatal(order, err)
	}
	return x, m
}

// place returns random squares, crowded into a corner so that placings meet again.
func place(random *rand.Rand, x *indexer, side int) (squares []chess.Square, pawnFile int) {
	var taken, leaders, kings chess.Bitboard
	for len(squares) < len(x.pieces) {
		s, piece := chess.NewSquare(random.IntN(side), random.IntN(side)), x.pieces[len(squares)]
		if taken.Has(s) || piece.Type() == chess.Pawn && s.Rank()%7 == 0 || piece.Type() == chess.King && chess.KingAttacks(s)&kings != 0 {
			continue
		}
		squares, taken = append(squares, s), taken|s.Bitboard()
		if piece.Type() == chess.King {
			kings |= s.Bitboard()
		} else if piece == x.pieces[0] && piece.Type() == chess.Pawn {
			leaders |= s.Bitboard()
		}
	}
	if leaders != 0 {
		pawnFile = leadingPawn(leaders).File()
	}
	return squares, min(pawnFile, 7-pawnFile)
}

// leastImage is one name for all the boards that a symmetry makes of a placing.
func leastImage(pieces []chess.Piece, squares []chess.Square, images int) (least string) {
	for image := range images {
		var board [64]byte
		for i, s := range squares {
			s ^= chess.Square(image&1*7 | image>>1&1*56)
			if image&4 != 0 {
				s = chess.NewSquare(s.Rank(), s.File())
			}
			board[s] = byte(pieces[i])
		}
		if name := string(board[:]); least == "" || name < least {
			least = name
		}
	}
	return least
}

func TestAnIndexStandsForOnePlacing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, order := range orders {
		var parts [4]indexer
		var m material
		for file := range parts {
			parts[file], m = indexerOf(t, order, file)
		}
		type key struct {
			file  int
			index uint64
		}
		seen, images := map[key]string{}, 8-6*count(m.hasPawns())
		for i := range 20_000 {
			squares, file := place(random, &parts[0], 5+3*(i%2))
			x, name := &parts[file], leastImage(parts[0].pieces, squares, images)
			index := x.index(slices.Clone(squares))
			if other, ok := seen[key{file, index}]; index >= x.size || ok && other != name {
				t.Fatalf("%s on %v: index %d of %d, which another has: %v", order, squares, index, x.size, ok)
			}
			seen[key{file, index}] = name
			// Equal pieces may come in any order.
			for j := range squares[1:] {
				if x.pieces[j] == x.pieces[j+1] {
					squares[j], squares[j+1] = squares[j+1], squares[j]
				}
			}
			if again := x.index(squares); again != index {
				t.Fatalf("%s: the index is %d, and in another order %d", order, index, again)
			}
		}
	}
}

func TestSizes(t *testing.T) {
	for order, want := range map[string]uint64{
		"KNk": 31_332, "Kknn": 462 * (62 * 61 / 2), "KQkRBnq": 31_332 * 61 * 60 * 59 * 58, "PKk": 24 * 63 * 62,
		"PpKk": 24 * 47 * 62 * 61, "KkQQQQQ": 462 * (62 * 61 * 60 * 59 * 58 / 120),
	} {
		x, m := indexerOf(t, order, 0)
		if got := x.size * uint64(1+3*count(m.hasPawns())); got != want {
			t.Errorf("%s has %d placings, want %d", order, got, want)
		}
	}
}
